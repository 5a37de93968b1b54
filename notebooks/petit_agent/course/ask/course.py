"""Choose the pages that meet a question, or none, then the closest section of each."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain, islice

from petit_agent.course.ask.ranking import Ranking
from petit_agent.course.ask.wording import Wording, with_pairs
from petit_agent.language import language_data

MAX_SOURCES = 3
# A word of a heading, a need or a page's vocabulary counts as this many words of prose.
EMPHASIS = 3
# A further page must score this share of the best one.
WORTH_SHOWING = 0.35
# The score that a question needs, and how far naming a subject of the course multiplies it.
ENOUGH = 2.2
ON_TOPIC = 3
USUAL_LENGTH = 3  # in keywords: a long question may hold more words that the course lacks
IDENTIFIER = re.compile(r"[a-z][_A-Z][a-zA-Z]")


@dataclass(frozen=True)
class Section:
    """An entry of the book's `search.json`."""

    id: str
    page: str
    title: str
    text: str
    words: str = ""  # of its code, tables and quiz questions, which are never quoted
    kind: str = ""
    introduces: str = ""  # the terms that it links to the glossary
    lesson: str = ""  # of a glossary entry

    @property
    def names(self) -> list[str]:
        """The terms that a glossary entry defines. “Retrieval (RAG)” has two."""
        return re.findall(r"[^(),]+", self.title) if self.lesson else []


def read_data(name: str, language: str) -> dict:
    return language_data(language, name) or language_data("en", name)


class Course:
    """A topic is a page, or a section that has needs of its own, such as an entry of the FAQ."""

    def __init__(self, entries: list[dict[str, str]], language: str) -> None:
        sections = [Section(**entry) for entry in entries]
        vocabulary = read_data("questions", language)
        self.needs: dict[str, str] = read_data("needs", language)
        self.topics: dict[str, list[Section]] = defaultdict(list)
        for section in sections:
            self.topics[self._topic(section)].append(section)
        pointers = {topic: vocabulary["pages"].get(topic, "") for topic in self.topics}
        texts = [f"{each.title} {each.text} {each.words}" for each in sections]
        texts += [*pointers.values(), *(self.needs.get(topic, "") for topic in self.topics)]
        texts += [vocabulary["ordinary"], vocabulary["subjects"]]
        self.wording = Wording(language, vocabulary, texts)
        self.counts = {section: self._count(section) for section in sections}
        self.ranking = Ranking({each: self._weigh(each, pointers[each]) for each in self.topics})
        self.definitions = {
            " ".join(self.wording.stems(name)): each for each in sections for name in each.names
        }
        subjects = vocabulary["subjects"]
        self.subjects = {*subjects.split(), *self.wording.stems(subjects), *self.definitions}
        self.defining = set(self.wording.stems(vocabulary["defining"]))
        self.elsewhere = set(self.wording.stems(vocabulary["elsewhere"]))

    def search(self, question: str) -> list[Section]:
        stems = self.wording.read(question)
        terms = with_pairs(stems)
        scores = self.ranking.scores(terms)
        best = max(scores.values(), default=0)
        # A single word is simply looked up.
        if not best or (len(stems) > 1 and best * self._confidence(question, stems) < ENOUGH):
            return []
        definitions = self._defined(stems)
        taught = set(map(self._topic, definitions))
        topics = [each for each in scores if each in taught or scores[each] > WORTH_SHOWING * best]
        # A definition's lesson comes first. Equals stay in the order of the contents.
        topics.sort(key=lambda each: (each not in taught, -scores[each]))
        closest = filter(None, (self._closest(topic, terms) for topic in topics))
        return list(islice(chain(definitions, closest), MAX_SOURCES))

    def _topic(self, section: Section) -> str:
        """A definition belongs to the lesson that teaches it."""
        address = (section.lesson or section.id).replace(".html", "", 1)
        return address if address in self.needs else address.partition("#")[0]

    def _count(self, section: Section) -> Counter[str]:
        heading = self.wording.terms(f"{section.title} {section.introduces}")
        body = self.wording.terms(section.text) + self.wording.stems(section.words)
        return Counter(heading * EMPHASIS + body)

    def _weigh(self, topic: str, pointers: str) -> Counter[str]:
        counts: Counter[str] = Counter()
        for section in self.topics[topic]:
            counts.update(self.counts[section])
        for need in self.needs.get(topic, "").splitlines():
            counts.update(self.wording.terms(need) * EMPHASIS)
        # Twice: a pointer is listed once, where prose repeats itself.
        counts.update([*set(self.wording.stems(pointers))] * 2 * EMPHASIS)
        return counts

    def _confidence(self, question: str, stems: list[str]) -> float:
        """Higher if the question names a subject of the course, lower for each foreign word."""
        # As typed too, since “it”, which stands for the agent, is no keyword.
        said = {*with_pairs(stems), *re.findall(r"\w+", question.lower())}
        is_on_topic = said & self.subjects or IDENTIFIER.search(question)
        foreign = len(set(stems) - self.wording.known) + ON_TOPIC * len(said & self.elsewhere)
        return (ON_TOPIC if is_on_topic else 1) / (1 + foreign * USUAL_LENGTH / len(stems))

    def _defined(self, stems: list[str]) -> list[Section]:
        """The glossary's entries, if the question comes down to one or two of their terms."""
        left = f" {' '.join(stem for stem in stems if stem not in self.defining)} "
        found = []
        for name in sorted(self.definitions, key=len, reverse=True):
            if f" {name} " in left:
                left = left.replace(f" {name} ", " ")
                found.append(self.definitions[name])
        found = list(dict.fromkeys(found))
        return found if len(found) < MAX_SOURCES and not left.strip() else []

    def _closest(self, topic: str, terms: list[str]) -> Section | None:
        """The nearest need lends its words: the reader's own may be in no section."""
        quotable = [each for each in self.topics[topic] if each.text and not each.lesson]
        teaching = [each for each in quotable if each.kind != "exercise"] or quotable
        if not teaching:
            return None
        needs = ["", *self.needs.get(topic, "").splitlines()]
        need = Ranking({each: Counter(self.wording.terms(each)) for each in needs}).best(terms)
        ranking = Ranking({each: self.counts[each] for each in teaching})
        asked, lent = ranking.scores(terms), ranking.scores(self.wording.terms(need))
        return max(teaching, key=lambda each: asked[each] + lent[each] / 2)
