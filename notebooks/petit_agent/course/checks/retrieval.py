"""Checks for 09-retrieval."""

from itertools import permutations

from petit_agent.grading.attempt import Attempt
from petit_agent.language import _
from petit_agent.messages import call_tools, say, tool_result
from petit_agent.taught.retrieval import Hit, Passage, keywords


def check_rank_passages(attempt: Attempt) -> None:
    _ranks(attempt, "lyon brest", {"a": "lyon", "b": "brest lyon", "c": "nice"})
    _ranks(attempt, "paris", {"a": "lyon"})
    _ranks(attempt, "paris", {})
    a, b, c, d, e, other = attempt.words(6)
    # No passage has all the keywords of another, and the wordiest has the fewest.
    bodies = [f"{a} {b} {c} {other}", f"{d} {e}", f"{a} {a} {a} {a} {other} {b}s {c}s"]
    for order in permutations(bodies):
        _ranks(attempt, f"{a} {a} {a} {b} {c} {d} {e}", dict(zip("xyz", order, strict=True)))
    _ranks(attempt, f"{a} {a} {a} {b} {c}", {"x": a, "y": f"{b} {c}", "z": a, "w": f"re{a}"})
    for _case in range(3):
        sizes = attempt.random.sample([0, 1, 1, 2, 3, 4, 5], 7)
        texts = [" ".join([other, *attempt.random.sample([a, b, c, d, e], n)]) for n in sizes]
        _ranks(attempt, f"{a} {b} {c} {d} {e}", dict(zip(attempt.words(7), texts, strict=True)))
    _ranks(attempt, f"{a} {b}", {"x": a, "y": f"{a} {attempt.long_text()} {b}"})
    advice = _("Capitals, accents and punctuation must not count: put the text through `keywords`.")
    _ranks(attempt, "cafe orleans", {"a": "Café.", "b": "Café, Orléans.", "c": "Brest"}, advice)
    _ranks(attempt, "The CAFÉ de Lyon?", {"a": "the de", "b": "cafe"})


def _ranks(attempt: Attempt, query: str, texts: dict[str, str], if_missed: str = "") -> None:
    scores = {id: len(set(keywords(query)) & set(keywords(text))) for id, text in texts.items()}
    best = sorted(filter(scores.get, scores), key=lambda id: -scores[id])
    outcome, expected = attempt.call_twice("rank", query, texts), repr(best)
    found = outcome.returned(expected)
    if not isinstance(found, list | tuple) or any(id not in list(texts) for id in found):
        outcome.fail(_("Return the ids of the passages."), expected)
    if set(best) - set(found):
        outcome.fail(if_missed or _("A passage that shares a keyword is missing."), expected)
    if set(found) - set(best):
        outcome.fail(_("Leave out a passage that shares no keyword with the query."), expected)
    if [scores[id] for id in found] != [scores[id] for id in best]:
        outcome.fail(_("Put the passage with the most different keywords first."), expected)


def check_fix_sources(attempt: Attempt) -> None:
    title, same = attempt.words(2)
    cases = [
        [Passage("vpn.txt#1", "vpn", "VPN")],
        [Passage(f"{title}.txt#{n}", title, f"Été {attempt.word()}.") for n in (2, 7, 1)],
        [Passage(f"{word}.md#3", word, same) for word in attempt.words(12)],
        [Passage(f"{title}.txt#9", title, " ".join(attempt.words(150)))],
    ]
    for passages in cases:
        lines = [f"[{passage.id}] {passage.text}" for passage in passages]
        expected = repr("\n".join(lines))
        hits = [Hit(passage, (n + 1) % 3) for n, passage in enumerate(passages)]
        outcome = attempt.call_twice("format_hits", hits)
        if not isinstance(text := outcome.returned(expected), str):
            outcome.fail(_("Return one text, with a line for each item."), expected)
        if f"[{passages[0].id}]" not in text:
            outcome.fail(_("Start each line with the passage's id, in square brackets."), expected)
        if text.strip().splitlines() != lines:
            outcome.fail(_("Give one line for each hit, in order, as `[id] text`."), expected)
    outcome = attempt.call("format_hits", [])
    expected = _("a sentence that says that nothing was found")
    text = outcome.returned(expected)
    if not isinstance(text, str) or text == "None" or not any(map(str.isalnum, text)):
        outcome.fail(_("With no hit, say so: a model fills a silence with guesses."), expected)


def check_invented_sources(attempt: Attempt) -> None:
    a, b, c, d = (f"{word}.txt#1" for word in attempt.words(4))
    _finds(attempt, ["[vpn.txt#1] …"], ["vpn.txt#1"])
    _finds(attempt, ["[vpn.txt#1] …"], ["vpn.txt#1", "parking.txt#2"])
    _finds(attempt, [f"[{a}] …", f"[{b}] …\n[{c}] …", f"… [{d}]"], [a, c, d])
    _finds(attempt, [f"[{a}] …"], [])
    _finds(attempt, [], [c, d])
    by_others = _("Only a tool message proves that a source was read.")
    for role in "user", "system", "assistant":
        _finds(attempt, [f"[{a}] …"], [a, d], by_others, {"role": role, "content": f"[{c}] [{d}]"})
    whole = _("Compare whole ids, brackets included: `#1` is not `#12`.")
    for result in f"[{b}2] …", f"[re{b}] …", f"{b} …", f"[{b[:-2]}] …", f"[{b.upper()}] …":
        _finds(attempt, [result], [b], whole)
    _finds(attempt, [f"[{a}] …"], ["1", a, "Guide (2026), p. 4", a, b, b])


def _finds(
    attempt: Attempt, results: list[str], cited: list[str], if_missed: str = "", *opening: dict
) -> None:
    messages = [*opening, {"role": "user", "content": "?"}]
    for result in results:
        request = call_tools(messages, [("search_docs", {"query": "…"})])
        messages += [request, tool_result(request["tool_calls"][0]["id"], result)]
    messages.append(say("… " + "".join(f"[{source}]" for source in cited) + "."))
    invented = [source for source in cited if f"[{source}]" not in "".join(results)]
    outcome, expected = attempt.call_twice("invented_sources", messages), repr(invented)
    found = outcome.returned(expected)
    if not isinstance(found, list) or any(each not in cited for each in found):
        outcome.fail(
            _("Return a list of the answer's citations, without their brackets."), expected
        )
    if set(found) - set(invented):
        outcome.fail(_("That source was really returned: look in every tool message."), expected)
    if set(invented) - set(found):
        advice = if_missed or _("The answer cites a source that no tool returned: list it.")
        outcome.fail(advice, expected)
