"""The playground: its chat, its cells and its links."""

import base64
import json
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import axe_violations, sideways_scroll
from tests.browser.lesson import check, open_lesson, press, run, set_source, wait

ECHO = "def agent(message, history):\n    return f'<b>{message}</b> after {len(history)}'"
WITHOUT_ANSWER = {
    "1 / 0": "The first cell has an error",
    # Python still holds the agent of an earlier version of the cell.
    "helper = 1": "defines no agent",
    "def agent(message): pass": "cannot call your agent",
    "def agent(message, history): pass": "returned None",
    "def agent(message, history):\n    return {}['k']": "agent(): return {}['k']\nKeyError",
    "from petit_agent import *\ndef agent(message, history):\n"
    "    return run_agent(message, get_model(), {}, max_steps=0)": "step limit",
}


def send(page, message):
    field = page.locator("[data-chat] > form input")
    field.fill(message)
    field.press("Enter")
    return page.locator(".chat-turn").last


def say(page, message):
    turn = send(page, message)
    wait(page.locator("[data-chat]"))
    return turn


def answer(page, message):
    return say(page, message).locator(".chat-reply").inner_text(timeout=1000)


def sources(page):
    return page.locator("[data-cell] .cm-content").all_inner_texts()


def add_cell(page, source):
    press(page, "add-cell")
    page.keyboard.insert_text(source)
    return page.locator("[data-cell]").last


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fragment(content):
    packed = zlib.compress(json.dumps(content).encode())
    return "#code=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def test_the_chat_remembers_traces_asks_stops_and_explains(page, site_url, console_errors):
    first = open_lesson(page, site_url, "playground").first
    chat = page.locator("[data-chat]")
    turn = say(page, "What is 12 * 34?")
    expect(turn.locator(".chat-reply")).to_contain_text("408")
    expect(turn.locator(".trace > summary")).to_contain_text("simulat")
    turn.locator(".trace > summary").click()
    expect(turn.locator(".trace-call").first).to_contain_text("calculate")
    assert '"sides": 20' in say(page, "Roll a die with 20 sides.").text_content()
    say(page, "My name is Ada.")
    assert "Ada" in answer(page, "What is my name?")
    assert axe_violations(page) == []

    set_source(first, ECHO)
    assert "<b>hi</b> after 8" in answer(page, "hi")
    press(chat, "new-chat")
    assert "after 0" in answer(page, "hi")
    for source, explanation in WITHOUT_ANSWER.items():
        set_source(first, source)
        assert explanation in say(page, "hi").inner_text()
        assert chat.get_attribute("data-state") == "error"

    set_source(first, "def agent(message, history):\n    return input('Sure?') + str(len(history))")
    turn = send(page, "ask")
    chat.locator("[data-stdin]").fill("yes")
    page.keyboard.press("Enter")
    expect(turn.locator(".chat-reply")).to_contain_text("yes2")

    set_source(first, "def agent(message, history):\n    print('begun')\n    while True: pass")
    expect(send(page, "loop")).to_contain_text("begun")
    press(chat, "stop")
    expect(chat).to_have_attribute("data-state", "idle")
    set_source(first, ECHO)
    assert "after 4" in answer(page, "hi")

    libraries = "import numpy, pytest, requests\nprint(numpy.arange(4).sum(), agent('a', []))"
    assert run(add_cell(page, libraries)).strip() == "6 <b>a</b> after 0"
    assert not console_errors


def test_cells_are_saved_removed_exported_and_shared(new_page, site_url, console_errors):
    page = new_page(viewport={"width": 375, "height": 700}, color_scheme="dark")
    cells = open_lesson(page, site_url, "playground")
    agent = "agent = lambda message, history: 'é🙂'"
    set_source(cells.first, agent)
    for source in ("two", "three"):
        add_cell(page, source)
    press(cells.nth(1), "remove")
    assert sources(page) == [agent, "three"]
    click(page, "Undo")
    page.reload()
    mine = [agent, "two", "three"]
    assert sources(page) == mine

    press(page, "share")
    link = page.locator("[data-share-link]").input_value()
    assert (axe_violations(page), sideways_scroll(page)) == ([], 0)
    add_cell(page, "key = 'sk-" + "a" * 30 + "'")
    press(page, "share")
    expect(page.locator("[data-notice=share]")).to_contain_text("seems to hold an API key")
    set_source(cells.last, "#" * 50_000)
    press(page, "share")
    expect(page.locator("[data-notice=share]")).to_contain_text("too much code")
    press(cells.last, "remove")

    page.goto(f"{site_url}en/progress.html")
    with page.expect_download() as download:
        click(page, "Export my work")
    assert not page.locator("[data-notice=orphans]").count()
    edits = json.loads(download.value.path().read_bytes())["edits"]
    assert [edit["text"] for edit in edits.values()] == mine

    friend = new_page()
    set_source(open_lesson(friend, site_url, "playground").first, "theirs")
    for address, problem in {
        link[:-9]: "damaged",
        link[:-20] + link[-20:].swapcase(): "damaged",
        friend.url + fragment({"a": 1}): "damaged",
        friend.url + fragment(["#" * 5_000_000]): "too much code",
        friend.url + fragment(["1"] * 51): "too much code",
    }.items():
        friend.goto(address)
        expect(friend.locator("[data-notice=shared]")).to_contain_text(problem)
        click(friend, "Close")
    friend.goto(link)
    expect(friend.locator("[data-notice=shared] pre")).to_have_text(mine)
    assert sources(friend) == ["theirs"]
    click(friend, "Replace my cells")
    assert sources(friend) == mine
    click(friend, "Undo")
    assert sources(friend) == ["theirs"]
    click(friend, "Undo")
    friend.reload()
    assert "Read it, then press" in say(friend, "hi").inner_text()
    run(friend.locator("[data-cell]").first)
    assert "é🙂" in answer(friend, "hi")
    assert not console_errors


@pytest.mark.full
def test_it_starts_from_passed_exercises(page, site_url):
    open_lesson(page, site_url, "playground", "fr")
    press(page, "own-code")
    expect(page.locator("[data-notice=own]")).to_contain_text("Réussis d'abord")

    open_lesson(page, site_url, "05-read-file", "fr")
    exercise = page.locator("[data-exercise=read-file]")
    solution = exercise.locator("[data-solution]").text_content()
    assert check(exercise, f"# À moi\n{solution}") == "passed"
    first = open_lesson(page, site_url, "playground", "fr").first
    press(page, "own-code")
    expect(first).to_contain_text("# À moi")
    assert "408" in answer(page, "Combien font 12 * 34 ?")
    click(page, "Annuler")
    expect(first).to_contain_text("roll_die")
