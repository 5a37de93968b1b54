"""Work is kept, or the page says that it is not."""

from playwright.sync_api import expect

from tests.browser.lesson import cell, check, open_lesson, output, press, run, set_source, wait
from tests.browser.scratch_lesson import Scratch, click, downloaded, expect_source

MEMORY = "from petit_agent.taught.memory import *\nimport time\n"
PERSIST = """window.asked = 0; navigator.storage.persisted = async () => false;
navigator.storage.persist = async () => { window.asked++; return %s }"""


def test_a_file_is_never_dropped_or_overwritten_in_silence(page, scratch_url):
    a = Scratch(page, scratch_url)["free"]
    b = Scratch(page.context.new_page(), scratch_url)["free"]
    sizes = {"workspace/big": 17_000_000, "workspace/large": 11_000_000, "beside.txt": 1}
    run(a, f"for name, size in {sizes}.items(): open(name, 'wb').write(bytes(size))")
    for name in "big", "large", "beside.txt":
        expect(a.locator("[data-notice=file]")).to_contain_text(f"{name} is not saved")

    set_source(a, MEMORY + "remember('a', input()); print(recall())")
    press(a, "run")
    expect(a.locator("[data-stdin]")).to_be_visible()
    run(b, MEMORY + "remember('b', '1')")
    a.locator("[data-stdin]").fill("2")
    a.locator("[data-stdin]").press("Enter")
    wait(a)
    assert output(a).split("\n")[:3] == ["2", "b = 1", "a = 2"]

    # A busy Python hears nothing, until Stop ends its wait.
    busy = "print('busy')\ntry: time.sleep(60)\nfinally: remember('c', '3')"
    page.reload()
    set_source(a, MEMORY + busy)
    press(a, "run")
    expect(a.locator("[data-output]")).to_contain_text("busy")
    run(b, MEMORY + "remember('d', '4')")
    press(a, "stop")
    expect(a).to_contain_text("The other version is kept as memory/facts (2).db")
    keys = "[key for key, _ in sqlite3.connect(f'workspace/memory/{name}.db').execute(query)]"
    read = f"query = 'SELECT * FROM facts'\nfor name in 'facts', 'facts (2)': print(*{keys})"
    assert run(b, MEMORY + read).split("\n")[:2] == ["b a c", "b a d"]


def test_an_exercise_keeps_added_tools_and_its_answer_follows_the_reader(page, site_url):
    page.add_init_script(PERSIST % "false")
    open_lesson(page, site_url, "04-loop")
    free, exercise = cell(page, "two-questions"), cell(page, "fix-loop")
    run(free, "TOOLS['mine'] = print")
    run(exercise, "TOOLS = simple_agent = None")
    assert run(free, "'mine' in TOOLS, callable(simple_agent)") == "(True, True)"

    answer = exercise.locator("[data-solution]").text_content() + "  # mine"
    assert check(exercise, answer) == "passed"
    reminder = page.locator("[data-notice=reminder]")
    assert downloaded(page, lambda: click(reminder, "Export my work"))
    assert page.evaluate("asked") == 1

    open_lesson(page, site_url, "04-loop", "fr")
    click(exercise, "Reprendre ma réponse")
    expect_source(exercise, answer)
    expect(free).to_contain_text("dans une autre langue")
    expect(reminder).to_have_count(0)

    page.goto(f"{site_url}en/progress.html")
    expect(reminder).to_contain_text("may erase your work")
