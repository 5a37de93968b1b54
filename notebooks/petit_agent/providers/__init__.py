"""Real models over HTTP: one small client for each of the three wire formats."""

from petit_agent.providers.anthropic_messages import AnthropicMessages
from petit_agent.providers.openai_chat import OpenAIChat
from petit_agent.providers.openai_responses import OpenAIResponses

CLIENTS = {client.path: client for client in (OpenAIChat, OpenAIResponses, AnthropicMessages)}

__all__ = ["AnthropicMessages", "OpenAIChat", "OpenAIResponses"]
