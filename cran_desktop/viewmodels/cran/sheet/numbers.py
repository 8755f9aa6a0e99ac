"""The derived numbers along the top of the sheet."""

from cran_desktop.rules.cran.character import arms, ratings, stats
from cran_desktop.rules.cran.character.attack_lines import in_use
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.interface.health import left_of
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import (
    NumberState,
)

CAPTIONS = ("HP", "AT", "DEF", "Damage", "Defences", "DR", "Move", "Initiative", "Encumbrance", "Heals a day")


class KeyNumbers(SheetPart[Character]):
    """The numbers of `CAPTIONS`, for the weapon in hand and the style in use. An object has only HP and DR."""

    def state(self) -> tuple[NumberState, ...]:
        campaign = self.campaign
        sheet = self.sheet
        whole = stats.hit_points(campaign, sheet)
        damage = sheet.wounds.general
        note = f"Less {damage} general damage." if damage else ""
        hp = NumberState("HP", whole, left_of(damage, whole.value), "HP when unhurt", note)
        dr = NumberState("DR", stats.dr(campaign, sheet, "body"))
        if sheet.is_object:
            return (hp, dr)
        line = in_use(campaign, sheet)
        blow = line.blow
        return (
            hp,
            NumberState("AT", line.attack),
            NumberState("DEF", line.defence),
            NumberState(
                "Damage",
                blow.bonus,
                blow.short if arms.carried(campaign, sheet) else "none",
                f"Added to {blow.dice.bare}",
                f"At most {blow.highest} damage.",
            ),
            NumberState("Defences", ratings.defences_a_turn(campaign, sheet, line.training)),
            dr,
            NumberState("Move", stats.move(campaign, sheet)),
            NumberState("Initiative", stats.initiative(campaign, sheet)),
            NumberState("Encumbrance", stats.encumbrance(campaign, sheet)),
            NumberState("Heals a day", stats.recovery(campaign, sheet)),
        )
