from bs4 import BeautifulSoup

from petit_agent import ScriptedModel, calculate, dispatch, run_agent, tracing
from petit_agent.display.trace_html import trace_html
from petit_agent.messages import say
from petit_agent.tracing.timeline import ending, steps_of

TOOLS = {"calculate": calculate}
SUM = ("calculate", {"expression": "7*6"})


def authors(trace):
    return [step.author for step in steps_of(trace)]


def test_a_run_prints_as_text():
    with tracing.recording():
        run = run_agent("Orléans?\x1b[2J", ScriptedModel([SUM, "42"]), TOOLS)
    assert str(run).splitlines() == [
        "[Scripted model (a simulation)]",
        "1. You ask",
        "   Orléans?\ufffd[2J",
        "2. The model asks for",
        '   calculate({"expression": "7*6"})  #call00001',
        "3. A tool returns",
        '   calculate({"expression": "7*6"})  #call00001',
        "   42",
        "4. The model answers",
        "   42",
        "The model answered.",
    ]


def test_a_learners_own_loop_is_drawn_as_it_happened():
    model, messages = ScriptedModel([[SUM, SUM], ("nope", {})]), [{"role": "user", "content": "Go"}]
    with tracing.recording() as traces:
        for _ in range(2):
            reply = model(messages, [])
            messages += [reply, dispatch(reply["tool_calls"][0], TOOLS)]
    (trace,) = traces
    assert authors(trace) == ["you", "model", "tool", "model", "code"]
    assert steps_of(trace)[1].note == "No result was added for this request."
    assert "No answer yet" in ending(trace)


def test_a_turn_keeps_what_was_sent_even_if_the_history_changes():
    model, messages = ScriptedModel([SUM, "42"]), [{"role": "user", "content": "before"}]
    with tracing.recording() as traces:
        model(messages, [])
        messages[0]["content"] = "after"
        model(messages, [])
    assert [turn.sent[0]["content"] for turn in traces[0].turns] == ["before", "after"]
    assert "were changed" in steps_of(traces[0])[-1].note


def test_separate_runs_and_plain_functions_each_get_a_trace():
    model = ScriptedModel([SUM, "42"], repeat=True)
    with tracing.recording() as traces:
        run_agent("Go", model, TOOLS)
        run_agent("Go", lambda messages, schemas: model(list(messages), schemas), TOOLS)
        run_agent("Go", lambda messages, schemas: say("Hi"), TOOLS)
    assert [len(trace.turns) for trace in traces] == [2, 2, 1]
    assert authors(traces[2]) == ["you", "model"]


def test_markup_stays_text():
    markup = '"><img src=x onerror=alert(1)>'
    with tracing.recording() as traces:
        run_agent(markup, ScriptedModel([(markup, markup), markup]), TOOLS)
    page = BeautifulSoup(trace_html(traces[0], title=markup), "html.parser")
    assert page.img is None and page.select_one(".trace-text").text == markup


def test_a_long_trace_grows_with_its_steps_and_not_their_square():
    def size(steps):
        with tracing.recording() as traces:
            run_agent("Go", ScriptedModel([SUM], repeat=True), TOOLS, max_steps=steps)
        assert len(steps_of(traces[0])) == 2 * steps + 1
        return len(trace_html(traces[0]))

    assert size(500) < 11 * size(50)


def test_an_earlier_result_that_is_sent_shortened_is_shown_once():
    model = ScriptedModel([("calculate", {"expression": f"{n}*11"}) for n in (1, 2, 3)] + ["end"])

    def thrifty(messages, schemas):
        earlier = [it | {"content": "…"} if it["role"] == "tool" else it for it in messages[:-1]]
        return model([*earlier, messages[-1]], schemas)

    with tracing.recording():
        run = run_agent("?", thrifty, {"calculate": calculate})
    results = [step.text for step in steps_of(run.trace) if step.author == "tool"]
    assert results == ["11", "22", "33"]


def test_a_run_that_a_tool_starts_is_drawn_inside_its_call():
    def helper():
        return run_agent("Go", ScriptedModel([SUM, "42"]), TOOLS).answer

    with tracing.recording() as traces:
        calls = [("first", {}), ("second", {})]
        run = run_agent("Go", ScriptedModel([calls, "Done"]), {"first": helper, "second": helper})
    assert [trace.depth for trace in traces] == [0, 1, 1]
    assert "   | Inside second\n   | [Scripted" in str(run)
    page = BeautifulSoup(trace_html(traces[0]), "html.parser")
    titles = [title.text for title in page.select(".trace .trace > summary b")]
    assert titles == ["Inside first", "Inside second"]


def test_a_run_that_merely_follows_an_unanswered_call_stands_alone():
    with tracing.recording() as traces:
        ScriptedModel([SUM])([{"role": "user", "content": "Go"}])
        run_agent("Other", ScriptedModel(["Hi"]), TOOLS)
    assert [trace.depth for trace in traces] == [0, 0]
