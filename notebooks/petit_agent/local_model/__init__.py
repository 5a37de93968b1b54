"""A real model inside the lesson page. Python writes the prompt; the page only runs llama.cpp."""

from petit_agent.local_model.model import LocalModel, Token
from petit_agent.local_model.recording import real_model

__all__ = ["LocalModel", "Token", "real_model"]
