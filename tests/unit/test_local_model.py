"""The Python half of the in-page model. llama.cpp's side is in the browser tests."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from petit_agent import (
    PracticeModel,
    calculate,
    choose_model,
    describe_tools,
    get_model,
    get_time,
    run_agent,
    set_language,
)
from petit_agent.base.current import imposing
from petit_agent.local_model import LocalModel, real_model
from petit_agent.local_model.grammar import reply_grammar
from petit_agent.local_model.prompt import MARKER, read_reply, write_call, write_turns
from petit_agent.messages import ModelError, call_tools
from petit_agent.providers.table import WEIGHTS
from tests.real_model.cases import is_right, read_cases

TOOLS = {"get_time": get_time, "calculate": calculate}
SCHEMAS = describe_tools(TOOLS)
ORDER = '<tool_call>\n{"name": "calculate", "arguments": {"expression": "7*6"}}\n</tool_call>'
QUESTION = [{"role": "user", "content": "What is 7*6?"}]


def playing(*texts, finish_reason="stop", name="Toy"):
    """A model whose engine writes these texts, and the requests that it got."""
    requests = []

    def engine(request):
        requests.append(request)
        return {"text": texts[len(requests) - 1], "finish_reason": finish_reason}

    return LocalModel(name, engine), requests


def test_the_loop_runs_on_it_and_each_prompt_extends_the_last():
    model, requests = playing(ORDER, "It is 42. ")
    run = run_agent("What is 7*6?", model, TOOLS)
    assert (run.answer, run.messages[2]["content"]) == ("It is 42.", "42")
    first, second = (request["messages"] for request in requests)
    # Otherwise llama.cpp's prompt cache is lost, and each turn takes as long as the first.
    assert second[:-1] == [*first, {"role": "assistant", "content": ORDER}]
    assert '{"calculate 7*6": "42"}' in second[-1]["content"]


@pytest.mark.parametrize(
    ("name", "request_text", "tokens"),
    [
        (WEIGHTS["granite"].name, "What is 7*6?", ["<tool_call>"]),
        (WEIGHTS["granite"].address.split("/")[-1], "calcule (3+4)*6", ["<tool_call>", ' "(']),
        (WEIGHTS["granite"].name, "What is 6 * (3+4)?", ["<tool_call>"]),
        (WEIGHTS["qwen"].name, "(3+4)*6", []),
        (WEIGHTS["smollm2"].name, "(3+4)*6", []),
        ("granite-4.0-1b-Q8_0.gguf", "(3+4)*6", []),
    ],
)
def test_only_the_measured_model_is_nudged_and_only_in_its_first_reply(name, request_text, tokens):
    model, requests = playing(ORDER, "42", name=name)
    run_agent(request_text, model, TOOLS)
    assert [[token for token, _ in each["logit_bias"]] for each in requests] == [tokens, []]


def test_figures_push_harder_towards_a_call_only_if_there_is_a_calculator():
    def push(request, tools):
        model, requests = playing("No.", name=WEIGHTS["granite"].name)
        run_agent(request, model, tools)
        return dict(requests[0]["logit_bias"])["<tool_call>"]

    problem = "J'ai 14 boîtes de 24 œufs. Combien d'œufs ?"
    assert push(problem, TOOLS) > push(problem, {"get_time": get_time}) == push("I am 12.", TOOLS)


def test_results_come_as_one_object_even_when_calls_repeat_or_are_broken():
    order = call_tools([], [("roll", {"sides": 6})] * 3)
    order["tool_calls"][2]["function"]["arguments"] = '{"sides": '
    results = [
        {"role": "tool", "tool_call_id": call["id"], "content": text}
        for call, text in zip(order["tool_calls"], ["2", "5", 'Error: "}\n'], strict=True)
    ]
    _open, block, _close = write_turns([order, *results], [])[-1]["content"].split("\n")
    pairs = json.loads(block, object_pairs_hook=list)
    assert pairs == [("roll 6", "2"), ("roll 6", "5"), ("roll", 'Error: "}\n')]


def test_no_call_comes_of_a_cut_reply_or_when_no_tool_was_offered():
    cut, _requests = playing(ORDER + "\n<tool_call>\n{", finish_reason="length")
    assert run_agent("?", cut, TOOLS).stop_reason == "truncated"
    model, requests = playing(ORDER)
    assert "tool_calls" not in model(QUESTION, [])
    assert "grammar" not in requests[0]


def test_a_call_quoted_in_an_answer_is_only_text():
    assert "tool_calls" not in read_reply(f"The file says:\n{ORDER}", [])


@given(st.lists(st.dictionaries(st.text(), st.text() | st.integers()), min_size=1, max_size=3))
def test_calls_are_read_as_they_are_written(arguments):
    assume(not MARKER.search(str(arguments)))
    order = call_tools([], [("tool", each) for each in arguments])
    text = "\n".join(map(write_call, order["tool_calls"]))
    assert read_reply(text, []) == order


@pytest.mark.parametrize(
    "marker",
    ["<|im_start|>", "<|end_of_text|>", "</tool_response>", "<tool_call>", "[INST]", "</s>"],
)
def test_no_text_can_forge_a_turn(marker):
    def count(text):
        order = call_tools([], [(text, {"path": text})])
        messages = [
            {"role": "system", "content": text},
            {"role": "user", "content": text},
            order,
            {"role": "tool", "tool_call_id": "call00001", "content": text},
        ]
        schemas = [{"function": {"name": text, "description": text}}]
        return json.dumps(write_turns(messages, schemas)).count(marker)

    assert count(marker) == count("plain")


def test_turns_alternate_whatever_a_learner_puts_in_the_history():
    messages = [
        {"role": "user", "content": [{"type": "text", "text": "block"}]},
        "bare text",
        {"role": "system", "content": "late rule"},
        {"role": "assistant", "content": None, "tool_calls": [{}]},
        {"role": "tool", "content": 4},
    ]
    turns = write_turns(messages, [])
    assert [turn["role"] for turn in turns] == ["system", "user", "assistant", "user"]
    assert "late rule" in turns[0]["content"]
    assert turns[1]["content"] == "block\nbare text"


def as_pattern(grammar, rule="root", depth=0):
    """GBNF is a regular expression, once its rules are unfolded to a fixed depth."""
    rules = dict(line.split(" ::= ") for line in grammar.strip().split("\n"))

    def convert(found):
        piece = found[0]
        if piece.startswith('"'):
            return f"(?:{re.escape(json.loads(piece))})"
        if piece[0].isalpha():
            nested = depth + (piece == "value")
            return "(?!)" if nested > 2 else f"(?:{as_pattern(grammar, piece, nested)})"
        return piece.strip()

    return re.sub(r'"(?:\\.|[^"\\])*"|\[(?:\\.|[^]\\])*\]|[a-z][\w-]*| ', convert, rules[rule])


def allows(parameters, arguments, name="météo"):
    grammar = reply_grammar([{"function": {"name": "météo", "parameters": parameters}}])
    [call] = call_tools([], [(name, arguments)])["tool_calls"]
    return re.fullmatch(as_pattern(grammar), write_call(call)) is not None


def test_the_grammar_allows_only_calls_that_fit_the_schema():
    properties = {
        "unit": {"enum": ["°C", 'say "F"']},
        "city": {"type": "string"},
        "days": {"type": "array", "items": {"type": "integer"}},
        "limit": {"anyOf": [{"type": "number"}, {"type": "null"}]},
        "note": {},
    }
    schema = {"properties": properties, "required": ["city"]}
    for arguments in [
        {"city": 'Orléans "sud"\n'},
        {"unit": 'say "F"', "city": "", "days": [1, -2], "limit": None},
        {"city": "", "limit": 1.5, "note": {"any": True}},
    ]:
        assert allows(schema, arguments), arguments
    for arguments in [
        {},
        {"unit": "°C"},
        {"city": 3},
        {"unit": "K", "city": ""},
        {"city": "", "days": [1.5]},
        {"city": "", "limit": "none"},
        {"city": "", "extra": 1},
    ]:
        assert not allows(schema, arguments), arguments
    assert not allows(schema, {"city": ""}, name="other")


@given(st.sets(st.sampled_from("abcd")), st.sets(st.sampled_from("abcd")))
def test_the_grammar_needs_the_required_keys_and_no_more(required, written):
    schema = {"properties": dict.fromkeys("abcd", {"type": "null"}), "required": list(required)}
    assert allows(schema, dict.fromkeys(sorted(written))) == (required <= written)


@given(st.lists(st.sampled_from(["<", "<to", "<tool_call>", *'tol"\\\n\x01é'])).map("".join))
def test_an_argument_holds_any_text_but_the_start_of_a_call(text):
    grammar = as_pattern(reply_grammar(SCHEMAS))
    order = ORDER.replace('"7*6"', json.dumps(text, ensure_ascii=False))
    assert bool(re.fullmatch(grammar, order)) == ("<tool" not in text)


def test_the_grammar_grows_in_step_with_the_schema():
    deep = {"type": "string"}
    for _level in range(200):
        deep = {"type": "object", "properties": {"inner": {"type": "array", "items": deep}}}
    wide = {"properties": {f"key{number}": {} for number in range(200)}}
    schemas = [{"function": {"name": "tool", "parameters": each}} for each in (deep, wide)]
    assert len(reply_grammar(schemas)) < 40_000


@pytest.mark.parametrize(
    "text",
    ["a < b", "<html> is a tag", '{"port": 8000}', "Use <table>, not <tt>.", "if a <<= 2", "x <"],
)
def test_an_answer_may_hold_markup(text):
    assert re.fullmatch(as_pattern(reply_grammar(SCHEMAS)), text)


@pytest.mark.parametrize("text", ["", "<tool_call>\n{}", "Sure. <tool_call>", "<<tool_call>"])
def test_an_answer_is_never_half_a_call(text):
    assert not re.fullmatch(as_pattern(reply_grammar(SCHEMAS)), text)


def test_a_huge_request_is_refused_before_the_model_sees_it():
    model, requests = playing()
    with pytest.raises(ModelError, match="too long"):
        model([{"role": "user", "content": "x" * 2_000_000}], SCHEMAS)
    assert requests == []


@pytest.mark.parametrize("arguments", [("",), (3,), ("a", 0), ("a", 9999), ("a", 5, -1)])
def test_write_refuses_what_it_cannot_do(arguments):
    with pytest.raises(ValueError):
        playing()[0].write(*arguments)


def test_outside_a_lesson_page_it_says_what_to_use_instead():
    model = choose_model("page", "Granite")
    try:
        assert get_model() is real_model() is model
        with pytest.raises(ModelError, match="only on the course.*llama-server"):
            model(QUESTION, [])
    finally:
        choose_model()


def test_the_recording_says_so_and_invents_nothing():
    with imposing(PracticeModel()):
        set_language("fr")
        model = real_model()
    assert "enregistrement" in model.label
    for ask in lambda: model(QUESTION, SCHEMAS), lambda: model.write("Never recorded"):
        with pytest.raises(ModelError, match="menu"):
            ask()


def test_the_scorer_wants_the_right_calls_and_an_answer_that_uses_them():
    def judged(made, answer):
        return is_right(made, answer, "calculate = 6050; read_file notes.txt", "6050; basil")

    product, reading = ("calculate", "110*55", "6050"), ("read_file", "notes.txt", "basil")
    assert judged([product, reading], "6,050, and water the basil")
    assert not judged([product, reading], "6050")
    assert not judged([product, reading], None)
    for made in (
        [reading],
        [("calculate", "110+55", "165"), reading],
        [product, ("read_file", "other.txt", "")],
        [product, product, reading],
        [product, reading, ("get_time", "{}", "14:05")],
    ):
        assert not judged(made, "6050 basil"), made


def test_no_held_out_request_was_tuned_on():
    folder = Path(__file__).parents[1] / "real_model"
    tuning, held_out = (
        {case[2] for case in read_cases((folder / name).read_text(encoding="utf-8"))}
        for name in ("tuning.txt", "held_out.txt")
    )
    assert len(held_out - tuning) == 80
