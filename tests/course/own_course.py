"""What a teacher and a translator do to the course that `petit-agent new` writes."""

from pathlib import Path

SPANISH = Path(__file__).with_name("spanish")
FRENCH_ONLY = """---
language: fr
minutes: 3
description: Une leçon à nous.
needs: [13-sdks]
---

# Le zinzolin

Le zinzolin est une couleur : un violet rougeâtre. Voir [la leçon 7](07-guardrails.ipynb).

```{code-cell}
:id: couleur

print("violet")  # presque
```
"""


def edit(file, old, new):
    """Return the line at which the new text starts."""
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")
    return text[: text.index(old)].count("\n") + 1


def add_french_lesson(course):
    (course / "lessons/zinzolin.md").write_text(FRENCH_ONLY, encoding="utf-8")
    edit(course / "_toc.yml", "- file: word-count", "- file: word-count\n      - file: zinzolin")
