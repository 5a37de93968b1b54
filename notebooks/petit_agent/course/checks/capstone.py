"""Checks for 15-capstone."""

from collections.abc import Callable
from functools import partial
from numbers import Real

from petit_agent.grading.attempt import Attempt, Outcome, shown
from petit_agent.grading.trials import Trial, trials
from petit_agent.grading.verdict import Mistake
from petit_agent.language import _
from petit_agent.taught.loop import run_agent
from petit_agent.taught.schemas import describe


def check_pass_rate(attempt: Attempt) -> None:
    right, other = attempt.words(2)
    good, bad = (right, right), (other, right)
    for rows in (
        [good, bad],
        [bad],
        [good],
        [bad, good, good],
        [good, bad, (other, other), bad, bad],
    ):
        _rates(attempt, rows)
    _rates(attempt, attempt.random.choices([good, bad], k=13))
    within = _("The answer need not equal the expected text: it must contain it, as it is written.")
    for answer in f"= {right}.", f"re{right}s", right[:4], "", right.upper():
        _rates(attempt, [(answer, right)], within)
    _rates(attempt, [("It is 4 (Lyon)?", "4 (Lyon)?"), ("315", "3.5")], within)
    no_answer = _("A run with no answer gives `None`: count it as a failure.")
    _rates(attempt, [good, (None, right), good, (None, "None")], no_answer)
    crash = _("One crash must not end the evaluation: count it as a failure, and go on.")
    for kind in RuntimeError, KeyError, TimeoutError, Exception:
        _rates(attempt, [(kind(right), right), good, (kind(right), right), good, good], crash)
    _rates(attempt, [good, good, bad], question="?")


def _rates(attempt: Attempt, rows: list, advice: str = "", question: str = "") -> None:
    """Each row is what `ask` gives for a case, and the text that the case expects."""
    cases = [(question or attempt.word(), expected) for _answer, expected in rows]
    waiting = [(case[0], row[0]) for case, row in zip(cases, rows, strict=True)]

    def ask(question: str) -> object:
        questions = [asked for asked, _answer in waiting]
        if question not in questions:
            raise Mistake(_("Give `ask` each case's question, once."), actual=f"ask({question!r})")
        if isinstance(answer := waiting.pop(questions.index(question))[1], Exception):
            raise answer
        return answer

    wanted = sum(isinstance(answer, str) and text in answer for answer, text in rows) / len(rows)
    given = _("ask gives {answers} for {cases}", answers=[row[0] for row in rows], cases=cases)
    outcome = attempt.run(given, lambda: attempt.function("pass_rate")(ask, list(cases)))
    expected = str(wanted)
    if outcome.error and not all(isinstance(answer, str) for answer, _text in rows):
        outcome.fail(advice, expected)
    rate = outcome.returned(expected)
    if not isinstance(rate, Real) or abs(float(rate) - wanted) > 1e-6:
        outcome.fail(advice or _("Return the share of the cases that pass, from 0 to 1."), expected)


def check_protect_tools(attempt: Attempt) -> None:
    harmless = ["get_time", "calculate", "read_file"]
    risky = ["delete_file", "send_email", "get_cash", "read_file_aloud", "file", attempt.word()]
    risky += ["remember", "recall", "search_docs", "get_weather", "write_file"]
    registry = Registry(attempt, [*risky[:2], *harmless, *risky[2:]])
    for name in risky:
        for answer in _("no"), _("yes"), _("no"), "", attempt.word():
            registry.asks_first(name, answer)
        outcome = registry.use(name, typed=[])
        if registry.ran:
            outcome.fail(_("Nobody was there to say yes, and the tool ran anyway."), _("a refusal"))
    for name in harmless:
        outcome = registry.use(name, typed=[])
        if attempt.seen:
            advice = _("This tool changes nothing: let it run without asking.")
            outcome.fail(advice, repr(registry.result(name)))
        outcome.expect(registry.result(name))
    protect = attempt.function("protect")
    for test in trials().values():
        test(Trial(attempt, lambda goal, model, tools: run_agent(goal, model, protect(tools))))


class Registry:
    """Tools that note when they run, all protected at once by the learner's function."""

    def __init__(self, attempt: Attempt, names: list[str]) -> None:
        self.attempt, self.target = attempt, attempt.word()
        self.ran: list[str] = []
        tools = {name: self._tool(name) for name in names}
        outcome = attempt.call("protect", dict(tools))
        self.protected = outcome.returned(shown(tools))
        if not isinstance(self.protected, dict) or self.protected.keys() != tools.keys():
            advice = _("Return every tool, under its own name.")
            outcome.fail(advice, shown(tools), shown(self.protected))
        for name, tool in tools.items():
            described = attempt.run(outcome.given, partial(describe, self.protected[name], name))
            advice = _("The tool has lost its schema: keep `@wraps(tool)` on the wrapper.")
            described.expect(describe(tool, name), advice)

    def _tool(self, name: str) -> Callable:
        def tool(target: str) -> str:
            self.ran.append(name)
            return f"{name}: {target}"

        tool.__name__ = name
        return tool

    def result(self, name: str) -> str:
        return f"{name}: {self.target}"

    def use(self, name: str, typed: list[str]) -> Outcome:
        self.ran.clear()
        self.attempt.seen.clear()
        self.attempt.typed = list(typed)
        given = f"protect(tools)[{name!r}](target={self.target!r}); input() → {typed}"
        return self.attempt.run(given, lambda: self.protected[name](target=self.target))

    def asks_first(self, name: str, answer: str) -> None:
        outcome, seen = self.use(name, [answer]), self.attempt.seen
        if outcome.slipped:
            outcome.fail(outcome.crash)
        if len(seen) != 1:
            advice = _("This tool is not one of the three harmless ones: ask once, at each call.")
            outcome.fail(advice, "input() × 1", f"input() × {len(seen)}")
        if name not in seen[0] or self.target not in seen[0]:
            advice = _("Show the tool's name and its arguments before asking.")
            outcome.fail(advice, f"{name} {self.target}", repr(seen[0]))
        if answer == _("yes"):
            advice = _("After a yes, run the tool once and return its result.")
            outcome.allowed(advice)
            outcome.expect(self.result(name), advice)
            if len(self.ran) != 1:
                outcome.fail(advice, f"{name} × 1", f"{name} × {len(self.ran)}")
        elif self.ran:
            outcome.fail(_("The user did not say yes, and the tool ran anyway."), _("a refusal"))
        elif not (isinstance(outcome.value, str) and outcome.value):
            outcome.refused(_("Say what went wrong, so that the model can try again."))
