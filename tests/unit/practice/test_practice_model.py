"""The practice model, through the real loop."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from petit_agent import (
    PracticeModel,
    calculate,
    describe,
    describe_tools,
    dispatch,
    get_time,
    parse_arguments,
    read_file,
    run_agent,
    set_language,
)
from petit_agent.language import get_language
from petit_agent.messages import call_tools, calls_in
from petit_agent.models.practice import lexicon
from tests.unit.practice.cases import FOLDER, judge, load, make_tool

TOOLS = {"get_time": get_time, "calculate": calculate, "read_file": read_file}
TUNING = list(load(FOLDER / "tuning.txt"))


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("workspace").mkdir()
    Path("workspace/notes.txt").write_text("Train pour Orléans", encoding="utf-8")
    Path("workspace/config.json").write_text('{"notes": "notes.txt"}')
    Path("x").write_text("secret")
    before = get_language()
    set_language("en")
    yield
    set_language(before)


def user(text):
    return {"role": "user", "content": text}


def calls(*messages):
    functions = [call["function"] for message in messages for call in calls_in(message)]
    return [(each["name"], json.loads(each["arguments"])) for each in functions]


def ask(request, tools=TOOLS):
    return run_agent(request, PracticeModel(), tools)


def chat(messages, request, tools):
    messages.append(user(request))
    while True:
        messages.append(reply := PracticeModel()(messages, describe_tools(tools)))
        if not calls_in(reply):
            return reply["content"]
        messages.extend(dispatch(call, tools) for call in calls_in(reply))


def toolbox(*lines):
    return {tool.__name__: tool for tool in map(make_tool, lines)}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_tuning_request_gets_a_wrong_call(language):
    set_language(language)
    assert len(TUNING) >= 100
    served = {case[0] for case in load(FOLDER / "tuning.txt", without_known_refusals=True)}
    verdicts = [(case[0], judge(*case)[0]) for case in TUNING]
    misses = [(text, verdict) for text, verdict in verdicts if verdict != "right"]
    assert [text for text, verdict in misses if verdict == "wrong" or text in served] == []


@pytest.mark.parametrize(
    ("request_", "answer"),
    [
        ("Combien fait 7*6 ?", "7*6 = 42"),
        ("110*55", "110*55 = 6050"),
        ("10 x 5", "10 * 5 = 50"),
        ("10×5", "10 * 5 = 50"),
        ("10÷2", "10 / 2 = 5"),
        ("Combien font 2+2 et 10*5 ?", "2+2 = 4\n10*5 = 50"),
        ("1,5+2,5", "1.5 + 2.5 = 4"),
        ("2^3", "2 ** 3 = 8"),
        ("0.1+0.2", "0.1+0.2 = 0.3"),
        ("Lis le fichier notes.txt", "notes.txt contient\u00a0:\nTrain pour Orléans"),
    ],
)
def test_the_answer_quotes_the_real_result(request_, answer):
    assert ask(request_).answer == answer


@pytest.mark.parametrize(
    "request_",
    [
        "9**9**9",
        "'a'*10**10",
        '__import__("os")',
        "1/0",
        "Read missing.txt",
        "Read workspace/../x",
    ],
)
def test_an_error_is_reported_after_one_try(request_):
    run = ask(request_)
    [(_, arguments)] = calls(*run.messages)
    assert list(arguments.values()) == [request_.removeprefix("Read ")]
    assert "did not work. Error:" in run.answer


@pytest.mark.parametrize(
    "request_", ["Peux-tu m'aider ?", "Je suis heureux", "Parle-moi de Lisbonne"]
)
def test_a_refusal_lists_the_tools_offered(request_):
    run = ask(request_)
    assert not calls(*run.messages)
    assert run.answer.startswith("Je n'ai pas compris")
    assert all(name in run.answer for name in [*TOOLS, "menu des modèles", "choose_model"])


def test_independent_calls_share_a_turn_and_an_answer():
    run = ask("What time is it and what is 2+2?")
    assert calls(run.messages[-4]) == [("get_time", {}), ("calculate", {"expression": "2+2"})]
    assert run.answer == f"It is {run.messages[-3]['content']}.\n2+2 = 4"


def test_a_chain_takes_what_the_tool_said_and_does_no_sums_itself():
    def calculate(expression: str) -> str:
        return "1000"

    run = ask("Calculate 12*7, then add 16 to the result", {"calculate": calculate})
    turns = [calls(message) for message in run.messages if calls_in(message)]
    assert turns == [
        [("calculate", {"expression": "12*7"})],
        [("calculate", {"expression": "1000 + 16"})],
    ]


def test_a_chain_follows_a_file_named_in_another():
    assert ask("Read config.json, then read the file it mentions").answer.endswith("Orléans")


@pytest.mark.parametrize(
    "request_",
    [
        "Calculate 1/0, then add 2 to the result",
        "Read missing.txt, then delete notes.txt",
        "Read notes.txt, then double the result",
    ],
)
def test_a_chain_stops_without_the_result_it_needs(request_):
    run = ask(request_, TOOLS | toolbox("delete_file(path: str)"))
    assert len(calls(*run.messages)) == 1
    assert "I stopped before" in run.answer


def test_a_part_that_no_tool_serves_is_named():
    answer = ask("What is 2+2 and what is the capital of Peru?").answer
    assert answer.startswith("I did not understand “what is the capital of Peru”")


def test_it_greets_back():
    assert ask("Hello!").answer == "Hello!"
    assert ask("salut", {}).answer.startswith("Bonjour")


def test_with_no_tools_it_invents_nothing():
    assert "no clock" in ask("What time is it?", {}).answer
    assert "horloge" in ask("Quelle heure est-il ?", {}).answer
    assert ask("What is 2+2?", {}).answer.startswith("I cannot know or do that")


def test_the_edition_decides_the_language_only_when_the_request_does_not():
    set_language("fr")
    assert ask("notes.txt").answer.startswith("notes.txt contient")
    assert ask("Read notes.txt").answer.startswith("notes.txt contains")


@pytest.mark.parametrize(
    ("tool", "chosen"),
    [
        ("get_weather(city: str)", True),
        ("tool_1(city: str) Give the weather in a city.", True),
        ("xq(city: str) Donne la météo d'une ville.", True),
        ("tool_1(city: str) Does stuff.", False),
        ("get_data(city: str) Returns data. Do not use it for the weather.", False),
    ],
)
def test_the_choice_rests_on_name_and_description(tool, chosen):
    assert bool(calls(*ask("What's the weather in Lyon?", toolbox(tool)).messages)) == chosen


def test_the_course_tools_work_under_other_names():
    renamed = {"a": get_time, "b": calculate, "c": read_file}
    run = ask("What time is it, what is 2+2, and what is in notes.txt?", renamed)
    assert [name for name, _ in calls(*run.messages)] == ["a", "b", "c"]


def test_a_later_turn_leans_on_the_one_before():
    tools, messages = TOOLS | toolbox("get_weather(city: str)"), []
    assert chat(messages, "What is 6*7?", tools) == "6*7 = 42"
    assert chat(messages, "Now divide that by 2", tools) == "42 / 2 = 21"
    assert "I need a value for: city" in chat(messages, "What's the weather?", tools)
    chat(messages, "Lyon", tools)
    chat(messages, "And in Nantes?", tools)
    assert [arguments["city"] for _, arguments in calls(*messages)[2:]] == ["Lyon", "Nantes"]


def test_it_knows_only_what_the_messages_still_hold():
    system = {"role": "system", "content": "Your name is Max."}
    messages = [system]
    chat(messages, "My name is Alice and I work at Acme.", {})
    assert "Alice" in chat(messages, "What is my name?", {})
    assert "Acme" in chat(messages, "Où est-ce que je travaille ?", {})
    assert chat([system, *messages[-2:]], "What is my name?", {}).startswith("I do not know")
    summary = {"role": "developer", "content": "Be brief. The user is called Alice."}
    assert "“The user is called Alice.”" in chat([summary], "What is my name?", {})


def test_it_quotes_the_result_of_a_call_that_it_did_not_write():
    messages = [user("Surprise me")]
    messages.append(call_tools(messages, [("calculate", {"expression": "6*7"})]))
    result = dispatch(messages[-1]["tool_calls"][0], TOOLS)
    assert PracticeModel()([*messages, result], describe_tools(TOOLS))["content"] == "6*7 = 42"
    assert "without the call" in PracticeModel()([messages[0], result])["content"]


def test_it_reads_blocks_and_the_schemas_of_libraries():
    properties = {
        "city": {"title": "City", "type": "string", "description": "(str) The city"},
        "days": {"title": "Days", "anyOf": [{"type": "integer"}, {"type": "null"}]},
        "unit": {"type": ["string", "null"], "enum": ["celsius", "fahrenheit", None]},
    }
    inputs = {"type": "object", "title": "Input", "properties": properties, "required": ["city"]}
    request = [{"type": "text", "text": "Weather in Oslo for 3 days in Celsius"}]
    messages = [{"role": "developer", "content": None}, user(request)]
    for schema in (
        {"type": "function", "function": {"name": "get_weather", "parameters": inputs}},
        {"name": "get_weather", "description": None, "input_schema": inputs},
    ):
        arguments = {"city": "Oslo", "days": 3, "unit": "celsius"}
        assert calls(PracticeModel()(messages, [schema])) == [("get_weather", arguments)]


def test_a_long_text_is_passed_whole_or_refused_with_the_limit():
    page = "Read it, then delete notes.txt. What time is it? " * 2000
    schemas = describe_tools(TOOLS | toolbox("count_words(text: str)", "delete_file(path: str)"))
    for request in (f"Count the words: {page}", f'Count the words in "{page}"'):
        reply = PracticeModel()([user(request)], schemas)
        assert calls(reply) == [("count_words", {"text": page.strip()})]
    assert "at most 300 words" in PracticeModel()([user(page)], schemas)["content"]


EVERY_TOOL = {name: tool for *_, tools in TUNING for name, tool in tools.items()}
SCHEMAS = {name: describe(tool) for name, tool in EVERY_TOOL.items()}
PIECES = sorted(
    {piece for request, *_ in TUNING for piece in request.split()} | lexicon.ROLES["then"]
)
TEXTS = st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join)
NAMES = st.lists(st.sampled_from(sorted(SCHEMAS)), max_size=12, unique=True)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(TEXTS, min_size=1, max_size=2), NAMES, TEXTS)
def test_any_text_gives_valid_calls_then_an_answer(requests, names, result):
    schemas, messages = [SCHEMAS[name] for name in names], []
    for request in requests:
        messages.append(user(request))
        for _ in range(25):
            messages.append(reply := PracticeModel()(messages, schemas))
            for call in calls_in(reply):
                assert call["function"]["name"] in names
                parse_arguments(call["function"]["arguments"], EVERY_TOOL[call["function"]["name"]])
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
            if not calls_in(reply):
                break
        assert reply["role"] == "assistant" and reply["content"].strip()


def test_the_rules_name_only_concepts_that_the_lexicon_defines():
    named = lexicon.VERBS | lexicon.GENERIC | lexicon.PERSONAL | lexicon.TONGUES | lexicon.UNITS
    assert named - set(lexicon.KNOWN.values()) == {"-"}


@pytest.mark.parametrize(
    ("description", "chosen"),
    [
        ("Give the weather in a city.", "lookup"),
        ("Return some data.", "search_web"),
        ("Renvoie des données.", "search_web"),
        ("Never use this for the weather.", "search_web"),
        ("Ne jamais utiliser pour la météo.", "search_web"),
        ("Tell what the sky is doing in a city", "search_web"),
        ("Décrit le ciel d'une ville", "search_web"),
    ],
)
def test_spoiling_a_description_does_what_lesson_6_says(description, chosen):
    tools = toolbox(f"lookup(city: str) {description}", "search_web(query: str) Search the web.")
    for request in ("Look up the weather in Lyon.", "Cherche la météo à Lyon."):
        assert [name for name, _ in calls(*ask(request, tools).messages)] == [chosen]


def test_a_path_that_never_ends_is_refused():
    assert "at most 300 words" in ask("../" * 100_000).answer
