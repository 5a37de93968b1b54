"""The checks of word-count.md: `check_count_words` judges the exercise `count-words`."""

from petit_agent.grading.attempt import Attempt
from petit_agent.language import _


def check_count_words(attempt: Attempt) -> None:
    # Random words, so that an answer learnt by heart fails.
    for count in 2, 1, attempt.random.randint(3, 30):
        attempt.call("count_words", " ".join(attempt.words(count))).expect(count)
    advice = _("Words can be several spaces apart.")
    attempt.call("count_words", "   ".join(attempt.words(2))).expect(2, advice)
