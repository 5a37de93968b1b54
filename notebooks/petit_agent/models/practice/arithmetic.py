"""Turn a sum, in signs or in words, into an expression. Working it out is a tool's job."""

import re
from itertools import dropwhile

from petit_agent.models.practice.lexicon import NUMBERS
from petit_agent.models.practice.words import Word, Words, text_of

EARLIER = "R"  # stands for an earlier result until that result is known
OPERATIONS = {"add", "subtract", "multiply", "divide", "double", "triple", "half", "square", "cube"}
_NAMED = OPERATIONS | {"percent", "root", "cube_root", "third", "quarter", "difference", "power"}
_MAX_LENGTH = 1000

_SIGNS = {"x": "*", "X": "*", "×": "*", "÷": "/", "−": "-", "^": "**", ",": "and"} | {
    sign: sign for sign in ("+", "-", "*", "/", "//", "%", "**", "(", ")")
}
_INFIX = {"minus": "-", "times": "*", "modulo": "%"}

NUMBER = r"(?:[\d.]+(?:e-?\d+)?|R)"
_TERM = rf"({NUMBER}|\( [^()]+ \))"
_OF = "(?:of )?"
# The small words are part of each form: "5 subtracted from 20" is not "5 subtract 20".
_FORMS = [
    (rf"^{_TERM} percent of {_TERM}", r"\1 * \2 / 100"),
    (rf"cube_root {_OF}{_TERM}", r"\1 ** (1/3)"),
    (rf"root {_OF}{_TERM}", r"\1 ** 0.5"),
    (rf"^- ({NUMBER}) (?=(to )?(square|cube|power))", r"( - \1 ) "),
    (rf"^square {_OF}{_TERM}$|{_TERM} (?:to )?square", r"\1\2 ** 2"),
    (rf"^cube {_OF}{_TERM}$|{_TERM} (?:to )?cube", r"\1\2 ** 3"),
    (rf" (?:power )?(?:to )?power {_OF}", " ** "),
    (rf"^double {_OF}{_TERM}$", r"\1 * 2"),
    (rf"^triple {_OF}{_TERM}$", r"\1 * 3"),
    (rf"^half {_OF}{_TERM}$", r"\1 / 2"),
    (rf"^third of {_TERM}$", r"\1 / 3"),
    (rf"^quarter of {_TERM}$", r"\1 / 4"),
    (rf"^difference {_TERM} and {_TERM}$", r"\1 - \2"),
    (rf"^add {_TERM} to R$", r"R + \1"),
    (rf"^add {_OF}({NUMBER}(?: (?:and|to) {NUMBER})+)$", lambda m: re.sub("and|to", "+", m[1])),
    (rf"^(?:subtract {_TERM}|{_TERM} subtract) (?:from|of|to) {_TERM}$", r"\3 - \1\2"),
    (rf"^multiply {_OF}{_TERM} (?:by|and|\*) {_TERM}$", r"\1 * \2"),
    (rf"^divide {_TERM} by {_TERM}$", r"\1 / \2"),
    (rf"^{_TERM} and (multiply|divide) by {_TERM}$", r"\1 \2 by \3"),
    (r"^R subtract ", "R - "),
    (" add ", " + "),
    (" multiply by ", " * "),
    (" divide by | over ", " / "),
]
_OPERAND = rf"(?:[-(] )*(?:{NUMBER}|\(1/3\))(?: \))*"
_EXPRESSION = re.compile(rf"{_OPERAND}(?: (?:\*\*|//|[-+*/%]) {_OPERAND})+")


def _token(word: Word, following: Words) -> str:
    """What a word is worth in a sum, if it can open or end one."""
    if word.kind == "number":
        return word.plain
    if word.text == "%" and not (following and following[0].kind == "number"):
        return "percent"
    return (
        _SIGNS.get(word.text.strip(","))
        or _INFIX.get(word.concept)
        or (word.concept if word.concept in _NAMED else "")
    )


def _small_word(word: Word) -> str:
    """What any other word is worth within a sum. One that no form expects spoils it."""
    roles = [role for role in ("of", "by", "from", "to", "and", "over") if word.plays(role)]
    idle = word.plays("article", "reference", "within_sum") and word.plain not in NUMBERS
    if not word.gap and word.kind == "word":  # an unknown, as in 2a + 3
        return "?"
    if roles:
        return roles[0]
    if idle or word.concept == "result":
        return ""
    return _SIGNS.get(word.text, "?")


def _parse(tokens: list[str]) -> str | None:
    text = " ".join(token for token in tokens if token).replace("and and", "and")
    if len(text) > _MAX_LENGTH:
        return None
    for pattern, replacement in _FORMS:
        text = re.sub(pattern, replacement, text)  # type: ignore[call-overload]
    tight = re.sub(r"(?<=\() | (?=\))|(?<=^-) |(?<=[-+*/%(] -) ", "", text)
    return tight if _EXPRESSION.fullmatch(text) else None


def find_expression(words: Words, after_result: bool) -> tuple[str, Words] | None:
    """The expression and the words it came from. Every one of them must fit, or there is none."""
    tokens = {word: _token(word, words[i + 1 : i + 2]) for i, word in enumerate(words)}
    marks = [i for i, word in enumerate(words) if tokens[word]]
    if not marks:
        return None
    span = words[marks[0] : marks[-1] + 1]
    own = [tokens[word] or _small_word(word) for word in span]
    if expression := _parse(own):
        typed = text_of(span)
        return typed if typed.replace(" ", "") == expression.replace(" ", "") else expression, span
    if not after_result:
        return None
    # The earlier result stands where "it" or "the result" does, or else first.
    after = [_small_word(word) for word in words[marks[-1] + 1 :][:1]]
    pointed = [
        [*own[:i], EARLIER, *own[i + 1 :]]
        for i, word in enumerate(span)
        if word.concept == "result" or word.plays("reference")
    ]
    trailing = [*own, *(each for each in after if each != "?"), EARLIER]
    unsaid = [] if {"from", "of"} & set(after) else [[EARLIER, *own]]
    for attempt in [*pointed, trailing, *unsaid]:
        if expression := _parse(attempt):
            return expression, span
    return None


def find_code(words: Words) -> Words:
    """Something like cos(0) or 'a'*10, to pass as typed: the tool decides if it is allowed."""
    code = list(dropwhile(lambda word: word.is_filler or word.concept == "calculate", words))
    is_code = re.fullmatch(r"""[\w.]+\(.*\)\S*|(['"]).*\1 ?[*+].+""", text_of(code)[:_MAX_LENGTH])
    return code if is_code else []
