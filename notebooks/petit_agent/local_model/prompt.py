"""Messages and schemas as the plain turns that a small model reads, and its text as a message.

The <tool_call> form is the one that Granite and Qwen were trained on. Turns hold only text, so
the chat template of any GGUF file can frame them.
"""

import json
import re
from itertools import chain, groupby

from petit_agent.language import _
from petit_agent.local_model.coaching import examples
from petit_agent.local_model.grammar import CLOSE, OPEN
from petit_agent.messages import (
    arguments_of,
    call_tools,
    calls_in,
    field_of,
    say,
    text_of,
    text_or_json,
)

# llama.cpp reads these as control tokens wherever they stand: a file could forge a turn with one.
MARKER = re.compile(
    r"<(?=[|｜]|/?(?:tools?|tool_call|tool_response|think|s|[be]os|(?:start|end)_of_turn)>)"
    r"|\[(?=/?(?:INST|TOOL_\w+|SYSTEM_PROMPT)\])"
)
CALL = re.compile(f"^{OPEN}\n(.*)\n{CLOSE}$", re.MULTILINE)

# Granite's own wording, from its chat template: it calls tools less readily with any other.
TOOLS = """You are a helpful assistant with access to the following tools. You may call one or \
more tools to assist with the user query.

You are provided with function signatures within <tools></tools> XML tags:
<tools>
{tools}
</tools>

For each tool call, return a json object with function name and arguments within \
<tool_call></tool_call> XML tags:
<tool_call>
{{"name": <function-name>, "arguments": <args-json-object>}}
</tool_call>."""
MAX_LABEL = 80


def write_turns(messages: list[dict], schemas: list[dict]) -> list[dict]:
    tools = "\n".join(inert(text_or_json(schema)) for schema in schemas)
    system = [TOOLS.format(tools=tools)] if schemas else []
    system.append(_("Answer briefly, in English."))
    turns: list[dict] = []
    calls: dict[str, dict] = {}
    conversation = [*(examples() if schemas else []), *messages]
    for role, run in groupby(conversation, lambda message: field_of(message, "role")):
        group = list(run)
        calls |= {str(call.get("id")): call for message in group for call in calls_in(message)}
        text = write_results(group, calls) if role == "tool" else write_messages(group)
        if role in ("system", "developer"):
            system.append(text)
            continue
        role = "assistant" if role == "assistant" else "user"
        if turns and turns[-1]["role"] == role:
            turns[-1]["content"] += "\n" + text
        else:
            turns.append({"role": role, "content": text})
    return [{"role": "system", "content": "\n\n".join(system)}, *turns]


def write_messages(messages: list[dict]) -> str:
    parts = ([inert(text_of(each)), *map(write_call, calls_in(each))] for each in messages)
    return "\n".join(filter(None, chain.from_iterable(parts)))


def write_results(results: list[dict], calls: dict[str, dict]) -> str:
    """One JSON object for them all: given a block for each, a small model reads only one."""
    pairs = (
        {label(calls.get(str(result.get("tool_call_id")), {})): text_of(result)}
        for result in results
    )
    # Joined as text, since two calls can have the same label.
    members = ", ".join(text_or_json(pair)[1:-1] for pair in pairs)
    return f"<tool_response>\n{{{inert(members)}}}\n</tool_response>"


def label(call: dict) -> str:
    """Such as "calculate 7*6". In the form of a call, the model would copy it as an answer."""
    words = [field_of(call.get("function"), "name"), *arguments_of(call).values()]
    return " ".join(map(text_or_json, words))[:MAX_LABEL]


def write_call(call: dict) -> str:
    function = call.get("function")
    name = json.dumps(field_of(function, "name"), ensure_ascii=False)
    arguments = text_or_json(field_of(function, "arguments") or {})
    order = inert(f'{{"name": {name}, "arguments": {arguments}}}')
    return f"{OPEN}\n{order}\n{CLOSE}"


def inert(text: str) -> str:
    return MARKER.sub(r"\g<0> ", text)


def read_reply(text: str, messages: list[dict]) -> dict:
    """The message for text that `reply_grammar` allowed."""
    if not text.startswith(OPEN):
        return say(text.strip())
    calls = (json.loads(order) for order in CALL.findall(text))
    return call_tools(messages, [(call["name"], call["arguments"]) for call in calls])
