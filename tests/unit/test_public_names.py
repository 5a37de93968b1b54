"""Learners have saved code with these imports: a released lesson or the manual showed them."""

import inspect
from importlib import import_module

import pytest

IMPORTS = {
    "petit_agent": """
        PracticeModel Run ScriptedModel bridge calculate choose_model describe describe_tools
        dispatch end_run get_model get_time parse_arguments read_file run_agent start_lesson
        tracing
    """,
    "petit_agent.base.schemas.plain": "plain texts_in",
    "petit_agent.base.search.word_table": "stems word_table",
    "petit_agent.bridge": "call in_page",
    "petit_agent.capstone": "download_agent gauntlet load_agent",
    "petit_agent.capstone.part4": "download_server",
    "petit_agent.capstone.program": "answer_request",
    "petit_agent.course.part4.analyst": "analyst create_sample",
    "petit_agent.course.part4.clerk": "careful_clerk clerk",
    "petit_agent.course.part4.coding_scenes": "cheater mender",
    "petit_agent.course.part4.mcp_scenes": "gullible stranger",
    "petit_agent.course.part4.mcp_server": "call_tool list_tools",
    "petit_agent.course.part4.mcp_stdio": "launch",
    "petit_agent.course.part4.office": "get_price next_visit office",
    "petit_agent.course.part4.pytest_runner": "run_tests",
    "petit_agent.course.part4.spreadsheet": "read_csv",
    "petit_agent.grading.models": "StrictModel",
    "petit_agent.local_model": "real_model",
    "petit_agent.messages": "is_error why_unfinished",
    "petit_agent.providers": "AnthropicMessages OpenAIChat OpenAIResponses",
    "petit_agent.providers.failures": "explain worth_retrying",
    "petit_agent.providers.sdk": "agno_settings connection model_name",
    "petit_agent.providers.wire": "Reply",
    "petit_agent.simulated": """
        add_to_todo_list draft_reply find_restaurants matching_pages search_web send_email
        simulated staged staged_summarizer summarize_thread
    """,
    "petit_agent.taught.guardrails": """
        ask_person check_text delete_file guarded limit_repeats reader_of require_approval
    """,
    "petit_agent.taught.memory": "recall remember summarize window",
    "petit_agent.taught.observability": "observed_run",
    "petit_agent.taught.retrieval": "Hit MAX_QUERY_WORDS Passage STOP_WORDS keywords read_passages",
    "petit_agent.tracing": "recording",
}


@pytest.mark.parametrize("path", IMPORTS)
def test_a_public_name_stays_where_it_is(path):
    module = import_module(path)
    for name in IMPORTS[path].split():
        value = getattr(module, name)
        if inspect.isfunction(value) or inspect.isclass(value):
            assert value.__module__.startswith(path), f"{path} only forwards {name}"
