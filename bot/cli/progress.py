"""Progress bars for long commands, on standard error."""

import sys
from contextlib import ExitStack
from typing import Any

import click


class ProgressBars(ExitStack):
    """One bar for each stage in turn. Use it in ``with``, which ends the last."""

    _label: str | None = None
    _bar: Any = None
    _done = 0

    def show(self, label: str, done: int, total: int) -> None:
        if label != self._label:
            self.close()
            bar: Any = click.progressbar(length=total, label=label, show_pos=True, file=sys.stderr)
            self._label, self._bar, self._done = label, self.enter_context(bar), 0
        self._bar.update(done - self._done)
        self._done = done
        if done >= total:
            self.close()  # so that whatever is printed next has a line of its own
