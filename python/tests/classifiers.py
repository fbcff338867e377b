"""Small classifiers of each family, not yet fitted."""

import lightgbm
import xgboost
from sklearn import ensemble, linear_model, svm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

FEW = {"n_estimators": 8, "max_depth": 4, "random_state": 0}
LIGHT = {**FEW, "verbose": -1, "min_child_samples": 5, "min_data_per_group": 5}

CLASSIFIERS = {
    "tree": lambda: DecisionTreeClassifier(random_state=0),
    "extra tree": lambda: ExtraTreeClassifier(max_leaf_nodes=30, random_state=0),
    "forest": lambda: ensemble.RandomForestClassifier(class_weight="balanced", **FEW),
    "forest with ties": lambda: ensemble.RandomForestClassifier(6, random_state=0),
    "extra trees": lambda: ensemble.ExtraTreesClassifier(**FEW),
    "boosting": lambda: ensemble.GradientBoostingClassifier(**FEW),
    "histogram": lambda: ensemble.HistGradientBoostingClassifier(max_iter=8),
    "logistic": lambda: linear_model.LogisticRegression(),
    "sgd": lambda: linear_model.SGDClassifier("log_loss", alpha=0.01, random_state=0),
    "ridge": lambda: linear_model.RidgeClassifier(),
    "linear svc": lambda: svm.LinearSVC(fit_intercept=False),
    "discriminant": lambda: LinearDiscriminantAnalysis(),
    "mlp": lambda: MLPClassifier((6, 4), max_iter=60, learning_rate_init=0.02, random_state=0),
    "xgboost": lambda: xgboost.XGBClassifier(**FEW),
    "xgboost forest": lambda: xgboost.XGBRFClassifier(**FEW),
    "lightgbm": lambda: lightgbm.LGBMClassifier(**LIGHT),
}
