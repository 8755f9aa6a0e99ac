"""The character's wounds: recording and healing them, rest, and the GM's rulings."""

from dataclasses import dataclass, replace
from functools import partial

from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.cran import overview
from cran_desktop.rules.cran.body import HUMAN, Location, Wounds
from cran_desktop.rules.cran.character import reshaping, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import flight, healing, wounds
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.health import Vitals
from cran_desktop.rules.interface.report import Report, gm_rules_state
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.viewmodels.cran.sheet.model import AskRolls, RollingPart
from cran_desktop.viewmodels.shared.menu_items import MenuItem
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.shared.wound_form import WoundForm

RESTS = {"Rest a day": 1, "Rest three days": 3, "Rest a week": 7}
STATE_WORDS = {"active": "awake", "unconscious": "unconscious", "dead": "dead"}


@dataclass(frozen=True)
class WoundsState:
    """The Body card, apart from its figure.

    `misfits` says what their body has no place for.
    """

    title: str
    misfits: str
    has_figure: bool
    vitals: Vitals


class CranWounds(RollingPart):
    """The Body card."""

    def state(self) -> WoundsState:
        sheet = self.sheet
        vitals = overview.vitals(self.campaign, Fighter(sheet))
        body = stats.body_of(self.campaign, sheet)
        title = "Body" if body.id == HUMAN.id else f"Body: {body.name}"
        misfits = " ".join(reshaping.misfits(self.campaign, sheet))
        return WoundsState(title, misfits, not sheet.is_object, vitals)

    def form(self, ask: AskRolls) -> WoundForm:
        """The form that wounds and heals. A wound may need health rolls, for which it calls `ask`."""
        return WoundForm(
            self.model.workspace,
            self.sheet,
            deal=lambda harm: ask(self.wound(harm)),
            heal=self.heal,
            mark_ruined=self.set_permanent if self.model.is_gm else None,
        )

    def wound(self, harm: Harm) -> Rolling:
        name = message("undo.sheet.wound", "wounding {who}", who=self.sheet.person)
        return self.model.rolling(name, lambda: wounds.harm(self.campaign, Fighter(self.sheet), harm))

    def heal(self, amount: int, location: Location) -> None:
        """Heals one location, or with "" all of them."""
        name = message("undo.sheet.heal", "healing {who}", who=self.sheet.person)
        self.model.conclude(name, healing.heal(self.campaign, Fighter(self.sheet), amount, location))

    def rests(self) -> list[MenuItem]:
        """The commands to rest. An object has none."""
        if self.sheet.is_object:
            return []
        why_not = "The dead do not heal." if stats.state(self.campaign, self.sheet) == "dead" else ""
        return [MenuItem(text, partial(self.rest, days), why_not=why_not) for text, days in RESTS.items()]

    def rest(self, days: int) -> None:
        name = message("undo.cran.sheet.rest", "resting {days:day|days}", days=days)
        self.model.conclude(name, healing.rest(self.campaign, self.sheet, days))

    def rulings(self) -> list[MenuItem]:
        """The commands by which the GM has the last word. A player has none."""
        if not self.model.is_gm:
            return []
        commands: list[MenuItem] = []
        if not self.sheet.is_object:
            now = stats.state(self.campaign, self.sheet)
            for state, word in STATE_WORDS.items():
                why_not = f"Already {word}." if state == now else ""
                commands.append(
                    MenuItem(f"GM's word: {word}", partial(self.set_state, state), why_not=why_not)
                )
        why_not = "There are none." if self.sheet.wounds == Wounds() else ""
        return [*commands, MenuItem("GM's word: clear every wound", self.clear_wounds, why_not=why_not)]

    def set_permanent(self, location: Location, permanent: bool) -> None:
        if permanent:
            ruling = message("cran.ruling.ruined", "The GM rules that {who}'s {location} is ruined for good.")
        else:
            ruling = message("cran.ruling.will_heal", "The GM rules that {who}'s {location} will heal.")
        self._rule(healing.set_permanent(self.sheet, location, permanent), ruling.filled(location=location))

    def set_state(self, state: str) -> None:
        self._rule(healing.set_state(self.campaign, self.sheet, state), gm_rules_state(self.sheet, state))

    def clear_wounds(self) -> None:
        ruling = message("cran.ruling.whole", "The GM rules that {who} is whole again.")
        self._rule(replace(self.sheet, wounds=Wounds()), ruling)

    def _rule(self, after: Character, ruling: Message) -> None:
        report = Report(Fighter(after))
        flight.ground_if_brought_down(self.campaign, self.sheet, report)
        line = report.line(ruling.filled(who=after.person), tone="gm")
        name = message("undo.cran.sheet.ruling", "the ruling on {who}", who=after.person)
        self.model.conclude(name, Outcome((report.subject,), (line,)))
