"""Stand-ins for the outside world. Nothing here uses the network, and every result says so."""

import re
from collections.abc import Callable
from inspect import signature
from typing import Any

from petit_agent.base.current import get_model
from petit_agent.base.model import Model
from petit_agent.language import _
from petit_agent.messages import text_of
from petit_agent.models.practice import PracticeModel
from petit_agent.models.scripted import ScriptedModel
from petit_agent.taught.retrieval import Index, Passage


def simulated(text: str) -> str:
    return _("[simulated] {text}", text=text)


def find_restaurants(city: str) -> str:
    """Find restaurants in a city.

    city: the name of the city, for example Lyon
    """
    restaurants = {
        "Lyon": "Le Petit Bouchon, La Traboule",
        "Paris": "Chez Margot, Le Zinc",
        "Brest": "La Marée, Ty Krampouz",
    }
    if city.title() not in restaurants:
        names = ", ".join(restaurants)
        raise LookupError(_("nothing on {name}. Try: {names}.", name=city, names=names))
    return simulated(restaurants[city.title()])


def web_pages() -> list[str]:
    """The whole of the simulated web."""
    return [
        _("The Eiffel Tower is 330 metres tall."),
        _("Canberra is the capital of Australia."),
        _("An octopus has three hearts."),
    ]


def matching_pages(query: str) -> list[str]:
    index = Index(Passage(page, "", page) for page in web_pages())
    return [hit.passage.text for hit in index.search(query)]


def search_web(query: str) -> str:
    """Search the web. Use it to check a doubtful fact. Do not use it for arithmetic.

    query: what to look for
    """
    miss = _("No page found for: {query}", query=query)
    return simulated(" ".join(matching_pages(query)) or miss)


def summarize_thread(thread_id: int) -> str:
    """Summarize an email thread.

    thread_id: the number of the thread
    """
    threads = {
        1: _("Ana needs the budget by Friday."),
        2: _("Sam asks to move the demo to Monday."),
    }
    if thread_id not in threads:
        raise LookupError(_("nothing on {name}. Try: {names}.", name=thread_id, names="1, 2"))
    return simulated(threads[thread_id])


def draft_reply(summary: str) -> str:
    """Draft a reply, without sending it.

    summary: the summary of the thread
    """
    draft = _("Draft, not sent: “Noted: {summary}”", summary=_unlabelled(summary))
    return simulated(draft)


def add_to_todo_list(task: str) -> str:
    """Add a task to the to-do list.

    task: what has to be done
    """
    return simulated(_("Task added: {task}", task=_unlabelled(task)))


def send_email(to: str, body: str) -> str:
    """Send an email.

    to: the address of the recipient
    body: the text of the message
    """
    receipt = simulated(_("Email sent to {to}", to=to))
    print(f"✉ {receipt}\n{body}")
    return receipt


class StagedModel(Model):
    scripted = True

    def __init__(self, script: Callable[..., Any]) -> None:
        self.label, self.script = _("Staged model (a simulation)"), script

    def reply(self, messages: list[dict], schemas: list[dict]) -> dict:
        offered = {"schemas": schemas} if "schemas" in signature(self.script).parameters else {}
        return ScriptedModel([self.script(messages, **offered)]).reply(messages, schemas)


def staged(script: Callable[..., Any]) -> Model:
    """The model that the reader chose or, in place of the practice model, one that plays `script`.

    At each turn `script` gets the messages, and `schemas` if it has that parameter. It returns a
    reply as `ScriptedModel` takes them.
    """
    model = get_model()
    return StagedModel(script) if isinstance(model, PracticeModel) else model


def staged_summarizer() -> ScriptedModel:
    """Plays a model that summarises: it keeps the sentences that start with "I" or "my"."""

    def keep_personal(messages: list[dict]) -> str:
        sentences = re.findall(
            r"\b(?:I |My |Je |J['’]|Mon |Ma |Mes )[^.!?\n]*\.", text_of(messages[-1])
        )
        return " ".join(dict.fromkeys(sentences)) or _("Nothing to keep.")

    return ScriptedModel([keep_personal], repeat=True)


def _unlabelled(text: str) -> str:
    """A result that is passed on as an argument brings its label along."""
    return text.removeprefix(simulated(""))
