"""The class report: its verdicts, its table and CSV, and what keeps learners' code confined."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import axe_violations, sideways_scroll
from tests.browser.hand_ins import (
    downloaded_rows,
    drop,
    exercises,
    give,
    hand_in,
    own,
    picked,
    solution,
    wait_for_report,
)

VERSION_1 = Path(__file__).parent / "fixtures" / "progress-v1.json"
STORED = "async () => [{...localStorage}, {...sessionStorage}, await indexedDB.databases()]"
CRASH = "import os\nos.abort()"
# Each way out, aimed at the test's own host and channel. It gives those that raised no error.
PROBE = """((host) => Object.entries({
  fetch: () => void fetch(host + "fetch", {mode: "no-cors"}).catch(() => {}),
  request() { const r = new XMLHttpRequest(); r.open("GET", host + "request", false); r.send(); },
  script: () => void import(host + "script").catch(() => {}),
  events: () => new EventSource(host + "events"),
  worker: () => new Worker(`data:text/javascript,fetch("${host}worker").catch(() => {})`),
  channel: () => new BroadcastChannel("probe").postMessage("reached"),
  database: () => indexedDB.open("probe"),
  caches: () => caches.keys(),
  serviceWorker: () => navigator.serviceWorker.getRegistrations(),
}).flatMap(([name, attempt]) => { try { attempt(); return name } catch { return [] } }).join())"""
LISTEN = """() => {
  window.heard = [];
  new BroadcastChannel("probe").onmessage = ({ data }) => heard.push(data);
}"""
ALWAYS_PASS = """
import petit_agent.grading.verdict
petit_agent.grading.verdict.Verdict.passed = True
"""


def open_answer(page, label):
    page.get_by_role("button", name=label).click()
    return page.locator("dialog.class-answer")


def test_a_class_is_graded_again(new_page, site_url):
    page = new_page(viewport={"width": 375, "height": 667})
    page.goto(f"{site_url}fr/progress.html")
    page.get_by_label("Ton nom").fill("Zoé / Lefèvre ")
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Exporter mon travail").click()
    exported = download.value
    assert exported.suggested_filename == "Zoé-Lefèvre-petit-agent-progress.json"

    page.goto(f"{site_url}fr/class.html")
    page.locator("[data-class][data-state=idle]").wait_for()
    before = page.evaluate(STORED)
    markup = "<img src=x onerror=alert(1)>"
    give(
        page,
        hand_in(
            "work.json",
            "Élise",
            passed={
                "read-call": own(solution("read-call")),
                "fix-loop": f"# Mine!\n\n{solution('fix-loop', 'en')}\n\n",
                "write-loop": solution("write-loop", "fr"),
                "read-file": own(solution("read-file")),
            },
            edits={"read-call": "half rewritten (", "fix-dispatcher": markup},
        ),
        picked("cut.json", VERSION_1.read_bytes()[:200]),
        hand_in(
            "work.json",
            "Élise",
            passed={"predict-word": CRASH, "fix-dispatcher": "pass", "unknown": "pass"},
            edits={"read-file": own(solution("read-file", "fr"))},
            language="fr",
        ),
        picked("=old.json", VERSION_1.read_bytes()),
        picked(exported.suggested_filename, exported.path().read_bytes()),
    )
    expect(page.locator("[data-class] progress")).to_be_visible()
    wait_for_report(page)

    elise = {
        "file": "work.json",
        "name": "Élise",
        "fix-dispatcher": "failed",
        "read-file": "passed",
    }
    assert downloaded_rows(page) == [
        elise | {"read-call": "passed", "fix-loop": "solution", "write-loop": "solution"},
        elise | {"predict-word": "failed"},
        {"file": "'=old.json", "read-file": "failed"},
        {"file": exported.suggested_filename, "name": "Zoé / Lefèvre"},
    ]
    expect(page.locator("[data-class] .notice.bad")).to_contain_text("cut.json")
    expect(page.locator("[data-class] [role=status]")).to_contain_text("4 sur 5")
    hardest = page.locator(".class-hardest tbody tr").first
    expect(hardest.locator("th, td")).to_have_text(["fix-dispatcher", "3", "2", "2"])
    assert axe_violations(page) == []
    assert sideways_scroll(page) == 0

    page.get_by_role("button", name="Élise, fix-dispatcher").first.click()
    expect(page.locator(".class-answer pre").first).to_have_text(markup)
    expect(page.locator(".class-answer")).to_contain_text("SyntaxError")
    assert axe_violations(page) == []
    assert page.evaluate(STORED) == before


def test_learners_code_is_confined_and_timed(page, new_host, site):
    host = new_host(site)
    probe = f"{PROBE}({json.dumps(host.url + 'probe-')})"

    def reached():
        return {path.partition("probe-")[2] for path in host.requests if "probe-" in path}

    page.clock.install()
    page.goto(f"{host.url}en/class.html")
    page.evaluate(LISTEN)
    right = own(solution("read-file"))
    attempts = f"import js\nraise ValueError('allowed: ' + js.eval({probe!r}))"
    give(
        page,
        hand_in("endless.json", passed={"read-call": "sum(iter(int, 1))", "read-file": right}),
        hand_in("probe.json", passed={"read-call": attempts, "read-file": ALWAYS_PASS}),
    )
    drop(page, hand_in("next.json", passed={"read-file": "pass"}))
    expect(page.locator(".class-detail")).to_have_text("endless.json · read-call")
    page.clock.fast_forward(31_000)
    wait_for_report(page)

    endless, cheat, next_one = downloaded_rows(page)
    assert endless == {"file": "endless.json", "read-call": "failed", "read-file": "passed"}
    # The guide admits the first, and promises the second.
    assert (cheat["read-file"], next_one["read-file"]) == ("passed", "failed")
    expect(open_answer(page, "endless.json, read-call")).to_contain_text("after 30 seconds")
    page.keyboard.press("Escape")
    feedback = open_answer(page, "probe.json, read-call").locator("pre").last.inner_text()
    allowed = feedback.partition("allowed: ")[2].split()[0].split(",")
    assert "fetch" in allowed
    assert not {"request", "database", "caches", "serviceWorker"} & set(allowed)
    assert (reached(), page.evaluate("heard")) == (set(), [])

    # Outside the sandbox, the same probe gets through.
    assert {"request", "database", "caches"} <= set(page.evaluate(probe).split(","))
    page.wait_for_function("heard.includes('reached')")
    assert "request" in reached()


@pytest.mark.full
def test_a_failed_download_fails_nobody(new_page, new_host, site):
    host = new_host(site)
    page = new_page(service_workers="block")
    page.goto(f"{host.url}en/class.html")
    host.failing.add("/numpy.")
    give(page, hand_in("a.json", passed={"read-call": f"import numpy\n{solution('read-call')}"}))
    expect(page.locator("[data-class]")).to_have_attribute("data-state", "error")
    expect(page.locator("td [data-verdict]")).to_have_count(0)
    host.failing.clear()
    page.get_by_role("button", name="Retry").click()
    wait_for_report(page)
    assert downloaded_rows(page) == [{"file": "a.json", "read-call": "passed"}]


@pytest.mark.full
def test_every_exercise_can_pass_in_the_sandbox(page, site_url):
    answers = {id: own(one.solution) for id, (_, one) in exercises("en", None).items()}
    page.goto(f"{site_url}fr/class.html")
    give(page, hand_in("all.json", passed=answers))
    wait_for_report(page, timeout=900_000)
    assert downloaded_rows(page) == [{"file": "all.json"} | dict.fromkeys(answers, "passed")]
