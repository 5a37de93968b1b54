"""Checks for 01-llm."""

from collections import Counter
from itertools import pairwise, permutations

from petit_agent.grading.attempt import Attempt
from petit_agent.language import _


def check_predict_word(attempt: Attempt) -> None:
    text = _("the cat eats . the dog sleeps . the dog barks .")
    _predicts(attempt, text, text.split()[0])
    word, noise, *followers = attempt.words(5)
    # Each follower wins in turn, whether it comes first, last or between.
    for counts in permutations([1, 2, 3]):
        pairs = [f"{word} {each} " * n for each, n in zip(followers, counts, strict=True)]
        _predicts(attempt, "".join(pairs) + word, word)
    for other in noise, f"{word}s", f"re{word}", word[:4]:
        _predicts(attempt, f"{other} {noise} " * 3 + f". {word} {followers[0]}", word)
    for first, second in (word, noise), (word.title(), noise.title()), (f"{word}-2", f"l'{noise}"):
        _predicts(attempt, f"{first} {second} .", first)
    _predicts(attempt, f"{word} {word} {word} {noise}", word)
    _predicts(
        attempt, f"{word} {noise} {attempt.long_text()} " + f"{word} {followers[0]} " * 2, word
    )


def _predicts(attempt: Attempt, text: str, word: str) -> None:
    counts = Counter(after for before, after in pairwise(text.split()) if before == word)
    ((best, _count),) = counts.most_common(1)
    outcome, advice = attempt.call("predict", text, word), ""
    if isinstance(outcome.error, ValueError) and "empty" in str(outcome.error):
        outcome.fail(_("Nothing was counted, though `word` is in this text."), repr(best))
    if outcome.value in list(counts):
        advice = _("That word does follow, but not the most often.")
    elif outcome.value == word:
        advice = _("That is the word that you were given: count the one that follows it.")
    outcome.expect(best, advice)
