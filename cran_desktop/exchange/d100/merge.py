"""A d100 sheet as the merge sees it."""

from dataclasses import replace
from typing import Any, ClassVar, get_args

from cran_desktop.exchange.interface.inventory import COUNTERS, LIKENESS, LISTS, InventoryWording
from cran_desktop.exchange.interface.sheet_parts import ABSENT, Shape, SheetPart
from cran_desktop.rules.core.formatting import counted, signed
from cran_desktop.rules.d100.character import careers, legality, skills, stats
from cran_desktop.rules.d100.character.sheet import Activity, Character
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.gear.containers import untangled
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet

_OF_CHARACTERISTIC = {"rolls": "d10", "points": "points", "edits": "GM's change"}
_UNPRACTISED: dict[str, Any] = {"points": 0, "edit": 0, "hours": {}, "used": False}


class D100Wording(InventoryWording):
    """How a d100 sheet comes apart, and the words for its changes."""

    headings: ClassVar = {
        "Characteristics": (*_OF_CHARACTERISTIC, "scores", "years_since", "days_since"),
        "Careers and skills": ("culture", "culture_specialities", "language", "terms", "practice"),
        "Gear and money": ("items", "money", "companions"),
        "Health": ("damage", "treated", "dead", "armour_lost", "conditions"),
        "Plans": ("wishes",),
        "History": ("history",),
    }
    titles: ClassVar = {"terms": "Careers", "scores": "Characteristics, set by hand"}
    fixed_at_creation = (
        "rolls",
        "points",
        "culture",
        "culture_specialities",
        "language",
        "terms",
        "years_since",
        "size",
    )
    changed_in_play = ("days_since", "damage", "treated", "dead", "armour_lost", "conditions")
    set_by_gm = ("edits", "scores", "attack", "defence", "armour", "structure", "speed")
    harmless_kinds = ("gear",)

    def __init__(self, campaign: Campaign, system: RuleSystem[Any]) -> None:
        super().__init__(campaign, system)
        numbers = [("points",), ("edit",), *(("hours", activity) for activity in get_args(Activity))]
        self.shape = Shape(
            lists={**LISTS, "practice": ("skill", "speciality")},
            tables=(*_OF_CHARACTERISTIC, "culture_specialities"),
            counters={**COUNTERS, **{("practice", *way): -float("inf") for way in numbers}},
            blanks={"practice": _UNPRACTISED},
            carries={"practice": self._carried},
            likeness=LIKENESS,
        )

    def _carried(self, practice: dict[str, Any]) -> dict[str, Any]:
        """Hours from both sides may make a point, or give one back if each side made a point of the same hours."""
        split = {
            activity: divmod(hours, experience.hours_for_a_point(self.campaign, activity))
            for activity, hours in practice["hours"].items()
        }
        return practice | {
            "points": practice["points"] + sum(points for points, _ in split.values()),
            "hours": {activity: hours for activity, (_, hours) in split.items() if hours},
        }

    def standing(self, sheet: Character) -> str:
        total = self.campaign.number("points")
        spread = total - legality.points_left(self.campaign, sheet)
        earned = counted(sum(one.points for one in sheet.practice), "point")
        return (
            f"{spread} of {total} points spread, {counted(len(sheet.terms), 'term')}, {earned} of experience"
        )

    def at_a_glance(self, sheet: Character) -> dict[str, str]:
        if sheet.is_object:
            return {}
        campaign = self.campaign
        names = stats.characteristic_names(self.campaign)
        scores = [f"{name} {stats.characteristic(campaign, sheet, key).value}" for key, name in names.items()]
        if sheet.rolls:
            dice = ", ".join(str(sheet.rolls.get(key, "none")) for key in names)
            scores += [f"Age {stats.age(campaign, sheet).value}", f"The d10s: {dice}"]
        return {
            "Characteristics": " · ".join(scores),
            "Best skills": " · ".join(skills.best_in_words(campaign, sheet)),
        }

    def item_state(self, item: dict[str, Any]) -> list[str]:
        lost = [f"{item['armour_lost']} armour lost"] if item.get("armour_lost") else []
        fired = [f"{counted(item['fired'], 'round')} fired"] if item.get("fired") else []
        return ["ready" if item["ready"] else "carried", *lost, *fired]

    def settled(self, merged: Character, ours: Character, theirs: Character) -> Character:
        merged = untangled(merged)
        if merged.practice == ours.practice:
            return merged
        return replace(merged, practice=tuple(sorted(merged.practice, key=lambda one: one.key)))

    def title(self, part: SheetPart, value: Any) -> str:
        if part.field == "culture_specialities":
            return f"{self.campaign.name_of(part.key)}, speciality"
        if part.field in _OF_CHARACTERISTIC:
            name = stats.characteristic_names(self.campaign).get(part.key, part.key)
            return f"{name}, {_OF_CHARACTERISTIC[part.field]}"
        return (
            skills.title(self.campaign, part.key) if part.field == "practice" else super().title(part, value)
        )

    def shown(self, part: SheetPart, value: Any, beside: Any) -> str:
        match part.field:
            case "practice":
                practice = _practice(value)
                gains = [f"{signed(practice['points'])} from experience"] if practice["points"] else []
                if practice["edit"]:
                    gains.append(f"{signed(practice['edit'])} from the GM")
                gains += [
                    f"{hours} h of {activity}" for activity, hours in practice["hours"].items() if hours
                ]
                if practice["used"]:
                    gains.append("just used")
                return ", ".join(gains) or "no experience"
            case "terms":
                return careers.terms_summary(self._term(term) for term in value) or "none"
            case "scores" if value:
                return ", ".join(f"{name} {score}" for name, score in value.items())
        return super().shown(part, value, beside)

    def _term(self, term: dict[str, Any]) -> str:
        chosen = ", ".join(term["specialities"].values())
        return self.campaign.name_of(term["career"]) + (f" ({chosen})" if chosen else "")

    def told(self, part: SheetPart, old: Any, new: Any) -> str:
        if part.field == "practice":
            old = _practice(old)
            new = _practice(new)
        return super().told(part, old, new)

    def flag(self, part: SheetPart, old: Any, new: Any, ours: Sheet) -> str:
        if part.field == "practice":
            gained = any(_practice(old)[key] != _practice(new)[key] for key in ("points", "edit", "hours"))
            return "Not granted at the table" if gained else ""
        return super().flag(part, old, new, ours)


def _practice(value: Any) -> dict[str, Any]:
    return _UNPRACTISED if value is ABSENT else dict(value)
