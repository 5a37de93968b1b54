"""What a check function is given: the learner's code, and ways to try it."""

import ast
import io
import random
import re
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import Any, NoReturn

from petit_agent.display.errors import BLANK, blank_help, explain, learner_frames
from petit_agent.grading.verdict import Mistake
from petit_agent.language import _
from petit_agent.tracing import Trace

MAX_LOOP_TURNS = 300_000
MAX_LOOP_SECONDS = 10
# Two of these make a random word that is easy to read, in French and in English.
HALVES: list[str] = re.findall(
    r"\w+",
    "kiwi lama puma taxi judo yoga polo sofa tofu lion iris menu jazz golf zinc tuba "
    "solo kilo loto moto soda maxi gong yeti kaki feta saga ibis lynx flan tutu coco",
)


@dataclass
class Outcome:
    """One call of the learner's code: what it returned, or the error that it raised."""

    given: str
    value: Any = None
    error: Exception | None = None
    printed: str = ""
    crash: str = ""

    @property
    def actual(self) -> str:
        text = f"{type(self.error).__name__}: {self.error}" if self.error else repr(self.value)
        return re.sub(r"[\w.]+\.<locals>\.", "", text)

    def fail(self, advice: str, expected: str = "", actual: str = "", turn: int = -1) -> NoReturn:
        raise Mistake(advice, self.given, actual or self.actual, expected, turn)

    def returned(self, expected: str = "") -> Any:
        """The value, failing on a crash or a missing `return`."""
        if self.error:
            self.fail(self.crash, expected)
        if self.value is None and self.printed:
            self.fail(_("Your function prints its result: use `return` to hand it back."), expected)
        if self.value is None:
            self.fail(_("Your function gave back `None`: is a `return` missing?"), expected)
        return self.value

    def expect(self, expected: Any, advice: str = "") -> None:
        if self.returned(repr(expected)) != expected:
            self.fail(advice or _("This is not the expected result."), repr(expected))


class Attempt:
    """The cell, run alone in a fresh namespace, with a scratch copy of the workspace."""

    def __init__(self, output: io.StringIO, traces: list[Trace]) -> None:
        self.random = random.Random(uuid.uuid4().int)
        self.workspace = Path("workspace").resolve()
        self.namespace: dict[str, Any] = {"__name__": "__main__", "__loop_turn__": self._loop_turn}
        self.typed: list[str] = []  # what input() will return, in order
        self.prompts: list[str] = []  # what input() has asked
        self.traces = traces  # the runs of the latest call
        self.latest = Outcome("")
        self._output = output
        self._unused = [first + second for first, second in permutations(HALVES, 2)]
        self._borrowed: set[str] = set()
        self._turns_left, self._deadline = MAX_LOOP_TURNS, 0.0

    def load(self, source: str) -> None:
        try:
            tree = ast.parse(source)
            self._borrowed = _used_in_functions(tree)
            for node in ast.walk(tree):
                if isinstance(node, ast.Name) and BLANK.fullmatch(node.id):
                    raise Mistake(_at_line(node.lineno, blank_help()))
                if isinstance(node, ast.While | ast.For):
                    guard = ast.Expr(ast.Call(ast.Name("__loop_turn__", ast.Load()), [], []))
                    node.body.insert(0, ast.copy_location(guard, node))
            code = compile(ast.fix_missing_locations(tree), "<exercise>", "exec")
        except SyntaxError as error:
            advice = _at_line(error.lineno or 1, explain(error) or "")
            raise Mistake(advice, actual=f"{type(error).__name__}: {error.msg}") from None
        outcome = self.run("", lambda: exec(code, self.namespace))
        if outcome.error:
            outcome.fail(outcome.crash)

    def get(self, name: str) -> Any:
        if name not in self.namespace:
            raise Mistake(_("This cell must define `{name}`.", name=name))
        return self.namespace[name]

    def function(self, name: str) -> Any:
        """A function written in the cell: importing ours is no answer."""
        function = self.get(name)
        if not callable(function) or str(function.__module__).startswith("petit_agent"):
            raise Mistake(_("`{name}` must be a function that you write in this cell.", name=name))
        return function

    def without_our(self, name: str) -> None:
        """Where the task is to rewrite our function, handing the work to it is no answer."""
        if name in self._borrowed:
            raise Mistake(_("Write this one yourself, without the course's `{name}`.", name=name))

    def call(self, name: str, /, *arguments: Any, **keywords: Any) -> Outcome:
        function = self.function(name)
        shown = [*map(_shown, arguments), *(f"{k}={_shown(v)}" for k, v in keywords.items())]
        return self.run(f"{name}({', '.join(shown)})", lambda: function(*arguments, **keywords))

    def run(self, given: str, action: Callable[[], Any]) -> Outcome:
        """Try anything that reaches the learner's code. `given` describes it in the feedback."""
        self.traces.clear()
        self._turns_left, self._deadline = MAX_LOOP_TURNS, 0.0
        outcome = self.latest = Outcome(given)
        start = self._output.tell()
        try:
            outcome.value = action()
        except Mistake as mistake:
            mistake.given = mistake.given or given
            raise
        except Exception as error:
            outcome.error, outcome.crash = error, self._describe(error)
        self._output.seek(start)
        outcome.printed = self._output.read()
        return outcome

    def word(self) -> str:
        """A word that no canned answer can guess, and that this check has not used yet."""
        return self._unused.pop(self.random.randrange(len(self._unused)))

    def words(self, count: int) -> Iterator[str]:
        return (self.word() for _index in range(count))

    def input(self, prompt: object = "") -> str:
        self.prompts.append(str(prompt))
        if not self.typed:
            raise EOFError(_("Nobody is there to answer during a check."))
        return self.typed.pop(0)

    def _describe(self, error: Exception) -> str:
        advice = explain(error) or _("Your code raised an error.")
        if type(error) is NameError:
            advice += " " + _("Check runs this cell alone, without the others' variables.")
        frames = learner_frames(error, self.namespace)
        return _at_line(frames[-1][1], advice) if frames else advice

    def _loop_turn(self) -> None:
        self._turns_left -= 1
        # The clock starts at the first loop, so that a slow import does not count.
        self._deadline = self._deadline or time.monotonic() + MAX_LOOP_SECONDS
        if self._turns_left < 0 or time.monotonic() > self._deadline:
            raise Mistake(_("A loop in your code never ends: what should make it stop?"))


def _used_in_functions(tree: ast.Module) -> set[str]:
    """The names of the course's that the cell's functions use. Its other lines may use any."""
    imported = {
        alias.asname or alias.name: alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("petit_agent")
        for alias in node.names
    }
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda))
    inside = [node for function in functions for node in ast.walk(function)]
    names = {imported.get(node.id, "") for node in inside if isinstance(node, ast.Name)}
    return names | {node.attr for node in inside if isinstance(node, ast.Attribute)}


def _at_line(line: int, advice: str) -> str:
    return _("Line {line}: {advice}", line=line, advice=advice)


def _shown(value: Any) -> str:
    if isinstance(value, dict) and value and all(map(callable, value.values())):
        return "{" + ", ".join(f"{name!r}: {name}" for name in value) + "}"
    return getattr(value, "__name__", None) or repr(value)
