"""Finish the HTML that Sphinx makes of a page, and cut it into passages for the search."""

import re
from collections.abc import Collection
from copy import copy

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup

from petit_book.templates import code_lines, curl_apostrophes, python_html, translator

LESSON_LINK = re.compile(r"^([\w-]+)\.ipynb(?=#|$)")
HEADINGS = "section > h2, section > h3"
# Answers, buttons and outputs would make poor or spoiling search results.
NOT_SEARCHED = ".cell > :not([data-source]), .quiz-option, .eyebrow, svg, noscript"
# Found but never quoted: a lesson's cell may show the very function that an exercise asks for.
NOT_QUOTED = "pre, table, .quiz"


class Article:
    def __init__(self, body: str, language: str, labels: Collection[str] = ()) -> None:
        self.html = BeautifulSoup(body, "html.parser")
        self._typeset()
        self._label_quizzes(language)
        self.title = self.html.select("h1")[0].extract()
        self._point_links_at_pages(language)
        self._restyle_code_blocks()
        self._fit_tables()
        self._name_headings(labels)

    def _name_headings(self, labels: Collection[str]) -> None:
        """Slugs differ between editions: the language switch goes by label, or else by position."""
        for position, heading in enumerate(self.html.select(HEADINGS), start=1):
            ids = [
                anchor(heading),
                *(span["id"] for span in heading.find_previous_siblings("span")),
            ]
            heading["id"] = f"section-{next((id for id in ids if id in labels), position)}"

    def _typeset(self) -> None:
        for text in self.html(string=re.compile("'")):
            if not text.find_parent(["pre", "code", "style"]):
                text.replace_with(curl_apostrophes(text))

    def _label_quizzes(self, language: str) -> None:
        t = translator(language)
        for quiz in self.html.select(".quiz"):
            quiz.insert(0, self._element("p", "eyebrow", t("Quick question")))

    def _element(self, name: str, css_class: str, text: str) -> Tag:
        return self.html.new_tag(name, attrs={"class": css_class}, string=text)

    def _point_links_at_pages(self, language: str) -> None:
        for link in self.html.select("a[href]"):
            address = str(link["href"]).removeprefix(f"../../../{language}/")
            link["href"] = LESSON_LINK.sub(r"\1.html", address)

    def _restyle_code_blocks(self) -> None:
        for block in self.html.select('div[class*="highlight-"], .cell-help pre:not(.code)'):
            text = block.get_text().strip("\n")
            is_python = "highlight-python" in block.get_attribute_list("class")
            code = Markup('<pre class="code" tabindex="0"><code>{}</code></pre>')
            html = code.format(python_html(text) if is_python else code_lines(text))
            block.replace_with(BeautifulSoup(html, "html.parser"))

    def _fit_tables(self) -> None:
        for table in self.html.select("table.docutils"):
            table.wrap(self.html.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
            for corner in table.select("thead th"):
                if not corner.get_text(strip=True):
                    corner.name = "td"  # A header with no text confuses screen readers.
            for code in table.select("code"):
                # Where a long name may break on a phone.
                first, *others = re.split(r"(?<=\w[_.(])(?=\w)", code.get_text())
                code.string = first
                for part in others:
                    code.extend([self.html.new_tag("wbr"), part])

    def description(self) -> str:
        paragraph = self.html.find("p")
        return plain_text(paragraph or self.title)

    def sections(self) -> list[dict[str, str]]:
        return [
            {"anchor": anchor(heading), "title": plain_text(heading)}
            for heading in self.html.select("section > h2")
        ]

    def passages(self, address: str) -> list[dict[str, str]]:
        """The opening, then each section without its subsections."""
        html = copy(self.html)
        for element in html.select(NOT_SEARCHED):
            element.extract()
        page, is_glossary = plain_text(self.title), address == "glossary.html"
        passages = []
        for heading in reversed(html.select(HEADINGS)):
            link, section = f"{address}#{anchor(heading)}", heading.find_parents("section")[0]
            title = plain_text(heading.extract())
            found = contents(section.extract(), is_glossary)
            passages.append({"id": link, "title": title, **found})
        passages.append({"id": address, "title": page, **contents(html, is_glossary)})
        return [passage | {"page": page} for passage in reversed(passages)]


def contents(section: Tag, is_glossary: bool) -> dict[str, str]:
    """`text` is the prose, a paragraph a line, inline code in backticks. `words` is the rest."""
    found = {"kind": "exercise"} if section.select("[data-exercise]") else {}
    rest = " ".join(element.extract().get_text() for element in section.select(NOT_QUOTED))
    found["words"] = " ".join(sorted(set(re.findall(r"[^\W\d]\w+", rest))))
    if terms := section.select('a[href^="glossary.html#"]'):
        found["introduces"] = ", ".join(map(plain_text, terms))
    # A glossary entry ends with a link to the lesson that introduces its term.
    for link in section.select("p > a:last-child") if is_glossary else ():
        if not link.next_sibling:
            found["lesson"] = str(link.extract()["href"])
    for code in section.select("code"):
        code.replace_with(f"`{code.get_text()}`")
    blocks = section.select('p, li:not(:has(p)), [role="img"]')
    lines = (str(block.get("aria-label") or plain_text(block)) for block in blocks)
    return found | {"text": "\n".join(filter(None, lines))}


def anchor(heading: Tag) -> str:
    return str(heading.find_parents("section")[0]["id"])


def plain_text(element: Tag) -> str:
    return re.sub(r"[ \n]+", " ", element.get_text()).strip()
