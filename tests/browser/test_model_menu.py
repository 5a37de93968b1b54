"""The model menu, against a provider's mock on another origin."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import axe_violations, sideways_scroll
from tests.browser.jupyterlite import PANEL, Notebook
from tests.browser.lesson import cell, check, open_lesson, press, run, set_source
from tests.browser.scratch_lesson import downloaded
from tests.mock_provider import KEY, MockProvider, chat_reply

ASK = """from petit_agent import run_agent
print(run_agent("What is 7*6?", get_model(), TOOLS).answer)"""
# Nothing waits between tries, so that failures take no time.
NO_WAITS = "import petit_agent.providers.endpoint as e; e.sleep = lambda seconds: None"
STORED = "JSON.stringify([location.href, document.documentElement.outerHTML, {...localStorage}])"


@pytest.fixture
def server():
    with MockProvider() as started:
        yield started


def fill(page, provider, address, key=KEY):
    if not page.locator("[data-model-dialog]").is_visible():
        page.locator("[data-model-menu]").click()
    page.locator("[name=kind][value=provider]").check()
    page.locator("#model-provider").select_option(provider)
    page.locator("#model-name").fill('<b>my "model"')
    page.locator("#model-address").fill(address)
    page.locator("#model-key").fill(key)


def accept(page):
    page.locator("[data-model-dialog] .dialog-actions .primary").click()


def choose(page, *settings):
    fill(page, *settings)
    accept(page)
    expect(page.locator("[data-model-dialog]")).to_be_hidden()


def trial(page):
    page.locator("[data-model-test]").click()
    result = page.locator("[data-model-result]")
    expect(result).not_to_have_text("Asking the model…")
    return result.inner_text()


def test_the_choice_drives_the_lesson_and_the_key_stays_in_the_page(page, site_url, server):
    open_lesson(page, site_url, "04-loop")
    scratch = cell(page, "chain")
    assert "simulation" in run(scratch, ASK)

    for provider, path in [
        ("openai", "/v1/responses"),
        ("anthropic", "/v1/messages"),
        ("compatible", "/v1/chat/completions"),
    ]:
        server.requests.clear()
        choose(page, provider, server.url)
        assert not server.requests, "choosing a model must not call it"
        shown = run(scratch)
        assert "42" in shown and '<b>my "model" (127.0.0.1' in shown and "simulation" not in shown
        sent = [(each.path, each.headers["Authorization"]) for each in server.requests]
        assert sent == [(path, f"Bearer {KEY}")] * 2
    expect(page.locator("[data-model-label]")).to_have_text('<b>my "model"')

    server.will(json.dumps(chat_reply(content=f"Got {KEY}")).replace("/", "\\/"))
    shown = run(scratch, f"{ASK}\nkept = get_model()\nprint(kept.endpoint.api_key)")
    assert "Got ***" in shown and "key-held-by-the-page" in shown
    server.will(f"Bad request from {KEY}", 400)
    assert "Bad request from ***" in run(scratch, ASK)
    assert KEY not in page.evaluate(STORED)

    with MockProvider() as elsewhere:
        server.will("", 307, location=elsewhere.url + "/chat/completions")
        assert "redirects elsewhere" in run(scratch)
        moved = f'type(kept)("m", "{elsewhere.url}", kept.endpoint.api_key)([])'
        assert "no longer the one in the model menu" in run(scratch, moved)
        assert not elsewhere.requests

    server.requests.clear()
    exercise = cell(page, "fix-loop")
    solution = exercise.locator("[data-solution]").text_content()
    imports = "from petit_agent import get_model, run_agent\nTOOLS = {}"
    assert check(exercise, f"{imports}\n{ASK}\n{solution}") == "passed"
    page.locator("[data-model-menu]").click()
    page.locator("[name=kind][value=practice]").check()
    accept(page)
    assert "no longer the one" in run(scratch, "kept([])")
    assert "simulation" in run(scratch, ASK)
    assert not server.requests

    choose(page, "compatible", server.url)
    server.will_hang()
    set_source(scratch, f"while True:\n try: exec({ASK!r})\n except Exception: pass")
    press(scratch, "run")
    assert server.holds.get(timeout=90) == "waiting"
    press(scratch, "stop")
    assert server.holds.get(timeout=90) == "left"
    assert "my" in run(scratch, "print(get_model().label)")
    assert len(server.requests) == 1


@pytest.mark.full
def test_each_failure_of_the_connection_is_explained(page, site_url, server):
    open_lesson(page, site_url, "04-loop")
    scratch = cell(page, "chain")
    run(scratch, NO_WAITS)
    fill(page, "anthropic", server.url)
    assert "It works" in trial(page)
    for status, body, says in [
        (401, f"Bad key {KEY}", "did not accept the key"),
        (400, "Your credit balance is too low", "no credit"),
        (404, {"error": {"message": "model: x"}}, 'no model named <b>my "model"'),
        (429, "", "too many requests"),
        (200, "<html>", "did not reply in JSON"),
        (200, {"content": [{"type": "text", "text": "Noon."}]}, "called no tool"),
    ]:
        server.will(body, status, times=3 if status == 429 else 1)
        assert says in trial(page)
    server.cors = False
    assert "CORS" in trial(page)
    server.cors = True
    assert axe_violations(page) == []

    server.will_hang()
    page.locator("[data-model-test]").click()
    assert server.holds.get(timeout=90) == "waiting"
    page.keyboard.press("Escape")
    assert server.holds.get(timeout=90) == "left"
    assert "simulation" in run(scratch, ASK)

    # With a key of its own, as in JupyterLite, Python sends the request from its worker.
    own = "from petit_agent.providers import AnthropicMessages\n"
    own += f'model = AnthropicMessages("m", "{server.url}", "{KEY}", timeout=TIMEOUT)\n'
    own += ASK.replace("get_model()", "model")
    assert "42" in run(scratch, own.replace("TIMEOUT", "90"))
    with MockProvider() as elsewhere:
        server.will("", 307, location=elsewhere.url + "/messages")
        assert "redirects elsewhere" in run(scratch)
        assert all(KEY not in str(each.headers) for each in elsewhere.requests)
    server.will_hang()
    assert "did not reply within" in run(scratch, own.replace("TIMEOUT", "0.5"))


def test_a_key_belongs_to_one_address_and_the_open_tabs(new_page, site_url, server):
    page = new_page(viewport={"width": 375, "height": 667}, color_scheme="dark")
    # The menu needs no Python.
    page.context.add_init_script(
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    )
    open_lesson(page, site_url, "04-loop", "fr")
    key, result = page.locator("#model-key"), page.locator("[data-model-result]")
    for address, typed, says in [
        (f"{server.url}?key={KEY}", "", "sans clé"),
        ("http://example.invalid/v1", KEY, "https://"),
        (server.url, "clé", "accent"),
    ]:
        fill(page, "compatible", address, typed)
        accept(page)
        expect(result).to_contain_text(says)
        expect(page.locator("[aria-invalid]")).to_be_focused()
    assert axe_violations(page) == []
    page.locator("#model-provider").select_option("mistral")
    expect(key).to_have_value("")
    accept(page)
    expect(result).to_contain_text("demande une clé")

    choose(page, "compatible", server.url)
    assert sideways_scroll(page) == 0
    open_lesson(page, site_url, "05-read-file")
    page.locator("[data-model-menu=provider]").click()
    expect(key).to_have_value(KEY)
    page.locator("#model-address").fill("http://127.0.0.1:0/v1")
    expect(key).to_have_value("")
    page.locator("[data-model-forget]").click()
    assert KEY not in page.evaluate("JSON.stringify(sessionStorage)")
    choose(page, "compatible", server.url)

    page.goto(f"{site_url}en/progress.html")
    export = downloaded(page, page.get_by_role("button", name="Export my work").click)
    assert KEY.encode() not in export.path().read_bytes()
    open_lesson(page, site_url, "04-loop")
    expect(page.locator("[data-model-menu=provider]")).to_be_enabled()

    other = page.context.new_page()
    open_lesson(other, site_url, "04-loop")
    expect(other.locator("[data-model-menu=provider]")).to_be_enabled()
    assert KEY not in other.evaluate("JSON.stringify(localStorage)")
    other.goto(f"{site_url}en/progress.html")
    for name in "Clear everything", "Yes, clear everything":
        other.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("[data-model-menu=practice]")).to_be_enabled()
    assert KEY not in page.evaluate("JSON.stringify(sessionStorage)")
    assert not server.requests


@pytest.mark.full
def test_the_sdk_lessons_reach_the_chosen_provider_unchanged(page, site_url, server):
    for slug, cell_id, provider, path in [
        ("13-sdks", "tool-runner", "anthropic", "/v1/messages"),
        ("14-agno", "first-agent", "openai", "/v1/responses"),
    ]:
        server.requests.clear()
        open_lesson(page, site_url, slug)
        choose(page, provider, server.url)
        shown = run(cell(page, cell_id))
        assert "100" in shown and "simulation" not in shown
        sent = [(each.path, each.headers["Authorization"]) for each in server.requests]
        assert sent == [(path, f"Bearer {KEY}")] * 3


@pytest.mark.full
def test_jupyterlite_asks_for_the_key_and_keeps_it_out_of_the_notebook(page, site_url, server):
    notebook = Notebook(page, site_url, "en/04-loop.ipynb")
    output = notebook.run(
        "from petit_agent import *; from petit_agent.providers.table import PROVIDERS as P; "
        f"P['anthropic'] = P['anthropic']._replace(base_url='{server.url}'); "
        f"choose_model('anthropic'); TOOLS = dict(calculate=calculate); {ASK}"
    )
    output.locator(".jp-Stdin-input[type=password]").fill(KEY)
    page.keyboard.press("Enter")
    expect(output).to_contain_text("= 42")  # the prompt names a port, which may hold 42
    assert [each.headers["Authorization"] for each in server.requests] == [f"Bearer {KEY}"] * 2
    assert KEY not in page.evaluate(f"{PANEL}.model.toString()")
