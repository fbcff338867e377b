"""scikit-learn's scorecards, kernel machines, naive Bayes and models of several members, through ONNX."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from awkward_tables import KINDS, Table
from numpy.random import Generator
from scikit_recipes import ANY_CLASSES, FULL, exportable, exported, in_pipeline, on_array, seeded
from sklearn import discriminant_analysis, ensemble, linear_model, multiclass, naive_bayes, preprocessing, svm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from subject import Answers, Recipe, Subject, from_runtime

LOGISTIC, TREE, FOREST, BOOSTING, NETWORK = (
    ANY_CLASSES[name] for name in ("logistic", "tree", "forest", "boosting", "MLP relu")
)


def judged_by_its_file(estimator: Any, table: Table, folder: Path, random: Generator) -> Subject:
    """For an export that is known to differ from its model. onnxruntime then stands for the framework."""
    subject = in_pipeline(estimator, table, folder, random)
    return replace(subject, answer=lambda rows: from_runtime(subject.file, exportable(rows)))


def with_platt_probabilities(table: Table, folder: Path, random: Generator) -> Subject:
    """Its classes alone are explained."""
    model = scaled(seeded(svm.SVC(probability=True), random)).fit(exportable(table.train), table.labels)
    subject = exported(model, table, folder)
    return replace(subject, answer=lambda rows: Answers(model.predict(exportable(rows))))


def scorecard(steps: list[Any], estimator: Any, table: Table, folder: Path, random: Generator) -> Subject:
    numbers = make_pipeline(SimpleImputer(), *(seeded(step, random) for step in steps))
    levels = preprocessing.OneHotEncoder(handle_unknown="ignore")
    columns = make_column_transformer(
        (numbers, table.numbers), (levels, table.categories), sparse_threshold=0
    )
    model = make_pipeline(columns, seeded(estimator, random))
    return exported(model.fit(exportable(table.train), table.labels), table, folder)


def bins(encode: str) -> Any:
    return preprocessing.KBinsDiscretizer(5, encode=encode)


def voting(how: str, *members: Any, weights: Any = None) -> Any:
    named = [(f"member{k}", member) for k, member in enumerate(members)]
    return ensemble.VotingClassifier(named, voting=how, weights=weights, flatten_transform=False)


def scaled(estimator: Any) -> Any:
    return make_pipeline(preprocessing.StandardScaler(), estimator)


CALIBRATED = {"logistic": LOGISTIC, "forest": FOREST, "boosting": BOOSTING, "MLP": NETWORK, "SVC": svm.SVC()}
MODELS = {
    **{f"calibrated {name}": CalibratedClassifierCV(model) for name, model in CALIBRATED.items()},
    **{
        f"calibrated once {name}": CalibratedClassifierCV(model, ensemble=False)
        for name, model in CALIBRATED.items()
    },
    "soft voting": voting("soft", LOGISTIC, BOOSTING, NETWORK, weights=np.array([1, 2, 1])),
    "soft voting of trees": voting("soft", TREE, FOREST),
    "soft voting of networks": voting("soft", NETWORK, NETWORK),
    "hard voting": voting("hard", LOGISTIC, FOREST, BOOSTING),
    "hard voting with ties": voting("hard", LOGISTIC, TREE, FOREST, weights=np.array([1, 2, 3])),
    "bagging": ensemble.BaggingClassifier(TREE, 5, max_features=0.8),
    "bagging of logistic": ensemble.BaggingClassifier(LOGISTIC, 3),
    "bagging of networks": ensemble.BaggingClassifier(NETWORK, 2),
    "AdaBoost": ensemble.AdaBoostClassifier(n_estimators=12),
    "stacking": ensemble.StackingClassifier([("line", LOGISTIC), ("forest", FOREST)], cv=2),
    "one-vs-rest logistic": multiclass.OneVsRestClassifier(LOGISTIC),
    "one-vs-rest forest": multiclass.OneVsRestClassifier(FOREST),
    "one-vs-one logistic": multiclass.OneVsOneClassifier(LOGISTIC),
    "one-vs-rest SGD": linear_model.SGDClassifier("log_loss", alpha=0.01),
    "Gaussian Bayes": naive_bayes.GaussianNB(var_smoothing=1e-3),
    "Bernoulli Bayes": naive_bayes.BernoulliNB(binarize=0.3),
    "quadratic discriminant": discriminant_analysis.QuadraticDiscriminantAnalysis(reg_param=0.1),
    **{
        f"kernel {kernel}": svm.SVC(kernel=kernel, coef0=0.5)
        for kernel in ("rbf", "poly", "sigmoid", "linear")
    },
    "kernel NuSVC": svm.NuSVC(nu=0.2),
}
ISOTONIC = {
    f"isotonic {'members' if several else 'once'} {name}": CalibratedClassifierCV(
        CALIBRATED[name], method="isotonic", ensemble=several
    )
    for name in ("logistic", "boosting")
    for several in (False, True)
}
STEPS = {
    "one-hot bins": [bins("onehot-dense")],
    "ordinal bins": [bins("ordinal")],
    "flags": [preprocessing.StandardScaler(), preprocessing.Binarizer(threshold=0.2)],
    "clipping": [preprocessing.MinMaxScaler(clip=True)],
}
COUNTING = {
    "multinomial Bayes": (STEPS["clipping"], naive_bayes.MultinomialNB()),
    "complement Bayes": (STEPS["clipping"], naive_bayes.ComplementNB()),
    "categorical Bayes": (STEPS["ordinal bins"], naive_bayes.CategoricalNB()),
}
ALL = list(KINDS)

RECIPES = [
    *(Recipe(name, partial(in_pipeline, model), ALL, 3) for name, model in MODELS.items()),
    *(Recipe(name, partial(judged_by_its_file, model), ALL, 3) for name, model in ISOTONIC.items()),
    *(
        Recipe(f"scorecard of {how} and {name}", partial(scorecard, steps, ANY_CLASSES[name]), ALL, 2)
        for how, steps in STEPS.items()
        for name in ("logistic", "forest", "MLP relu")
    ),
    *(Recipe(name, partial(scorecard, *parts), ALL, 2) for name, parts in COUNTING.items()),
    *(
        Recipe(f"{name} in float64", partial(on_array, scaled(MODELS[name]), "float64"), FULL, 1)
        for name in ("calibrated logistic", "bagging of logistic", "Gaussian Bayes", "kernel rbf")
    ),
    Recipe(
        "soft voting of pipelines",
        partial(on_array, voting("soft", scaled(LOGISTIC), FOREST), "float32"),
        FULL,
        2,
    ),
    Recipe(
        "calibrated pipelines",
        partial(on_array, CalibratedClassifierCV(scaled(LOGISTIC)), "float32"),
        FULL,
        1,
        (2,),
    ),
    Recipe("kernel with Platt probabilities", with_platt_probabilities, FULL, 2),
]
