"""Typing that the library could not take, which waits until it can."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.rules.model.records import Record
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.records import Key
from cran_desktop.viewmodels.refused_texts import UnsavedText


@dataclass(frozen=True)
class Step:
    """What one gesture writes. With `goes_on`, it is more of the step before it."""

    name: str
    place: ScreenLink
    changes: dict[Key, Record | None]
    lines: list[StoredLogLine]
    goes_on: bool


class WaitingSteps:
    """The steps that wait, oldest first, with the `cause` and the `stored` records that they will replace."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.stored: dict[Key, Record | None] = {}
        self.cause = ""

    def add(self, step: Step, before: dict[Key, Record | None]) -> None:
        self.stored = before | self.stored
        if step.goes_on and self.steps:
            self.steps[-1].changes.update(step.changes)
            self.steps[-1].lines.extend(step.lines)
        else:
            self.steps.append(step)

    def drop_first(self) -> None:
        """Forgets the oldest step, once the library has it."""
        self.stored |= self.steps.pop(0).changes
        if not self.steps:
            self.stored = {}

    def texts(self) -> list[UnsavedText]:
        """What was typed in each step, for the user to copy."""
        found = []
        earlier = dict(self.stored)
        for step in self.steps:
            typed = [text for key, new in step.changes.items() for text in _typed(earlier.get(key), new)]
            title = step.name[:1].upper() + step.name[1:]
            found.append(UnsavedText(title, "\n\n".join(typed), self.cause))
            earlier |= step.changes
        return found


def _typed(old: Record | None, new: Record | None) -> Iterator[str]:
    """The texts and numbers in which a record differs from what it was."""
    for field in fields(new) if new else ():
        value = getattr(new, field.name)
        if isinstance(value, str | int | float) and value != getattr(old, field.name, None):
            yield str(value)
