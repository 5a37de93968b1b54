"""Messages and schemas as the plain turns that a small model reads, and its text as a message.

The <tool_call> form is the one that Granite and Qwen were trained on. Turns hold only text, so
the chat template of any GGUF file can frame them.
"""

import json
import re

from petit_agent.language import _
from petit_agent.local_model.grammar import CLOSE, OPEN
from petit_agent.messages import call_tools, calls_in, field_of, say, text_of, text_or_json

# llama.cpp reads these as control tokens wherever they stand: a file could forge a turn with one.
MARKER = re.compile(
    r"<(?=[|｜]|/?(?:tools?|tool_call|tool_response|think|s|[be]os|(?:start|end)_of_turn)>)"
    r"|\[(?=/?(?:INST|TOOL_\w+|SYSTEM_PROMPT)\])"
)
CALL = re.compile(f"^{OPEN}\n(.*)\n{CLOSE}$", re.MULTILINE)

TOOLS = """You are a helpful assistant with access to these tools:
<tools>
{tools}
</tools>

For each tool call, return a json object within <tool_call></tool_call> XML tags:
<tool_call>
{{"name": <function-name>, "arguments": <args-json-object>}}
</tool_call>"""


def write_turns(messages: list[dict], schemas: list[dict]) -> list[dict]:
    tools = "\n".join(inert(text_or_json(schema)) for schema in schemas)
    system = [TOOLS.format(tools=tools)] if schemas else []
    system.append(_("Answer briefly, in English."))
    turns: list[dict] = []
    calls: dict[str, dict] = {}
    for message in [*(examples() if schemas else []), *messages]:
        role, text = field_of(message, "role"), inert(text_of(message))
        calls |= {str(call.get("id")): call for call in calls_in(message)}
        if role in ("system", "developer"):
            system.append(text)
            continue
        if role == "tool":
            text = write_result(calls.get(str(message.get("tool_call_id")), {}), text)
        text = "\n".join(filter(None, [text, *map(write_call, calls_in(message))]))
        role = "assistant" if role == "assistant" else "user"
        if turns and turns[-1]["role"] == role:
            turns[-1]["content"] += "\n" + text
        else:
            turns.append({"role": role, "content": text})
    return [{"role": "system", "content": "\n\n".join(system)}, *turns]


def examples() -> list[dict]:
    """What a small model otherwise gets wrong: using no tool, and quoting every result.

    It copies their words, so the answers must stay true with other results in them.
    """
    calls = [("open_document", {"name": "menu.md"}), ("count_seats", {})]
    order = call_tools([], calls)
    first, second = (call["id"] for call in order["tool_calls"])
    menu = _("Tea: 3 €, cake: 5 €")
    return [
        {"role": "user", "content": _("Who painted the Mona Lisa?")},
        say(_("Leonardo da Vinci painted it.")),
        {"role": "user", "content": _("What is in menu.md, and how many seats are free?")},
        order,
        {"role": "tool", "tool_call_id": first, "content": menu},
        {"role": "tool", "tool_call_id": second, "content": "58"},
        say(_('menu.md says "{menu}", and the result is 58.', menu=menu)),
    ]


def write_result(call: dict, text: str) -> str:
    """A bare "4" means little to a small model, so each result says which call it answers."""
    function = call.get("function")
    name, arguments = (text_or_json(field_of(function, key)) for key in ("name", "arguments"))
    return f"<tool_response>\n{inert(f'{name}({arguments})')} = {text}\n</tool_response>"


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
