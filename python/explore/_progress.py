"""The progress bar."""

import sys
import time
from typing import Any

# A shorter batch shows none.
SECONDS_UNSEEN = 1.0


class ProgressBar:
    """Called with the rows that are done. By default it shows on a terminal and in a notebook."""

    def __init__(self, command: str, rows: int, wanted: bool | None) -> None:
        self._command = command
        self._rows = rows
        self._wanted = wanted
        self._start = time.time()
        self._bar: Any = None

    def __call__(self, rows_done: int) -> None:
        if self._bar is None and self._is_due():
            from tqdm import tqdm

            self._bar = tqdm(desc=self._command, total=self._rows, unit="row", leave=False, smoothing=0)
            self._bar.start_t = self._start
        if self._bar is not None:
            self._bar.n = rows_done
            self._bar.update(0)

    def _is_due(self) -> bool:
        if self._wanted is not None:
            return self._wanted
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        return is_watched and self._rows > 1 and time.time() - self._start > SECONDS_UNSEEN

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
