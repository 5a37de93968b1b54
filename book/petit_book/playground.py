"""The playground's page: its first paragraph introduces it, and its first code is the agent."""

from markupsafe import Markup
from nbformat.v4 import new_code_cell

from petit_book.article import Article
from petit_book.lessons import live_cell


def playground_context(article: Article, language: str) -> dict[str, str]:
    def cell(id: str, source: str, *tags: str) -> Markup:
        return Markup(live_cell(new_code_cell(source, id=id, metadata={"tags": [*tags]}), language))

    introduction, starter = (article.html.select(part)[0].extract() for part in ("p", "pre.code"))
    return {
        "introduction": Markup(introduction.decode_contents()),
        "agent_cell": cell("agent", starter.get_text(), "setup"),
        "empty_cell": cell("empty", ""),
        "start": f'from petit_agent import start_lesson\n\nstart_lesson("{language}")',
    }
