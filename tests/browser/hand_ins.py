"""Exported files as a class would hand them in, and the page that grades them."""

import csv
import json
from functools import cache

from playwright.sync_api import expect

from petit_notebooks.contents import lesson_slugs
from petit_notebooks.source import read_lesson


@cache
def exercises(language="en", lessons=5):
    """(lesson, exercise) by exercise id, for the first lessons."""
    return {
        exercise.id: (slug, exercise)
        for slug in lesson_slugs()[:lessons]
        for exercise in read_lesson(slug, language).exercises
    }


def solution(id, language="en"):
    return exercises(language)[id][1].solution


def own(code):
    """Right if `code` is, but no longer the solution."""
    return f"{code}\nmine = True"


def hand_in(file, name=None, passed=None, edits=None, language="en"):
    work = {section: {} for section in ("quizzes", "done", "places", "files")} | {
        "format": "petit-agent-progress",
        "version": 1,
        "passed": {id: {"code": code} for id, code in (passed or {}).items()},
        "edits": {
            f"{language}/{exercises()[id][0]}/{id}": {"text": code, "base": ""}
            for id, code in (edits or {}).items()
        },
    }
    return picked(file, json.dumps(work | ({"name": name} if name else {})).encode())


def picked(name, content):
    return {"name": name, "mimeType": "application/json", "buffer": content}


def give(page, *files):
    page.locator("[data-class] input[type=file]").set_input_files(files)


def drop(page, file):
    script = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, [file["name"], file["buffer"].decode()])


def wait_for_report(page, timeout=300_000):
    page.locator("[data-class]:is([data-state=done], [data-state=error])").wait_for(timeout=timeout)
    expect(page.locator("[data-class]")).to_have_attribute("data-state", "done", timeout=1000)


def downloaded_rows(page):
    """The CSV's rows, less their empty cells."""
    with page.expect_download() as download:
        page.click("[data-action=csv]")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return [{key: cell for key, cell in row.items() if cell} for row in csv.DictReader(file)]
