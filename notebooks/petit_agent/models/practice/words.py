"""Cut a text into words, and tell what each one stands for."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from petit_agent.language import get_language, language_data
from petit_agent.language.stems import stem
from petit_agent.models.practice import lexicon
from petit_agent.models.practice.lexicon import KNOWN, MEANINGS, PATTERNS, fold

MAX_WORDS = 300

_MONTH = "|".join(lexicon.MONTHS)
_SAYING, _THEN = (PATTERNS[name].replace(" ", "[ ]") for name in ("saying", "before_then"))
_TOKEN = re.compile(
    rf"""(?P<quote>"[^"]*"|«[^«»]*»|“[^“”]*”|`[^`]*`|(?<!\w)'[^'\n]+'(?!\w))
    |\b(?:{_SAYING})(?P<said>[^"«“':\s].*?)(?=,?\ (?:{_THEN})\b|\n|\Z)
    |(?<![\w.+-])(?P<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)
    |(?<![\w.-])(?P<url>https?://\S*[\w/]|[\w.-]+\.(?:com|org|net|fr|io)\b(?:/\S*\w)?)
    |(?<![\w./\\)-])(?P<path>(?:~|\.\.?|[a-z]:)?[/\\](?=[a-z.])[\w./\\-]*\w
        |[\w./\\-]{{0,255}}(?:\.[a-z][a-z\d]{{1,7}}\b(?!\()|\.\./[\w./-]{{0,255}}\w))
    |\b(?P<date>\d{{4}}-\d\d-\d\d|\d\d?(?P<mark>[/.-])\d\d(?P=mark)\d{{4}}|\d\d?/\d\d?/\d{{4}}
        |\d\d?(?:er|st|nd|rd|th)?\ (?:{_MONTH})(?:\ \d{{4}})?
        |(?:{_MONTH})\ \d\d?(?:st|nd|rd|th)?(?:,?\ \d{{4}})?)\b
    |\b(?P<clock>\d\d?(?::\d\d)?\ ?[ap]m|\d\d?:\d\d|\d\d?\ ?h(?:\ ?\d\d)?)\b
    |(?P<code>\b0\d+(?:[ .-]\d\d+)*|(?<![\w)])\+\d(?:[ .-]?\d){{7,}}|\b(?:\d{{3}}-)+\d{{4}}\b
        |__[a-z]+__|\b(?![xd]\d)[a-z]{{1,12}}[-_]?\d[\w-]*|\#\d+)
    |(?P<number>\d{{1,3}}(?:[ ,\u00a0\u202f]\d{{3}})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)?(?:e-?\d+)?
        |(?<!\w)\.\d+)
    |(?P<symbol>\*\*|//|x(?=\ ?[\d(])|(?<![^\W\d])-(?![^\W\d])
        |[+*/%^×÷−²³√()=,;:.?!&\n€$£¥<>|~\u2200-\u22ff])
    |(?P<word>°\ ?[cf]\b|(?:ste?|mrs?|dr)\.(?=\ )|[^\W\d_²³]+)""",
    re.VERBOSE | re.IGNORECASE,
)
_PUNCTUATION = frozenset("()=,;:.?!&\n")
_LITERALS = {"path": "file", "email": "email", "url": "url", "date": "date"}
_SYMBOLS = {"%": "percent", "²": "square", "³": "cube", "√": "root", "+": "add", "/": "divide"}
_SYMBOLS |= {"-": "minus", "−": "minus", "÷": "divide", "^": "power", "**": "power"}
_SYMBOLS |= {"€": "euro", "$": "dollar", "£": "sterling", **dict.fromkeys("*xX×", "multiply")}
_AFTER_NUMBER = {"m": "meter", "c": "celsius", "f": "fahrenheit", "s": "second"}
_UNKNOWN = "~"  # opens the concept of a word that no list holds


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    gap: str  # what stood before it, so that a run of words can be quoted as typed
    kind: str  # a group name of _TOKEN
    plain: str  # a word without case or accents; the value of a number or a quote
    concept: str = ""  # empty for filler, punctuation, numbers and quotes

    @property
    def is_filler(self) -> bool:
        return self.kind in ("word", "symbol") and not self.concept

    @property
    def is_unknown(self) -> bool:
        return self.kind == "word" and self.concept.startswith(_UNKNOWN)

    def plays(self, *roles: str) -> bool:
        # An accent, once typed, counts: « à » is not the article "a".
        key = self.plain if " " in self.plain else self.text.lower()
        return self.kind == "word" and any(key in lexicon.ROLES[role] for role in roles)


Words = list[Word]


def language_of(text: str) -> str:
    """The language that knows most words of the text; the edition's on a tie."""
    words = re.findall(r"\w\w+", text[:200].lower())
    scores = {name: sum(word in known for word in words) for name, known in MEANINGS.items()}
    return max(scores, key=lambda name: (scores[name], name == get_language()))


@lru_cache(maxsize=4096)
def _concept(text: str) -> str:
    lower, plain = text.lower(), fold(text).replace(" ", "")
    if (concept := KNOWN.get(lower, KNOWN.get(plain))) is not None:
        return concept
    if len(plain) > 40:
        return _UNKNOWN + plain
    for language, meanings in MEANINGS.items():
        # Stemming the whole vocabulary would delay the first answer.
        near = [word for word in meanings if word[:3] == lower[:3]]
        for word in sorted(near, key=lambda word: abs(len(word) - len(lower))):
            same = fold(stem(word, language)) == fold(stem(lower, language))
            if same and meanings[word] and meanings[word] not in lexicon.TONGUES:  # Japan
                return meanings[word]
    for language in MEANINGS:  # A tool's name has no language: anagrams, « anagramme ».
        plain = stem(plain, language)
    return _UNKNOWN + re.sub(r"(.)\1", r"\1", plain)


def _token(match: re.Match[str], gap: str, language: str, before: Words) -> Word:
    kind, text = match.lastgroup or "", match[0]
    after_number = bool(before) and before[-1].kind == "number"
    if kind in ("quote", "said"):
        return Word(text, gap, "quote", match["said"] or text[1:-1].strip())
    if kind == "number":
        thousands = (
            text.count(",") > 1 or "." in text or not language_data(language)["decimal_comma"]
        )
        value = re.sub(r"(?<!^0),(?=\d{3}\b)", "", text) if thousands else text
        return Word(text, gap, kind, re.sub(r"\s", "", value).replace(",", "."))
    if text == "!" and after_number and not gap:
        return Word(text, gap, "word", text, "factorial")
    if kind == "symbol" and text not in _PUNCTUATION:
        return Word(text, gap, kind, text, _SYMBOLS.get(text, text))
    if kind != "word":
        return Word(text, gap, kind, text, _LITERALS.get(kind, ""))
    if text == "d" and match.string[match.end() :][:1].isdigit():  # a d20
        return Word(text, gap, kind, text, "side")
    concept = (after_number and _AFTER_NUMBER.get(text.lower())) or _concept(text)
    return Word(text, gap, kind, fold(text), concept)


def _join_phrases(words: Words) -> Words:
    joined: Words = []
    while words:
        word, size = words[0], 1
        for run in (words[:length] for length in (2, 3, 4, 5)):
            plain = " ".join(each.plain for each in run)
            if plain in lexicon.PHRASES and all(each.kind == "word" for each in run):
                concept = KNOWN.get(plain, "")
                word, size = Word(text_of(run), run[0].gap, "word", plain, concept), len(run)
        joined.append(word)
        words = words[size:]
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
        run = joined[-2:] if re.search(f"({PATTERNS['within_number']})$", tail) else joined[-1:]
        follows = run and run[0].kind == "number" and re.fullmatch(r"\d{1,9}", run[0].plain)
        if follows and (total := _extend_number(int(run[0].plain), value)):
            joined[-len(run) :] = [Word(text_of([*run, word]), run[0].gap, "number", str(total))]
        else:
            number = Word(word.text, word.gap, "number", str(value))
            joined.append(word if word.plays("article") else number)
    return joined


def read(text: str) -> Words:
    """The words of a text, up to one more than MAX_WORDS. A quotation counts as one word."""
    text = unicodedata.normalize("NFC", text)
    words: Words = []
    language, end = language_of(text), 0
    capitals_tell = not text.isupper() and not text.istitle()
    for match in islice(_TOKEN.finditer(text), MAX_WORDS + 1):
        word = _token(match, text[end : match.start()], language, words)
        # Within a sentence, a capital makes a name of filler: La Rochelle, My notes.txt.
        within = words and words[-1].kind == "word" and not words[-1].plays("greeting")
        if capitals_tell and within and word.is_filler and word.text.istitle() and word.text != "I":
            word = replace(word, concept=_UNKNOWN + word.plain)
        words.append(word)
        end = match.end()
    return words if len(words) > MAX_WORDS else _join_numbers(_join_phrases(words))


def text_of(words: Words) -> str:
    return "".join(word.gap + word.text for word in words)[len(words[0].gap) :] if words else ""


def concepts_of(words: Words) -> list[str]:
    return [word.concept for word in words if word.concept]


def has(words: Words, *roles: str) -> bool:
    return any(word.plays(*roles) for word in words)
