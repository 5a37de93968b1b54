"""The gateway forwards an option, applies it or refuses it."""

import anthropic
import openai
import pytest
from pydantic import BaseModel, TypeAdapter

from petit_agent import PracticeModel, ScriptedModel, calculate, describe, get_time
from petit_agent.local_model import LocalModel
from petit_agent.providers import AnthropicMessages, OpenAIChat, OpenAIResponses
from petit_agent.providers.sdk import connection
from tests.mock_provider import reply_of
from tests.unit.providers.test_formats import OFFICIAL, settled

ASK = [{"role": "user", "content": "What is 7*6?"}]
JSON = '{"item": "tea", "count": 2}'
REFUSED = (openai.BadRequestError, anthropic.BadRequestError)
TOOLS = [describe(calculate), describe(get_time)]


class Order(BaseModel):
    item: str
    count: int = 1


def chat(model, **options):
    create = openai.OpenAI(**connection(model)).chat.completions.create
    return create(**{"model": "m", "messages": ASK} | options)


def responses(model, **options):
    return openai.OpenAI(**connection(model)).responses.create(model="m", input=ASK, **options)


def messages(model, **options):
    create = anthropic.Anthropic(**connection(model)).messages.create
    return create(**{"model": "m", "messages": ASK, "max_tokens": 50} | options)


def parse_chat(model):
    parse = openai.OpenAI(**connection(model)).chat.completions.parse
    return parse(model="m", messages=ASK, response_format=Order).choices[0].message.parsed


def parse_responses(model):
    parse = openai.OpenAI(**connection(model)).responses.parse
    return parse(model="m", input=ASK, text_format=Order).output_parsed


def parse_messages(model):
    parse = anthropic.Anthropic(**connection(model)).messages.parse
    return parse(model="m", max_tokens=50, messages=ASK, output_format=Order).parsed_output


PARSERS = [parse_chat, parse_responses, parse_messages]
SCHEMA_IN = {
    OpenAIChat: lambda body: body["response_format"]["json_schema"],
    OpenAIResponses: lambda body: body["text"]["format"],
    AnthropicMessages: lambda body: body["output_config"]["format"],
}


@pytest.mark.parametrize("parse", PARSERS)
def test_parse_takes_a_script_and_refuses_a_model_that_cannot_follow_a_schema(parse):
    assert parse(ScriptedModel([JSON])) == Order(item="tea", count=2)
    for model in PracticeModel(), LocalModel("granite"):
        with pytest.raises(REFUSED, match="cannot write to a schema"):
            parse(model)


@pytest.mark.parametrize("client", OFFICIAL)
@pytest.mark.parametrize("parse", PARSERS)
def test_parse_sends_its_schema_to_a_provider_of_any_format(parse, client, server):
    server.will(reply_of(client, JSON))
    model = client("m", server.url)
    assert parse(model) == Order(item="tea", count=2)
    sent = SCHEMA_IN[client](server.last)
    assert list(sent["schema"]["properties"]) == ["item", "count"]
    if client is not AnthropicMessages:
        assert sent["strict"] and sent["schema"]["required"] == ["item", "count"]
    assert settled(TypeAdapter(OFFICIAL[client]).validate_python(server.last)) == server.last
    assert model.options == {}


SAME = {
    OpenAIChat: {
        "tool_choice": {"type": "function", "function": {"name": "calculate"}},
        "parallel_tool_calls": False,
        "max_tokens": 50,
        "reasoning_effort": "low",
    },
    OpenAIResponses: {
        "tool_choice": {"type": "function", "name": "calculate"},
        "parallel_tool_calls": False,
        "max_output_tokens": 50,
        "reasoning": {"effort": "low"},
    },
    AnthropicMessages: {
        "tool_choice": {"type": "tool", "name": "calculate", "disable_parallel_tool_use": True},
        "max_tokens": 50,
        "output_config": {"effort": "low"},
    },
}
SENDERS = {OpenAIChat: chat, OpenAIResponses: responses, AnthropicMessages: messages}


@pytest.mark.parametrize("client", OFFICIAL)
@pytest.mark.parametrize("source", OFFICIAL)
def test_options_are_translated_between_any_two_formats(source, client, server):
    server.will(reply_of(client, "Hi"))
    SENDERS[source](client("m", server.url), **SAME[source])
    assert {key: server.last.get(key) for key in SAME[client]} == SAME[client]


@pytest.mark.parametrize(
    ("send", "options", "client", "arrives"),
    [
        (chat, {"temperature": 0, "top_p": 0.5}, OpenAIResponses, {"temperature": 0, "top_p": 0.5}),
        (chat, {"stop": "END", "n": 1}, AnthropicMessages, {"stop_sequences": ["END"]}),
        (chat, {"max_completion_tokens": 20}, AnthropicMessages, {"max_tokens": 20}),
        (chat, {"tool_choice": "required"}, AnthropicMessages, {"tool_choice": {"type": "any"}}),
        (messages, {"tool_choice": {"type": "none"}}, OpenAIChat, {"tool_choice": "none"}),
        (chat, {"temperature": 0.5}, AnthropicMessages, "temperature"),
        (chat, {"response_format": {"type": "json_object"}}, AnthropicMessages, "response_format"),
        (chat, {"n": 2}, OpenAIResponses, "n"),
        (chat, {"extra_body": {"new_thing": 1}}, OpenAIResponses, "new_thing"),
        (messages, {"stop_sequences": ["END"]}, OpenAIResponses, "stop_sequences"),
        (responses, {"reasoning": {"summary": "auto"}}, OpenAIChat, "reasoning.summary"),
        (responses, {"tools": [{"type": "web_search"}]}, OpenAIChat, "web_search"),
        (
            chat,
            {"messages": [{"role": "user", "content": [{"type": "image_url"}]}]},
            AnthropicMessages,
            "image_url",
        ),
    ],
)
def test_an_option_arrives_or_is_refused_by_name(send, options, client, arrives, server):
    server.will(reply_of(client, "Hi"))
    if isinstance(arrives, dict):
        send(client("m", server.url), **options)
        assert arrives.items() <= server.last.items()
    else:
        with pytest.raises(REFUSED, match=f"`{arrives}`"):
            send(client("m", server.url), **options)
        assert not server.requests


def test_the_gateway_applies_what_it_can_for_a_simulation():
    def choice(model, **options):
        return chat(model, **options).choices[0]

    counting = ScriptedModel(["one two three"], repeat=True)
    cut = choice(counting, max_tokens=2)
    assert (cut.message.content, cut.finish_reason) == ("one two", "length")
    assert choice(counting, stop=[" three", " two"], temperature=1).message.content == "one"
    both = ScriptedModel([[("get_time", {}), ("get_time", {})]])
    assert len(choice(both, parallel_tool_calls=False).message.tool_calls) == 1
    practice = PracticeModel()
    assert choice(practice, tools=TOOLS, tool_choice="required", temperature=0).message.tool_calls
    assert not choice(practice, tools=TOOLS, tool_choice="none").message.tool_calls


def test_and_refuses_the_rest():
    for options in {"temperature": 0.7}, {"n": 2}, {"seed": 1}:
        with pytest.raises(REFUSED, match=f"cannot apply `{next(iter(options))}`"):
            chat(PracticeModel(), **options)
    with pytest.raises(openai.InternalServerError, match="did not follow `tool_choice`"):
        chat(ScriptedModel(["No."]), tools=TOOLS, tool_choice="required")
