"""What is raised for bad input, and for doubtful input."""

import contextlib
import os
import sys
import warnings
from collections.abc import Iterator
from types import FrameType


class Error(ValueError):
    """Bad input. The message says where the fault is, what it is and how to proceed."""

    __module__ = "explore"


class ExploreWarning(UserWarning):
    """An answer is true, but perhaps not to the question that was meant."""

    __module__ = "explore"


def warn(message: str) -> None:
    """The warning points at the first line outside this package."""
    ours = (os.path.dirname(__file__) + os.sep, contextlib.__file__)
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(ours):
        frame = frame.f_back
        level += 1
    warnings.warn(message, ExploreWarning, stacklevel=level)


@contextlib.contextmanager
def running_the_model(data: str, cure: str) -> Iterator[None]:
    """Turns what the user's model raises into an Error, which keeps it as its cause."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except Exception as error:
        raise Error(f"the model itself fails on {data} ({type(error).__name__}: {error}). {cure}") from error


def type_name(value: object) -> str:
    return type(value).__name__
