"""One turn of the practice model. It keeps nothing: each turn plans again from the messages."""

from petit_agent.base.model import Model
from petit_agent.language import _
from petit_agent.messages import (
    arguments_of,
    call_tools,
    calls_in,
    field_of,
    is_error,
    say,
    text_of,
)
from petit_agent.models.practice.answer import Answer, Result
from petit_agent.models.practice.call import Later
from petit_agent.models.practice.offer import read_tool
from petit_agent.models.practice.plan import Step, plan
from petit_agent.models.practice.words import has, language_of, read

_REMEMBERED = 3  # earlier requests that "and in Lyon?" may continue


class PracticeModel(Model):
    """A simulation: it chooses a tool, extracts its arguments and quotes its result, by rules."""

    def __init__(self) -> None:
        self.label = _("Practice model (a simulation)")

    def reply(self, messages: list[dict], schemas: list[dict]) -> dict:
        turns = [i for i, message in enumerate(messages) if field_of(message, "role") == "user"]
        start = turns[-1] if turns else 0
        request = text_of(messages[start]) if turns else ""
        previous = turns[-2] if len(turns) > 1 else start
        tools = [read_tool(schema) for schema in schemas]
        answer = Answer(language_of(request), tools, messages[:start])

        # "Add 5 to that" may lean on the last result of the turn before.
        known = [each for each in _results(messages[previous:start])[-1:] if not each.failed]
        last = next((tool for tool in tools for each in known if tool.name == each.tool), None)
        before = [text_of(messages[i]) for i in turns[-_REMEMBERED - 1 : -1]]
        steps = plan(request, tools, before, last)
        if steps is None:
            return say(answer.too_long())

        results = _results(messages[start:])
        if any(not result.tool for result in results):
            return say(answer.orphan())
        if not all(step.ready for step in steps) or not steps:
            for result in results:  # of calls that someone else wrote
                answer.quote(result)
            greets = not steps and has(read(request)[:1], "greeting")
            return say(answer.text() or (answer.greeting() if greets else answer.refusal(steps)))
        calls = _next_calls(steps, results, known if last else [], answer)
        return call_tools(messages, calls) if calls else say(answer.text())


def _results(messages: list[dict]) -> list[Result]:
    """Each tool message with the call that it answers, in the order of the calls."""
    replies = {
        str(message.get("tool_call_id")): message
        for message in messages
        if field_of(message, "role") == "tool"
    }
    results = []
    for call in (call for message in messages for call in calls_in(message)):
        if reply := replies.pop(str(call.get("id")), None):
            name = field_of(call.get("function"), "name")
            results.append(Result(str(name), arguments_of(call), text_of(reply), is_error(reply)))
    return results + [Result("", {}, text_of(reply), False) for reply in replies.values()]


def _next_calls(
    steps: list[Step], results: list[Result], known: list[Result], answer: Answer
) -> list[tuple[str, dict]]:
    """Walk the plan, ticking off what is done. What was done or given up goes into the answer."""
    calls: list[tuple[str, dict]] = []
    failed = False
    for step in steps:
        assert step.call
        waits = step.link == "then"
        name, arguments = step.call.tool.name, step.call.arguments
        later = {key: value for key, value in arguments.items() if isinstance(value, Later)}
        if done := next((result for result in results if result.tool == name), None):
            results.remove(done)
            known.append(done)
            answer.quote(done)
            failed |= done.failed
        elif calls and (later or waits):
            break
        elif failed and (later or waits):
            answer.give_up(step)
        else:
            taken = {key: value.take(known[value.source].text) for key, value in later.items()}
            if None in taken.values():
                answer.give_up(step)
                failed = True
            else:
                calls.append((name, arguments | taken))
    for result in results:  # of calls that someone else wrote
        answer.quote(result)
    return calls
