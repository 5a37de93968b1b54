"""The built book's files, read without a browser."""

import json
from collections import Counter
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from petit_agent.language import LANGUAGES


@pytest.fixture(scope="module")
def pages(site):
    return read_pages(site, LANGUAGES)


def read_pages(site, languages):
    files = [file for language in languages for file in (site / language).glob("*.html")]
    return {
        file.resolve(): BeautifulSoup(file.read_bytes(), "html.parser")
        for file in [site / "index.html", *files]
    }


def test_every_link_anchor_and_search_result_resolves(site, pages):
    assert dead_links(site, pages) == []


def dead_links(site, pages):
    links = {
        (file, element.get("href") or element["src"])
        for file, html in pages.items()
        for element in html.select("[href], [src]")
    }
    for index in site.glob("*/search.json"):
        links |= {(index, passage["id"]) for passage in json.loads(index.read_bytes())}
    ids = {file: {tag["id"] for tag in html(id=True)} for file, html in pages.items()}

    def resolves(file, address):
        url = urlsplit(address)
        target = (file.parent / unquote(url.path)).resolve() if url.path else file
        notebooks = [site / "lite" / "files" / path for path in parse_qs(url.query).get("path", [])]
        return url.scheme or (
            not url.path.startswith("/")
            and all(path.is_file() for path in [target, *notebooks])
            and (not url.fragment or unquote(url.fragment) in ids[target])
        )

    assert len(links) > 10 * len(pages)
    return sorted(link for link in links if not resolves(*link))


def test_ids_are_unique_in_a_page(pages):
    for file, html in pages.items():
        counts = Counter(tag["id"] for tag in html(id=True))
        assert [id for id, count in counts.items() if count > 1] == [], file


def test_editions_have_the_same_sections_and_their_own_descriptions(site, pages):
    for file in (site / "en").resolve().glob("*.html"):
        editions = [pages[file.parents[1] / language / file.name] for language in LANGUAGES]
        outlines = {
            frozenset(h["id"] for h in html.select("section > :is(h2, h3)")) for html in editions
        }
        descriptions = {html.select_one("meta[name=description]")["content"] for html in editions}
        assert len(outlines) == 1, f"{file.name}: the language switch needs the same headings"
        assert len(descriptions - {""}) == len(LANGUAGES), file.name
