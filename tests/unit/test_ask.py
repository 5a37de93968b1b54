"""The question box's agent, on a small made-up course."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from petit_agent import PracticeModel, ScriptedModel
from petit_agent.course.ask.agent import MAX_STEPS, QUOTE_LENGTH, answer
from petit_agent.course.ask.course import Course
from petit_agent.language import set_language

PADDING = "The plumber packs her bag and drives across town. " * 8
ENTRIES = [
    ("01-a.html#token", "Guess a word", "A model reads tokens, which are pieces of words."),
    ("02-b.html#eval", "Arithmetic", f"{PADDING}\nNever hand eval a stranger’s text. It runs it."),
    ("04-d.html#stop", "When it never stops", "A loop needs a limit.\nNext, the loop reads files."),
    ("04-d.html#agent", "Repeat", "An agent is a model and a loop."),
    ("progress.html", "My progress", "Export your work."),
    ("my-lesson.html#kiln", "The kiln", "A kiln fires clay. The kiln is hot."),
    ("glossary.html#token", "Token", "The unit of text.", "01-a.html"),
    ("glossary.html#agent", "Agent", "It can act.", "04-d.html"),
]


def entry(id, title, text, lesson=""):
    words = "hidden_name banana" if "stop" in id else ""
    return {"id": id, "page": "P", "title": title, "text": text, "lesson": lesson, "words": words}


COURSES = {name: Course([entry(*each) for each in ENTRIES], name) for name in ("en", "fr")}


def ask(question, model=None):
    return answer(question, COURSES["en"], model or PracticeModel())


def sources(result):
    return [section.id for section in result.quotes]


def searching(query):
    return ("search_course", {"query": query})


@pytest.mark.parametrize(
    "question", ["what is a token", "TOKÉNS?", "whats a tokne", "waht is tokn"]
)
def test_a_definition_comes_with_its_lesson_however_it_is_spelt(question):
    assert sorted(sources(ask(question))) == ["01-a.html#token", "glossary.html#token"]


def test_a_french_word_may_have_lost_its_apostrophe():
    assert COURSES["fr"].search("c'est quoi lagent") == COURSES["fr"].search("l'agent") != []


def test_two_terms_bring_both_definitions_and_a_lesson():
    *definitions, lesson = sources(ask("difference between a token and an agent"))
    assert set(definitions) == {"glossary.html#token", "glossary.html#agent"}
    assert lesson in ("01-a.html#token", "04-d.html#agent")


def test_any_page_is_searched_whatever_its_slug_and_an_absent_lesson_never_is():
    assert sources(ask("the kiln")) == ["my-lesson.html#kiln"]
    assert sources(ask("how do I hand over to a specialist")) == []
    assert Course([], "en").search("kiln") == []


def test_a_need_finds_a_page_that_has_none_of_its_words():
    assert sources(ask("which lessons have I completed")) == ["progress.html"]


def test_a_signpost_is_not_quoted():
    assert next(iter(ask("my loop never stops").quotes.values())) == "A loop needs a limit."


def test_a_long_section_is_quoted_where_it_answers():
    [text] = ask("why not eval").quotes.values()
    assert text == "Never hand eval a stranger’s text. It runs it."


def test_a_name_in_code_is_found_and_the_prose_is_quoted():
    assert list(ask("hidden_name").quotes.values()) == ["A loop needs a limit."]


@pytest.mark.parametrize(
    "question",
    ["fine-tune a model on a gpu", "agent loop in Rust", "?", "hello", "cheap plumber in Leeds"],
)
def test_what_the_course_does_not_teach_is_declined(question):
    assert sources(ask(question)) == []


@pytest.mark.parametrize("lesson", ["01-a.html", "02-b.html"])
def test_a_lesson_whose_quiz_uses_a_word_outranks_one_that_only_mentions_it(lesson):
    entries = []
    for id in ("01-a.html", "02-b.html"):
        quiz = entry(f"{id}#quiz", "Quiz", "") | {"words": "dispatcher" if id == lesson else "tap"}
        entries += [entry(id, "Title", "The dispatcher is here."), quiz]
    assert Course(entries, "en").search("dispatcher")[0].id == lesson


PIECES = [*"\"'“”«»*():^-?\\\n", "OR", "NOT", "<b>", "then", "puis", "token", "eval", "2+2"]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8)), st.sampled_from(["en", "fr"]))
def test_any_text_is_only_a_question(pieces, language):
    set_language(language)
    question, course = " ".join(pieces), COURSES[language]
    result = answer(question, course, PracticeModel())
    assert list(result.quotes) == course.search(question)
    assert not result.written and not result.failure
    for section, text in result.quotes.items():
        assert text in section.text.replace("\n", " ") and len(text) <= QUOTE_LENGTH


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("question", ['Read "a", then add 2+2. Why?', "A token. " * 1000 + "End"])
def test_the_practice_model_searches_once_for_the_whole_question(question, language):
    set_language(language)
    first, _last = answer(question, COURSES[language], PracticeModel()).trace.turns
    [call] = first.reply["tool_calls"]
    assert json.loads(call["function"]["arguments"]) == {"query": question}


def test_another_model_reads_more_than_is_quoted_and_its_code_is_left_out():
    reply = "It runs anything.\n```python\ndef solved(): ...\n```\nSo no.\n```\ncut short"
    result = ask("is it risky?", ScriptedModel([searching("eval"), reply]))
    assert result.written == "It runs anything.\n[code left out]\nSo no.\n[code left out]"
    assert sources(result) == ["02-b.html#eval"]
    assert PADDING in result.trace.turns[1].sent[-1]["content"]


@pytest.mark.parametrize(
    "script", [["Made up."], [searching("zebra"), "Made up."], [("other_tool", {}), "Made up."]]
)
def test_a_reply_that_rests_on_no_passage_is_not_shown(script):
    covered, uncovered = (ask(text, ScriptedModel(script)) for text in ("eval", "pancakes"))
    assert (covered.written, sources(covered)) == ("", ["02-b.html#eval"])
    assert "wrote no answer" in covered.credit
    assert (uncovered.written, sources(uncovered)) == ("", [])


def test_a_model_that_fails_or_never_stops_still_leaves_the_passages():
    failed = ask("eval", ScriptedModel([]))
    assert failed.failure and sources(failed) == ["02-b.html#eval"]
    endless = ask("eval", ScriptedModel([searching("eval")], repeat=True))
    assert len(endless.trace.turns) == MAX_STEPS and sources(endless) == ["02-b.html#eval"]
