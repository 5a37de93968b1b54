"""Cut a text into words, and tell what each one stands for."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import islice

from petit_agent.language import get_language
from petit_agent.models.practice import lexicon

MAX_WORDS = 300

_MONTH = "|".join(lexicon.MONTHS)
_TOKEN = re.compile(
    rf"""(?P<quote>"[^"]*"|«[^«»]*»|“[^“”]*”|`[^`]*`|(?<!\w)'[^'\n]+'(?!\w))
    |\b(?:saying|disant|lui\ dire|(?<!how\ )to\ say|tell(?:ing)?\ (?:him|her|them))
        \ (?:that\ |que\ |qu['’])?
        (?P<said>[^"«“:\s].*?)(?=,?\ (?:and\ |et\ )?(?:then|puis)\b|\n|\Z)
    |(?<![\w.+-])(?P<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)
    |(?<![\w.-])(?P<url>https?://\S*[\w/]|[\w.-]+\.(?:com|org|net|fr|io)\b(?:/\S*\w)?)
    |(?<![\w./\\)-])(?P<path>(?:~|\.\.?|[a-z]:)?[/\\](?=[a-z.])[\w./\\-]*\w
        |[\w./\\-]{{0,255}}(?:\.[a-z][a-z\d]{{1,7}}\b(?!\()|\.\./[\w./-]{{0,255}}\w))
    |\b(?P<date>\d{{4}}-\d\d-\d\d|\d\d?(?P<mark>[/.-])\d\d(?P=mark)\d{{4}}|\d\d?/\d\d?/\d{{4}}
        |\d\d?(?:er|st|nd|rd|th)?\ (?:{_MONTH})(?:\ \d{{4}})?
        |(?:{_MONTH})\ \d\d?(?:st|nd|rd|th)?(?:,?\ \d{{4}})?)\b
    |(?P<code>\b0\d(?:[ .-]\d\d){{4}}|\b(?:\d{{3}}-)+\d{{4}}\b|\b\d\d?[:h]\d\d\b|__[a-z]+__
        |\b(?![xd]\d)[a-z]{{1,12}}[-_]?\d[\w-]*|\#\d+|[<>|]|(?<=\d)!(?=\ ?[-+*/]))
    |(?P<number>\d{{1,3}}(?:[ ,\u00a0\u202f]\d{{3}})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)?(?:e-?\d+)?
        |(?<!\w)\.\d+)
    |(?P<symbol>\*\*|//|x(?=\ ?[\d(])|(?<![^\W\d])-(?![^\W\d])
        |[+*/%^×÷−²³√()=,;:.?!&\n])
    |(?P<word>°\ ?[cf]\b|(?:ste?|mrs?|dr)\.(?=\ )|[^\W\d_²³]+)""",
    re.VERBOSE | re.IGNORECASE,
)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|ee|ez|er|e)?s?$")
_LITERAL_CONCEPTS = {"path": "file", "email": "email", "url": "url", "date": "date"}
_SYMBOL_CONCEPTS = {"%": "percent", "²": "square", "³": "cube", "√": "root"}
_KNOWN = {**dict.fromkeys(lexicon.FILLER | lexicon.CLOSINGS | lexicon.THEN, ""), **lexicon.CONCEPTS}


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    gap: str  # what stood before it, so that a run of words can be quoted as typed
    kind: str  # a group name of _TOKEN
    plain: str  # a word without case or accents; the value of a number or a quote
    concept: str = ""  # empty for filler, numbers and punctuation

    @property
    def is_filler(self) -> bool:
        return self.kind == "symbol" or (self.kind == "word" and not self.concept)

    @property
    def is_unknown(self) -> bool:
        return self.kind == "word" and self.concept != "" and self.concept not in lexicon.CONCEPTS


Words = list[Word]


def fold(text: str) -> str:
    """Without case or accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def language_of(text: str) -> str:
    """French or English, whichever has more words in the text; the edition's on a tie."""
    words = re.findall(r"\w+", fold(text[:200]))
    lead = sum((word in lexicon.FRENCH) - (word in lexicon.ENGLISH) for word in words)
    return "fr" if lead > 0 else "en" if lead < 0 else get_language()


def _stem(word: str) -> str:
    return _ENDING.sub("", word, count=1)


def _outline(word: str) -> str:
    """What an unknown word shares with its relatives and its twin: anagram, « anagramme »."""
    outline = re.sub(r"(?<=\w{4})(?:ation|ion|iqu|ic|ly|i|y)$", "", _stem(word))
    outline = re.sub(r"(.)\1", r"\1", outline)
    return word if outline in lexicon.CONCEPTS else outline


@cache
def _stems() -> dict[str, str]:
    return {_stem(word): concept for word, concept in reversed(_KNOWN.items()) if concept}


@cache
def _typos() -> dict[str, str]:
    """Two letters swapped, or in a longer word one dropped or doubled."""
    typos = {}
    for word, concept in _KNOWN.items():
        for i in range(1, len(word) - 1 if len(word) > 3 else 0):
            typos[word[:i] + word[i + 1] + word[i] + word[i + 2 :]] = concept
            if len(word) > 4:
                typos[word[:i] + word[i] + word[i:]] = concept
            if len(word) > 5:
                typos[word[:i] + word[i + 1 :]] = concept
    return typos


def _concept(text: str) -> str:
    plain = fold(text)
    for spelling in (text.lower(), plain, plain.replace(" ", "")):
        if spelling in _KNOWN:
            return _KNOWN[spelling]
    return _stems().get(_stem(plain)) or _typos().get(plain, _outline(plain))


def _token(match: re.Match[str], gap: str, language: str) -> Word:
    kind, text = match.lastgroup or "", match[0]
    if kind in ("quote", "said"):
        return Word(text, gap, "quote", match["said"] or text[1:-1].strip())
    if kind == "number":
        thousands = text.count(",") > 1 or "." in text or language == "en"
        value = re.sub(r"(?<!^0),(?=\d{3}\b)", "", text) if thousands else text
        return Word(text, gap, kind, re.sub(r"\s", "", value).replace(",", "."))
    if kind == "word":
        if text in ("d", "D") and match.string[match.end() : match.end() + 1].isdigit():  # a d20
            return Word(text, gap, kind, "d", "dice")
        return Word(text, gap, kind, fold(text), _concept(text))
    return Word(
        text, gap, kind, text, _LITERAL_CONCEPTS.get(kind) or _SYMBOL_CONCEPTS.get(text, "")
    )


def _join_phrases(words: Words) -> Words:
    joined, i = [], 0
    while i < len(words):
        word, size = words[i], 1
        for length in (4, 3, 2):
            run = words[i : i + length]
            plain = " ".join(each.plain for each in run)
            known = plain in _KNOWN or plain in lexicon.NUMBERS
            if known and len(run) == length and all(each.kind == "word" for each in run):
                word, size = (
                    Word(text_of(run), word.gap, "word", plain, _KNOWN.get(plain, "")),
                    length,
                )
                break
        joined.append(word)
        i += size
    return joined


def _extend_number(total: int, value: int) -> int | None:
    """What a number becomes when a number word follows it, if the two go together."""
    if value >= 100:
        return total + total % (100 if value == 100 else 1000) * (value - 1)
    return total + value if total % 10 == 0 and value < total else None


def _join_numbers(words: Words) -> Words:
    """Read "two hundred and five" or « vingt et un » as one number."""
    joined: Words = []
    for word in words:
        value = lexicon.NUMBERS.get(word.plain) if word.kind == "word" else None
        if value is None:
            joined.append(word)
            continue
        tail = " ".join(each.text for each in [*joined[-2:], word])
        run = (
            joined[-2:]
            if re.search(r"(hundred and \w+|t et un|te et (un|onze))$", tail)
            else joined[-1:]
        )
        follows = run and run[0].kind == "number" and re.fullmatch(r"\d{1,9}", run[0].plain)
        if follows and (total := _extend_number(int(run[0].plain), value)):
            joined[-len(run) :] = [Word(text_of([*run, word]), run[0].gap, "number", str(total))]
        elif word.plain == "un":  # far more often an article
            joined.append(word)
        else:
            joined.append(Word(word.text, word.gap, "number", str(value)))
    return joined


def read(text: str) -> Words:
    """The words of a text, up to one more than MAX_WORDS. A quotation counts as one word."""
    text = unicodedata.normalize("NFC", text)
    language, words, end = language_of(text), [], 0
    for match in islice(_TOKEN.finditer(text), MAX_WORDS + 1):
        words.append(_token(match, text[end : match.start()], language))
        end = match.end()
    return words if len(words) > MAX_WORDS else _join_numbers(_join_phrases(words))


def text_of(words: Words) -> str:
    return "".join(word.gap + word.text for word in words)[len(words[0].gap) :] if words else ""


def concepts_of(words: Words) -> list[str]:
    return [word.concept for word in words if word.concept]


def has(words: Words, wanted: frozenset[str]) -> bool:
    return any(word.plain in wanted for word in words if word.kind != "quote")


def spellings(concept: str) -> list[str]:
    """The first word of each way to say a concept, without its ending: enough to skim a text."""
    words = [word for word, meaning in lexicon.CONCEPTS.items() if meaning == concept]
    return [_stem(word.split()[0]) for word in [concept, *words]]
