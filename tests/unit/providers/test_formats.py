"""What each client sends, and what it makes of what real providers send back."""

import json
from collections.abc import Iterator

import pytest
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from hypothesis import given, settings
from hypothesis import strategies as st
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming
from pydantic import TypeAdapter

from petit_agent import calculate, describe_tools, dispatch, get_time, run_agent
from petit_agent.messages import ModelError, call_tools
from petit_agent.providers import AnthropicMessages, OpenAIChat, OpenAIResponses
from tests.mock_provider import KEY, chat_reply

TOOLS = {"calculate": calculate, "get_time": get_time}
SCHEMAS = describe_tools(TOOLS)
ASK = [{"role": "user", "content": "Go"}]
OFFICIAL = {
    OpenAIChat: CompletionCreateParamsNonStreaming,
    OpenAIResponses: ResponseCreateParamsNonStreaming,
    AnthropicMessages: MessageCreateParamsNonStreaming,
}
SUM = '{"expression": "2+2"}'
CHAT_CALL = {"id": "a", "type": "function", "function": {"name": "calculate", "arguments": SUM}}
ITEM_CALL = {"type": "function_call", "call_id": "a", "name": "calculate", "arguments": SUM}
BLOCK_CALL = {"type": "tool_use", "id": "a", "name": "calculate", "input": json.loads(SUM)}
THOUGHT = {"type": "thinking", "thinking": "Hmm.", "signature": "signed"}


def settled(value):
    """Pydantic checks an Iterable only as it is read."""
    if isinstance(value, dict):
        return {key: settled(item) for key, item in value.items()}
    return [settled(item) for item in value] if isinstance(value, list | Iterator) else value


@pytest.mark.parametrize("client", OFFICIAL)
def test_requests_are_what_the_official_sdk_declares(client, server):
    system = {"role": "system", "content": "Be brief."}
    broken = call_tools([], [("calculate", '{"expre'), ("nope", {})]) | {"finish_reason": "stop"}
    history = [system, *ASK, broken, *(dispatch(call, TOOLS) for call in broken["tool_calls"])]
    history += [{"role": "assistant", "content": "Sorry.", "raw": {"from": "elsewhere"}}]

    run = run_agent("What is 7*6?", client("m", server.url, KEY), TOOLS, history=history)

    assert "42" in run.answer
    official = TypeAdapter(OFFICIAL[client])
    for request in server.requests:
        # Validation drops unknown fields, so equality also shows that we send none.
        assert settled(official.validate_python(request.body)) == request.body
        assert not {"temperature", "top_p", "tool_choice"} & set(request.body)
        assert '{\\"expre"' not in json.dumps(request.body)
        assert request.headers["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("client", OFFICIAL)
def test_options_are_sent_and_an_empty_tool_list_is_not(client, server):
    client("m", server.url, temperature=0)(ASK)
    assert server.last["temperature"] == 0
    assert "tools" not in server.last
    assert "Authorization" not in server.requests[0].headers


def test_chat_sends_back_geminis_signature_and_runs_calls_whatever_the_reason(server):
    signed = CHAT_CALL | {"id": "", "extra_content": {"google": {"thought_signature": "signed"}}}
    server.will(chat_reply("stop", tool_calls=[signed, signed]))
    run_agent("Go", OpenAIChat("m", server.url), TOOLS)
    _ask, turn, *results = server.last["messages"]
    ids = [call["id"] for call in turn["tool_calls"]]
    assert [call | {"id": ""} for call in turn["tool_calls"]] == [signed, signed]
    assert [(each["tool_call_id"], each["content"]) for each in results] == [(i, "4") for i in ids]
    assert len(set(ids)) == 2 and all(len(id) == 9 and id.isalnum() for id in ids)


def test_responses_stores_nothing_and_replays_every_item(server):
    output = [{"type": "reasoning", "id": "r", "summary": [], "encrypted_content": "x"}, ITEM_CALL]
    server.will({"status": "completed", "output": output})
    run_agent("Go", OpenAIResponses("m", server.url), TOOLS)
    result = {"type": "function_call_output", "call_id": "a", "output": "4"}
    assert server.last["input"][1:] == [*output, result]
    assert server.last["store"] is False
    assert server.last["include"] == ["reasoning.encrypted_content"]


def test_anthropic_gets_its_thinking_back_and_all_results_in_one_turn(server):
    blocks = [THOUGHT, BLOCK_CALL, BLOCK_CALL | {"id": "b", "name": "nope"}]
    server.will({"stop_reason": "tool_use", "content": [*blocks, {"type": "text", "text": ""}]})
    system = [{"role": "system", "content": "Be brief."}]
    run_agent("Go", AnthropicMessages("m", server.url), TOOLS, history=system)
    _ask, turn, results = server.last["messages"]
    assert turn["content"] == blocks
    flags = [(block["tool_use_id"], block.get("is_error")) for block in results["content"]]
    assert flags == [("a", None), ("b", True)]
    assert server.last["system"] == "Be brief."
    assert server.requests[0].headers["anthropic-dangerous-direct-browser-access"] == "true"


@pytest.mark.parametrize("change", ["nothing", "system", "tools", "earlier"])
def test_anthropic_gets_no_thinking_whose_context_has_changed(change, server):
    server.will({"content": [THOUGHT, {"type": "text", "text": "Hi"}]})
    model = AnthropicMessages("m", server.url)
    history = [*ASK, model(ASK, SCHEMAS), *ASK]
    if change == "system":
        history.insert(0, {"role": "system", "content": "A summary."})
    if change == "earlier":
        history[0] = {"role": "user", "content": "Shortened"}
    model(json.loads(json.dumps(history)), SCHEMAS[:1] if change == "tools" else SCHEMAS)
    assert (THOUGHT in server.last["messages"][1]["content"]) == (change == "nothing")


def test_an_edited_turn_is_sent_as_edited(server):
    server.will(chat_reply(content="My address is secret.", extra="x"))
    model = OpenAIChat("m", server.url)
    model([*ASK, model(ASK) | {"content": "[removed]"}, *ASK])
    assert server.last["messages"][1] == {"role": "assistant", "content": "[removed]"}


@pytest.mark.parametrize("client", OFFICIAL)
def test_a_history_that_cannot_be_sent_is_explained(client, server):
    with pytest.raises(ModelError, match="must be a dictionary"):
        client("m", server.url)([*ASK, "4"])
    assert not server.requests


def test_a_conversation_can_change_provider(server):
    history = []
    for client in [*OFFICIAL, OpenAIChat]:
        run = run_agent("What is 7*6?", client("m", server.url), TOOLS, history=history)
        history = run.messages
        assert "42" in run.answer


def incomplete(reason):
    return {"status": "incomplete", "incomplete_details": {"reason": reason}, "output": [ITEM_CALL]}


REFUSAL = {"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}


@pytest.mark.parametrize(
    ("client", "response", "stop_reason"),
    [
        (OpenAIChat, chat_reply("length", tool_calls=[CHAT_CALL]), "truncated"),
        (OpenAIChat, chat_reply("content_filter", tool_calls=[CHAT_CALL]), "refused"),
        (OpenAIChat, chat_reply(refusal="No."), "refused"),
        (OpenAIResponses, incomplete("max_output_tokens"), "truncated"),
        (OpenAIResponses, incomplete("content_filter"), "refused"),
        (OpenAIResponses, {"status": "completed", "output": [REFUSAL]}, "refused"),
        *(
            (AnthropicMessages, {"stop_reason": reason, "content": [BLOCK_CALL]}, stop_reason)
            for reason, stop_reason in [
                ("max_tokens", "truncated"),
                ("model_context_window_exceeded", "truncated"),
                ("pause_turn", "truncated"),
                ("refusal", "refused"),
                ("schema_enforcement_failed", "refused"),
            ]
        ),
    ],
)
def test_an_unfinished_turn_has_no_call_to_run(client, response, stop_reason, server):
    server.will(response)
    model = client("m", server.url)
    # Anthropic joins this question to the next one, so the mock must be able to answer it.
    run = run_agent("What is 2+2?", model, TOOLS)
    assert run.stop_reason == stop_reason
    assert "tool_calls" not in run.messages[-1]
    assert "42" in run_agent("What is 7*6?", model, TOOLS, history=run.messages).answer


@pytest.mark.parametrize(
    ("content", "text"),
    [(None, None), ("", None), ([{"type": "thinking"}, {"type": "text", "text": "é"}], "é")],
)
def test_any_content_becomes_text(content, text, server):
    server.will(chat_reply(content=content, tool_calls=[CHAT_CALL]))
    assert OpenAIChat("m", server.url)(ASK)["content"] == text


@pytest.mark.parametrize(
    ("arguments", "seen", "resent"),
    [("", "{}", "{}"), (None, "{}", "{}"), (json.loads(SUM), SUM, SUM), ('{"e', '{"e', "{}")],
)
def test_any_arguments_become_text_and_go_back_parseable(arguments, seen, resent, server):
    function = {"name": "calculate", "arguments": arguments}
    server.will(chat_reply(tool_calls=[CHAT_CALL | {"function": function}]))
    run = run_agent("Go", OpenAIChat("m", server.url), TOOLS, max_steps=2)
    assert run.messages[1]["tool_calls"][0]["function"]["arguments"] == seen
    assert server.last["messages"][1]["tool_calls"][0]["function"]["arguments"] == resent


def spoilt(value):
    """`value`, with any of its parts missing or of another type."""
    junk = st.sampled_from([None, 1, "", "x", [], {}, [1], {"x": 1}])
    if isinstance(value, dict):
        whole = st.fixed_dictionaries({key: spoilt(item) for key, item in value.items()})
    elif isinstance(value, list):
        whole = st.tuples(*map(spoilt, value)).map(list)
    else:
        whole = st.just(value)
    return st.integers(0, 7).flatmap(lambda dice: junk if dice == 7 else whole)


@pytest.mark.parametrize(
    ("client", "response"),
    [
        (OpenAIChat, chat_reply(content="Hi", tool_calls=[CHAT_CALL])),
        (OpenAIResponses, {"status": "completed", "output": [ITEM_CALL]}),
        (AnthropicMessages, {"stop_reason": "tool_use", "content": [THOUGHT, BLOCK_CALL]}),
    ],
)
@settings(derandomize=True, deadline=None, max_examples=80, database=None)
@given(data=st.data())
def test_a_malformed_response_gives_a_usable_message_or_a_plain_error(client, response, data):
    model = client("m", "http://127.0.0.1:0/v1")
    try:
        message = model.message({}, json.loads(json.dumps(data.draw(spoilt(response)))))
    except ModelError as error:
        assert str(error).startswith("The reply from")
    else:
        results = [dispatch(call, TOOLS) for call in message.get("tool_calls", [])]
        assert isinstance(message["content"], str) or results
        assert model.write([*ASK, message, *results], SCHEMAS)
