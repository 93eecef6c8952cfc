"""A made-up corpus, and what mining it must give, found by brute force."""

import itertools
import math
import random
import re
from collections import Counter

FORMS = {
    "dog": ["dog", "dogs"],
    "catch": ["catch", "catches", "caught"],
    "ball": ["ball", "balls"],
    "park": ["park", "parked"],
    "run": ["run", "runs", "ran"],
    "leaf": ["leaf", "leaves"],
    "leave": ["leave", "leaves", "left"],
    "tennis ball": ["tennis ball", "tennis balls"],
    "bench": ["bench", "benches"],
    "tree": ["tree", "trees"],
}
FACTS = [("dog", "AtLocation", "park"), ("dog", "CapableOf", "catch"), ("tennis_ball", "IsA", "ball")]
FACTS += [("leaf", "PartOf", "tree"), ("run", "RelatedTo", "leave"), ("bench", "AtLocation", "park")]
FACTS += [("the", "RelatedTo", "tree"), ("moon", "Near", "tree"), ("moon", "IsA", "ball")]
ALL_FORMS = sorted({form for forms in FORMS.values() for form in forms})
OTHER_WORDS = ["a", "the", "in", "on", "happy", "quickly", "and"] * 4
START, END = "(start)", "(end)"


def made_up_sentences(count, seed=1):
    draw = random.Random(seed)
    lines = (" ".join(draw.choices(ALL_FORMS + OTHER_WORDS, k=draw.randint(2, 14))) for _ in range(count))
    return [line.capitalize() + draw.choice(".!") for line in lines]


def write_graph(file):
    file.write_text("".join("\t".join(fact) + "\n" for fact in FACTS))


def words_of(sentence):
    return tuple(re.findall(r"[^\W_]+", sentence.lower()))


def mentions_of(words):
    spans = (
        (begin, end) for begin in range(len(words)) for end in (begin + 1, begin + 2) if end <= len(words)
    )
    return [(form, begin, end) for begin, end in spans if (form := " ".join(words[begin:end])) in ALL_FORMS]


def concepts_of(form):
    return [concept for concept, forms in FORMS.items() if form in forms]


def count_phrases(sentences):
    """Counts (form, link, form) and the forms alone. `sentences` are distinct tuples of words."""
    phrases, forms = Counter(), Counter()
    for words in sentences:
        mentions = mentions_of(words)
        forms.update(form for form, _, _ in mentions)
        ends = [(START, 0, 0), *mentions, (END, len(words), len(words))]
        for (first, _, begin), (second, end, _) in itertools.permutations(ends, 2):
            if 0 <= end - begin <= 4 and (first, second) != (START, END):
                phrases[first, " ".join(words[begin:end]), second] += 1
    return phrases, forms


def possible_sets(words, size):
    """Each choice of so many different concepts whose words do not overlap."""
    found = set()
    for chosen in itertools.combinations(mentions_of(words), size):
        if all(one[2] <= other[1] for one, other in itertools.pairwise(chosen)):
            meanings = itertools.product(*(concepts_of(form) for form, _, _ in chosen))
            found |= {tuple(sorted(concepts)) for concepts in meanings if len(set(concepts)) == size}
    return found


class Chains:
    """The formula of docs/corpus.md, tried on every order and every form."""

    def __init__(self, sentences):
        self.phrases, self.mentions = count_phrases(sentences)
        self.total = 1 + sum(self.mentions.values())
        self.mentions[START] = self.mentions[END] = len(sentences)
        self.commonest = Counter()
        for (first, _, second), count in self.phrases.items():
            self.commonest[first, second] = max(self.commonest[first, second], count)

    def step(self, source, target):
        (head, first), (tail, second) = source, target
        gap = 0.02 * (self.mentions[second] or 0.5) / self.total
        if any((fact[0].replace("_", " "), fact[2]) == (head, tail) for fact in FACTS):
            gap *= 4
        return math.log(max(gap, (self.commonest[first, second] - 0.75) / (self.mentions[first] or 1)))

    def walks(self, concepts):
        """Each with its score."""
        for order in itertools.permutations(concepts):
            seen = ([form for form in FORMS.get(one, []) if self.mentions[form]] or [one] for one in order)
            for forms in itertools.product(*seen):
                walk = [(None, START), *zip(order, forms, strict=True), (None, END)]
                yield sum(itertools.starmap(self.step, itertools.pairwise(walk))), walk

    def best_texts(self, concepts):
        """As regular expressions, one for each walk that ties for the best."""
        walks = list(self.walks(concepts))
        best = max(score for score, _ in walks)
        return [self.pattern(walk) for score, walk in walks if score > best - 1e-4]

    def pattern(self, walk):
        pieces = []
        for (_, first), (_, second) in itertools.pairwise(walk):
            links = [
                link + " " if link else ""
                for (one, link, other), count in self.phrases.items()
                if (one, other) == (first, second) and count == self.commonest[first, second]
            ]
            pieces.append("(" + "|".join(links or [r"\.\.\. ", r"\([a-z ]+\) "]) + ")")
            pieces.append("" if second == END else second + " ")
        return "".join(pieces)
