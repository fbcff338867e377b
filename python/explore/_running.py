"""Calls of the compiled library: their warnings, and the interrupts of those that cannot be cancelled."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

from . import _core
from ._errors import warn

Result = TypeVar("Result")


@contextmanager
def raising_warnings() -> Iterator[None]:
    """Those that the library has for this thread."""
    try:
        yield
    finally:
        for message in _core.take_warnings():
            warn(message)


def interruptible(work: Callable[[], Result]) -> Result:
    """For reading or writing a model, which may take seconds. After an interrupt it runs on unheeded."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run).start()
    return outcome.result()
