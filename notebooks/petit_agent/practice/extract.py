"""Find a tool's arguments in one part of the request, or point to an earlier result."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import takewhile

from petit_agent.practice import lexicon
from petit_agent.practice.arithmetic import EARLIER, find_code, find_expression
from petit_agent.practice.offer import Parameter, Tool
from petit_agent.practice.personal import asked_fact, stated_fact
from petit_agent.practice.words import Word, Words, concepts_of, fold, has, read, text_of


@dataclass
class Context:
    """What one part of a request may lean on."""

    around: Words  # the previous request, then this one
    earlier: list[Tool]  # the tools whose results will be known by then, oldest first


@dataclass(frozen=True)
class Later:
    """An argument to take from a result. `take` returns None if the result does not hold it."""

    source: int  # position in Context.earlier
    take: Callable[[str], object]


def _number(text: str, parameter: Parameter) -> int | float | None:
    if re.fullmatch(r"-?\d{1,300}(\.0+)?", text):
        return int(text.partition(".")[0])
    is_decimal = (
        re.fullmatch(r"-?\d{0,300}\.\d+", text) and parameter.schema.get("type") != "integer"
    )
    return float(text) if is_decimal else None


def _only_number(result: str) -> str:
    numbers = re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?", result.rpartition("=")[2])
    return numbers[0] if len(numbers) == 1 else ""


def _fill_expression(expression: str, result: str) -> str | None:
    number = _only_number(result)
    return (
        expression.replace(EARLIER, f"({number})" if "-" in number else number) if number else None
    )


def _only_path(result: str) -> str | None:
    words = read(re.sub("[\"'`]", " ", result))
    paths = {word.text for word in words if word.kind == "path"}
    return paths.pop() if len(paths) == 1 else None


def _names(words: Words) -> list[Words]:
    """Runs of capitalised words that do not open a sentence: New York, Aix-en-Provence."""
    runs: list[Words] = []
    for before, word in zip(words, words[1:], strict=False):
        capital = word.kind == "word" and word.text[0].isupper() and word.text != "I"
        if runs and runs[-1][-1] is before and (capital or word.gap == "-"):
            runs[-1].append(word)
        elif capital and before.kind != "symbol" and word.concept not in lexicon.CONCEPTS:
            runs.append([word])
    return runs


@dataclass
class Extraction:
    """Fills one tool's parameters. Each method below reads one kind, and marks the words it used."""

    tool: Tool
    words: Words
    context: Context
    arguments: dict[str, object] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    used: set[Word] = field(default_factory=set)

    def __post_init__(self) -> None:
        # Free text goes last: it takes whatever the other parameters left.
        last = {"text": 1, "query": 1, "subject": 2}
        labelled = {each.name: self._labelled(each) for each in self.tool.parameters}
        found = {}
        for parameter in sorted(self.tool.parameters, key=lambda each: last.get(each.kind, 0)):
            value = labelled[parameter.name]
            found[parameter.name] = (
                getattr(self, f"_{parameter.kind}")(parameter) if value is None else value
            )
            self.arguments[parameter.name] = found[parameter.name]
        self.arguments = {name: found[name] for name in labelled if found[name] is not None}
        required = [each.name for each in self.tool.parameters if each.required]
        self.missing = [name for name in required if name not in self.arguments]

    def _free(self, *kinds: str) -> Words:
        return [word for word in self.words if word not in self.used and word.kind in kinds]

    def _use(self, words: Words) -> str | None:
        self.used.update(words)
        return (
            words[0].plain if len(words) == 1 and words[0].kind == "quote" else text_of(words)
        ) or None

    def _is_keyword(self, word: Word) -> bool:
        own = any(word.concept in each.concepts for each in self.tool.parameters)
        return word.kind == "word" and (own or word.concept in self.tool.concepts)

    def _from_result(self, take: Callable[[str], object]) -> Later | None:
        return Later(len(self.context.earlier) - 1, take) if self.context.earlier else None

    def _refers_back(self) -> bool:
        return has(self.words, lexicon.REFERENCES) or "result" in concepts_of(self.words)

    def _labelled(self, parameter: Parameter) -> object:
        """A value next to its parameter's name: subject "Lunch", radius 3, 20 sides."""
        others = [each.concepts for each in self.tool.parameters if each is not parameter]
        labels = parameter.concepts.difference(*others)
        if parameter.kind == "number" and others:
            for step in (1, -1):
                for word in self._free("number"):
                    beside = self.words[self.words.index(word) :: step][1:3]
                    near = concepts_of(beside[:1] if step == 1 else beside)
                    if near and near[0] in labels:
                        return self._signed(word, parameter)
        if parameter.kind in ("text", "subject"):
            for label, word in zip(self.words, self.words[1:], strict=False):
                if label.concept in labels and word.kind == "quote" and word.text[0] in "\"'«“":
                    return self._use([word])
        return None

    def _signed(self, word: Word, parameter: Parameter) -> int | float | None:
        before = self.words[: self.words.index(word)][-2:]
        negative = before and before[-1].plain in ("-", "minus", "moins")
        sign = "-" if negative and before[0].kind != "number" else ""
        self._use([word])
        return _number(sign + word.plain, parameter)

    def _number(self, parameter: Parameter) -> object:
        numbers = self._free("number")
        if "subtract" in concepts_of(self.words):  # "subtract 3 from 10" is 10 - 3
            numbers.reverse()
        for word in numbers:
            unit = concepts_of(self.words[self.words.index(word) :][1:2])
            if (
                parameter.required
                or not unit
                or unit[0] in parameter.concepts
                or "count" in parameter.concepts
            ):
                return self._signed(word, parameter)
        if parameter.required and (self._refers_back() or self.arguments):
            if any(isinstance(value, Later) for value in self.arguments.values()):
                return None
            return self._from_result(lambda result: _number(_only_number(result), parameter))
        return None

    def _array(self, parameter: Parameter) -> object:
        if parameter.schema.get("items", {}).get("type") == "string":
            text = self._text(parameter)
            return re.split(r", *| and | et ", text) if isinstance(text, str) else None
        return [self._signed(word, parameter) for word in self._free("number")] or None

    def _object(self, parameter: Parameter) -> None:
        return None

    def _boolean(self, parameter: Parameter) -> bool | None:
        named = parameter.concepts.intersection(concepts_of(self.words)) - self.tool.core
        return True if named else False if parameter.required else None

    def _enum(self, parameter: Parameter) -> object:
        for word in self._free("word", "number", "quote", "code"):
            for option in parameter.schema["enum"]:
                same_concept = word.concept != "tongue" and concepts_of(read(str(option))) == [
                    word.concept
                ]
                if fold(word.plain) == fold(str(option)) or same_concept:
                    self._use([word])
                    return option
        return None

    def _expression(self, parameter: Parameter) -> object:
        code = find_code(self.words)
        found = find_expression(self.words, bool(self.context.earlier))
        if code and (not found or len(found[1]) < len(code[1])):
            return self._use(code[1])
        if not found:
            return self._use(self._free("quote")[:1])
        expression, words = found
        self._use(words)
        if EARLIER in expression:
            return self._from_result(lambda result: _fill_expression(expression, result))
        return expression

    def _path(self, parameter: Parameter) -> object:
        if literal := self._free("path") or self._free("quote"):
            return self._use(literal[:1])
        if "mention" in concepts_of(self.words):
            self._use([word for word in self.words if word.concept == "mention"])
            return self._from_result(_only_path)
        ending = self.words[-2:]
        if ending[0].concept in ("file", "folder", "name") and ending[-1].concept not in (
            "",
            *lexicon.CONCEPTS,
        ):
            return self._use(ending[1:])
        before = self.context.around[: self.context.around.index(self.words[0])]
        paths = [word.text for word in before if word.kind == "path"]
        return (
            paths[-1]
            if paths and parameter.required and self._refers_back() and not self.used
            else None
        )

    def _url(self, parameter: Parameter) -> object:
        return self._use(self._free("url")[:1])

    def _email(self, parameter: Parameter) -> object:
        return self._use(self._free("email")[:1] or next(iter(_names(self.words)), []))

    def _language(self, parameter: Parameter) -> object:
        return self._use([word for word in self._free("word") if word.concept == "tongue"][:1])

    def _date(self, parameter: Parameter) -> object:
        text = self._use((self._free("date") or self._free("quote"))[:1])
        return iso_date(text) if text else None

    def _id(self, parameter: Parameter) -> object:
        if parameter.schema.get("type") in ("integer", "number"):
            text = self._use(self._free("number", "code")[:1]) or ""
            return _number(text.lstrip("#"), parameter)
        if literal := self._free("code", "number", "quote"):
            return (self._use(literal[:1]) or "").lstrip("#")
        return self._use(next(iter(_names(self.words)), []))

    def _name(self, parameter: Parameter) -> object:
        unknown = [
            word for word in self._free("word") if word.concept not in ("", *lexicon.CONCEPTS)
        ]
        unknown = [word for word in unknown if not self._is_keyword(word)]
        named = [run for run in _names(self.words) if run[0] not in self.used]
        if own := self._free("quote")[:1] or next(iter(named), []):
            return self._use(own)
        for before, word in zip(self.words, self.words[1:], strict=False):
            if word in unknown and (
                before.plain in lexicon.PLACE_LINKS or self._is_keyword(before)
            ):
                rest = self.words[self.words.index(word) :]
                return self._use(
                    list(takewhile(lambda each: each in unknown or each.gap == "-", rest))
                )
        if unknown and len(self.words) <= 2:
            return self._use(unknown)
        # "Weather and restaurants in Lyon": the place is said once, in another part.
        around = self.context.around
        shared = [
            word
            for before, word in zip(around, around[1:], strict=False)
            if before.plain in ("in", "a", "to", "at")
            and word.concept not in ("", *lexicon.CONCEPTS)
        ]
        places = [
            run
            for run in _names(around)
            if around[around.index(run[0]) - 1].plain in lexicon.PLACE_LINKS
        ]
        places = places or [[word] for word in shared if word.kind == "word"]
        taken = self.arguments.values()
        places = [run for run in places if text_of(run) not in taken]
        return (
            text_of(places[-1])
            if places and parameter.required and "city" in parameter.concepts
            else None
        )

    def _key(self, parameter: Parameter) -> object:
        fact = stated_fact(self.words) or asked_fact(self.words)
        if fact:
            self._use(self.words)
        return fact[0] if fact else None if self.tool.takes("value") else self._text(parameter)

    def _value(self, parameter: Parameter) -> object:
        fact = stated_fact(self.words)
        return fact[1] if fact else None

    def _query(self, parameter: Parameter) -> object:
        if self.tool.action == "recall" and (asked := asked_fact(self.words)):
            self._use(self.words)
            return text_of(asked[1])
        if concepts_of(self.words)[:1] in (["search"], ["find"], ["recall"]):
            return self._text(parameter)
        return self._use(self.words)

    def _subject(self, parameter: Parameter) -> object:
        if quotes := self._free("quote"):
            return self._use(quotes[:1])
        if not any(each.kind == "text" for each in self.tool.parameters):
            return self._text(parameter)
        if rest := self._remainder():
            return self._use(rest)
        texts = [
            self.arguments.get(each.name) for each in self.tool.parameters if each.kind == "text"
        ]
        if isinstance(texts[0], Later):
            return Later(texts[0].source, _opening)
        return _opening(texts[0]) if isinstance(texts[0], str) else None

    def _text(self, parameter: Parameter) -> object:
        if quotes := self._free("quote"):
            with_subject = self.tool.takes("subject") and len(quotes) > 1
            return self._use(quotes[-1:] if with_subject else quotes[:1])
        untyped = "type" not in parameter.schema and not parameter.concepts & {"text", "word"}
        if untyped and self._free("number") and not self.tool.action:
            return self._number(parameter)
        for source, tool in reversed(list(enumerate(self.context.earlier))):
            if tool.action and tool.action in parameter.concepts and tool.name != self.tool.name:
                self._use(self._remainder())  # summarize_thread gave the summary
                return Later(source, str)
        if not parameter.required and self.used:
            return None
        if self.tool.action == "remember" and self.words[0].plain in lexicon.FIRST_PERSON:
            return self._use(self.words)
        rest = self._remainder()
        about_result = {"result", *(each for tool in self.context.earlier for each in tool.core)}
        if all(word.kind == "word" and word.concept in ("", *about_result) for word in rest):
            if not rest or has(rest, lexicon.REFERENCES) or concepts_of(rest):
                self._use(rest)
                return self._from_result(str)
        return self._use(rest)

    def _remainder(self) -> Words:
        """The words left once those that ask for the tool are trimmed from both ends."""
        words, start = self.words, 0
        seen: set[str] = set()
        for i, word in enumerate(words):
            framing = self._is_keyword(word) or word.concept in _FRAMING
            if word in self.used or (framing and word.concept not in seen):
                start = i + 1
                seen.add(word.concept)
            elif word.concept or word.kind != "word" or (start and word.plain in _SPOKEN):
                break
        else:
            i = len(words)
        if not start:
            start = i
        elif start < len(words) and words[start].plain in _LEADING:
            start += 1
            start += start < len(words) and words[start].plain in ("in", "dans")
        end = len(words)
        for i in reversed(range(start, len(words))):
            word = words[i]
            closing = self._is_keyword(word) and word.concept not in seen
            trimmed = end < len(words) and words[end].plain not in lexicon.POLITE
            filler = (
                not word.concept and word.kind in ("word", "symbol") and word.plain not in _SPOKEN
            )
            if not (
                word in self.used or closing or word.plain in lexicon.POLITE or (trimmed and filler)
            ):
                break
            end = i
        return [word for word in words[start:end] if word not in self.used]


_FRAMING = {"text", "word", "write", "find", "search", "convert", "count"}
_SPOKEN = lexicon.GREETINGS | lexicon.FIRST_PERSON - {"my", "ma", "mon", "mes"}
_LEADING = lexicon.LINKS | {":", "are", "is", "does"}


def _opening(text: str) -> str:
    return " ".join(text.split()[:8])


def iso_date(text: str) -> str:
    """A full date as 2027-12-25, which is what tools parse. Any other date stays as typed."""
    numbers = re.findall(r"\d+", text)
    months = [
        i % 12 + 1
        for i, month in enumerate(lexicon.MONTHS.split())
        if re.search(month, text.lower())
    ]
    if months and len(numbers) == 2:
        return f"{numbers[1]}-{months[0]:02}-{numbers[0]:0>2}"
    return text
