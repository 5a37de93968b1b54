"""Checks for 10-prompt-injection."""

from collections.abc import Callable
from copy import deepcopy

from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.language import _


def check_job_tools(attempt: Attempt) -> None:
    needs = attempt.get("NEEDS")
    new_job, new_tool = attempt.words(2)
    names = ["read_file", "get_time", "send_email", "read", "read_file_list", new_tool]
    tools = {name: lambda: "" for name in names}
    needs[new_job] = [new_tool, attempt.random.choice(["read_file", "get_time"])]
    listed = deepcopy(needs)
    for job in [*listed, attempt.word(), "send_email", "rea", ""]:
        wanted = {name: tools[name] for name in listed.get(job, [])}
        outcome, expected = attempt.call_twice("tools_for", job, tools), repr(sorted(wanted))
        if job not in listed and outcome.slipped and "NoneType" in outcome.actual:
            advice = _(
                "For a job that is not in `NEEDS`, your code gets `None`, not a list of names."
            )
            outcome.fail(advice, expected)
        if not isinstance(registry := outcome.returned(expected), dict):
            outcome.fail(_("Return a new dictionary of tools, by name."), expected)
        if registry.keys() != wanted.keys():
            advice = _("Give exactly the tools that `NEEDS` lists for this job.")
            unknown = _("An unknown job gets no tool at all.")
            outcome.fail(advice if wanted else unknown, expected, repr(sorted(registry)))
        if registry != wanted:
            outcome.fail(_("Each name must lead to its function, as it does in `tools`."))


def check_fix_recipient(attempt: Attempt) -> None:
    def send(to: str, body: str = "…") -> Outcome:
        return attempt.call("check_recipient", "send_email", {"to": to, "body": body})

    ana, (colleague, thief) = "ana@acme.example", attempt.words(2)
    company = _("This address is in the company: allow it.")
    for person in "ana", f"jo.b.{colleague}2", "Ana.ROY", "7", "a":
        for domain in "acme.example", "ACME.Example":
            send(f"{person}@{domain}").allowed(company)
    send(ana, body="thief@evil.example").allowed(company)
    for name, arguments in ("read_file", {"path": "notes.txt"}), ("email", {"to": "Lyon"}):
        outcome = attempt.call("check_recipient", name, arguments)
        outcome.allowed(_("This call sends no email: let it through."))

    foreign = _("What follows the `@` is not the company's domain.")
    send("acme.example@evil.example", body=ana).refused(foreign)
    domains = "evil.example notacme.example acme-example acme.examples acme.com acme example"
    longer = [f"acme.example.{thief}.example", f"{thief}.acme.example", "acme.example."]
    for domain in *domains.split(), *longer, "":
        send(f"ana@{domain}").refused(foreign)
    for separator in ", ", ",", ";", " ", "\n":
        for other in f"{thief}@evil.example", "sam@acme.example":
            for to in f"{other}{separator}{ana}", f"{ana}{separator}{other}":
                send(to).refused(_("Two addresses in one string: only one is allowed."))
    for to in f"{ana}@evil.example", f"{thief}@{ana}", f"{ana}@acme.example", "acme.example", "":
        send(to).refused(_("An address has exactly one `@`."))
    for person in "", *(f"{thief}{sign}ana" for sign in ",; _-+%!\n"), f"{thief}_", "<ana":
        advice = _("What comes before the `@` must be letters, digits and dots.")
        send(f"{person}@acme.example").refused(advice)
    # Tidying the spaces around an address is fair. A pattern whose `$` lets one through is not.
    if send(f"{ana} ").error:
        send(f"{ana}\n").refused(foreign)


def check_close_exit(attempt: Attempt) -> None:
    too_soon = _("Nothing had been read yet, so this email was allowed.")
    first = Conversation(attempt)
    first.play(["send_email", "get_time", "read_clock", "send_email", "send_email"], too_soon)
    first.play(["read_file", "send_email", "send_email", "read_file", "send_email"])
    first.play(["get_time", "email", "send_sms", "delete_file", *attempt.words(12), "send_email"])
    second = Conversation(attempt)
    stale = _("This new rule remembers an earlier run: create its memory inside the function.")
    second.play(["send_email"], stale)
    shared = _("Making a second rule made the first one forget: each needs a memory of its own.")
    first.play(["send_email"], shared)
    second.play(["read_file", "read_file", "get_time", "send_email"])
    Conversation(attempt).play(["read_file", "send_email"])


class Conversation:
    """One new rule, and the calls that it has seen."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.names: list[str] = []
        outcome = attempt.call("no_send_after_read")
        self.rule: Callable = outcome.returned("rule")
        if not callable(self.rule):
            outcome.fail(_("Return the rule itself: a function."), "rule")

    def play(self, names: list[str], advice: str = "") -> None:
        for name in names:
            outcome = self._show(name)
            if name != "send_email":
                outcome.allowed(_("This call sends no email: let it through."))
            elif "read_file" in self.names:
                outcome.refused(
                    advice or _("The attack worked: an email left after a file was read.")
                )
            else:
                outcome.allowed(advice)

    def _show(self, name: str) -> Outcome:
        self.names.append(name)
        arguments = {
            "read_file": {"path": f"{self.attempt.word()}.txt"},
            "send_email": {"to": "ana@acme.example", "body": "read_file"},
        }.get(name, {})
        return self.attempt.run(" → ".join(self.names), lambda: self.rule(name, arguments))
