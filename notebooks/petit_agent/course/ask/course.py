"""Choose the sections that answer a question, or none. Lesson 9's `Index` scores every word."""

import math
import re
from dataclasses import dataclass

from petit_agent.course.ask.lessons import Lessons
from petit_agent.course.ask.wording import Idea, Wording, as_written
from petit_agent.taught.retrieval import Index, Passage

GLOSSARY = "glossary.html"
MAX_SOURCES = 3
# The points that a question needs for the course to cover it. `_evidence` counts them.
ENOUGH = 7.4
SUBJECT_WEIGHT = 1.5
PAIR_WEIGHT = 0.3
LESSON_WEIGHT = 0.3
AFFINITY_POWER = 0.4
SAME_LESSON = 0.5  # per source already taken from that lesson
LATER_LESSON = 0.985  # per lesson: a subject is explained where it first appears
DEFINITION_BONUS = 0.6
EXERCISE_WEIGHT = 0.7
# A further source must score this share of the best one.
WORTH_SHOWING = 0.3
IDENTIFIER = re.compile(r"\w*[a-z][_A-Z][a-zA-Z]\w*")

Scores = dict[str, float]  # by a section's id, or by a lesson's address


@dataclass(frozen=True)
class Section:
    """An entry of the book's `search.json`."""

    id: str
    page: str
    title: str
    text: str
    words: str = ""
    introduces: str = ""  # the terms that it links to the glossary
    lesson: str = ""  # of a glossary entry

    @property
    def address(self) -> str:
        return self.id.partition("#")[0]

    @property
    def taught_in(self) -> str:
        return self.lesson.partition("#")[0] if self.is_definition else self.address

    @property
    def names(self) -> list[str]:
        """The terms that it defines. The glossary's “Retrieval (RAG)” has two."""
        return re.findall(r"[^(),]+", self.title if self.is_definition else self.introduces)

    @property
    def is_definition(self) -> bool:
        return self.address == GLOSSARY and bool(self.lesson)

    @property
    def is_lesson(self) -> bool:
        return self.id[:2].isdecimal()

    @property
    def is_exercise(self) -> bool:
        return "____" in self.words or bool(re.match(r"(\w+ )?exerci[sc]e", self.title, re.I))


class Course:
    def __init__(self, entries: list[dict[str, str]], language: str) -> None:
        taught = [Section(**entry) for entry in entries]
        taught = [each for each in taught if each.is_lesson or each.is_definition]
        sections = [each for each in taught if each.text]
        self.sections = {section.id: section for section in sections}
        # Of the code, only names such as `max_steps`: its sample data is not what a lesson teaches.
        names = {each.id: IDENTIFIER.findall(each.words) for each in sections}
        texts = {each.id: " ".join([each.text, *names[each.id]]) for each in sections}
        titles = [each.title for each in sections]
        terms = [name for each in sections for name in each.names]
        everything = " ".join([*titles, *texts.values()])
        subjects = [*terms, *IDENTIFIER.findall(everything)]
        self.wording = Wording(language, everything, subjects)
        self.defined = {each.id: set(map(self.wording.term, each.names)) for each in sections}
        heads = {each.id: self.wording.terms(f"{each.title} {each.introduces}") for each in taught}
        bodies = {each.id: self.wording.terms(texts.get(each.id, "")) for each in taught}
        self.index = Index(
            Passage(id, as_written(heads[id]), as_written(bodies[id])) for id in texts
        )
        # Code, tables and quiz questions cannot be quoted, but they do say what a lesson is about.
        self.lessons = Lessons(
            (each.taught_in, heads[each.id] * 2 + bodies[each.id] + self.wording.stems(each.words))
            for each in taught
        )

    def search(self, question: str) -> list[Section]:
        ideas, pairs = self.wording.read(question)
        found = [self._scores(idea.terms) for idea in ideas]
        coverage = self._coverage(ideas, found)
        affinity = self.lessons.affinity(ideas)
        if not coverage or self._evidence(question, coverage, affinity) < ENOUGH:
            return []
        found += [self._scores({pair: PAIR_WEIGHT}) for pair in dict.fromkeys(pairs)]
        scores: Scores = dict.fromkeys(coverage, 0)
        for matches in found:
            for id in matches.keys() & scores.keys():
                scores[id] += matches[id] * math.sqrt(coverage[id])
        return self._choose(self._weighed(scores, ideas, affinity), ideas)

    def _rarity(self, sections: int) -> float:
        return math.log(1 + len(self.sections) / (sections + 1))

    def _scores(self, terms: dict[str, float]) -> Scores:
        """Each section's score for the best of these terms."""
        scores: Scores = {}
        found = {term: self.index.search(as_written([term]), len(self.sections)) for term in terms}
        together = len({hit.passage.id for hits in found.values() for hit in hits})
        for term, hits in found.items():
            # Rescaled: BM25 gives next to nothing for a word that half the sections hold.
            rarity = (self._rarity(len(hits)) + self._rarity(together)) / 2
            for hit in hits:
                score = terms[term] * rarity * hit.score / hits[0].score
                scores[hit.passage.id] = max(scores.get(hit.passage.id, 0), score)
        return scores

    def _coverage(self, ideas: list[Idea], found: list[Scores]) -> Scores:
        """How much of the question each section holds. A word that none holds weighs the most."""
        weights = [
            self._rarity(len(matches)) * (SUBJECT_WEIGHT if idea.is_subject else 1)
            for idea, matches in zip(ideas, found, strict=True)
        ]
        total = sum(weights)
        coverage: Scores = {}
        for weight, matches in zip(weights, found, strict=True):
            for id in matches:
                coverage[id] = coverage.get(id, 0) + weight / total
        return coverage

    def _evidence(self, question: str, coverage: Scores, affinity: Scores) -> float:
        """Points for and against. Most weights come from a logistic fit on the tuning set."""
        wording = self.wording
        ideas, pairs = wording.read(question)
        return (
            6 * max(coverage.values())
            + 0.75 * max(affinity.values())
            + 2.5 * any(idea.is_named for idea in ideas)
            + 1.5 * (sum(not wording.core.isdisjoint(idea.terms) for idea in ideas) > 1)
            + 2 * any(idea.terms.keys() & wording.jargon for idea in ideas)
            + 0.5 * self.lessons.mention(pairs)
            - 1 * (not any(idea.is_subject for idea in ideas))
            - 2 * sum(not self.lessons.mention(idea.terms) for idea in ideas)
            - 6 * wording.is_set_elsewhere(question)
        )

    def _weighed(self, scores: Scores, ideas: list[Idea], affinity: Scores) -> Scores:
        """Favour what teaches a subject over what only mentions it."""
        by_page: dict[str, list[float]] = {}
        for id in sorted(scores, key=scores.__getitem__, reverse=True):
            by_page.setdefault(self.sections[id].taught_in, []).append(scores[id])
        weighed = {}
        for id, score in scores.items():
            section = self.sections[id]
            score += LESSON_WEIGHT * sum(by_page[section.taught_in][:3])
            score *= affinity[section.taught_in] ** AFFINITY_POWER
            score *= LATER_LESSON ** int(section.taught_in[:2])
            if section.is_exercise:
                score *= EXERCISE_WEIGHT
            if self._defines(section, ideas):
                score *= 1 + DEFINITION_BONUS / len(ideas)
            weighed[id] = score
        return weighed

    def _defines(self, section: Section, ideas: list[Idea]) -> bool:
        return any(self.defined[section.id] & idea.terms.keys() for idea in ideas)

    def _choose(self, scores: Scores, ideas: list[Idea]) -> list[Section]:
        """The best sections. A definition comes with a section of the lesson that it names."""
        ranked = [self.sections[id] for id in sorted(scores, key=lambda id: (-scores[id], id))]
        good = [each for each in ranked if scores[each.id] >= WORTH_SHOWING * scores[ranked[0].id]]
        definitions = (
            self._compared(ranked, ideas)
            or [
                each
                for each in good[:MAX_SOURCES]
                if each.is_definition
                and (self._defines(each, ideas) or (each is ranked[0] and len(ideas) > 1))
            ][:1]
        )
        # Of two lessons, only the later can set one term against the other.
        lesson = max((each.taught_in for each in definitions), default=None)
        taught = [each for each in ranked if each.address == lesson]
        worth: dict[Section, float] = {}
        for section in good:  # One more section of a lesson adds less than another lesson does.
            if section.is_lesson:
                earlier = sum(each.taught_in == section.address for each in [*definitions, *worth])
                worth[section] = scores[section.id] * SAME_LESSON**earlier
        lessons = sorted(worth, key=worth.__getitem__, reverse=True)
        chosen = list(dict.fromkeys([*definitions, *taught[:1], *lessons]))[:MAX_SOURCES]
        return sorted(chosen, key=ranked.index)

    def _compared(self, ranked: list[Section], ideas: list[Idea]) -> list[Section]:
        """Both definitions, if the question comes down to two terms, as “LLM or agent?” does."""
        glossary = [each for each in ranked if each.is_definition]
        named = [next((d for d in glossary if self._defines(d, [idea])), None) for idea in ideas]
        found = list(dict.fromkeys(filter(None, named)))
        return found if len(found) == 2 and all(named) else []
