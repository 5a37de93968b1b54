"""Words without their endings, so that "files" finds "file"."""

from functools import lru_cache
from importlib import import_module

from petit_agent.language import language_data


@lru_cache(maxsize=50_000)
def stem(word: str, language: str) -> str:
    """The stem of a lower-case word. French endings are known by their accents: keep them."""
    if not (name := language_data(language)["stemmer"]):
        return word
    # From its own module: the browser's copy of the library holds the course's languages alone.
    module = import_module(f"snowballstemmer.{name}_stemmer")
    return str(getattr(module, f"{name.title().replace('_', '')}Stemmer")().stemWord(word))
