"""What an edition must tell its readers when its language lacks something."""

from petit_notebooks.catalogue import translate, translations
from petit_notebooks.languages import WORD_LISTS, typeset, word_list
from petit_notebooks.texts import interface_texts


def edition_notes(language: str) -> list[str]:
    notes = []
    if language != "en" and not translations(language).keys() >= set(interface_texts()):
        notes.append(translate("Some buttons and messages are still in English.", language))
    if not all(word_list(language, name) for name in WORD_LISTS):
        notes.append(
            translate(
                "The practice model or the question box does not know this language yet.", language
            )
        )
    return [typeset(note, language) for note in notes]
