"""A change to a sheet in plain words: what every system's sheets share."""

from typing import Any, ClassVar

from pydantic import TypeAdapter

from cran_desktop.exchange.interface.sheet_parts import ABSENT, Shape, SheetPart
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.text import shortened
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.fields import field_specs
from cran_desktop.rules.model.sheet import Sheet

LONGEST_QUOTE = 160
OTHER = "Other"
TEXTS = ("description", "notes")
_CONDITION = TypeAdapter(Condition)


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"“{shortened(line, LONGEST_QUOTE)}”"


def new_lines(text: str, beside: str) -> list[str]:
    known = set(beside.splitlines())
    return [line for line in text.splitlines() if line.strip() and line not in known]


class Wording:
    """One system's sheet as the merge sees it. Values are parts of a sheet as a file writes them.

    As it stands it serves any sheet, with each of the system's own fields as one part.
    """

    shape = Shape(
        lists={"conditions": ("name",), "history": ("id",)}, tables=(), counters={("money",): -float("inf")}
    )
    # The fields under each heading, in the order in which changes are listed.
    headings: ClassVar[dict[str, tuple[str, ...]]] = {"Health": ("conditions",), "History": ("history",)}
    titles: ClassVar[dict[str, str]] = {}
    # The fields that a player should leave alone, each for its reason.
    fixed_at_creation: ClassVar[tuple[str, ...]] = ()
    set_by_gm: ClassVar[tuple[str, ...]] = ()
    changed_in_play: ClassVar[tuple[str, ...]] = ("conditions",)

    def __init__(self, campaign: Campaign, sheet_type: type[Sheet]) -> None:
        self.campaign = campaign
        self._columns = field_specs(sheet_type)

    def standing(self, sheet: Any) -> str:
        """What the character has left to spend, or the like."""
        return ""

    def at_a_glance(self, sheet: Any) -> dict[str, str]:
        """By heading, what tells more of a newcomer than the parts of their file would."""
        return {}

    def settled(self, merged: Any, ours: Any, theirs: Any) -> Any:
        """Puts right what neither side did, but only their changes together."""
        return merged

    def heading(self, part: SheetPart) -> str:
        return next((name for name, held in self.headings.items() if part.field in held), OTHER)

    def title(self, part: SheetPart, value: Any) -> str:
        """`value` is the part on a side that has it."""
        match part.field:
            case "conditions":
                return str(value["name"])
            case "history":
                return "Award" if value["kind"] == "award" else "History"
        column = self._columns.get(part.field)
        titles = {"finished": "Creation", "is_object": "An object", **self.titles}
        return titles.get(part.field) or (column.label if column else part.field.capitalize())

    def shown(self, part: SheetPart, value: Any, beside: Any) -> str:
        """`beside` is what the value is compared with, so that a long text shows where it differs."""
        column = self._columns.get(part.field)
        if value is ABSENT or value is None or value == "":
            return "none"
        match part.field:
            case "conditions":
                return _CONDITION.validate_python(value).time_left
            case "history":
                points = f" ({signed(value['points'])} {value['unit']})" if value["points"] else ""
                return quoted(value["text"]) + points
            case "finished":
                return "finished" if value else "open"
            case "portrait":
                return "a picture"
            case field if field in TEXTS:
                return quoted(" ".join(new_lines(value, beside)) or value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int | float):
            return f"{plain(value)} {column.unit if column else ''}".strip()
        return self.campaign.name_of(value) if column and column.refers else str(value)

    def told(self, part: SheetPart, old: Any, new: Any) -> str:
        """What follows the title."""
        before = self.shown(part, old, new)
        after = self.shown(part, new, old)
        if part.field in self.shape.lists and ABSENT in (old, new):
            detail = before if new is ABSENT else after
            if part.field == "history" and old is ABSENT:
                return detail
            return ("removed" if new is ABSENT else "added") + (f" ({detail})" if detail else "")
        if part.field in TEXTS:
            gained = new_lines(new, old)
            lost = new_lines(old, new)
            if gained:
                return f"says {after} in place of {before}" if lost else f"adds {after}"
            return f"no longer says {before}" if lost else "the same lines, rearranged"
        if part.field == "portrait":
            return "a new picture" if new else "removed"
        return f"{before} → {after}" + (f" ({signed(new - old)})" if part.field == "money" else "")

    def flag(self, part: SheetPart, old: Any, new: Any, finished: bool) -> str:
        """Why a GM should look twice at this change from a player."""
        if part.field == "history":
            if old is not ABSENT:
                return "History rewritten"
            return "Not granted at the table" if new["kind"] in ("award", "edit") and new["points"] else ""
        if part.field in (*self.set_by_gm, "role", "is_object"):
            return "The GM's to set"
        if part.field in self.changed_in_play:
            return "Changed away from the table"
        if finished and part.field in (*self.fixed_at_creation, "finished"):
            return "Changed after creation"
        return ""
