"""The Sphinx extension: registers the theme and gives its templates what they show."""

import json
from pathlib import Path

from docutils.nodes import document
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from petit_book.article import Article
from petit_book.playground import playground_context
from petit_book.templates import THEME, curl_apostrophes, translator

LESSON_SUMMARY = ("slug", "number", "title", "exercises", "optional", "quizzes")


def prepare_builder(app: Sphinx) -> None:
    # Sphinx's own search is sensitive to accents; the book has another.
    vars(app.builder)["search"] = False
    templates = vars(app.builder.templates)["environment"]
    templates.autoescape = True
    templates.filters["apostrophes"] = curl_apostrophes


def add_page_context(
    app: Sphinx, slug: str, template: str, context: dict, doctree: document | None
) -> str:
    language, edition = app.config.language, app.config.petit_edition
    labels = app.env.domaindata["std"]["labels"]
    article = Article(
        context["body"], language, [name for name in labels if labels[name][0] == slug]
    )
    passages = json.dumps(article.passages(f"{slug}.html"))
    Path(app.outdir, f"{slug}.passages.json").write_text(passages, encoding="utf-8")

    pages = [page for part in edition["parts"] for page in part["pages"]]
    lessons = [page for page in pages if page["number"]]
    lesson = next((page for page in lessons if page["slug"] == slug), None)
    context.update(
        edition,
        t=translator(language),
        languages=dict(edition["languages"]),
        root="../",
        slug=slug,
        article=article,
        lessons=lessons,
        lesson=lesson,
        description=lesson["description"] if lesson else article.description(),
    )
    context["page_data"] = {
        **{key: context[key] for key in ("language", "root", "slug")},
        **{key: edition[key] for key in ("scripts", "runtime", "messages")},
        "lessons": [{key: page[key] for key in LESSON_SUMMARY} for page in lessons],
        **(json.loads(app.env.metadata[slug]["lesson"]) if lesson else {"start": None}),
    }
    if slug == "playground":
        context.update(playground_context(article, language))
        context["page_data"]["start"] = context["start"]
        return "playground.html"
    if slug == app.config.root_doc:
        return "home.html"
    return "lesson.html" if lesson else "page.html"


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_html_theme("petit", str(THEME))
    app.add_config_value("petit_edition", {}, "html")
    app.connect("builder-inited", prepare_builder)
    app.connect("html-page-context", add_page_context, priority=900)
    return {"parallel_read_safe": True}
