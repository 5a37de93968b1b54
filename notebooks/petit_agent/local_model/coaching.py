"""The help that a very small model needs to use tools: worked examples, and nudges.

Every word and number here moves the score: measure a change (book/docs/in-page-model.md).
"""

import re

from petit_agent.language import _
from petit_agent.local_model.grammar import OPEN
from petit_agent.messages import call_tools, field_of, say, text_of, tool_result

# The nudges were measured on this model, where each of their texts is a single token.
GRANITE = re.compile(r"granite.4\.0.350m", re.IGNORECASE)
# Torn between a tool and a guess, it guesses.
TOWARDS_A_CALL = (OPEN, 7)
# It is surest of itself on a word problem, in French above all.
AWAY_FROM_MENTAL_SUMS = (OPEN, 14)
NUMBER = re.compile(r"\d+")
# It seldom starts an argument with a parenthesis, and would turn (2+3)*4 into 2+3*4.
TOWARDS_A_PARENTHESIS = (' "(', 8)
STARTS_IN_PARENTHESES = re.compile(r"\D*\(\d")


def examples() -> list[dict]:
    """The last weighs most. It makes one call, since the model would imitate a pair."""
    # No reader has a file of this name: the model would quote the example instead of reading it.
    menu = ("read_file", {"path": "menu_b12.md"}, _("Tea: 3 €\nCake: 5 €"))
    return [
        *_exchange(_("Hi, how is it going?"), _("Hello! I am fine, thank you.")),
        *_exchange(_("Thanks!"), _("My pleasure.")),
        *_exchange(
            _("Who painted the Mona Lisa?"), _("The Mona Lisa was painted by Leonardo da Vinci.")
        ),
        *_exchange(
            _("What is in menu_b12.md, and what is (8+5)*3?"),
            _("menu_b12.md says: “Tea: 3 €. Cake: 5 €.” And (8+5)*3 is 39."),
            menu,
            ("calculate", {"expression": "(8+5)*3"}, "39"),
        ),
        *_exchange(
            _("Take 7 away from 30, then multiply by 2."),
            _("The result is 46."),
            ("calculate", {"expression": "(30-7)*2"}, "46"),
        ),
    ]


def _exchange(request: str, answer: str, *calls: tuple[str, dict, str]) -> list[dict]:
    messages = [{"role": "user", "content": request}]
    if calls:
        order = call_tools([], [(name, arguments) for name, arguments, _result in calls])
        messages.append(order)
        for call, (_name, _arguments, result) in zip(order["tool_calls"], calls, strict=True):
            messages.append(tool_result(call["id"], result))
    return [*messages, say(answer)]


def nudges(model_name: str, messages: list[dict], schemas: list[dict]) -> list[tuple[str, int]]:
    """Tokens, and what to add to their logits, in the first reply to a request."""
    if not (GRANITE.search(model_name) and messages and field_of(messages[-1], "role") == "user"):
        return []
    request = text_of(messages[-1])
    can_calculate = any(schema["function"]["name"] == "calculate" for schema in schemas)
    has_figures = len(NUMBER.findall(request)) > 1
    call = AWAY_FROM_MENTAL_SUMS if can_calculate and has_figures else TOWARDS_A_CALL
    return [call, TOWARDS_A_PARENTHESIS] if STARTS_IN_PARENTHESES.match(request) else [call]
