"""The scores of `kgtrain score --task commongen`, pycocoevalcap, rouge-score and spaCy, as JSON."""

import contextlib
import io
import json
import re
from collections import defaultdict
from statistics import fmean

import spacy
from nltk.stem.porter import PorterStemmer
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.meteor.meteor import Meteor
from rouge_score import rouge_scorer, tokenize
from spacy_coverage import Line, coverage, missing_concepts, score_with_kgtrain

Texts = dict[str, list[str]]
BRACKETS = {"(": "-lrb-", ")": "-rrb-", "[": "-lsb-", "]": "-rsb-", "{": "-lcb-", "}": "-rcb-"}


def coco_scores(references: Texts, predictions: Texts, with_meteor: bool) -> dict[str, float]:
    with contextlib.redirect_stdout(io.StringIO()):
        bleu = Bleu(4).compute_score(references, predictions)[0]
    scores = {
        "bleu-3": 100 * bleu[2],
        "bleu-4": 100 * bleu[3],
        "cider": 10 * Cider().compute_score(references, predictions)[0],
    }
    if with_meteor:
        scores["meteor"] = 100 * Meteor().compute_score(references, predictions)[0]
    return scores


def spacy_tokens(lines: list[Line]) -> tuple[Texts, Texts]:
    """The references and the first prediction of each line of concepts."""
    tokenizer = spacy.blank("en").tokenizer
    references: Texts = defaultdict(list)
    predictions: Texts = {}
    for concepts, *texts in lines:
        reference, prediction = (" ".join(word.text for word in tokenizer(text)) for text in texts)
        references[concepts].append(reference)
        predictions.setdefault(concepts, [prediction])
    return references, predictions


class PortersOwnStems:
    """rouge-score's words, without NLTK's additions to the stemmer."""

    def tokenize(self, text: str) -> list[str]:
        return list(tokenize.tokenize(text, PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)))


def rouge_scores(pairs: list[tuple[str, str]], tokenizer: PortersOwnStems | None) -> dict[str, float]:
    names = {"rouge2": "rouge-2", "rougeL": "rouge-l"}
    scorer = rouge_scorer.RougeScorer(list(names), use_stemmer=True, tokenizer=tokenizer)
    scores = [scorer.score(*pair) for pair in pairs]
    return {ours: 100 * fmean(score[theirs].fmeasure for score in scores) for theirs, ours in names.items()}


def as_official(prediction: str) -> str:
    return re.sub(r"\S+", lambda word: BRACKETS.get(word[0], word[0]), prediction).replace("1", "#")


def main() -> None:
    scores, lines, spice = score_with_kgtrain(__doc__)
    ours = (
        {item["image_id"]: item["refs"] for item in spice},
        {item["image_id"]: [item["test"]] for item in spice},
    )
    theirs = spacy_tokens(lines)
    pairs = [(line.reference, as_official(line.prediction)) for line in lines]
    with_meteor = "meteor" in scores
    report = {
        "kgtrain": {name: value for name, value in scores.items() if isinstance(value, float)},
        "on our tokens": coco_scores(*ours, with_meteor) | rouge_scores(pairs, PortersOwnStems()),
        "on their tokens": coco_scores(*theirs, with_meteor=False)
        | rouge_scores(pairs, None)
        | {"coverage": coverage(lines, missing_concepts(lines))},
        "split otherwise": [
            {"kgtrain": our_text, "spacy": their_text}
            for our_side, their_side in zip(ours, theirs, strict=True)
            for concepts, our_texts in our_side.items()
            for our_text, their_text in zip(our_texts, their_side[concepts], strict=True)
            if our_text != their_text
        ],
    }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
