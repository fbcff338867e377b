"""Trains small models in the real frameworks, and compares the program's answers with theirs.

Prints each model that does not simply agree, and then the counts. Fails on a silent difference.
"""

import argparse
import contextlib
import io
import logging
import re
import sys
import tempfile
import warnings
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import boosting_recipes
import catboost_recipes
import member_recipes
import network_recipes
import numpy as np
import regressor_recipes
import scikit_recipes
from awkward_tables import make_table
from numpy.random import Generator
from subject import Recipe, pick
from trial import Trial
from verdicts import Finding, Verdict


def generator_for(name: str, seed: int) -> Generator:
    """A model is the same whichever others are trained."""
    return np.random.default_rng([seed, zlib.crc32(name.encode())])


def cases(seed: int) -> Iterator[tuple[Recipe, str]]:
    sources = (
        scikit_recipes,
        member_recipes,
        boosting_recipes,
        catboost_recipes,
        regressor_recipes,
        network_recipes,
    )
    for recipe in (recipe for source in sources for recipe in source.RECIPES):
        for kind in generator_for(recipe.name, seed).permutation(recipe.tables)[: recipe.draws]:
            yield recipe, str(kind)


def try_one(program: Path, recipe: Recipe, kind: str, folder: Path, random: Generator) -> None:
    """Raises a Finding unless all agree."""
    table = make_table(kind, pick(random, *recipe.class_counts), random)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            subject = recipe.train(table, folder, random)
    except Exception as error:  # The frameworks raise errors of every type.
        raise Finding(Verdict.UNEXPORTED, repr(error)[:200]) from error
    Trial(program, subject, table).judge()


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/compare", description=__doc__)
    parser.add_argument("program", type=Path, help="such as build/bin/explore")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", metavar="REGEX", default="", help="the models whose names match")
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="where to leave the models and tables")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)

    counts: Counter[Verdict] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for recipe, kind in cases(arguments.seed):
            name = f"{recipe.name} / {kind}"
            if not re.search(arguments.only, name):
                continue
            folder = (arguments.keep or Path(scratch)) / re.sub(r"\W+", "_", name)
            try:
                try_one(
                    arguments.program.resolve(), recipe, kind, folder, generator_for(name, arguments.seed)
                )
                counts[Verdict.AGREES] += 1
            except Finding as finding:
                counts[finding.verdict] += 1
                print(f"{finding.verdict.name:<10} {name}: {finding}", flush=True)
    print(f"\n{counts.total():4} models")
    for verdict in Verdict:
        print(f"{counts[verdict]:4} {verdict.value}")
    return 1 if counts[Verdict.SILENT] > 0 or counts[Verdict.AGREES] == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
