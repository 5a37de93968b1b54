"""The question box in the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import lesson
from tests.browser.accessibility import axe_violations, sideways_scroll
from tests.browser.scratch_lesson import click, save_data
from tests.browser.test_model_menu import choose
from tests.mock_provider import MockProvider, chat_reply

SABOTAGE = """import petit_agent
mine = 41
petit_agent.run_agent = None
print("looping", flush=True)
while True: pass"""
MARKUP = 'What is <img src=x onerror=alert(1)> "a token" OR (*'


def submit(page, question):
    field = page.locator("[data-ask] input[type=text]")
    field.fill(question)
    field.press("Enter")


def ask(page, question, state="done"):
    submit(page, question)
    expect(page.locator("[data-ask]")).to_have_attribute("data-state", re.compile("done|error"))
    assert page.locator("[data-ask]").get_attribute("data-state") == state
    return page.locator("[data-answer]")


def links(answer):
    return answer.locator("a").evaluate_all("all => all.map(a => a.getAttribute('href'))")


def test_it_answers_apart_from_the_learners_python(site, new_host, page, console_errors):
    host = new_host(site)
    lesson.open_lesson(page, host.url, "04-loop")
    cell = lesson.cell(page, "chain")
    lesson.run(cell, "mine = 41")
    assert not [path for path in host.requests if re.search("search.json|/ask-", path)]

    answer = ask(page, "why does my loop never end")
    assert links(answer)[0].startswith("04-loop.html#")
    expect(answer.locator("blockquote code").first).to_be_in_viewport()
    expect(answer).to_contain_text("Practice model (a simulation)")
    page.locator("[data-ask] .trace > summary").press("Enter")
    expect(page.locator("[data-ask] .trace-call").first).to_contain_text("search_course")
    assert axe_violations(page) == []
    assert lesson.run(cell, "print(mine + 1)").strip() == "42"

    lesson.set_source(cell, SABOTAGE)
    lesson.press(cell, "run")
    expect(cell.locator("[data-output]")).to_contain_text("looping")
    assert "glossary.html#token" in links(ask(page, '"tokens" OR (*'))
    expect(cell).to_have_attribute("data-state", "running")
    lesson.press(cell, "stop")

    assert links(ask(page, "where is my work saved?"))[0] == "faq.html#where-is-my-work-saved"
    expect(answer).to_contain_text("closest passages")
    ask(page, MARKUP)
    assert page.locator("[data-ask] img").count() == 0
    assert links(ask(page, "The dispatcher runs the tool. " * 300))
    assert links(ask(page, "how do I bake bread")) == []
    expect(answer).to_contain_text("I found nothing")
    expect(ask(page, "x" * 10_001, "error")).to_contain_text("10,000 characters")
    assert len(page.locator("[data-ask] input[type=text]").input_value()) == 10_001
    assert console_errors == []


@pytest.mark.full
def test_a_real_model_on_a_phone_in_french(site, new_host, new_page):
    page = save_data(new_page(viewport={"width": 375, "height": 667}, color_scheme="dark"))
    host = new_host(site)
    host.failing.add("search.json")
    lesson.open_lesson(page, host.url, "01-llm", "fr")
    question = "c'est quoi le function calling"
    expect(ask(page, question, "error")).to_contain_text("Vérifie ta connexion")
    host.failing.clear()

    with MockProvider() as server:
        choose(page, "compatible", server.url)
        function = {"name": "search_course", "arguments": '{"query": "function calling"}'}
        search = chat_reply(tool_calls=[{"id": "1", "type": "function", "function": function}])
        written = '<a href="https://a.example">Lis</a> [ceci](https://a.example/' + "x" * 80
        server.will(search)
        server.will(chat_reply(content=written))
        answer = ask(page, question)
        expect(answer).to_contain_text(written)
        expect(answer).to_contain_text('<b>my "model"')
        assert links(answer)[0].startswith("02-tool-calling.html")
        assert not [link for link in links(answer) if "a.example" in link]
        assert "Trois noms, une seule chose" in server.last["messages"][-1]["content"]
        page.locator("[data-ask] .trace > summary").click()
        assert axe_violations(page) == [] and not sideways_scroll(page)

        server.will("{}", status=401)
        assert links(ask(page, question, "error"))

        server.will_hang()
        submit(page, question)
        while server.holds.empty():
            page.wait_for_timeout(20)
        click(page.locator("[data-ask]"), "Arrêter")
        assert [server.holds.get(timeout=30) for _ in range(2)] == ["waiting", "left"]
        expect(page.locator("[data-ask]")).to_have_attribute("data-state", "idle")
        expect(page.locator("[data-ask] input[type=text]")).to_be_focused()


@pytest.mark.full
def test_it_works_offline_once_the_course_is_saved(site, new_host, page):
    host = new_host(site)
    page.goto(f"{host.url}en/index.html")
    page.locator("[data-offline] button").click()
    expect(page.locator("[data-offline]")).to_contain_text("The whole course is saved")
    host.stop()
    lesson.open_lesson(page, host.url, "08-memory")
    assert "glossary.html#token" in links(ask(page, "what is a token"))
