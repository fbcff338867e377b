"""Writes an XGBoost credit model with 30 mixed features, and applicants for it who are no real people.

Usage: python3 benchmarks/simulate_credit.py FOLDER. It needs xgboost 3.1 or later, and pandas.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
import xgboost

TRAINING_ROWS, TEST_ROWS = 10_000, 100
AMOUNTS, COUNTS = 14, 8
CATEGORY_SIZES = (2, 2, 3, 4, 5, 6, 8, 12)


def applicants(random: np.random.Generator, rows: int) -> pd.DataFrame:
    """Every feature bears on the risk, alone and with one other. About a quarter of the loans go bad."""
    features = AMOUNTS + COUNTS + len(CATEGORY_SIZES)
    # A shared factor correlates the features, as income does in a real table.
    latent = 0.5 * random.normal(size=(rows, 1)) + 0.87 * random.normal(size=(rows, features))
    table = pd.DataFrame()
    for i in range(AMOUNTS):
        amounts = np.round(1000 * np.exp(0.5 * latent[:, i]))
        table[f"amount_{i}"] = np.where(random.random(rows) < 0.05 * (i % 2), np.nan, amounts)
    for i in range(COUNTS):
        table[f"count_{i}"] = np.round(3 * np.exp(0.6 * latent[:, AMOUNTS + i]))
    for i, size in enumerate(CATEGORY_SIZES):
        codes = random.integers(size, size=rows)
        latent[:, AMOUNTS + COUNTS + i] = random.normal(size=size)[codes]
        table[f"category_{i}"] = pd.Categorical([chr(ord("a") + code) for code in codes])
    pairs = latent * latent[:, random.permutation(features)]
    risk = np.tanh(latent) @ random.normal(size=features) + pairs @ random.normal(scale=0.2, size=features)
    risk = 2 * (risk - risk.mean()) / risk.std() - 1.7
    table["label"] = (random.logistic(size=rows) < risk).astype(int)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    table = applicants(np.random.default_rng(0), TRAINING_ROWS + TEST_ROWS)
    training = table[:TRAINING_ROWS]
    training.to_csv(folder / "simulated_train.csv", index=False)
    table[TRAINING_ROWS:].to_csv(folder / "simulated_test.csv", index=False)
    data = xgboost.DMatrix(training.drop(columns="label"), training["label"], enable_categorical=True)
    settings = {"objective": "binary:logistic", "max_depth": 6, "eta": 0.05, "nthread": 1}
    xgboost.train(settings, data, num_boost_round=300).save_model(folder / "simulated.json")


if __name__ == "__main__":
    main()
