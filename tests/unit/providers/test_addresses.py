"""One table of addresses and keys. lite/tests/rules.test.ts holds the page to it too."""

import json
import socket
from pathlib import Path

import pytest

from petit_agent.capstone.agent_file import agent_recipe
from petit_agent.capstone.export import export
from petit_agent.messages import ModelError
from petit_agent.providers import OpenAIChat

CASES = json.loads(Path(__file__).with_name("addresses.json").read_bytes())
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["address"]))


class WouldConnect(BaseException):
    """Raised in place of any connection: no test reaches the table's hosts."""


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    def refuse(*arguments, **options):
        raise WouldConnect

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


@pytest.fixture(scope="module")
def exported_main():
    namespace = {"__name__": "agent"}
    exec(export(agent_recipe(), {}).file.text, namespace)
    return namespace["main"]


def outcome(case, refusal_type):
    if case["refusal"]:
        return pytest.raises(refusal_type, match=case["refusal"])
    return pytest.raises(WouldConnect)


@each_case
def test_the_clients(case):
    with outcome(case, ModelError):
        model = OpenAIChat(model="any", base_url=case["address"], api_key=case["key"])
        model([{"role": "user", "content": "Hello"}], [])


@each_case
def test_the_exported_agent(case, exported_main, monkeypatch):
    monkeypatch.setenv("PETIT_AGENT_MODEL", "any")
    monkeypatch.setenv("PETIT_AGENT_BASE_URL", case["address"])
    monkeypatch.setenv("PETIT_AGENT_API_KEY", case["key"])
    monkeypatch.setattr("sys.argv", ["agent.py", "Hello"])
    with outcome(case, SystemExit):
        exported_main()
