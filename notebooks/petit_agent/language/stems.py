"""Words without their endings, so that "files" finds "file"."""

from functools import lru_cache
from importlib import import_module

ALGORITHMS = {"en": "english", "fr": "french"}
# Each from its own module: the browser's copy of the library holds these languages alone.
_STEMMERS = {
    language: getattr(import_module(f"snowballstemmer.{name}_stemmer"), f"{name.title()}Stemmer")
    for language, name in ALGORITHMS.items()
}


@lru_cache(maxsize=50_000)
def stem(word: str, language: str) -> str:
    """The stem of a lower-case word. French endings are known by their accents: keep them."""
    return str(_STEMMERS[language]().stemWord(word))
