from collections import Counter
from itertools import pairwise


def predict(text, word):
    counts = Counter()
    for current, following in pairwise(text.split()):
        if current == word.lower():
            counts[following] += 1
    return max(counts, key=counts.get)
