"""The official packages, talking to the course's models through the gateway."""

import json

import anthropic
import openai
import pytest
from agno.agent import Agent
from agno.models import anthropic as agno_anthropic
from agno.models import openai as agno_openai
from agno.tools import tool

from petit_agent import PracticeModel, ScriptedModel, calculate, choose_model, describe, tracing
from petit_agent.messages import cut_short
from petit_agent.providers.sdk import agno_settings, connection, model_name
from tests.mock_provider import KEY, chat_reply

ASK = [{"role": "user", "content": "What is 7*6?"}]
FUNCTION = describe(calculate)["function"]
FLAT_TOOLS = [{"type": "function", **FUNCTION}]
TOOLS = [{"name": "calculate", "description": "Sums", "input_schema": FUNCTION["parameters"]}]
SUM = {"expression": "7*6"}


def strict(sdk, model=None):
    """With this flag the SDK validates each response and event against its own types."""
    return sdk(**connection(model), _strict_response_validation=True)


def talkative():
    call = {"name": "calculate", "arguments": json.dumps(SUM)}
    calls = [{"id": "call00001", "type": "function", "function": call}]
    turn = {"role": "assistant", "content": "Let me see,  voilà ", "tool_calls": calls}
    return ScriptedModel([turn], repeat=True)


def test_chat_completions_whole_and_streamed():
    chat = strict(openai.OpenAI, talkative()).chat.completions
    whole = chat.create(model="m", messages=ASK)
    with chat.stream(model="m", messages=ASK) as stream:
        streamed = stream.get_final_completion()
    for choice in whole.choices[0], streamed.choices[0]:
        assert choice.message.content == "Let me see,  voilà "
        assert json.loads(choice.message.tool_calls[0].function.arguments) == SUM
        assert choice.finish_reason == "tool_calls"


def test_responses_whole_and_streamed():
    responses = strict(openai.OpenAI, talkative()).responses
    whole = responses.create(model="m", input=ASK, tools=FLAT_TOOLS)
    with responses.stream(model="m", input="Hello") as stream:
        deltas = [event.delta for event in stream if event.type == "response.output_text.delta"]
        streamed = stream.get_final_response()
    assert len(deltas) > 3
    assert "".join(deltas) == whole.output_text == streamed.output_text == "Let me see,  voilà "
    assert json.loads(whole.output[1].arguments) == json.loads(streamed.output[1].arguments) == SUM


def test_messages_whole_and_streamed():
    messages = strict(anthropic.Anthropic, talkative()).messages
    whole = messages.create(model="m", max_tokens=9, messages=ASK, tools=TOOLS)
    with messages.stream(model="m", max_tokens=9, messages=ASK) as stream:
        streamed = stream.get_final_message()
    for message in whole, streamed:
        assert (message.content[0].text, message.content[1].input) == ("Let me see,  voilà ", SUM)
        assert message.stop_reason == "tool_use"


def test_truncation_is_told_in_each_formats_words():
    model = ScriptedModel([cut_short("It is")], repeat=True)
    gpt, claude = strict(openai.OpenAI, model), strict(anthropic.Anthropic, model)
    assert gpt.responses.create(model="m", input=ASK).status == "incomplete"
    assert gpt.chat.completions.create(model="m", messages=ASK).choices[0].finish_reason == "length"
    assert claude.messages.create(model="m", max_tokens=9, messages=ASK).stop_reason == "max_tokens"


def test_the_tool_runner_leaves_one_trace_labelled_as_a_simulation():
    runner = strict(anthropic.Anthropic).beta.messages.tool_runner(
        model=model_name(), max_tokens=99, messages=ASK, tools=[anthropic.beta_tool(calculate)]
    )
    with tracing.recording() as traces:
        assert "42" in runner.until_done().content[0].text
    assert [(trace.model, len(trace.turns)) for trace in traces] == [(PracticeModel().label, 2)]


def use(id):
    return {"type": "tool_use", "id": id, "name": "calculate", "input": SUM}


def result(id):
    return {"role": "user", "content": [{"type": "tool_result", "tool_use_id": id, "content": "4"}]}


TWO_CALLS = {"role": "assistant", "content": [use("a"), use("b")]}


@pytest.mark.parametrize(
    ("turns", "says"),
    [
        ([result("a")], "own message is missing"),
        ([TWO_CALLS, result("a")], "has no result"),
        ([TWO_CALLS, result("a") | {"role": "assistant"}], "cannot hold"),
        ([{"role": "tool", "content": "4"}], "no role"),
        ([{"role": "assistant", "content": ""}], "cannot be empty"),
        ([{"role": "user"}], "lacks the field"),
        (["Hello"], "wrong type"),
    ],
)
def test_messages_enforces_its_rules(turns, says):
    with pytest.raises(anthropic.BadRequestError, match=says):
        strict(anthropic.Anthropic).messages.create(model="m", max_tokens=9, messages=ASK + turns)


def test_messages_joins_consecutive_turns_and_has_a_system_role_as_the_real_api_does():
    model = ScriptedModel([lambda history: " ".join(each["role"] for each in history)])
    turns = [*ASK, TWO_CALLS, result("a"), result("b"), {"role": "system", "content": "Be brief."}]
    reply = strict(anthropic.Anthropic, model).messages.create(
        model="m", max_tokens=9, messages=turns
    )
    assert reply.content[0].text == "user assistant tool tool system"


def test_openai_enforces_its_rules():
    client = strict(openai.OpenAI)
    orphan = {"type": "function_call_output", "call_id": "a", "output": "4"}
    with pytest.raises(openai.BadRequestError, match="own message is missing"):
        client.responses.create(model="m", input=[*ASK, orphan])
    with pytest.raises(openai.BadRequestError, match="lacks the field"):
        client.responses.create(model="m", input=ASK, tools=[describe(calculate)])
    with pytest.raises(openai.BadRequestError, match="lacks the field"):
        client.chat.completions.create(model="m", messages=ASK, tools=FLAT_TOOLS)
    with pytest.raises(openai.NotFoundError, match="does not serve"):
        client.models.list()


def test_a_stored_response_can_be_continued():
    responses = strict(openai.OpenAI).responses
    first = responses.create(model="m", input=ASK, tools=FLAT_TOOLS)
    output = [{"type": "function_call_output", "call_id": first.output[0].call_id, "output": "43"}]
    second = responses.create(
        model="m", input=output, tools=FLAT_TOOLS, previous_response_id=first.id, store=False
    )
    assert "43" in second.output_text
    with pytest.raises(openai.BadRequestError, match="Nothing is stored"):
        responses.create(model="m", input=ASK, previous_response_id=second.id)


AGNO_MODELS = [agno_openai.OpenAIChat, agno_openai.OpenAIResponses, agno_anthropic.Claude]


@pytest.mark.parametrize("provider", ["practice", "openai", "anthropic", "compatible"])
@pytest.mark.parametrize("agno_model", AGNO_MODELS)
def test_agno_reaches_any_chosen_model_in_any_format(agno_model, provider, server):
    choose_model(provider, "m", server.url, KEY)
    agent = Agent(model=agno_model(**agno_settings()), tools=[calculate], instructions="Be brief.")
    assert "42" in agent.run("What is 7*6?").content
    events = agent.run("What is 8*6?", stream=True)
    assert "48" in "".join(event.content or "" for event in events if event.event == "RunContent")
    assert agent.telemetry is False
    keys = [request.headers["Authorization"] for request in server.requests]
    assert keys == [f"Bearer {KEY}"] * (0 if provider == "practice" else 4)


@pytest.mark.parametrize("agno_model", AGNO_MODELS)
def test_agno_pauses_for_a_tool_that_needs_confirmation(agno_model):
    guarded = tool(requires_confirmation=True)(calculate)
    assert Agent(model=agno_model(**agno_settings()), tools=[guarded]).run("What is 7*6?").is_paused


def test_a_provider_of_the_same_format_gets_the_request_as_written(server):
    client = openai.OpenAI(**connection())
    choose_model("compatible", "m", server.url, KEY)
    server.will(chat_reply(content="Hi") | {"usage": {"total_tokens": 7}})
    with tracing.recording() as traces:
        response = client.chat.completions.create(model="other", messages=ASK, seed=3)
    assert server.last == {"model": "other", "messages": ASK, "seed": 3}
    assert response.usage.total_tokens == 7
    assert traces[0].model.startswith("other (127.0.0.1")

    server.will(f"Bad key {KEY}", 401)
    with pytest.raises(openai.AuthenticationError, match="did not accept the key"):
        client.chat.completions.create(model="m", messages=ASK)


def test_a_signature_survives_translation_to_another_format(server):
    choose_model("gemini", "m", server.url, KEY)
    function = {"name": "calculate", "arguments": json.dumps(SUM)}
    call = {"id": "a", "type": "function", "function": function, "extra_content": "signed"}
    server.will(chat_reply(tool_calls=[call]))
    Agent(model=agno_anthropic.Claude(**agno_settings()), tools=[calculate]).run("What is 7*6?")
    assert server.last["messages"][-2]["tool_calls"] == [call]
