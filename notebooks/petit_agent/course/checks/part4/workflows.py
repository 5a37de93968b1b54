"""Checks for 18-workflows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from petit_agent.grading.attempt import Attempt
from petit_agent.grading.models import StrictModel
from petit_agent.language import _
from petit_agent.messages import FILTERED, cut_short, say, text_of
from petit_agent.taught.calculator import calculate


def _noting(calls: list[str], name: str, *results: str) -> Callable[..., str]:
    """A function that notes its calls, and gives these results in turn, the last one for ever."""
    left = list(results)

    def function(*arguments: Any, **keywords: Any) -> str:
        calls.append(f"{name}({', '.join(map(repr, [*arguments, *keywords.values()]))})")
        return left.pop(0) if len(left) > 1 else left[0]

    return function


def check_write_router(attempt: Attempt) -> None:
    route, extra = attempt.function("route"), attempt.word()
    names = ["price", "visit", extra, "late payment", "v1.2"]
    cases = [(name, name) for name in names]
    cases += [("VISIT", "visit"), ("price.", "price"), (" Price.\n", "price")]
    cases += [(f"\n  {extra.title()}. ", extra), ("Late payment.", "late payment")]
    others = "other", "not price", "price or visit", "prices", "pri", "", attempt.word()
    for label, name in [*cases, *((label, "fallback") for label in others)]:
        message, calls = f" {attempt.word().title()}.", list[str]()
        results = {key: attempt.word().title() for key in [*names, "fallback"]}
        routes = {key: _noting(calls, key, result) for key, result in results.items()}
        fallback, classify = routes.pop("fallback"), _noting(calls, "classify", label)
        given = f"route({message!r}, …); classify → {label!r}; routes: {', '.join(routes)}"
        outcome = attempt.run(given, partial(route, message, classify, routes, fallback))
        wanted = [f"classify({message!r})", f"{name}({message!r})"]
        outcome.ran(", ".join(wanted))
        if calls != wanted:
            if calls[:1] != wanted[:1] or calls.count(wanted[0]) > 1:
                advice = _("Call `classify(message)` first, and only once.")
            elif name == "fallback":
                advice = _("This label is none of the routes: call `fallback(message)` alone.")
            else:
                advice = _(
                    "Once tidied, this label is `{name}`: call that route alone, with `message`.",
                    name=name,
                )
            outcome.fail(advice, ", ".join(wanted), ", ".join(calls) or _("none"))
        outcome.expect(results[name], _("Return the result of the function that you called."))
    for result in "", None, KeyError(extra), ValueError(extra):
        _route_has_the_last_word(attempt, result)


def _route_has_the_last_word(attempt: Attempt, result: object) -> None:
    def price(message: str) -> object:
        if isinstance(result, Exception):
            raise result
        return result

    calls, route = list[str](), attempt.function("route")
    arguments = "?", lambda message: "price", {"price": price}, _noting(calls, "fallback", "?")
    given = f"route('?', …); classify → 'price'; price → {result!r}"
    outcome = attempt.run(given, partial(route, *arguments))
    if calls:
        advice = _("`fallback` is for labels that have no route, and this one has its own.")
        outcome.fail(advice, "price('?')", "price('?'), fallback('?')")
    if not isinstance(result, Exception):
        outcome.expect(result, _("Return the result of the function that you called."))


def check_fix_evaluator(attempt: Attempt) -> None:
    improve = attempt.function("improve")
    cases: list[tuple[list[str], int]] = [([], 3), (list(attempt.words(1)), 3), ([], 1)]
    cases += [
        (list(attempt.words(wrong)), limit) for wrong, limit in [(2, 3), (4, 6), (3, 3), (1, 1)]
    ]
    cases += [([verdict], 2) for verdict in (_("Not OK"), _("OK, but shorter"), "ok", "OK.", "")]
    for criticisms, limit in cases:
        verdicts, calls = [*criticisms, "OK"], list[str]()
        texts = list(attempt.words(len(verdicts)))
        draft, judge = _noting(calls, "draft", *texts), _noting(calls, "judge", *verdicts)
        given = f"improve(draft, judge, {limit}); draft → {texts}; judge → {verdicts}"
        outcome = attempt.run(given, partial(improve, draft, judge, limit))
        wanted = [
            call
            for advice, text in zip(["", *criticisms], texts[:limit], strict=False)
            for call in (f"draft({advice!r})", f"judge({text!r})")
        ]
        approved = texts[-1] if len(texts) <= limit else None
        if outcome.ran(repr(approved)) in texts[:-1]:
            advice = _("This text was not approved: only a verdict of exactly `OK` approves.")
            outcome.fail(advice, repr(approved))
        if calls != wanted:
            advice = _(
                "Draft with the latest verdict, then judge once; stop at `OK` or at `max_drafts`."
            )
            outcome.fail(advice, ", ".join(wanted), ", ".join(calls) or _("none"))
        outcome.expect(approved)


def check_agent_as_tool(attempt: Attempt) -> None:
    work = ("calculate", {"expression": "6*7"})
    for limit in 2, 4, 12:
        endings: list[tuple[list, str]] = [
            ([attempt.word()], "answered"),
            ([*[work] * (limit - 1), attempt.word()], "answered"),
            ([work] * limit, "max_steps"),
            ([cut_short(attempt.word())], "truncated"),
            ([say("") | {"finish_reason": FILTERED}], "refused"),
            ([""], "answered"),
        ]
        script = [reply for replies, _reason in endings for reply in replies]
        model = StrictModel(script, repeat=True)
        made = attempt.call("as_tool", model, {"calculate": calculate}, limit)
        if not callable(tool := made.returned("ask_agent")):
            made.fail(_("`as_tool` returns the function itself, without calling it."), "ask_agent")
        for replies, reason in endings:
            _asks(attempt, made.given, tool, model, replies, reason)


def _asks(
    attempt: Attempt, made: str, tool: Callable, model: StrictModel, replies: list, reason: str
) -> None:
    question = attempt.word()
    model.received.clear()
    model.offered.clear()
    outcome = attempt.run(f"{made}({question!r})", partial(tool, question))
    expected = repr(replies[-1]) if reason == "answered" else f"RuntimeError({reason!r})"
    if not outcome.deliberate:
        outcome.ran(expected)
    first = [
        text_of(item) for sent in model.received[:1] for item in sent if item["role"] != "system"
    ]
    if first != [question] or [item["function"]["name"] for item in model.offered[0]] != [
        "calculate"
    ]:
        outcome.fail(_("Run a new agent on `question` alone, with `model` and `tools`."), expected)
    if len(model.received) != len(replies):
        advice = _("Run the agent once: it may take up to, but no more than `max_steps` turns.")
        due, actual = (
            _("calls to the model: {count}", count=len(n)) for n in (replies, model.received)
        )
        outcome.fail(advice, due, actual)
    if reason == "answered":
        if outcome.error or outcome.value != replies[-1]:
            outcome.fail(_("The agent answered: return `run.answer`."), expected)
    elif not outcome.error or reason not in str(outcome.error):
        advice = _("The agent stopped without an answer: raise an error that holds `stop_reason`.")
        outcome.fail(advice, expected)
