"""A failed reply is never an answer, a history is never altered, and our notes stay with us."""

import json

import anthropic
import openai
import pytest
from agno.agent import Agent

from petit_agent import PracticeModel, ScriptedModel, calculate, dispatch, run_agent
from petit_agent.messages import ModelError, call_tools, say
from petit_agent.providers import AnthropicMessages, OpenAIChat, OpenAIResponses
from petit_agent.providers.sdk import agno_settings
from tests.mock_provider import chat_reply, reply_of
from tests.unit.providers.test_formats import ASK, CHAT_CALL, OFFICIAL, TOOLS
from tests.unit.providers.test_options import chat, messages, responses
from tests.unit.providers.test_sdks import AGNO_MODELS

SDK_ERRORS = (openai.InternalServerError, anthropic.InternalServerError)
FAILED = [
    *((client, reply_of(client, "It is", "brand_new"), "brand_new") for client in OFFICIAL),
    *((client, reply_of(client, text), "is empty") for client in OFFICIAL for text in ("", "\n")),
    (OpenAIChat, chat_reply(content=None), "is empty"),
    (OpenAIChat, chat_reply("error", content="It is"), "“error”"),
    (OpenAIChat, chat_reply("error", tool_calls=[CHAT_CALL]), "“error”"),
    (OpenAIChat, chat_reply("function_call_filter: MALFORMED_FUNCTION_CALL"), "MALFORMED"),
    (OpenAIChat, {"choices": [{"message": say("It is"), "error": {"message": "Lost"}}]}, "Lost"),
    *(
        (OpenAIResponses, reply_of(OpenAIResponses, "It is", status), status)
        for status in ("failed", "cancelled", "in_progress", "queued")
    ),
    (OpenAIResponses, {"status": "failed", "output": [], "error": {"message": "Lost"}}, "Lost"),
]


@pytest.mark.parametrize(("client", "response", "says"), FAILED)
def test_a_failed_reply_is_an_error_for_the_loop_and_for_each_sdk(client, response, says, server):
    server.will(response, times=4)
    model = client("m", server.url)
    with pytest.raises(ModelError, match=says):
        run_agent("Go", model, TOOLS)
    for send in chat, responses, messages:
        with pytest.raises(SDK_ERRORS, match=says):
            send(model)


def test_a_reason_with_a_suffix_keeps_its_meaning(server):
    server.will(chat_reply("content_filter: RECITATION", content="It is"), times=4)
    model = OpenAIChat("m", server.url)
    assert run_agent("Go", model, TOOLS).stop_reason == "refused"
    assert chat(model).choices[0].finish_reason == "content_filter"
    assert responses(model).incomplete_details.reason == "content_filter"
    assert messages(model).stop_reason == "refusal"


def test_a_scripted_failure_does_not_become_an_ordinary_ending():
    with pytest.raises(SDK_ERRORS, match="“error”"):
        messages(ScriptedModel([say("It is") | {"finish_reason": "error"}]))


@pytest.mark.parametrize("agno_model", AGNO_MODELS)
def test_blank_text_and_ids_that_restart_leave_the_history_true(agno_model, server):
    def call(expression, signature):
        function = {"name": "calculate", "arguments": json.dumps({"expression": expression})}
        return {"id": "call_0", "type": "function", "function": function, "signed": signature}

    calls = [call("2+2", "first"), call("3+3", "second"), call("2+2", "third")]
    for each in calls:
        server.will(chat_reply(content="\n\n", tool_calls=[each]))
    server.will(chat_reply(content="Done"))
    settings = agno_settings(OpenAIChat("m", server.url))
    run = Agent(model=agno_model(**settings), tools=[calculate]).run("Go")
    assert run.content.strip() == "Done"
    sent = server.last["messages"]
    assert [each["tool_calls"][0] for each in sent if each.get("tool_calls")] == calls
    assert [each["content"] for each in sent if each["role"] == "tool"] == ["4", "6", "4"]


def read_file(path: str) -> str:
    """Read a text file."""
    return "Error: the printer is out of paper"


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize("client", OFFICIAL)
def test_no_client_sends_our_notes_and_only_a_real_failure_is_flagged(client, server):
    order = call_tools([], [("read_file", {"path": "log.txt"}), ("nope", {})])
    results = [dispatch(call, {"read_file": read_file}) for call in order["tool_calls"]]
    assert [result.get("is_error") for result in results] == [None, True]
    history = [*ASK, order | {"finish_reason": "tool_calls", "raw": {"from": "x"}}, *results]
    model = client("m", server.url)
    model([*history, model(history), *ASK])
    notes = keys_in(server.last) & {"is_error", "finish_reason", "raw"}
    if client is AnthropicMessages:
        # This API has a flag of its own, on the block.
        blocks = server.last["messages"][2]["content"]
        assert [block.get("is_error") for block in blocks] == [None, True]
        notes -= {"is_error"}
    assert not notes


@pytest.mark.parametrize("client", [None, *OFFICIAL])
def test_the_practice_model_quotes_a_file_that_starts_with_error(client, server):
    model = client("m", server.url) if client else PracticeModel()

    def answer(text):
        def read(path: str) -> str:
            """Read a text file."""
            return text

        return run_agent("Read the file log.txt", model, {"read_file": read}).answer

    assert answer("Error: no paper") == answer("Note: no paper").replace("Note", "Error")
