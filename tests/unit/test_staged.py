from petit_agent import ScriptedModel, calculate, run_agent
from petit_agent.base.current import imposing
from petit_agent.simulated import staged


def script(messages):
    last = messages[-1]
    return last["content"] if last["role"] == "tool" else ("calculate", {"expression": "7*6"})


def test_a_labelled_script_stands_in_for_the_practice_model():
    model = staged(script)
    assert "simulation" in model.label
    assert run_agent("?", model, {"calculate": calculate}).answer == "42"


def test_any_other_model_plays_the_part_itself():
    chosen = ScriptedModel(["mine"])
    with imposing(chosen):
        assert staged(script) is chosen
