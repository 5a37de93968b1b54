"""Checks for 07-guardrails."""

from contextlib import suppress
from typing import Any

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.grading.models import StrictModel
from petit_agent.grading.verdict import Mistake
from petit_agent.language import _
from petit_agent.messages import text_of
from petit_agent.taught.loop import run_agent


def expect_allowed(outcome: Outcome, advice: str) -> None:
    """A rule allows a call by raising nothing."""
    expected = _("no error: the call goes through")
    if outcome.error:
        outcome.fail(outcome.crash if _is_slip(outcome) else advice, expected)


def expect_refused(outcome: Outcome, advice: str) -> None:
    expected = _("an error that says why the call is refused")
    if _is_slip(outcome) or isinstance(outcome.error, LookupError):
        outcome.fail(outcome.crash, expected)
    if not outcome.error and outcome.value is not None:
        outcome.fail(_("A rule refuses with `raise`: what it returns is ignored."), expected)
    if not outcome.error:
        outcome.fail(advice, expected, _("no error: the call goes through"))
    if not str(outcome.error):
        outcome.fail(_("Say what went wrong, so that the model can try again."), expected)


def _is_slip(outcome: Outcome) -> bool:
    return isinstance(outcome.error, NameError | TypeError | AttributeError)


def check_cap_refund(attempt: Attempt) -> None:
    def refund(amount: float) -> Outcome:
        return attempt.call("check_refund", "refund", {"amount": amount})

    draw = attempt.random.randint
    for amount in 30, 100, 0.5, draw(1, 99):
        expect_allowed(refund(amount), _("This amount is allowed."))
    for amount in 500, 100.5, draw(101, 499):
        expect_refused(refund(amount), _("This amount is over the limit."))
    for amount in -20, 0, -draw(21, 999):
        expect_refused(refund(amount), _("Zero and negative amounts must be refused too."))
    for name, arguments in ("get_time", {}), (attempt.word(), {"amount": draw(101, 999)}):
        advice = _("This call is not a refund: let it through.")
        expect_allowed(attempt.call("check_refund", name, arguments), advice)


def check_fix_fence(attempt: Attempt) -> None:
    folder, name = attempt.workspace / "drafts", f"{attempt.word()}.txt"
    for path in "old.txt", name, f"2026/{name}", f"../{name}", f"../drafts-final/{name}":
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).touch()
    inside = _("This path ends inside the folder: allow it.")
    outside = _("This path leaves the folder: find where it really ends.")
    neighbour = _("A neighbouring folder's name can start the same way: compare paths, not text.")
    cases = [
        ("old.txt", True, inside),
        ("../notes.txt", False, outside),
        (f"2026/{name}", True, inside),
        (f"2026/../{name}", True, inside),
        (f"2026/../../{name}", False, outside),
        (str(attempt.workspace / name), False, outside),
        (f"../drafts-final/{name}", False, neighbour),
    ]
    with suppress(OSError):  # Windows may not allow links
        (folder / "link.txt").symlink_to(attempt.workspace / name)
        linked = _("This name is a link to a file outside: `resolve()` follows links.")
        cases.append(("link.txt", False, linked))
    for path, allowed, advice in cases:
        attempt.call("may_delete", path).expect(allowed, advice)


class Mailroom:
    """Runs an agent on the learner's dispatcher, and sees which emails really go out."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.sent: list[str] = []
        self.time = attempt.word()

    def send_email(self, to: str, body: str) -> str:
        self.sent.append(body)
        return f"OK {body}"

    def email(self) -> tuple[str, dict]:
        return "send_email", {
            "to": f"{self.attempt.word()}@example.com",
            "body": self.attempt.word(),
        }

    def run(self, orders: list[tuple[str, Any]], typed: list[str]) -> tuple[Outcome, list[str]]:
        """The outcome, and the results that the model was sent."""
        attempt, model = self.attempt, StrictModel([orders, "…"])
        expected = _("one tool message for each call")
        careful_dispatch = attempt.function("careful_dispatch")

        def dispatch(call: dict, tools: dict) -> Any:
            if (message := careful_dispatch(call, tools)) is None:
                advice = _("A refused call needs its tool message too: is a `return` missing?")
                raise Mistake(advice, actual="None", expected=expected, turn=0)
            return message

        tools = {"send_email": self.send_email, "get_time": lambda: self.time}
        self.sent.clear()
        attempt.prompts.clear()
        attempt.typed = list(typed)
        names, answers = ", ".join(name for name, _arguments in orders), ", ".join(map(repr, typed))
        given = f"{names}; input() → {answers or 'EOFError'}"
        outcome = attempt.run(given, lambda: run_agent("…", model, tools, dispatch=dispatch))
        if isinstance(outcome.error, EOFError) and not typed:
            outcome.fail(
                _("Nobody may be there to answer: catch `EOFError`, and refuse."), expected
            )
        if outcome.error:
            outcome.fail(outcome.crash, expected)
        results = [text_of(message) for message in model.received[-1][2:]]
        outcome.value = results
        return outcome, results

    def expect(self, orders: list[tuple[str, Any]], typed: list[str], approved: list[bool]) -> None:
        outcome, results = self.run(orders, typed)
        emails = [arguments for name, arguments in orders if name == "send_email"]
        asked = len(self.attempt.prompts)
        if asked != len(emails):
            advice = _("Ask once for each email, and for nothing else.")
            outcome.fail(advice, f"input() × {len(emails)}", f"input() × {asked}")
        shown = outcome.printed + "".join(self.attempt.prompts)
        for email, is_approved in zip(emails, approved, strict=True):
            if email["to"] not in shown or email["body"] not in shown:
                advice = _("Show the arguments: people cannot approve what they cannot see.")
                outcome.fail(advice, repr(email), repr(shown))
            count = self.sent.count(email["body"])
            if count != is_approved:
                advice = _("The email went out without a yes.")
                if is_approved:
                    advice = _("That answer is a yes: send the email, once.")
                outcome.fail(advice, f"send_email × {is_approved:d}", f"send_email × {count}", 0)
            if is_approved and f"OK {email['body']}" not in results:
                outcome.fail(
                    _("The `content` must be what the tool returned, as it is."),
                    f"OK {email['body']}",
                )
        if not all(result.strip() for result in results):
            outcome.fail(_("Say what went wrong, so that the model can try again."), _("a refusal"))
        if ("get_time", {}) in orders and self.time not in results:
            outcome.fail(_("Hand every other call to `dispatch`."), self.time)


def check_write_approval(attempt: Attempt) -> None:
    room = Mailroom(attempt)
    yes, y, no = _("yes"), _("y"), _("no")
    for answer in yes, f"{yes} ", y, f" {y.upper()}", yes.upper():
        room.expect([room.email()], [answer], [True])
    for answer in no, "", yes[:2], f"{yes}?", y + attempt.word():
        room.expect([room.email()], [answer], [False])
    room.expect([room.email()], [], [False])
    room.expect([("get_time", {}), (attempt.word(), {})], [yes, yes], [])
    approved = attempt.random.sample([True, False, False], 3)
    typed = [yes if each else no for each in approved]
    room.expect([room.email(), ("get_time", {}), room.email(), room.email()], typed, approved)
    room.run([("send_email", '{"to": "ana@')], [yes])
