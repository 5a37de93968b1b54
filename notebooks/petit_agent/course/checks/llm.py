"""Checks for 01-llm."""

from petit_agent.grading.attempt import Attempt
from petit_agent.language import _


def check_predict_word(attempt: Attempt) -> None:
    text = _("the cat eats . the dog sleeps . the dog barks .")
    words = text.split()
    cases = [(text, words[0], words[5], words[1])]
    for _case in range(5):
        word, common, rare, noise = attempt.words(4)
        pairs = [f"{word} {common}"] * 2 + [f"{word} {rare}"] + [f"{noise} {noise}"] * 2
        attempt.random.shuffle(pairs)
        cases.append((" . ".join(pairs), word, common, rare))
    for text, word, common, rare in cases:
        outcome = attempt.call("predict", text, word)
        advice = ""
        if isinstance(outcome.error, ValueError) and "empty" in str(outcome.error):
            outcome.fail(_("Nothing was counted: compare `current` with `word`."), repr(common))
        if outcome.value == word:
            advice = _("That is the word that you were given: count the one that follows it.")
        elif outcome.value == rare:
            advice = _("That word does follow, but not the most often.")
        outcome.expect(common, advice)
