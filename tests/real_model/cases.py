"""Whole runs of the agent, scored. Standard library only, so that it also runs in a lesson page.

A case is: language | tools | request | expected calls | patterns that the answer must hold.
An expected call is a tool's name, then a pattern for its arguments or "=" and its result.
A run is right if it makes each expected call, none twice and none to another tool, and answers.
"""

import re
import time

from petit_agent import calculate, read_file, run_agent, set_language
from petit_agent.language import get_language
from petit_agent.messages import calls_in

SHORTHANDS = {
    "TIME": r"\b(14|2) ?[:h] ?05",
    "MISSING": r"\bno\b|\bnot\b|n't|unable|cannot|\bpas\b|aucun|introuvable|impossible",
}
FRENCH_DOCSTRINGS = {
    "get_weather": "Donne la météo d'une ville.\n\ncity: le nom de la ville",
    "add_to_todo_list": "Ajoute une tâche à la liste des choses à faire.",
    "check_stock": "Indique combien d'exemplaires d'un produit sont en stock.",
    "track_order": "Indique où en est une commande, d'après son numéro.",
    "find_book": "Cherche un livre dans le catalogue, d'après son titre.",
    "opening_hours": "Donne les horaires de la bibliothèque pour un jour de la semaine.",
    "next_train": "Donne le prochain train pour une ville.",
    "ticket_price": "Donne le prix d'un billet pour une ville.",
    "cancel_booking": "Annule une réservation, d'après son numéro.",
    "renew_loan": "Prolonge un emprunt, d'après son numéro.",
    "find_guest": "Cherche la chambre d'un client de l'hôtel, d'après son nom.",
    "dish_price": "Donne le prix d'un plat au restaurant de l'hôtel.",
    "request_cleaning": "Demande le ménage d'une chambre, d'après son numéro.",
}


def wording(english, french):
    return french if get_language() == "fr" else english


def toolboxes():
    def get_time() -> str:
        """Give the current time."""
        return "14:05:09"

    def get_weather(city: str) -> str:
        """Give the weather in a city.

        city: the name of the city
        """
        if "Lisbon" in city:
            return wording("23 °C, sunny", "23 °C, soleil")
        return wording("6 °C, rain", "6 °C, pluie")

    def add_to_todo_list(task: str) -> str:
        """Add a task to the to-do list."""
        return wording("Task added.", "Tâche ajoutée.")

    def check_stock(product: str) -> int:
        """Say how many of a product are in stock."""
        return 47 if "lamp" in product.lower() else 12

    def track_order(number: int) -> str:
        """Say where an order is, from its number."""
        if number == 5821:
            return wording("In transit, in Nantes.", "En route, à Nantes.")
        return wording("Delivered on Monday.", "Livrée lundi.")

    def find_book(title: str) -> str:
        """Look a book up in the catalogue, from its title."""
        author, shelf = ("Frank Herbert", "B2") if "Dune" in title else ("Jane Austen", "C4")
        return wording(f"By {author}, on shelf {shelf}.", f"De {author}, au rayon {shelf}.")

    def opening_hours(day: str) -> str:
        """Give the library's opening hours on a day of the week."""
        return "10:00-17:00" if day.lower() in ("saturday", "samedi") else "09:00-19:00"

    def renew_loan(number: int) -> str:
        """Renew a loan, from its number."""
        if number == 7304:
            return wording("Renewed until 12 March.", "Prolongé jusqu'au 12 mars.")
        return wording("Renewed until 3 April.", "Prolongé jusqu'au 3 avril.")

    def find_guest(name: str) -> str:
        """Look up a hotel guest's room, from their name."""
        room = 214 if "garcia" in name.lower() else 508
        return wording(f"In room {room}.", f"Dans la chambre {room}.")

    def dish_price(dish: str) -> str:
        """Give the price of a dish at the hotel's restaurant."""
        return "19 euros" if "risotto" in dish.lower() else "13 euros"

    def request_cleaning(number: int) -> str:
        """Ask for a room to be cleaned, from its number."""
        if number == 327:
            return wording("Cleaning booked for Thursday.", "Ménage prévu jeudi.")
        return wording("Cleaning booked for Friday.", "Ménage prévu vendredi.")

    def next_train(destination: str) -> str:
        """Give the next train to a city."""
        hour, track = ("16:42", 3) if "Lille" in destination else ("18:15", 7)
        return wording(f"Leaves at {hour}, platform {track}.", f"Départ à {hour}, voie {track}.")

    def ticket_price(destination: str) -> str:
        """Give the price of a ticket to a city."""
        return "38 €" if "Lille" in destination else "71 €"

    def cancel_booking(number: int) -> str:
        """Cancel a booking, from its number."""
        return wording("Cancelled. Refund: 54 €.", "Annulée. Remboursement : 54 €.")

    station = [next_train, ticket_price, cancel_booking]
    library = [find_book, opening_hours, renew_loan]
    hotel = [find_guest, dish_price, request_cleaning]
    for tool in get_weather, add_to_todo_list, check_stock, track_order, *station, *library, *hotel:
        tool.__doc__ = wording(tool.__doc__, FRENCH_DOCSTRINGS[tool.__name__])
    return {
        "course": [get_time, calculate, read_file],
        "errands": [get_weather, add_to_todo_list],
        "shop": [check_stock, track_order, calculate],
        "station": [*station, calculate],
        "library": [*library, calculate],
        "hotel": [*hotel, calculate],
    }


def read_cases(text):
    """Columns are parted by a bar after a space: a pattern's own bars have none."""
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    return [[column.strip() for column in line.split(" |")] for line in lines]


def calls_made(messages):
    results = {each.get("tool_call_id"): each["content"] for each in messages}
    return [
        (call["function"]["name"], call["function"]["arguments"], results.get(call["id"]))
        for message in messages
        for call in calls_in(message)
    ]


def is_right(made, answer, expected_calls, expected_answer):
    expected = [each.strip().partition(" ")[::2] for each in expected_calls.split(";") if each]
    if len(set(made)) < len(made) or {call[0] for call in made} != {name for name, _ in expected}:
        return False
    for name, wanted in expected:
        if not any(
            wanted == f"= {result}" if wanted.startswith("=") else re.search(wanted, text, re.I)
            for tool, text, result in made
            if tool == name
        ):
            return False
    answer = re.sub(r"(?<=\d)[,\s](?=\d{3})", "", answer or "")
    patterns = (SHORTHANDS.get(each, each) for each in expected_answer.split("; "))
    return all(re.search(pattern, answer, re.I) for pattern in patterns)


def score(model, case):
    """Run one case. The workspace must hold the sample files of its language."""
    language, toolbox, request, expected_calls, expected_answer = case
    set_language(language)
    seconds = []

    def timed(messages, schemas):
        start = time.perf_counter()
        reply = model(messages, schemas)
        seconds.append(round(time.perf_counter() - start, 1))
        return reply

    tools = {tool.__name__: tool for tool in toolboxes()[toolbox]}
    run = run_agent(request, timed, tools, max_steps=4)
    made = calls_made(run.messages)
    right = is_right(made, run.answer, expected_calls, expected_answer)
    return {
        "right": right,
        "language": language,
        "request": request,
        "calls": made,
        "answer": run.answer,
        "seconds": seconds,
    }
