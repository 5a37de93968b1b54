"""Run, the queue, silent setup, Stop and input()."""

import pytest
from playwright.sync_api import expect

from tests.browser.lesson import check, open_lesson, output, press, run, set_source, wait
from tests.browser.scratch_lesson import Scratch, click, expect_source, save_data
from tests.browser.test_snapshot import wait_for_snapshot

ENDLESS = "print('started', flush=True)\nwhile True: pass"


def start(cell, source):
    set_source(cell, source)
    press(cell, "run")
    expect(cell.locator("[data-output]")).to_contain_text("started")


def stop(cell):
    press(cell, "stop")
    expect(cell).to_have_attribute("data-state", "idle")
    is_isolated = cell.page.evaluate("crossOriginIsolated")
    expect(cell).to_contain_text("Variables are kept" if is_isolated else "Variables were reset")


def test_cells_clicked_while_python_loads_run_once_and_in_order(page, scratch_url, console_errors):
    cells = Scratch(save_data(page), scratch_url)
    order = ["other", "top", "free"]
    for name in order:
        set_source(cells[name], f"order = [*globals().get('order', []), '{name}']\norder")
    assert not page.workers, "the data saver is on, and nothing has been run"

    states = page.evaluate(
        """names => names.map(name => {
            const cell = document.querySelector(`[data-cell=${name}]`);
            cell.querySelector("[data-action=run]").click();
            return cell.dataset.state;
        })""",
        [*order, "free"],
    )
    assert states == ["queued"] * 4
    expect(cells["free"]).to_contain_text("Loading Python")
    expect(page.locator("[data-python-progress]")).to_be_visible()
    wait(cells["free"])
    assert output(cells["free"]) == str(order)
    assert len(page.workers) == 1
    assert cells["free"].locator("[data-output]").get_attribute("data-stored") is None
    assert cells["use"].locator("[data-output]").get_attribute("data-stored") == ""
    assert not console_errors


def test_setup_cells_run_silently_with_their_present_text(page, scratch_url):
    cells = Scratch(page, scratch_url)
    expect(cells.toolbar).to_contain_text("Python is ready")
    word, use = cells["setup-word"], cells["use"]

    assert run(use).strip() == "hello published"
    assert (word.get_attribute("data-state"), output(word)) == ("idle", "stored output")

    set_source(word, "word = 'edited'\nruns = globals().get('runs', 0) + 1")
    assert run(use).strip() == "hello edited"
    assert run(cells["free"], "runs") == "1"

    # greet() captured the word, so it must be defined again after the cell above it.
    run(word, "word = f'run {runs}'; runs += 1")
    expect(word.locator("[data-status]")).to_contain_text("It worked")
    assert run(use).strip() == "hello run 1"
    run(word)
    assert run(use).strip() == "hello run 2"

    set_source(word, "word = misspelt")
    assert run(use) == ""
    assert "NameError" in output(word)
    assert [word.get_attribute("data-state"), use.get_attribute("data-state")] == ["error"] * 2
    expect(use.get_by_role("link", name="Go to that cell")).to_have_attribute(
        "href", "#cell-setup-word"
    )
    assert run(cells["top"]).strip() == "top"
    assert check(cells.exercise) == "failed"

    set_source(word, "word = 'mended'")
    assert run(use).strip() == "hello mended"
    expect(use.locator(".notice")).to_have_count(0)
    assert output(word) == ""
    press(word, "reset")
    assert output(word) == "stored output"

    for leaving in ["exit()", "import sys; sys.exit(1)", "raise KeyboardInterrupt"]:
        run(cells["free"], leaving)
        assert run(use).strip() == "hello published"

    run(cells.exercise, "def greet(): return 'unsolved'")
    assert run(use).strip() == "hello published"

    set_source(cells["free"], "1 / 0")
    press(cells.toolbar, "run-all")
    assert (wait(cells["free"]), wait(cells["other"])) == ("error", "done")


def test_stop_ends_anything_and_the_next_cell_runs(page, scratch_url):
    cells = Scratch(page, scratch_url)
    free, use = cells["free"], cells["use"]

    start(free, f"leftover = 1\n{ENDLESS}")
    press(use, "run")
    expect(use).to_contain_text("Waiting for another cell")
    press(use, "stop")
    assert [cell.get_attribute("data-state") for cell in (free, use)] == ["running", "idle"]
    press(use, "run")
    stop(free)
    assert use.get_attribute("data-state") == "idle"
    expect(free.locator("[data-action=run]")).to_be_focused()
    expect_source(free, f"leftover = 1\n{ENDLESS}")
    assert run(use, "greet(), 'leftover' in globals()") == "('hello published', False)"

    start(free, "import asyncio\nprint('started')\nwhile True: await asyncio.sleep(0.01)")
    assert run(free, "'corrected'") == "'corrected'"

    start(free, "print('started')\ninput('Well?')")
    expect(free.locator("[data-stdin]")).to_be_focused()
    stop(free)
    expect(free.locator("[data-stdin]")).to_have_count(0)

    run(free, "leftover = 1")
    press(cells.toolbar, "restart")
    assert run(use) == "('hello published', False)"
    assert len(page.workers) == 1


@pytest.mark.full
def test_an_endless_setup_cell_is_replayed_only_once(page, scratch_url):
    cells = Scratch(page, scratch_url)
    use = cells["use"]
    for number, give_up in enumerate([lambda: stop(use), page.reload]):
        set_source(cells["setup-word"], f"input('{number}')\nwhile True: pass")
        press(use, "run")
        use.locator("[data-stdin]").press("Enter")
        give_up()
        assert run(use).strip() == "hello published"
        expect(use).to_contain_text("had to be stopped")

    set_source(cells["setup-word"], "word = 'mended'")
    for _twice in range(2):
        assert run(use).strip() == "hello mended"


def test_input_twice_on_a_first_visit(page, scratch_url):
    cell = Scratch(page, scratch_url, "fr")["free"]
    set_source(cell, "print('avant')\nprint([input('Envoyer ? '), input('<b>Sûr</b> ? ')])")
    cell.locator("[data-output]").evaluate("saved => saved.innerHTML = '<p>long</p>'.repeat(30)")
    page.keyboard.press("Shift+Enter")
    for prompt, line in [("Envoyer ?", "oui à 100 %"), ("<b>Sûr</b> ?", "")]:
        expect(cell.get_by_label(prompt)).to_be_focused()
        assert output(cell).startswith("avant")
        assert cell.locator("[data-output]").bounding_box()["height"] < 150
        page.keyboard.insert_text(line)
        page.keyboard.press("Enter")
    assert wait(cell) == "done"
    assert output(cell) == "avant\nEnvoyer ? oui à 100 %\n<b>Sûr</b> ? \n['oui à 100 %', '']\n"
    expect(cell.locator(".cm-content")).to_be_focused()

    set_source(cell, "import getpass\nlen(getpass.getpass('Clé : '))")
    press(cell, "run")
    cell.locator("[data-stdin][type=password]").fill("secret")
    click(cell, "Envoyer")
    wait(cell)
    assert "secret" not in output(cell) and output(cell).endswith("6")


def test_a_failed_download_offers_retry(page, scratch_site, new_host):
    host = new_host(scratch_site)
    host.failing.add("/runtime/")
    cells = Scratch(page, host.url)
    expect(page.locator("header [data-notice=download]")).to_contain_text("could not be downloaded")
    assert run(cells["use"]) == "stored output"
    expect(cells["use"]).to_contain_text("could not be downloaded")

    host.failing.clear()
    click(cells["use"], "Retry")
    assert wait(cells["use"]) == "done"
    assert output(cells["use"]).strip() == "hello published"
    expect(page.get_by_text("could not be downloaded")).to_have_count(0)


def test_a_classroom_host_on_plain_http_runs_cells_and_checks(page, scratch_site, new_host):
    cells = Scratch(page, new_host(scratch_site).classroom_url)
    assert not page.evaluate("isSecureContext")
    assert run(cells["use"]).strip() == "hello published"
    assert check(cells.exercise) == "failed"


@pytest.mark.full
def test_only_the_home_page_prepares_python_and_not_with_the_data_saver(new_page, site, new_host):
    host = new_host(site, max_age=600)

    def fetched():
        return [path for path in host.requests if "/runtime/" in path]

    for page, name in [(save_data(new_page()), "index"), (new_page(), "progress")]:
        page.goto(f"{host.url}en/{name}.html")
        expect(page.locator("[data-offline=page-saved]")).to_be_attached()
        assert (fetched(), page.workers) == ([], [])

    page.goto(f"{host.url}en/index.html")
    wait_for_snapshot(page)
    host.requests.clear()
    page.locator("[data-start]").click()
    expect(page.get_by_text("Python is ready")).to_be_attached()
    assert page.evaluate("crossOriginIsolated")
    assert [path for path in fetched() if "course-source" not in path] == []


@pytest.mark.full
def test_an_sdk_is_made_ready_unseen_unless_data_is_saved(new_page, site, new_host):
    host, page = new_host(site), new_page()
    with page.context.expect_event("request", lambda request: "/openai.code" in request.url):
        open_lesson(page, host.url, "13-sdks")
    state = "import sys; 'openai.resources.responses' in sys.modules, 'anthropic' in sys.modules"
    first = page.locator("[data-cell]").first
    assert run(first, f"{state}, 'OpenAI' in globals()") == "(True, False, False)"

    first = open_lesson(save_data(new_page()), host.url, "13-sdks").first
    for _twice in range(2):
        assert run(first, state) == "(False, False)"
