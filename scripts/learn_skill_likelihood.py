"""Learn zones/core/reading/likelihood.json from ads whose skills are labelled by span. It needs scikit-learn.

    python -m scripts.learn_skill_likelihood ../shared/gold/skills-train.jsonl

Raise `skills.VERSION` afterwards, so that stored ads are read again.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from seam.skills.matcher import Matcher
from zones.core.lexicon.seed import seed_lexicon
from zones.core.reading.document import read_document
from zones.core.reading.likelihood import WEIGHTS, Naming, features
from zones.core.reading.sections import Outline
from zones.core.reading.skills import choose, namings

FOLDS = 7
FEWEST_ADS = 4  # a feature of fewer ads is one employer's wording
REGULARITY = 0.3

Span = tuple[int, int]
Weights = dict[str, float]


class Ad(NamedTuple):
    outline: Outline
    skills: list[list[Naming]]
    labels: set[Span]


def read_ad(line: str, matcher: Matcher) -> Ad:
    row = json.loads(line)
    source = row["ad"]["description"]
    outline = Outline(read_document("", source), None)
    old, new = (list(re.finditer(r"\w+|\S", text)) for text in (source, outline.text))
    runs = SequenceMatcher(None, [word[0] for word in old], [word[0] for word in new]).get_matching_blocks()
    pairs = [(old[i + k], new[j + k]) for i, j, size in runs for k in range(size)]
    starts, ends = {a.start(): b.start() for a, b in pairs}, {a.end(): b.end() for a, b in pairs}
    labels = {(starts.get(start, -start - 1), ends.get(end, -1)) for start, end in row["spans"]}
    return Ad(outline, namings(outline, matcher), labels)


def is_labelled(ad: Ad, naming: Naming) -> bool:
    """A stray sign at a label's edge is the label's fault, and so is "Java/Python" as one skill."""
    found, text = naming.found, ad.outline.text
    return any(
        0 <= start <= found.start
        and found.end <= end
        and re.fullmatch(r"\W*|.*/ ?", text[start : found.start])
        and re.fullmatch(r"\W*| ?/.*", text[found.end : end])
        for start, end in ad.labels
    )


def examples(ad: Ad) -> Iterator[tuple[list[str], bool]]:
    for named in ad.skills:
        if named[0].found.skill.kind != "soft":
            for at, naming in enumerate(named):
                yield features(ad.outline, naming, at, len(named)), is_labelled(ad, naming)


def learn(ads: list[Ad]) -> Weights:
    rows = [list(examples(ad)) for ad in ads]
    spread = Counter(name for ad in rows for name in {name for names, _ in ad for name in names})
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {name: 1 for name in names if spread[name] >= FEWEST_ADS} for ad in rows for names, _ in ad
    )
    model = LogisticRegression(C=REGULARITY, fit_intercept=False, max_iter=500)
    model.fit(matrix, [label for ad in rows for _, label in ad])
    return {
        name: round(float(weight), 2) for name, weight in zip(vectorizer.feature_names_, model.coef_[0], strict=True)
    }


def spans(ad: Ad, weights: Weights) -> set[Span]:
    mentions = choose(ad.outline, ad.skills, lambda *place: sum(weights.get(name, 0) for name in features(*place)))
    return {(mention.start, mention.end) for mention in mentions if mention.kind != "soft"}


def cross_validate(ads: list[Ad]) -> str:
    models = [learn([ad for at, ad in enumerate(ads) if at % FOLDS != fold]) for fold in range(FOLDS)]
    results = [(spans(ad, models[at % FOLDS]), ad.labels) for at, ad in enumerate(ads)]
    right = sum(len(got & labels) for got, labels in results)
    found, wanted = (sum(map(len, column)) for column in zip(*results, strict=True))
    return f"F1 {2 * right / (found + wanted):.3f} (precision {right / found:.3f}, recall {right / wanted:.3f})"


def main() -> None:
    matcher = Matcher(seed_lexicon())
    ads = [read_ad(line, matcher) for line in Path(sys.argv[1]).read_text("utf-8").splitlines()]
    print("cross-validated by ad:", cross_validate(ads))
    WEIGHTS.write_text(json.dumps(learn(ads), indent=0, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
