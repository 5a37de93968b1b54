"""Stop, in a browser: KeyboardInterrupt in the reader's code, and never in the kernel's.

lite/src/kernel/worker/stoppable.ts provides `button`. Where none of this ends the cell in time,
the page ends the worker.
"""

import asyncio
import signal
import sys
import time
import traceback
from types import FrameType
from typing import Any

from petit_agent.display.errors import short_traceback
from petit_agent.language import _


class Stop:
    def __init__(self, shell: Any, button: Any) -> None:
        self.shell, self.button = shell, button
        self.cells_running = 0  # %%check runs one cell within another
        self.is_wrapped_up = False
        self.kernel_run, shell.kernel.run = shell.kernel.run, self.run
        self.shell_run_code, shell.run_ast_nodes = shell.run_ast_nodes, self.run_code
        self.shell_show_error, shell.showtraceback = shell.showtraceback, self.show_error
        shell.events.register("post_run_cell", self.note_wrap_up)
        if button.is_shared:
            signal.signal(signal.SIGINT, self.on_signal)
            time.sleep = self.sleep  # type: ignore[assignment]
            # Pyodide's loop would report a task's KeyboardInterrupt as a crash.
            asyncio.get_event_loop()._keyboard_interrupt_handler = lambda: None  # type: ignore[attr-defined]

    async def run(self, code: str) -> Any:
        self.is_wrapped_up = False
        self.button.begin()
        try:
            reply = await self.kernel_run(code)
            # JupyterLite skips this after a cell that awaits, whose trace would then not show.
            if not self.is_wrapped_up:
                self.shell.events.trigger("post_run_cell", self.shell.last_execution_result)
            return reply
        finally:
            self.button.end()

    def note_wrap_up(self, result: Any) -> None:
        self.is_wrapped_up = True

    async def run_code(self, *arguments: Any, **options: Any) -> Any:
        self.cells_running += 1
        try:
            return await self.shell_run_code(*arguments, **options)
        finally:
            self.cells_running -= 1
            if not self.cells_running and self.button.yielded():
                cancel_tasks()

    def on_signal(self, number: int, frame: FrameType | None) -> None:
        namespaces = [each.f_globals for each, _line in traceback.walk_stack(frame)]
        is_readers = any(each is self.shell.user_global_ns for each in namespaces)
        # A package that is left half imported may not import again.
        is_importing = any(each.get("__name__") == "importlib._bootstrap" for each in namespaces)
        if is_readers and not is_importing:
            self.raise_once()

    def sleep(self, seconds: float, /) -> None:
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        self.button.sleep(float(seconds))
        self.raise_once()

    def raise_once(self) -> None:
        if self.cells_running and self.button.take():
            cancel_tasks()
            raise KeyboardInterrupt

    def wake(self) -> None:
        """Called while Python is idle, when no signal reaches it: the cell awaits something."""
        if self.cells_running and cancel_tasks():
            self.button.take()

    def show_error(self, *arguments: Any, **options: Any) -> None:
        error = sys.exception()
        # As with asyncio.run: a cancellation within, and KeyboardInterrupt for the reader.
        if isinstance(error, asyncio.CancelledError) and self.button.is_asked():
            error = KeyboardInterrupt().with_traceback(error.__traceback__)
        if isinstance(error, KeyboardInterrupt):
            # Writing a traceback may download source files, which must not count as not yielding.
            if self.button.yielded():
                cancel_tasks()
            lines = short_traceback(error, self.shell.user_global_ns)
            self.shell._showtraceback(KeyboardInterrupt, error, lines)
        else:
            self.shell_show_error(*arguments, **options)


def output_is_capped() -> str:
    return _("The output is too long: the rest is not shown.")


def cancel_tasks() -> bool:
    """All that wait, even an earlier cell's: any of them may be spending the reader's credit."""
    tasks = [task for task in asyncio.all_tasks() if not getattr(task.get_coro(), "cr_running", 0)]
    for task in tasks:
        task.cancel()
    return bool(tasks)
