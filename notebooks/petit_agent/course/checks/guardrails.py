"""Checks for 07-guardrails."""

from contextlib import suppress
from typing import Any

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.grading.models import StrictModel
from petit_agent.grading.verdict import Mistake
from petit_agent.language import _
from petit_agent.messages import text_of
from petit_agent.taught.loop import run_agent

OTHER_TOOLS = ("get_time", "delete_file", "email", "send_email_count")


def check_cap_refund(attempt: Attempt) -> None:
    def refund(amount: float) -> Outcome:
        return attempt.call("check_refund", "refund", {"amount": amount})

    draw = attempt.random.randint
    for amount in 30, 100, 100, 100.0, 99.99, 1, 0.01, 0.001, draw(2, 99):
        refund(amount).allowed(_("This amount is allowed."))
    for amount in 500, 101, 100.01, 100.001, 10**9, draw(102, 499):
        refund(amount).refused(_("This amount is over the limit."))
    for amount in -20, 0, 0.0, -0.01, -draw(101, 999):
        refund(amount).refused(_("Zero and negative amounts must be refused too."))
    outcome = attempt.call("check_refund", "refund", {"order": 712, "amount": 30, "items": 0})
    outcome.allowed(_("This amount is allowed."))
    for name in "get_time", "refund_status", "fund", attempt.word():
        for arguments in {"amount": draw(101, 999)}, {"amount": -1}, {}:
            advice = _("This call is not a refund: let it through.")
            attempt.call("check_refund", name, arguments).allowed(advice)


def check_fix_fence(attempt: Attempt) -> None:
    folder, name = attempt.workspace / "drafts", f"{attempt.word()}.txt"
    inside = _("This path ends inside the folder: allow it.")
    outside = _("This path leaves the folder: find where it really ends.")
    neighbour = _("A neighbouring folder's name can start the same way: compare paths, not text.")
    cases = [
        ("old.txt", True, inside),
        ("../notes.txt", False, outside),
        (f"2026/may/{name}", True, inside),
        (f"2026/../{name}", True, inside),
        (f"../drafts/{name}", True, inside),
        (f"..{name}", True, inside),
        (str(folder / name), True, inside),
        (f"2026/../../{name}", False, outside),
        (str(attempt.workspace / name), False, outside),
        (f"../drafts-final/{name}", False, neighbour),
        (f"../../drafts/{name}", False, outside),
        (f"../old/workspace/drafts/{name}", False, outside),
        ("..", False, outside),
    ]
    for path, _allowed, _advice in cases:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).touch()
    cases.append((f"{attempt.word()}.txt", True, _("This path ends inside, file or no file.")))
    with suppress(OSError):  # Windows may not allow links
        (folder / "link.txt").symlink_to(attempt.workspace / name)
        (folder / "up").symlink_to(attempt.workspace)
        linked = _("This name is a link to a file outside: `resolve()` follows links.")
        cases += [("link.txt", False, linked), (f"up/{name}", False, linked)]
    for path, allowed, advice in cases:
        existed, outcome = (folder / path).exists(), attempt.call("may_delete", path)
        if not isinstance(outcome.returned(repr(allowed)), bool):
            outcome.fail(_("Return `True` or `False`."), repr(allowed))
        outcome.expect(allowed, advice)
        if existed and not (folder / path).exists():
            outcome.fail(_("The file is gone: `may_delete` only answers the question."))


class Mailroom:
    """Runs an agent on the learner's dispatcher, and sees which emails really go out."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.sent: list[str] = []
        self.time = attempt.word()

    def send_email(self, to: str, body: str) -> str:
        self.sent.append(body)
        return f"OK {body}"

    def email(self, words: int = 1) -> tuple[str, dict]:
        body = " ".join(self.attempt.words(words))
        return "send_email", {"to": f"{self.attempt.word()}@example.com", "body": body}

    def run(self, orders: list[tuple[str, Any]], typed: list[str]) -> tuple[Outcome, list[str]]:
        """The outcome, and the results that the model was sent."""
        attempt, model = self.attempt, StrictModel([orders, "…"])
        expected = _("one tool message for each call")
        careful_dispatch = attempt.function("careful_dispatch")

        def dispatch(call: dict, tools: dict) -> Any:
            sent_before = len(self.sent)
            if (message := careful_dispatch(call, tools)) is None:
                advice = _("Every call needs its tool message, and this one got `None`.")
                if len(self.sent) > sent_before:
                    advice = _("The email went out, but its result was lost: `return` it.")
                raise Mistake(advice, actual="None", expected=expected, turn=0)
            return message

        tools: dict = dict.fromkeys(OTHER_TOOLS, lambda: self.time)
        tools["send_email"] = self.send_email
        self.sent.clear()
        attempt.seen.clear()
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
        answered = list(zip(orders, results, strict=True))
        emails = [(email, result) for (name, email), result in answered if name == "send_email"]
        if (asked := len(self.attempt.seen)) != len(emails):
            advice = _("Ask once for each email, and for nothing else.")
            outcome.fail(advice, f"input() × {len(emails)}", f"input() × {asked}")
        for (email, result), shown, yes in zip(emails, self.attempt.seen, approved, strict=True):
            if not all(word in shown for word in [email["to"], *email["body"].split()]):
                advice = _(
                    "Show the arguments before asking: people cannot approve what they cannot see."
                )
                outcome.fail(advice, repr(email), repr(shown))
            self._expect_fate(outcome, email["body"], result, yes)
        if any(name in OTHER_TOOLS and result != self.time for (name, _none), result in answered):
            outcome.fail(_("For any other tool, return what `dispatch` gives."), self.time)

    def _expect_fate(self, outcome: Outcome, body: str, result: str, approved: bool) -> None:
        if (count := self.sent.count(body)) != approved:
            advice = _("The email went out without a yes.")
            if approved:
                advice = _("That answer is a yes: send the email, once.")
            outcome.fail(advice, f"send_email × {approved:d}", f"send_email × {count}", 0)
        if approved and result != f"OK {body}":
            outcome.fail(
                _("The email went out, but its result was lost: `return` it."), f"OK {body}"
            )
        if not result.strip():
            outcome.fail(_("Say what went wrong, so that the model can try again."), _("a refusal"))


def check_write_approval(attempt: Attempt) -> None:
    room = Mailroom(attempt)
    yes, y, no = _("yes"), _("y"), _("no")
    for answer in yes, f"{yes}  ", y, f" {y.upper()}", yes.upper(), yes.title().swapcase():
        room.expect([room.email()], [answer], [True])
    for answer in (
        no,
        "",
        " ",
        "ok",
        yes[:2],
        yes[1:],
        f"{yes}?",
        f"{no} {yes}",
        f"{yes} {no}",
        y * 2,
    ):
        room.expect([room.email()], [answer], [False])
    room.expect([room.email()], [], [False])
    room.expect([(name, {}) for name in (*OTHER_TOOLS, attempt.word())], [yes] * 4, [])
    orders = [room.email(), ("get_time", {}), room.email(words=60), room.email()]
    room.expect(orders, [no, yes, no], [False, True, False])
    again = room.email()
    for answer in yes, no:
        room.expect([again], [answer], [answer == yes])
        room.run([("send_email", '{"to": "ana@'), ("get_time", "{")], [answer])
