"""Pick the few sentences of a section that bear on a question."""

import re
from collections import Counter

from petit_agent.course.ask.course import Course, Section
from petit_agent.course.ask.ranking import Ranking
from petit_agent.course.ask.wording import with_pairs

SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\.\.) (?=[A-ZÀ-Ý«“(`])")
# How a lesson opens and closes: a promise, never an answer.
SIGNPOST = re.compile(r"(In|En|Dans) [\w-]+ minutes|Next, |Prochaine étape")


def quote(course: Course, section: Section, question: str, length: int) -> str:
    """The best run of whole sentences that fits in `length`, or else the best sentence."""
    lines = section.text.splitlines()
    lines = [line for line in lines if not SIGNPOST.match(line)] or lines
    if len(whole := " ".join(lines)) <= length:
        return whole
    paragraphs = [SENTENCE_END.split(line) for line in lines]
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    openers = {paragraph[0] for paragraph in paragraphs}
    ranking = Ranking({i: Counter(course.wording.terms(s)) for i, s in enumerate(sentences)})
    scores = ranking.scores(with_pairs(course.wording.read(question)))

    def run_from(start: int) -> range:
        end, size = start + 1, len(sentences[start])
        while end < len(sentences) and (size := size + 1 + len(sentences[end])) <= length:
            end += 1
        # A paragraph that is only begun, or a sentence that announces code, would trail off.
        while end - start > 1 and (
            sentences[end - 1].endswith(":")
            or (sentences[end - 1] in openers and not scores[end - 1])
        ):
            end -= 1
        return range(start, end)

    def worth(run: range) -> float:
        # What follows a cell often starts with "It" or "That": a paragraph's start reads better.
        opening = 1.25 if sentences[run.start] in openers else 1
        # A section states its idea first, and its details and experiments after.
        opening *= 0.9**run.start
        return opening * sum(scores[i] * 0.85 ** (i - run.start) for i in run)

    best = max(map(run_from, range(len(sentences))), key=worth)
    return " ".join(sentences[i] for i in best)
