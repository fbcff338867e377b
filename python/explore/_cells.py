"""Python's values as the text that a file would hold, which is how the library knows categories."""

import math
import re
import sys
from decimal import Decimal

import numpy as np

from ._errors import Error


def is_missing(value: object) -> bool:
    """None, NaN, NaT, pandas.NA and a masked value."""
    if value is None or value is np.ma.masked:
        return True
    if isinstance(value, float | np.floating | Decimal):
        return math.isnan(value)
    if isinstance(value, np.datetime64 | np.timedelta64):
        return bool(np.isnat(value))
    pandas = sys.modules.get("pandas")
    return pandas is not None and (value is pandas.NA or value is pandas.NaT)


def text_of(value: object) -> str:
    """Empty for a missing value. Equal numbers have one text, so that 1 and 1.0 are one category."""
    if type(value) is str:
        if not value.isascii() and re.search("[\\ud800-\\udfff]", value):
            raise Error(f"the text {value!r:.80} is not valid Unicode. Read its file in the right encoding.")
        return value
    if isinstance(value, float | np.floating):
        number = float(value)
        if math.isnan(number):
            return ""
        return str(int(number)) if number.is_integer() and abs(number) < 2**53 else repr(number)
    if isinstance(value, np.datetime64):
        return text_of(value.astype("datetime64[us]").item())  # As pandas writes it.
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if is_missing(value) else str(value)


def cell_of(value: object) -> str | None:
    """None for a missing value."""
    return text_of(value) or (None if is_missing(value) else "")


def value_like(example: object, text: str) -> object:
    """What a text_of spells, in the type of another value of its column."""
    number = number_in(text)
    if number is None or isinstance(example, str):
        return text
    if isinstance(example, bool | np.bool_):
        return bool(number)
    return int(number) if isinstance(example, int | np.integer) and number.is_integer() else number


def number_in(text: str) -> float | None:
    """The finite number that a text_of spells, if any."""
    try:
        number = float({"True": "1", "False": "0"}.get(text, text))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
