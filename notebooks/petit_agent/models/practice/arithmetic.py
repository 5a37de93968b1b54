"""Turn a sum, in signs or in words, into an expression. Working it out is a tool's job."""

import re
from itertools import dropwhile, pairwise

from petit_agent.models.practice import lexicon
from petit_agent.models.practice.words import Word, Words, text_of

EARLIER = "R"  # stands for an earlier result until that result is known
_MAX_LENGTH = 1000

_OPERATIONS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "**": "power"}
_SIGNS = {"x": "*", "X": "*", "×": "*", "÷": "/", "−": "-", "^": "**"} | {
    sign: sign for sign in ("+", "-", "*", "/", "//", "%", "**", "(", ")")
}
_INFIX = {"plus": "+", "minus": "-", "times": "*", "power": "**", "modulo": "%"}
_NAMED = {"add", "subtract", "multiply", "divide", "percent", "root", "square", "cube"}
_NAMED |= {"double", "triple", "half", "third", "quarter", "difference"}

_N = r"(?:[\d.]+(?:e-?\d+)?|R)"
_TERM = rf"({_N}|\( [^()]+ \))"
_REWRITES = [
    (rf"{_TERM} percent {_TERM}", r"\1 * \2 / 100"),
    (rf"root {_TERM}", r"\1 ** 0.5"),
    (rf"^square {_TERM}|{_TERM} square", r"\1\2 ** 2"),
    (rf"^cube {_TERM}|{_TERM} cube", r"\1\2 ** 3"),
    (rf"^({_N}) (double|triple|half)$", r"\2 \1"),
    (rf"^double {_TERM}$", r"\1 * 2"),
    (rf"^triple {_TERM}$", r"\1 * 3"),
    (rf"^half {_TERM}$", r"\1 / 2"),
    (rf"^third {_TERM}$", r"\1 / 3"),
    (rf"^quarter {_TERM}$", r"\1 / 4"),
    (rf"^difference ({_N}) ({_N})$", r"\1 - \2"),
    (rf"^add ({_N}) R$|^R add ({_N})$", r"R + \1\2"),
    (rf"^subtract ({_N}) ({_N})$", r"\2 - \1"),
    (rf"^multiply ({_N}) (?:\* )?({_N})$", r"\1 * \2"),
    (rf"^divide ({_N}) ({_N})$", r"\1 / \2"),
    (rf"^({_N}) add ({_N})$", r"\1 + \2"),
    (rf"^({_N}) subtract ({_N})$", r"\1 - \2"),
    (" multiply ", " * "),
    (" divide ", " / "),
]
_OPERAND = rf"(?:[-(] )*{_N}(?: \))*"
_EXPRESSION = re.compile(rf"{_OPERAND}(?: (?:\*\*|//|[-+*/%]) {_OPERAND})+")


def _token(word: Word, following: Words) -> str:
    if word.kind == "number":
        return word.plain
    if word.text == "%" and not (following and following[0].kind in ("number", "symbol")):
        return "percent"
    if word.plain == "un" and (not following or following[0].concept in _INFIX):
        return "1"
    if word.text in _SIGNS:
        return _SIGNS[word.text]
    if word.plain in ("over", "sur") and following and following[0].kind == "number":
        return "/"
    return _INFIX.get(word.concept) or (word.concept if word.concept in _NAMED else "")


def _parse(tokens: list[str]) -> str | None:
    text = " ".join(token for token in tokens if token)
    if len(text) > _MAX_LENGTH:
        return None
    if re.fullmatch(rf"add( {_N}){{2,}}", text) and EARLIER not in text:
        text = " + ".join(text.split()[1:])
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    tight = re.sub(r"(?<=\() | (?=\))|(?<=^-) |(?<=[-+*/%(] -) ", "", text)
    return tight if _EXPRESSION.fullmatch(text) else None


def find_expression(words: Words, after_result: bool) -> tuple[str, Words] | None:
    """The expression and the words it came from. Every number must fit, or there is none."""
    tokens = [_token(word, words[i + 1 : i + 2]) for i, word in enumerate(words)]
    used = [word for word, token in zip(words, tokens, strict=True) if token]
    if not used:
        return None
    span = words[words.index(used[0]) : words.index(used[-1]) + 1]
    for before, word in pairwise(span):  # an equation, or an unknown as in 2a + 3
        stuck = not word.gap or before.kind == "symbol"
        if word.text == "=" or (
            word not in used
            and word.concept != "result"
            and stuck
            and (len(word.text) == 1 or word.concept)
            and word.kind == "word"
        ):
            return None
    results = [i for i, word in enumerate(words) if word.concept == "result"]
    if expression := _parse(tokens):
        typed = text_of(span)
        return typed if typed.replace(" ", "") == expression.replace(" ", "") else expression, used
    if after_result:
        pronouns = [i for i, word in enumerate(words) if word.plain in lexicon.REFERENCES]
        for position in [*results, *pronouns, 0, len(words)]:
            if expression := _parse([*tokens[:position], EARLIER, *tokens[position:]]):
                return expression, used
    return None


def only_operation(expression: str) -> list[str]:
    """The name of the operation, if there is only one: a tool named multiply can do 6 * 7."""
    signs = set(re.findall(r"(?<=[\dR)]) ?(\*\*|//|[-+*/%])", expression))
    return [_OPERATIONS[sign] for sign in signs if sign in _OPERATIONS and len(signs) == 1]


def find_code(words: Words) -> Words:
    """Something like cos(0) or 'a'*10, to pass as typed: the tool decides if it is allowed."""
    code = list(
        dropwhile(lambda word: word.kind == "word" and word.concept in ("", "calculate"), words)
    )
    is_code = re.fullmatch(r"""[\w.]+\(.*\)\S*|(['"]).*\1 ?[*+].+""", text_of(code)[:_MAX_LENGTH])
    return code if is_code else []
