import os

# Small models are far quicker on one thread. It must be said before the frameworks load.
os.environ.setdefault("MKL_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from applicants import applicants, prepared
from sklearn.ensemble import GradientBoostingClassifier

import explore


@pytest.fixture(scope="session")
def training():
    return applicants()


@pytest.fixture(scope="session")
def X_test():
    return applicants(40, seed=1)[0]


@pytest.fixture(scope="session")
def pipeline(training):
    X, y = training
    model = prepared(GradientBoostingClassifier(n_estimators=15, random_state=0))
    return model.fit(X, [["approve", "decline"][k] for k in y])


@pytest.fixture(scope="session")
def explainer(pipeline, training):
    return explore.Explainer(pipeline, training[0])
