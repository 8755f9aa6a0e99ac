"""A change to a sheet in plain words: what every system's sheets share."""

from collections.abc import Mapping
from operator import itemgetter
from typing import Any, ClassVar

from pydantic import TypeAdapter

from cran_desktop.exchange.interface.entry_words import quoted
from cran_desktop.exchange.interface.sheet_parts import ABSENT, Shape, SheetPart
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.messages import Named
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.fields import field_specs
from cran_desktop.rules.model.redaction import alias
from cran_desktop.rules.model.sheet import Sheet

OTHER = "Other"
TEXTS = ("description", "notes")
_CONDITION = TypeAdapter(Condition)


def new_lines(text: str, beside: str) -> list[str]:
    """The lines of a text that another lacks."""
    known = set(beside.splitlines())
    return [line for line in text.splitlines() if line.strip() and line not in known]


class Wording:
    """One system's sheet as the merge sees it. Values are parts of a sheet as a file writes them.

    As it stands it serves any sheet, with each of the system's own fields as one part.
    """

    shape = Shape(
        lists={
            "conditions": ("name",),
            "history": ("id",),
            "companions": (),
            "wishes": ("skill", "speciality"),
        },
        tables=(),
        counters={("money",): -float("inf")},
        likeness={"history": itemgetter("kind", "text", "points")},
    )
    # The fields under each heading, in the order in which changes are listed.
    headings: ClassVar[dict[str, tuple[str, ...]]] = {"Health": ("conditions",), "History": ("history",)}
    titles: ClassVar[dict[str, str]] = {}
    # The fields that a player should leave alone, each for its reason.
    fixed_at_creation: ClassVar[tuple[str, ...]] = ()
    set_by_gm: ClassVar[tuple[str, ...]] = ()
    changed_in_play: ClassVar[tuple[str, ...]] = ("conditions",)
    bought: ClassVar[tuple[str, ...]] = ()  # The fields whose changes a purchase in the history records.

    def __init__(self, campaign: Campaign, system: RuleSystem[Any]) -> None:
        self.campaign = campaign
        self.system = system
        self.household: Mapping[str, str] = {}  # The names of the character and their companions, by id.
        self._specs = field_specs(system.sheet_type)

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

    def subject(self, part: SheetPart, value: Any) -> Named:
        """The part's title for a message, with the id of the entry that it is about, or else an alias of its key."""
        key = part.key[0] if isinstance(part.key, tuple) else part.key
        title = self.title(part, value)
        entry = self.campaign.entries.get(self.entry_of(part, value) or key)
        return Named(entry.id, title, entry.secret) if entry else Named(alias(str(key or part.field)), title)

    def entry_of(self, part: SheetPart, value: Any) -> str:
        """The id of the entry behind a row whose key does not say it."""
        return str(value["source"]) if part.field == "conditions" else ""

    def title(self, part: SheetPart, value: Any) -> str:
        """What the part is called. `value` is the part on a side that has it."""
        match part.field:
            case "conditions":
                return str(value["name"])
            case "history":
                return "Award" if value["kind"] == "award" else "History"
            case "companions":
                return self.household.get(value, "A companion")
            case "wishes":
                speciality = f" ({value['speciality']})" if value["speciality"] else ""
                return f"Wish for {self.campaign.name_of(value['skill'])}{speciality}"
        spec = self._specs.get(part.field)
        titles = {"finished": "Creation", "is_object": "An object", **self.titles}
        return titles.get(part.field) or (spec.label if spec else part.field.capitalize())

    def shown(self, part: SheetPart, value: Any, beside: Any) -> str:
        """The part's value in words. `beside` is what it is compared with, to show where a long text differs."""
        spec = self._specs.get(part.field)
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
            case "companions":
                return "companion"
            case "wishes":
                planning = self.system.planning
                return f"{planning.level_name if planning else 'level'} {value['level']}"
            case "portrait":
                return "a picture"
            case field if field in TEXTS:
                return quoted(" ".join(new_lines(value, beside)) or value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int | float):
            return f"{plain(value)} {spec.unit if spec else ''}".strip()
        if isinstance(value, list):
            return ", ".join(self.shown(part, one, one) for one in value) or "none"
        if isinstance(value, dict):
            return ", ".join(f"{key} {self.shown(part, one, one)}" for key, one in value.items()) or "none"
        return self.campaign.name_of(value) if spec and spec.refers else str(value)

    def told(self, part: SheetPart, old: Any, new: Any) -> str:
        """The change in words, to follow the title."""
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

    def flag(self, part: SheetPart, old: Any, new: Any, ours: Sheet) -> str:
        """Why a GM should look twice at this change from a player to the sheet `ours`."""
        if part.field == "history":
            if old is not ABSENT:
                return "History rewritten"
            return "Not granted at the table" if new["kind"] in ("award", "edit") and new["points"] else ""
        if part.field == "companions" and old is ABSENT:
            return "Not granted at the table"
        if part.field in (*self.set_by_gm, "role", "is_object"):
            return "The GM's to set"
        if part.field in self.changed_in_play:
            return "Changed away from the table"
        if ours.finished and part.field in (*self.fixed_at_creation, "finished"):
            return "Changed after creation"
        if part.field in self.fixed_at_creation and ours.has_had_an_award:
            return "Changed after an award"
        return ""
