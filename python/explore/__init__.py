"""Exact explanations of a classifier's decisions.

An :class:`Explainer` takes a fitted model and reference data. Its methods answer from the model's own
decision boundaries, and each answer says whether it is exact, bounded or estimated.
"""

from ._audit import Audit
from ._core import version as __version__
from ._errors import Error, ExploreWarning
from ._explainer import Explainer
from ._results import Figure, Results, Summary
from ._server import Server
from ._verification import Verification

__all__ = [
    "Audit",
    "Error",
    "Explainer",
    "ExploreWarning",
    "Figure",
    "Results",
    "Server",
    "Summary",
    "Verification",
    "__version__",
]
