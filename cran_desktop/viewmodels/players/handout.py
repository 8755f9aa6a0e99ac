"""A handout as the players see it."""

from dataclasses import dataclass
from itertools import groupby

from cran_desktop.exchange.notes import NoteLine, note_lines
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.writings import Handout
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class PublicHandout:
    """One part of a handout's text, and its picture in base 64. Its name is the GM's own."""

    lines: tuple[NoteLine, ...] = ()
    picture: str = ""


def parts_of(handout: Handout) -> list[tuple[NoteLine, ...]]:
    """A handout's text, cut at each horizontal rule into the parts that are shown in turn. There is always one."""
    parts = (tuple(lines) for _, lines in groupby(note_lines(handout.text), lambda line: line.is_rule))
    return [part for part in parts if any(line.runs for line in part)] or [()]


def public_handout(workspace: Workspace, handout: Handout, part: int) -> PublicHandout:
    parts = parts_of(handout)
    picture = workspace.find(Portrait, handout.picture)
    return PublicHandout(parts[min(part, len(parts) - 1)], picture.image if picture else "")
