"""The strip of derived numbers, each of which explains itself."""

from PySide6.QtWidgets import QFrame

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.cran.character import ratings, stats
from cran_desktop.rules.cran.character.attack_lines import in_use
from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.views.kit import ExplainedNumber, explanation, row

CAPTIONS = ("HP", "AT", "DEF", "Damage", "Defences", "DR", "Move", "Initiative", "Encumbrance", "Heals a day")
WIDER_SHARES = {"Damage": 17, "Encumbrance": 20}
OF_OBJECTS = ("HP", "DR")


def blow_tip(blow: ratings.Blow) -> str:
    return explanation(blow.bonus, f"Added to {blow.dice.bare}") + f"<p>At most {blow.highest} damage.</p>"


class KeyNumbers(QFrame):
    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self._model = model
        self.setProperty("role", "card")
        self._tiles = {caption: ExplainedNumber(caption) for caption in CAPTIONS}
        shares = [(tile, WIDER_SHARES.get(name, max(len(name), 3) + 6)) for name, tile in self._tiles.items()]
        halves = (shares[:6], shares[6:])
        self.halves = row(
            *((row(*half, spacing=5), sum(share for _, share in half)) for half in halves),
            spacing=5,
            margin=8,
        )
        self.setLayout(self.halves)

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        line = in_use(campaign, sheet)
        sums: dict[str, Sum] = {
            "HP": stats.hit_points(campaign, sheet),
            "AT": line.attack,
            "DEF": line.defence,
            "Damage": line.blow.bonus,
            "Defences": ratings.defences_a_turn(campaign, sheet, line.training),
            "DR": stats.dr(campaign, sheet, "body"),
            "Move": stats.move(campaign, sheet),
            "Initiative": stats.initiative(campaign, sheet),
            "Encumbrance": stats.encumbrance(campaign, sheet),
            "Heals a day": stats.recovery(campaign, sheet),
        }
        for caption, tile in self._tiles.items():
            tile.set_sum(sums[caption], line.blow.short if caption == "Damage" else "")
            tile.setVisible(caption in OF_OBJECTS or not sheet.is_object)
        self._tiles["Damage"].setToolTip(blow_tip(line.blow))
