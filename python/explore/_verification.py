"""What became of a claim about a whole model."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from ._results import Summary

if TYPE_CHECKING:
    import pandas as pd


class Verification(Summary):
    """What `verify` found. `to_records()` has all of it."""

    @property
    def verdict(self) -> Literal["proven", "violated", "unknown"]:
        verdict: Literal["proven", "violated", "unknown"] = self.to_records()[0]["verdict"]
        return verdict

    def witness(self) -> pd.DataFrame:
        """The one or two instances that violate the property, or none, as a table that `predict` takes."""
        import pandas as pd

        record = self.to_records()[0]
        return pd.DataFrame(record["witness"] or [], columns=record["features"])
