"""Made-up texts, and the fewest words by brute force with the pipeline itself."""

import itertools

import numpy as np

WORDS = [
    first + second for first in ("ba", "ko", "mi", "su", "te") for second in ("lo", "na", "ri", "vu", "ze")
]


def reviews(count, classes=2, seed=0, longest=14):
    """Each class likes its own words. A text repeats some, and has a few that are rare."""
    tastes = np.random.default_rng(7).dirichlet(np.full(len(WORDS), 2.0), classes)
    rng = np.random.default_rng(seed)
    labels = np.arange(count) % classes
    texts = []
    for label in labels:
        words = list(rng.choice(WORDS, rng.integers(4, longest), p=tastes[label]))
        words.insert(rng.integers(len(words)), rng.choice(["the", "and", f"rare{rng.integers(10**6)}"]))
        texts.append(" ".join(words))
    return texts, labels


def classes_of(pipeline, texts, threshold=None):
    if threshold is None:
        return pipeline.predict(texts)
    return (pipeline.predict_proba(texts)[:, 1] > threshold).astype(int)


def fewest_by_brute_force(pipeline, text, target=None, fix=(), threshold=None):
    """None if no removal will do. The text's words are parted by spaces."""
    words = text.split()
    free = sorted(set(words) - set(fix))
    subsets = [subset for size in range(len(free) + 1) for subset in itertools.combinations(free, size)]
    texts = [" ".join(word for word in words if word not in subset) for subset in subsets]
    classes = classes_of(pipeline, texts, threshold)
    hits = np.flatnonzero(classes != classes[0] if target is None else classes == target)
    return len(subsets[hits[0]]) if len(hits) else None
