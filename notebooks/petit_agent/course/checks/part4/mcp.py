"""Checks for 17-mcp."""

import inspect
from typing import Any

from petit_agent.course.part4.mcp_server import answer, list_tools
from petit_agent.grading.attempt import Attempt, Outcome
from petit_agent.grading.verdict import Mistake
from petit_agent.language import _


def check_serve_tool(attempt: Attempt) -> None:
    texts = ["one two three", "one", "", " \n", " a  b ", "a\nb\tc", "to be or not to be"]
    texts.append("l'eau, c'est-à-dire H2O : 100 %")
    for count in 4, 9, 30:
        gaps = attempt.random.choices([" ", "  ", "\n", "\t", " \n"], k=count)
        texts.append("".join(attempt.word() + gap for gap in gaps))
    attempt.compare("count_words", lambda text: len(text.split()), [(text,) for text in texts])
    tool, tools = attempt.function("count_words"), attempt.get("MY_TOOLS")
    if not (inspect.getdoc(tool) or "").strip():
        raise Mistake(_("Give it a docstring: that is the description that a host will show."))
    if not isinstance(tools, dict) or tool not in tools.values():
        raise Mistake(_("The dictionary `MY_TOOLS` must hold `count_words`."))
    attempt.run("list_tools(MY_TOOLS)", lambda: list_tools(tools)).ran()


def check_write_server(attempt: Attempt) -> None:
    attempt.without_our("answer")
    runs: list[str] = []

    def echo(text: str = "") -> str:
        """Repeat a text."""
        runs.append(text)
        return text

    def fail() -> str:
        """Fail."""
        raise ValueError("42")

    def serve(request_id: object, method: str, params: dict | None, tools: dict) -> None:
        request = {"jsonrpc": "2.0", "id": request_id, "method": method}
        request |= {} if params is None else {"params": params}
        runs.clear()
        expected, times = answer(request, tools), len(runs)
        runs.clear()
        _expect_reply(attempt.call("my_answer", request, dict(tools)), expected)
        if len(runs) != times:
            advice = _("A tool must run once for a call to it, and never otherwise.")
            attempt.latest.fail(advice, f"× {times}", f"× {len(runs)}")

    first, second = attempt.words(2)
    for name, other in ("echo", "teleport"), (first, second), (second, first):
        tools = {name: echo, "fail": fail}
        order = {"name": name, "arguments": {"text": attempt.word()}}
        cases: list[tuple[str, dict | None]] = [
            ("tools/list", {}),
            ("tools/call", order),
            ("tools/call", {**order, "name": other}),
            ("prompts/list", {}),
            ("tools/list", None),
            ("tools/call", {"name": "fail", "arguments": {}}),
            ("tools/call", {"name": name}),
            ("tools/call", {"name": name[:-1]}),
            ("prompts/get", order),
            (f"tools/{other}", order),
            (other, None),
        ]
        for number, (method, params) in enumerate(cases, 1):
            ids = {"echo": number, first: attempt.word(), second: number - 1}
            serve(ids[name], method, params, tools)
    serve(attempt.random.randint(100, 999), "tools/list", {}, {})


def _expect_reply(outcome: Outcome, expected: dict) -> None:
    shown = repr(expected)
    reply = outcome.returned(shown)
    if not isinstance(reply, dict) or reply.keys() != expected.keys():
        keys = ", ".join(f"`{key}`" for key in expected)
        outcome.fail(_("This reply is a dictionary of {keys} and nothing else.", keys=keys), shown)
    if reply["id"] != expected["id"]:
        outcome.fail(_("A reply has the same `id` as its request."), shown)
    if "error" in expected:
        error = reply["error"]
        message = error.get("message") if isinstance(error, dict) else None
        if not isinstance(message, str) or not message.strip():
            outcome.fail(_("An `error` is a dictionary with a `code` and a `message` text."), shown)
        worded = {"code": error.get("code"), "message": expected["error"]["message"]}
        reply = reply | {"error": worded}
    if reply != expected:
        outcome.fail("", shown)


def check_fix_client(attempt: Attempt) -> None:
    image = {"type": "image", "data": "AAAA", "mimeType": "image/png"}
    sound = {"type": "audio", "data": "AAAA", "mimeType": "audio/wav"}

    def read(**body: Any) -> Outcome:
        return attempt.call_twice("read_reply", {"jsonrpc": "2.0", "id": 1, **body})

    a, b, c = attempt.words(3)
    contents: list[list] = [["42"], [a, b], [image, c], [], [image], [b, sound, a, b]]
    contents += [[f" {a}\n", "", c], [f"error: isError {a}"]]
    for parts in contents:
        text = "\n".join(part for part in parts if isinstance(part, str))
        blocks = [{"type": "text", "text": it} if isinstance(it, str) else it for it in parts]
        for flag in {}, {"isError": False}:
            outcome = read(result={"content": blocks, **flag})
            if outcome.deliberate:
                outcome.fail(_("This reply reports no failure: return its text."), repr(text))
            outcome.expect(text)
        _expect_failure(read(result={"content": blocks, "isError": True}), text)
    for code, message in (-32602, "Unknown tool"), (-32603, attempt.word()):
        _expect_failure(read(error={"code": code, "message": message}), message)


def _expect_failure(outcome: Outcome, text: str) -> None:
    expected = f"RuntimeError: {text}"
    if not outcome.deliberate:
        outcome.ran(expected)
    error = outcome.error
    # The text may come with a few words of the learner's, but not with the rest of the reply.
    is_raw = any(key in str(error) for key in ("'code':", "'type':", '"code":', '"type":'))
    if not isinstance(error, RuntimeError) or text not in str(error) or is_raw:
        advice = _("This reply reports a failure: raise a `RuntimeError` with its text.")
        outcome.fail(advice, expected)
