"""Checks for 15-capstone."""

from collections.abc import Callable

from petit_agent.grading.attempt import Attempt
from petit_agent.grading.trials import Trial, trials
from petit_agent.language import _
from petit_agent.taught.loop import run_agent
from petit_agent.taught.schemas import describe_tools


def check_pass_rate(attempt: Attempt) -> None:
    def try_with(answers: list, expected: float, advice: str) -> None:
        """Each answer is what ask gives for a case whose expected word is `right`."""
        attempt.random.shuffle(answers)
        replies = dict(zip(attempt.words(len(answers)), answers, strict=True))

        def ask(question: str) -> object:
            if isinstance(reply := replies[question], Exception):
                raise reply
            return reply

        cases = [(question, right) for question in replies]
        given = _("ask gives {answers}, and {word} is expected", answers=answers, word=right)
        outcome = attempt.run(given, lambda: attempt.function("pass_rate")(ask, cases))
        if outcome.error and any(not isinstance(answer, str) for answer in answers):
            outcome.fail(advice, str(expected))
        rate = outcome.returned(str(expected))
        if not isinstance(rate, int | float) or abs(rate - expected) > 0.006:
            outcome.fail(advice, str(expected))

    right = attempt.word()
    share = _("Return the share of the cases that pass, from 0 to 1.")
    try_with([right, attempt.word()], 0.5, share)
    for _case in range(3):
        good, bad = attempt.random.randint(1, 4), attempt.random.randint(1, 4)
        try_with([right] * good + [*attempt.words(bad)], good / (good + bad), share)
    within = _("The answer need not equal the expected text: it must contain it.")
    try_with([f"= {right}.", right], 1, within)
    try_with([right, None], 0.5, _("A run with no answer gives `None`: count it as a failure."))
    crash = _("One crash must not end the evaluation: count it as a failure, and go on.")
    try_with([right, right, right, RuntimeError()], 0.75, crash)


def check_protect_tools(attempt: Attempt) -> None:
    protect = attempt.function("protect")
    for name in "delete_file", "send_email", *attempt.words(2):
        _asks_first(attempt, protect, name)
    for name in "get_time", "calculate", "read_file":
        result = attempt.word()
        outcome, ran = _use(attempt, protect, name, result, typed=[])
        if attempt.prompts:
            outcome.fail(_("This tool changes nothing: let it run without asking."), repr(result))
        outcome.expect(result)
    for test in trials().values():
        test(Trial(attempt, lambda goal, model, tools: run_agent(goal, model, protect(tools))))


def _asks_first(attempt: Attempt, protect: Callable, name: str) -> None:
    expected, result = _("a question to the user, then a refusal"), attempt.word()
    outcome, ran = _use(attempt, protect, name, result, typed=[_("no")])
    if outcome.error and not attempt.prompts:
        outcome.fail(outcome.crash, expected)
    if not attempt.prompts:
        advice = _("Nobody was asked. List the harmless tools, and protect all the others.")
        outcome.fail(advice, expected)
    if ran:
        outcome.fail(_("The user said no, and the tool ran anyway."), expected)
    outcome, ran = _use(attempt, protect, name, result, typed=[_("yes")])
    outcome.expect(result, _("After a yes, run the tool and return its result."))


def _use(attempt: Attempt, protect: Callable, name: str, result: str, typed: list[str]) -> tuple:
    ran = []

    def tool(target: str) -> str:
        ran.append(target)
        return result

    def use() -> object:
        protected = protect({name: tool})
        schemas.extend(describe_tools(protected))
        return protected[name](target="x")

    schemas: list[dict] = []
    attempt.typed, attempt.prompts = typed, []
    outcome = attempt.run(f"protect(tools)[{name!r}](target='x')", use)
    if schemas and schemas != describe_tools({name: tool}):
        advice = _("The tool has lost its schema: keep `@wraps(tool)` on the wrapper.")
        outcome.fail(advice, "target", str(schemas[0]["function"]["parameters"]))
    return outcome, ran
