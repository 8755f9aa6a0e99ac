"""The derived numbers along the top of the sheet."""

from cran_desktop.rules.core.explained import Sum, size_term
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import arms, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import attack
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import NumberState

MOST_NUMBERS = 6


def _in_metres(caption: str, total: Sum) -> NumberState:
    return NumberState(caption, total, f"{plain(total.value)} m")


class KeyNumbers(SheetPart[Character]):
    """The numbers of a person or of an object. A foe that was given its scores has no age."""

    def state(self) -> tuple[NumberState, ...]:
        campaign = self.campaign
        sheet = self.sheet
        speed = stats.running_speed(campaign, sheet)
        armour = NumberState("Armour", stats.armour(campaign, sheet))
        if sheet.is_object:
            to_hit = Sum.of(size_term(sheet.size), attack.size_modifier(campaign, sheet.size))
            return (
                NumberState(
                    "Structure", Sum.of(message("d100.term.structure", "structure"), sheet.structure)
                ),
                armour,
                NumberState("Speed, km/h", speed),
                NumberState(f"To hit it, at size {plain(sheet.size)} m", to_hit),
            )
        age = [NumberState("Age", stats.age(campaign, sheet))] if sheet.scores is None else []
        return (
            *age,
            _in_metres("Run", speed),
            _in_metres("Move + act", stats.acting_speed(campaign, sheet)),
            armour,
            NumberState("Resists", arms.resistance(campaign, sheet).rating),
            NumberState("Heals/day", stats.healing_rate(campaign, sheet)),
        )
