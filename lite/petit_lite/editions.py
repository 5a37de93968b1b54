"""What JupyterLite's pages borrow from the built book: `Edition` in src/jupyterlite/app.ts."""

import base64
import json
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from petit_agent.base.workspace import sample_files
from petit_notebooks.catalogue import translate
from petit_notebooks.contents import lesson_slugs
from petit_notebooks.languages import settings


def edition(out: Path, language: str) -> dict[str, object]:
    lesson = out / language / f"{lesson_slugs()[0]}.html"
    page = BeautifulSoup(lesson.read_text(encoding="utf-8"), "html.parser")

    def part(selector: str) -> Tag:
        return page.select(selector)[0]

    pack = settings(language)["jupyterlab"].partition("==")[0]
    return {
        "pageData": json.loads(part("#page-data").get_text()) | {"slug": ""},
        "locale": pack.removeprefix("jupyterlab-language-pack-").replace("-", "_"),
        "stylesheet": str(part("link[rel=stylesheet]")["href"]).removeprefix("../"),
        "brand": str(part(".brand")),
        "menu": f"{part('[data-model-menu]')}{part('[data-model-dialog]')}",
        "samples": {
            name: base64.b64encode(content).decode()
            for name, content in sorted(
                sample_files(lambda text: translate(text, language)).items()
            )
        },
    }
