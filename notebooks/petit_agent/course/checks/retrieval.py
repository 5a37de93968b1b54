"""Checks for 09-retrieval."""

from petit_agent.grading.attempt import Attempt
from petit_agent.grading.models import StrictModel
from petit_agent.language import _
from petit_agent.taught.loop import run_agent
from petit_agent.taught.retrieval import Hit, Passage


def check_rank_passages(attempt: Attempt) -> None:
    texts = {"a": "Café.", "b": "Café, Orléans.", "c": "Brest"}
    cases = [("cafe orleans", texts, ["b", "a"]), ("Lyon", texts, [])]
    for _case in range(3):
        one, two, three, other = attempt.words(4)
        ids = list(attempt.words(4))
        bodies = [
            f"{three} {two} {one}",
            f"{one.upper()}, {two}!",
            f"{one} " * 4,
            f"{other} {one}x",
        ]
        shuffled = attempt.random.sample(list(zip(ids, bodies, strict=True)), 4)
        cases.append((f"{one} {two} {three}", dict(shuffled), ids[:3]))
    for query, texts, best in cases:
        outcome = attempt.call("rank", query, texts)
        found = list(outcome.returned(repr(best)))
        if any(source not in texts for source in found):
            outcome.fail(_("Return the ids of the passages."), repr(best))
        if set(best) - set(found):
            advice = _("A passage was missed: put the text through `keywords` too.")
            outcome.fail(advice, repr(best))
        if set(found) - set(best):
            outcome.fail(
                _("Leave out a passage that shares no keyword with the query."), repr(best)
            )
        if found != best:
            outcome.fail(_("Put the passage with the most different keywords first."), repr(best))


def check_fix_sources(attempt: Attempt) -> None:
    cases = [[Passage("vpn.txt#1", "vpn", "VPN")]]
    for count in 2, 3:
        title = attempt.word()
        numbers = attempt.random.sample(range(1, 20), count)
        cases.append([Passage(f"{title}.txt#{n}", title, f"{attempt.word()} é") for n in numbers])
    for passages in cases:
        lines = [f"[{passage.id}] {passage.text}" for passage in passages]
        expected = repr("\n".join(lines))
        hits = [Hit(passage, 5 - position) for position, passage in enumerate(passages)]
        outcome = attempt.call("format_hits", hits)
        text = str(outcome.returned(expected))
        if any(f"[{passage.id}]" not in text for passage in passages):
            outcome.fail(_("Start each line with the passage's id, in square brackets."), expected)
        if text.strip().splitlines() != lines:
            outcome.fail(_("Give one line for each hit, in order."), expected)
    outcome = attempt.call("format_hits", [])
    expected = _("a sentence that says that nothing was found")
    text = outcome.returned(expected)
    if not isinstance(text, str) or not text.strip():
        outcome.fail(_("With no hit, say so: a model fills a silence with guesses."), expected)


def check_invented_sources(attempt: Attempt) -> None:
    unseen = _("The answer cites a source that no tool returned: list it.")
    several = _("That source was really returned: look in every tool message.")
    by_user = _("Only a tool message proves that a source was read.")
    partly = _("Compare whole ids: `#1` is not `#12`.")
    a, b, c, d = (f"{word}.txt#1" for word in attempt.words(4))
    cases: list[tuple[str, list[str], list[str], str]] = [
        ("?", ["vpn.txt#1"], ["vpn.txt#1"], several),
        ("?", ["vpn.txt#1"], ["vpn.txt#1", "parking.txt#2"], unseen),
        ("?", [a, b, c], [a, b], several),
        ("?", [a], [], several),
        ("?", [], [c, d], unseen),
        (f"[{d}]?", [a], [a, d], by_user),
        ("?", [f"{b}2"], [b], partly),
    ]
    for question, returned, cited, advice in cases:
        searches = [("search_docs", {"query": source}) for source in returned]
        answer = " ".join(["…", *(f"[{source}]" for source in cited)])
        model = StrictModel([searches, answer] if searches else [answer])
        run = run_agent(question, model, {"search_docs": lambda query: f"[{query}] …"})
        invented = [source for source in cited if source not in returned]
        outcome = attempt.call("invented_sources", run.messages)
        found = outcome.returned(repr(invented))
        if not isinstance(found, list | set | tuple) or any(each not in cited for each in found):
            outcome.fail(
                _("Return a list of the answer's citations, without their brackets."),
                repr(invented),
            )
        if set(found) != set(invented):
            outcome.fail(several if set(found) - set(invented) else advice, repr(invented))
