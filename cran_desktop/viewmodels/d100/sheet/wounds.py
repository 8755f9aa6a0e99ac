"""Damage, healing and rest. The system has no hit locations: there is armour, and then Endurance or structure."""

from dataclasses import dataclass

from cran_desktop.rules.core.engine import result_of
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100 import overview
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import healing, wounds
from cran_desktop.rules.interface.health import Vitals, left_of, stage_at
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import ButtonState
from cran_desktop.viewmodels.shared.wound_form import WoundForm


@dataclass(frozen=True)
class WoundsState:
    """The Wounds card. `word` says how the character is doing, and `of_what` follows what is `left`."""

    title: str
    word: str
    tone: str
    left: str
    of_what: str
    vitals: Vitals
    marks: tuple[tuple[int, str], ...]
    effect: str
    wound: ButtonState
    heal: ButtonState
    rest: ButtonState


class D100Wounds(SheetPart[Character]):
    """The damage of a person or an object."""

    def state(self) -> WoundsState:
        campaign = self.campaign
        sheet = self.sheet
        vitals = overview.vitals(campaign, Fighter(sheet))
        penalty = signed(campaign.number("wounded"))
        is_wounded = stats.is_wounded(campaign, sheet) and vitals.state == "active"
        armour = stats.armour(campaign, sheet).value
        effect = f"Armour stops {armour} of each blow." if armour else "No armour."
        marks = []
        if not sheet.is_object:
            wounded_at = stats.threshold(campaign, sheet, "wounded")
            marks.append((vitals.limit - wounded_at, stage_at("wounded", wounded_at, vitals.limit)))
            effect += f" The wounded roll at {penalty}."
        dead = "The dead do not heal. The GM menu can overrule that." if vitals.state == "dead" else ""
        unhurt = "" if sheet.damage else "There is no damage."
        return WoundsState(
            title="Damage" if sheet.is_object else "Wounds",
            word=f"wounded, {penalty}" if is_wounded else vitals.word,
            tone=self._tone(vitals),
            left=left_of(vitals.damage, vitals.limit),
            of_what=f"{'Structure' if sheet.is_object else 'Endurance'}: {vitals.stages}",
            vitals=vitals,
            marks=tuple(marks),
            effect=effect,
            wound=ButtonState("Damage…" if sheet.is_object else "Wound…"),
            heal=ButtonState("Repair…" if sheet.is_object else "Heal…", dead or unhurt),
            rest=ButtonState("Rest…", dead, shown=not sheet.is_object),
        )

    def _tone(self, vitals: Vitals) -> str:
        if vitals.state != "active":
            return "harm"
        return "warn" if self.sheet.damage else "good"

    def wound_form(self) -> WoundForm:
        return WoundForm(self.model.workspace, self.sheet, deal=self.wound)

    def heal_form(self) -> WoundForm:
        return WoundForm(self.model.workspace, self.sheet, heal=lambda amount, _: self.heal(amount))

    def wound(self, harm: Harm) -> None:
        name = message("undo.sheet.wound", "wounding {who}", who=self.sheet.person)
        self.model.conclude(name, result_of(wounds.harm(self.campaign, Fighter(self.sheet), harm)))

    def heal(self, amount: int) -> None:
        name = message("undo.sheet.heal", "healing {who}", who=self.sheet.person)
        self.model.conclude(name, healing.heal(self.campaign, Fighter(self.sheet), amount))

    def rest_advice(self) -> str:
        """What a day of rest heals."""
        alone = stats.healing_rate(self.campaign, self.sheet, False).value
        nursed = stats.healing_rate(self.campaign, self.sheet, True).value
        return f"Heals {alone} a day, or {nursed} under care."

    def rest(self, days: int, under_care: bool) -> None:
        name = message("undo.d100.sheet.rest", "{who}'s rest", who=self.sheet.person)
        self.model.conclude(name, healing.rest(self.campaign, self.sheet, days, under_care))
