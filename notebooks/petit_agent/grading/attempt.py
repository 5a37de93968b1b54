"""What a check function is given: the learner's code, and ways to try it."""

import ast
import io
import random
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import permutations
from pathlib import Path
from typing import Any

from petit_agent.display.errors import BLANK, blank_help, explain, learner_frames, raised_on_purpose
from petit_agent.grading.outcome import Outcome
from petit_agent.grading.verdict import Mistake
from petit_agent.language import _
from petit_agent.tracing import Trace

__all__ = ["HALVES", "Attempt", "Outcome", "shown"]

MAX_LOOP_TURNS = 300_000
MAX_LOOP_SECONDS = 10
# Two of these make a random word that is easy to read, in French and in English.
HALVES: list[str] = re.findall(
    r"\w+",
    "kiwi lama puma taxi judo yoga polo sofa tofu lion iris menu jazz golf zinc tuba "
    "solo kilo loto moto soda maxi gong yeti kaki feta saga ibis lynx flan tutu coco",
)


class Attempt:
    """The cell, run alone in a fresh namespace, with a scratch copy of the workspace."""

    def __init__(self, output: io.StringIO, traces: list[Trace]) -> None:
        self.random = random.Random()
        self.workspace = Path("workspace").resolve()
        self.namespace: dict[str, Any] = {"__name__": "__main__", "__loop_turn__": self._loop_turn}
        self.namespace |= {"exit": sys.exit, "quit": sys.exit}  # IPython hides the built-in ones
        self.typed: list[str] = []  # what input() will return, in order
        self.prompts: list[str] = []  # what input() has asked
        self.seen: list[str] = []  # at each input(), what had appeared since the one before
        self.traces = traces  # the runs of the latest call
        self.latest = Outcome("")
        self._output, self._seen_up_to = output, 0
        self._unused = [first + second for first, second in permutations(HALVES, 2)]
        self._round = 1
        self._borrowed: set[str] = set()
        self._turns_left, self._deadline = MAX_LOOP_TURNS, 0.0

    def load(self, source: str) -> None:
        # The same code always gets the same verdict, and code that copies a case gets other cases.
        self.random.seed(source)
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
        with suppress(SystemExit):  # it ends the cell, as it would a program
            self.run("", lambda: exec(code, self.namespace)).ran()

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

    def uses(self, method: str) -> bool:
        """Does a function of the cell name this method? To choose advice, never a verdict."""
        return method in self._borrowed

    def without_our(self, name: str) -> None:
        """Where the task is to rewrite our function, handing the work to it is no answer."""
        if name in self._borrowed:
            raise Mistake(_("Write this one yourself, without the course's `{name}`.", name=name))

    def call(self, name: str, /, *arguments: Any, **keywords: Any) -> Outcome:
        function = self.function(name)
        written = [*map(shown, arguments), *(f"{k}={shown(v)}" for k, v in keywords.items())]
        return self.run(f"{name}({', '.join(written)})", lambda: function(*arguments, **keywords))

    def call_twice(self, name: str, /, *arguments: Any) -> Outcome:
        """For a function that only computes: it changes no argument, and remembers nothing."""
        results = []
        for _time in range(2):
            copies = deepcopy(arguments)
            outcome = self.call(name, *copies)
            if outcome.error:
                return outcome
            for copy, argument in zip(copies, arguments, strict=True):
                if copy != argument:
                    advice = _("Your function changed what it was given: leave that as it is.")
                    outcome.fail(advice, shown(argument), shown(copy))
            results.append(re.sub(" at 0x\\w+", "", outcome.actual))
        if results[0] != results[1]:
            advice = _(
                "The same call gave another result the second time: keep nothing between calls."
            )
            outcome.fail(advice, results[0])
        return outcome

    def compare(self, name: str, reference: Callable, cases: Iterable[tuple]) -> None:
        """Require the reference's result for each tuple of arguments. Put the shortest first."""
        for arguments in cases:
            self.call_twice(name, *arguments).expect(reference(*deepcopy(arguments)))

    def run(self, given: str, action: Callable[[], Any]) -> Outcome:
        """Try anything that reaches the learner's code. `given` describes it in the feedback."""
        self.traces.clear()
        self._turns_left, self._deadline = MAX_LOOP_TURNS, 0.0
        outcome = self.latest = Outcome(given)
        start = self._seen_up_to = self._output.tell()
        try:
            outcome.value = action()
        except Mistake as mistake:
            mistake.given = mistake.given or given
            raise
        except Exception as error:
            outcome.error, outcome.crash = error, self._describe(error)
            outcome.deliberate = self._raised_by_the_cell(error)
        self._output.seek(start)
        outcome.printed = self._output.read()
        return outcome

    def word(self) -> str:
        """A word that no canned answer can guess, and that this check has not used yet."""
        if not self._unused:
            self._round += 1
            self._unused = [f"{a}{self._round}{b}" for a, b in permutations(HALVES, 2)]
        return self._unused.pop(self.random.randrange(len(self._unused)))

    def words(self, count: int) -> Iterator[str]:
        return (self.word() for _index in range(count))

    def long_text(self) -> str:
        """Several lines and some 20,000 characters, whose start and end cannot be guessed."""
        filler = "\n".join(" ".join(self.random.sample(HALVES, 20)) for _line in range(200))
        return f"{self.word()} {filler} {self.word()}"

    def input(self, prompt: object = "") -> str:
        self.prompts.append(str(prompt))
        self._output.seek(self._seen_up_to)
        self.seen.append(self._output.read() + str(prompt))
        self._seen_up_to = self._output.tell()
        if not self.typed:
            raise EOFError(_("Nobody is there to answer during a check."))
        return self.typed.pop(0)

    def _raised_by_the_cell(self, error: Exception) -> bool:
        *_outer, (frame, _line) = traceback.walk_tb(error.__traceback__)
        return frame.f_globals is self.namespace and raised_on_purpose(error)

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


def shown(value: Any) -> str:
    """A value as the learner would write it."""
    if isinstance(value, dict) and any(map(callable, value.values())):
        pairs = (f"{key!r}: {key if callable(each) else repr(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    return getattr(value, "__name__", None) or repr(value)
