"""What a real model wrote for lesson 12, played back until the reader loads one."""

import json
from copy import deepcopy
from pathlib import Path
from typing import Any

from petit_agent.base.current import get_model
from petit_agent.language import _, get_language
from petit_agent.local_model.model import LocalModel, Token
from petit_agent.messages import ModelError, field_of, text_of

TAPE = Path(__file__).with_name("recording.json")


def real_model() -> LocalModel:
    """The model in this page if the menu has one, or else a recording of one."""
    chosen = get_model()
    return chosen if isinstance(chosen, LocalModel) else Recording()


class Recording(LocalModel):
    """Answers what was recorded, and nothing else. `python -m tests.real_model record` makes it."""

    def __init__(self) -> None:
        tape = json.loads(TAPE.read_bytes())
        super().__init__(tape["model"])
        self.label = _("{name} (a recording)", name=self.name)
        self.takes: list[dict] = tape["takes"]

    def reply(self, messages: list[dict], schemas: list[dict]) -> dict:
        asked = {
            "language": get_language(),
            "messages": [[field_of(each, "role"), text_of(each)] for each in messages],
            "tools": [schema["function"]["name"] for schema in schemas],
        }
        return dict(self.play(asked, messages, schemas))

    def write(
        self, text: str, max_tokens: int = 8, temperature: float = 0, seed: int = -1
    ) -> list[Token]:
        asked = {"text": text, "max_tokens": max_tokens, "temperature": temperature, "seed": seed}
        return [Token(*token) for token in self.play(asked)]

    def play(self, asked: dict, *conversation: list[dict]) -> Any:
        for take in self.takes:
            if take["asked"] == asked:
                return deepcopy(take["got"])
        raise ModelError(
            _(
                "The recording does not have this request. To ask the real model, choose "
                "“A model in this page” in the model menu of the lesson page."
            )
        )
