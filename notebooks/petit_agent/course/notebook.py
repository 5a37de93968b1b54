"""Prepare a kernel for a lesson: the same in the page, in JupyterLite and in any Jupyter."""

import sys
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from petit_agent import bridge, tracing
from petit_agent.base.workspace import ANSWERS, add_samples
from petit_agent.course.checks import grade
from petit_agent.display.errors import explain, no_terminal_help, short_traceback
from petit_agent.display.markup import show, tag, with_code
from petit_agent.display.trace_html import show_traces
from petit_agent.language import LANGUAGES, _, set_language


def start_lesson(language: str) -> None:
    """Set the language, add the sample files, and turn on traces, error help and %%check."""
    set_language(language)
    # JupyterLite's workspace comes with its samples, less those that the reader has removed.
    if not (bridge.in_jupyterlite() and Path("workspace").is_dir()):
        add_samples()
    _add_hooks()


def join_notebook(language: str) -> None:
    """Each new kernel of JupyterLite starts here, so a lesson's first cell need not run again."""
    folder = Path.cwd().name
    set_language(folder if folder in LANGUAGES else language)
    if not Path.cwd().is_relative_to("/drive"):
        add_samples()
    _add_hooks()


def _add_hooks() -> None:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if shell and "check" not in shell.magics_manager.magics["cell"]:
        LessonHooks(shell)


class LessonHooks:
    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.open_recording = ExitStack()
        self.traces = self.open_recording.enter_context(tracing.recording())
        shell.events.register("post_run_cell", self.after_cell)
        shell.set_custom_exc((Exception,), self.show_traceback)
        shell.register_magic_function(self.run_and_check, "cell", "check")
        if sys.platform == "emscripten":
            _fit_to_the_browser(shell)

    def after_cell(self, result: Any) -> None:
        traces = self.traces.copy()
        self.traces.clear()
        error = result and (result.error_before_exec or result.error_in_exec)
        # Stop, which ends a cell that awaits with a cancellation.
        was_stopped = error and not isinstance(error, Exception | SystemExit)
        if was_stopped and traces and traces[-1].turns and traces[-1].turns[-1].reply is None:
            traces[-1].stop_reason = "interrupted"
        show_traces(traces)
        if error and (sentence := explain(error)):
            title = tag("b", _("Hint"))
            show(sentence, tag("p", title, " ", with_code(sentence), class_="error-help by-code"))

    @staticmethod
    def show_traceback(
        shell: Any, kind: type, error: BaseException, *_rest: Any, **_options: Any
    ) -> None:
        shell._showtraceback(kind, error, short_traceback(error, shell.user_global_ns))

    def run_and_check(self, line: str, cell: str) -> None:
        """Run this cell, then check it as an answer to the exercise named on its first line."""
        # The comment stands for the %%check line, so that line numbers match the editor's.
        source = f"#\n{cell}"
        self.shell.run_cell(source)
        bridge.raise_if_stopped()
        verdict = grade(line.strip(), source)
        verdict.show()
        if verdict.passed and bridge.in_jupyterlite():
            bridge.record_pass(line.strip(), cell.removesuffix("\n"))
        elif verdict.passed:
            ANSWERS.mkdir(exist_ok=True)
            (ANSWERS / f"{line.strip()}.py").write_text(cell, encoding="utf-8")


def _fit_to_the_browser(shell: Any) -> None:
    """There is no terminal for `!command`, and no program to quit: `exit()` ends the cell."""
    show_any_error = shell.showtraceback

    def show_error(*arguments: Any, **options: Any) -> None:
        error = sys.exception()
        if not isinstance(error, SystemExit):
            show_any_error(*arguments, **options)
        elif error.code:
            LessonHooks.show_traceback(shell, SystemExit, error)

    def refuse_command(*_arguments: Any, **_options: Any) -> None:
        raise OSError(no_terminal_help())

    shell.showtraceback = show_error
    shell.system = shell.getoutput = refuse_command
    shell.push({"exit": sys.exit, "quit": sys.exit}, interactive=False)
    warnings.filterwarnings("ignore", "To exit: use")
