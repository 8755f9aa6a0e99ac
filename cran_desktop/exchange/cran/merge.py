"""A CRAN sheet as the merge sees it."""

from dataclasses import replace
from typing import Any, ClassVar

from cran_desktop.exchange.interface.inventory import COUNTERS, LIKENESS, LISTS, InventoryWording
from cran_desktop.exchange.interface.sheet_parts import ABSENT, Shape, SheetPart
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.body import HANDS, HUMAN
from cran_desktop.rules.cran.character import arms, points
from cran_desktop.rules.cran.character.gear import PLACE_WORDS
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES
from cran_desktop.rules.gear.containers import untangled
from cran_desktop.rules.model.sheet import Sheet


class CranWording(InventoryWording):
    """How a CRAN sheet comes apart, and the words for its changes."""

    shape = Shape(
        lists={**LISTS, "abilities": (), "spell_book": ()},
        tables=("attributes", "prices", "skills", "overrides"),
        counters=COUNTERS,
        likeness=LIKENESS,
    )
    headings: ClassVar = {
        "Attributes and abilities": ("attributes", "abilities", "prices", "overrides", "level", "dr", "body"),
        "Skills and spells": ("skills", "spell_book", "style"),
        "Gear and money": ("items", "money", "companions"),
        "Health": ("wounds", "conditions"),
        "Plans": ("wishes",),
        "History": ("history",),
    }
    titles: ClassVar = {"main_hand": "Main hand"}
    fixed_at_creation = ("attributes", "abilities", "size")
    changed_in_play = ("wounds", "conditions")
    set_by_gm = ("prices", "overrides", "level", "dr", "body")
    bought = ("skills", "attributes", "abilities")
    harmless_kinds = ("gear",)

    def standing(self, sheet: Character) -> str:
        chp = points.chp(self.campaign, sheet)
        exp = points.exp(self.campaign, sheet)
        return f"{plain(chp.spent)} of {plain(chp.total)} chp and {plain(exp.spent)} of {plain(exp.total)} exp spent"

    def item_state(self, item: dict[str, Any]) -> list[str]:
        place = item["place"]
        words = [f"in the {place}" if place in HANDS else PLACE_WORDS.get(place, place)]
        if item["shattered"]:
            words.append("shattered")
        if item["turns_to_load"]:
            words.append("to be loaded")
        return words

    def settled(self, merged: Character, ours: Character, theirs: Character) -> Character:
        """When each side put something else in a hand, what arrives goes into the pack."""
        here, there = ({(item.id, item.place) for item in sheet.items} for sheet in (ours, theirs))
        for item in merged.items:
            if item.place in HANDS and (item.id, item.place) not in here:
                displaced = set(merged.items) - set(
                    arms.placed(self.campaign, merged, item, item.place).items
                )
                if any((one.id, one.place) not in there for one in displaced):
                    merged = merged.with_item(replace(item, place="pack"))
        return untangled(merged)

    def title(self, part: SheetPart, value: Any) -> str:
        match part.field:
            case "attributes":
                return ATTRIBUTE_NAMES[part.key]
            case "skills" | "abilities" | "spell_book":
                return self.campaign.name_of(part.key)
            case "prices":
                return f"Price of {part.key}"
            case "overrides":
                return f"{part.key}, set by hand"
        return super().title(part, value)

    def shown(self, part: SheetPart, value: Any, beside: Any) -> str:
        match part.field:
            case "skills":
                return "untrained" if value is ABSENT else f"level {value}"
            case "abilities" | "spell_book" if value is not ABSENT:
                return "special ability" if part.field == "abilities" else "spell"
            case "body":
                return self.campaign.name_of(value or HUMAN.id)
            case "wounds":
                harm = [f"{value['general']} general damage"] if value["general"] else []
                for injury in value["injuries"]:
                    lasting = " (permanent)" if injury["permanent"] else ""
                    harm.append(f"{injury['location']} {injury['damage']}{lasting}")
                return ", ".join(harm + [state for state in ("fainted", "dead") if value[state]]) or "unhurt"
        return super().shown(part, value, beside)

    def told(self, part: SheetPart, old: Any, new: Any) -> str:
        text = super().told(part, old, new)
        if part.field != "skills":
            return text
        cost = points.raise_cost(self.campaign, _level(old), _level(new))
        return f"{text}, for {cost} exp" if cost >= 0 else f"{text}, {-cost} exp back"

    def flag(self, part: SheetPart, old: Any, new: Any, ours: Sheet) -> str:
        is_lowered = part.field == "skills" and _level(new) < _level(old)
        if is_lowered and ours.finished:
            return "Lowered after creation"
        if is_lowered and ours.has_had_an_award:
            return "Lowered after an award"
        return super().flag(part, old, new, ours)


def _level(value: Any) -> int:
    return 0 if value is ABSENT else int(value)
