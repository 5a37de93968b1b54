import pytest

from petit_agent import PracticeModel, ScriptedModel, choose_model, get_model
from petit_agent.base.current import imposing
from petit_agent.messages import ModelError
from petit_agent.providers import AnthropicMessages, OpenAIChat
from tests.mock_provider import KEY


def test_a_key_alone_chooses_nothing(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert isinstance(get_model(), PracticeModel)


def test_the_environment_chooses_until_python_does(server, monkeypatch):
    for name, value in {"BASE_URL": server.url, "MODEL": "m", "API_KEY": KEY}.items():
        monkeypatch.setenv(f"PETIT_AGENT_{name}", value)
    assert isinstance(get_model(), OpenAIChat)
    get_model()([{"role": "user", "content": "Hello"}])
    assert server.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    choose_model("practice")
    assert isinstance(get_model(), PracticeModel)


def test_a_missing_key_is_asked_for(monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: KEY)
    choose_model("anthropic", "any-name")
    model = get_model()
    assert isinstance(model, AnthropicMessages)
    assert (model.model, model.endpoint.api_key) == ("any-name", KEY)


def test_a_bad_choice_changes_nothing():
    mine = choose_model(ScriptedModel([]))
    with pytest.raises(ModelError, match="Choose from: practice, openai"):
        choose_model("opnai")
    with pytest.raises(ModelError, match="address"):
        choose_model("compatible", "m")
    assert get_model() is mine


def test_a_check_neither_uses_nor_changes_the_choice(server):
    chosen = choose_model("compatible", "m", server.url)
    with imposing(PracticeModel()):
        assert isinstance(choose_model("ollama"), PracticeModel)
        assert isinstance(get_model(), PracticeModel)
    assert get_model() is chosen
