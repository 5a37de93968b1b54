"""Words without their endings, so that "files" finds "file"."""

from functools import lru_cache

import snowballstemmer

ALGORITHMS = {"en": "english", "fr": "french"}


@lru_cache(maxsize=50_000)
def stem(word: str, language: str) -> str:
    """The stem of a lower-case word. French endings are known by their accents: keep them."""
    return str(snowballstemmer.stemmer(ALGORITHMS[language]).stemWord(word))
