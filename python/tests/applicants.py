"""Simulated applicants, who are no real people, and the pipelines that the tests share."""

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

NUMBERS = ["age", "income", "debt ratio"]
TEXTS = ["job", "home"]


def applicants(rows=400, seed=0, classes=2, gaps=True):
    """Few distinct values, so that many rows lie on a tree's thresholds."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "age": random.integers(18, 70, rows),
            "job": random.choice(["fixed", "temporary", "self", "none"], rows, p=[0.5, 0.3, 0.17, 0.03]),
            "income": np.round(random.lognormal(3.5, 0.5, rows), 1),
            "home": random.choice(["owner", "rent", "café"], rows),
            "debt ratio": np.round(random.random(rows), 2),
        },
        index=pd.Index([f"A{seed}-{row}" for row in range(rows)], name="applicant"),
    )
    risk = 3 * X["debt ratio"] - X.income / 20 - X.age / 40 + (X.job != "fixed") - (X.home == "owner")
    risk += random.normal(0, 0.4, rows)
    y = np.digitize(risk, np.quantile(risk, np.arange(1, classes) / classes))
    if gaps:
        X.loc[random.random(rows) < 0.1, "income"] = np.nan
        X.loc[random.random(rows) < 0.1, "job"] = np.nan
    return X, y


def prepared(model, scaler=None, encoder=None, **options):
    numbers = make_pipeline(SimpleImputer(strategy="median"), scaler or StandardScaler())
    texts = encoder or OneHotEncoder(handle_unknown="ignore")
    steps = ColumnTransformer([("texts", texts, TEXTS), ("numbers", numbers, NUMBERS)], **options)
    return make_pipeline(steps, model)


def with_categories(X):
    levels = {"job": ["temporary", "fixed", "none", "self"], "home": ["rent", "owner", "café"]}
    return X.astype({name: pd.CategoricalDtype(names) for name, names in levels.items()})


def confidences(explainer, data):
    return np.array([record["confidence"] for record in explainer.predict(data).to_records()])
