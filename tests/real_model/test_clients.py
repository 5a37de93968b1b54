"""The three clients, and the SDKs behind the gateway, against a server we did not write."""

import openai
import pytest
from anthropic import Anthropic

from petit_agent import run_agent
from petit_agent.base.current import imposing
from petit_agent.messages import ModelError
from petit_agent.providers import AnthropicMessages, OpenAIChat, OpenAIResponses
from petit_agent.providers.sdk import connection
from tests.real_model.llama_server import llama_server
from tests.real_model.weights import gguf_file

pytestmark = pytest.mark.full
TOKEN_LIMIT = {
    OpenAIChat: "max_tokens",
    OpenAIResponses: "max_output_tokens",
    AnthropicMessages: "max_tokens",
}
STORY = [{"role": "user", "content": "Tell me a long story."}]


@pytest.fixture(scope="module")
def base_url():
    with llama_server(gguf_file("granite")) as address:
        yield address


def connect(client, base_url, tokens=80):
    return client("granite", base_url, timeout=600, temperature=0, **{TOKEN_LIMIT[client]: tokens})


@pytest.mark.parametrize("client", TOKEN_LIMIT)
def test_a_real_model_calls_a_tool_and_uses_its_result(client, base_url):
    asked = []

    def get_temperature(city: str) -> str:
        """Give the current temperature in a city."""
        asked.append(city)
        return "37 degrees"

    tools = {"get_temperature": get_temperature}
    run = run_agent("What is the temperature in Lyon?", connect(client, base_url), tools)
    assert asked == ["Lyon"]
    assert run.stop_reason == "answered" and "37" in run.answer


@pytest.mark.parametrize("client", TOKEN_LIMIT)
def test_a_real_token_limit_is_a_truncation(client, base_url):
    assert connect(client, base_url, tokens=4)(STORY)["finish_reason"] == "length"


def test_a_wrong_address_is_explained(base_url):
    with pytest.raises(ModelError, match="no API at this address"):
        OpenAIChat("granite", f"{base_url}/typo")(STORY)


def test_the_sdks_read_a_stream_made_from_a_real_reply(base_url):
    with imposing(connect(AnthropicMessages, base_url)):
        messages = Anthropic(**connection()).messages
        with messages.stream(model="granite", max_tokens=4, messages=STORY) as stream:
            assert stream.get_final_text()
    with imposing(connect(OpenAIResponses, base_url)):
        responses = openai.OpenAI(**connection()).responses
        events = responses.create(model="granite", max_output_tokens=4, input=STORY, stream=True)
        assert any(event.type == "response.output_text.delta" for event in events)
