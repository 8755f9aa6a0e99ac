"""The GM's edit: of one skill's rating, or of the characteristics and the other numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import edits
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.d100 import abilities
from cran_desktop.viewmodels.d100.abilities import Rated
from cran_desktop.viewmodels.draft import new_stamp

USUAL_LIMIT = 1000


@dataclass(frozen=True)
class RatingField:
    """The field for one rating, which starts at its present `value`."""

    key: str
    name: str
    value: int
    low: int
    high: int


class GmEdit(SheetPart[Character]):
    """An edit of one `skill`, or with none of the characteristics and the other `numbers`."""

    def __init__(self, model: SheetModel[Character], skill: Rated | None = None) -> None:
        super().__init__(model)
        self.title = f"Edit {skill.name if skill else self.sheet.name}"
        self.needs_reason = edits.needs_reason(self.sheet)
        self.numbers = None if skill else edits.numbers_of(self.sheet)
        self._rated: list[Rated] = []
        if skill:
            self._rated = [skill]
        elif not self.sheet.is_object:
            self._rated = abilities.characteristics(self.campaign, self.sheet)

    def ratings(self) -> list[RatingField]:
        fields = []
        for one in self._rated:
            value = one.rating.value
            fields.append(
                RatingField(one.key, one.name, value, min(-USUAL_LIMIT, value), max(USUAL_LIMIT, value))
            )
        return fields

    def apply(self, ratings: Mapping[str, int], numbers: Mapping[str, Any], reason: str) -> None:
        """Stores the ratings, by their fields' keys, and the numbers. Raises Refusal without a reason that it needs."""
        changed = {
            one.ability: ratings[one.key]
            for one in self._rated
            if ratings.get(one.key, one.rating.value) != one.rating.value
        }
        wanted = replace(self.numbers, **numbers) if self.numbers else None
        outcome = edits.overrule(self.campaign, self.sheet, changed, wanted, reason, new_stamp())
        name = message("undo.d100.sheet.gm_edit", "the GM's edit of {who}", who=self.sheet.person)
        self.model.conclude(name, outcome)
