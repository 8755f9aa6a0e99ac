"""A roll on any skill or characteristic, with its chance shown first."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import percent, plain
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import ratings, stats
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.session import checks
from cran_desktop.rules.d100.session.checks import Check
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.viewmodels.d100 import rollers
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.d100.session.rolling import CircumstancesForm, DicePanel, WhoAndWhat
from cran_desktop.views.kit import (
    STRETCH,
    ExplainedNumber,
    Row,
    SimpleTable,
    allow,
    button,
    check,
    column,
    holder,
    label,
    row,
    spin,
)
from cran_desktop.views.kit.theme import scaled


class RollPanel(DicePanel):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self.subject = WhoAndWhat(workspace, "Who")
        self.circumstances = CircumstancesForm()
        self.resisted = check(
            "Resisted by", lambda _: self.refresh(), tip="Adds 50, less the opposing rating."
        )
        self.resistance = spin("Opposing rating", -1000, 1000)
        self.resistance.setValue(50)
        self.target = ExplainedNumber("Target")
        self.chance = label(role="subtitle")
        self.terms = label(role="muted", wrap=True)
        self.target.setMinimumWidth(scaled(112))
        self._stakes = holder(
            row(self.target, (column(STRETCH, self.chance, self.terms, STRETCH, spacing=2), 1), spacing=12)
        )
        self.party = SimpleTable(
            "The party at this", ["The party at this", "Target", "Chance"], right=[1, 2], fit_to_rows=True
        )
        self.party.chosen.connect(lambda sheet_id: self.choose(sheet_id, self.subject.ability))
        self.party.clicked.connect(lambda: self.first_stop.setFocus())
        self.compares_party = True
        self._everyone = button("Roll for the party", self._roll_for_all, tip="The app rolls for each.")
        self.prompt.buttons.insertWidget(1, self._everyone)
        self.prompt.rolls_only_once = True
        self.prompt.other_key = self._other_key
        self.subject.picked.connect(self.first_stop.setFocus)
        options = row(self.resisted, self.resistance, STRETCH, self.secret)
        self.lay_out(
            column(
                self.subject,
                self.circumstances,
                options,
                self._stakes,
                self.problem,
                self.prompt,
                self.told,
                self.party,
                STRETCH,
                spacing=10,
            )
        )
        for changed in (self.subject.changed, self.circumstances.changed, self.resistance.valueChanged):
            changed.connect(self.refresh)
        self.refresh()

    def choose(self, sheet_id: str, ability: Ability) -> None:
        self.subject.ability = ability
        self.subject.refresh(sheet_id)
        self.refresh()

    def _other_key(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.party.isVisible():
            self.party.keyPressEvent(event)
            return True
        return self.subject.searches(event)

    def _roll_for_all(self) -> None:
        outcomes = rollers.roll_for_party(
            self.workspace, self._attempt(), self.place, self.secret.isChecked()
        )
        self.tell("The party rolls.", [one.lines[-1].text for one in outcomes])

    def _attempt(self) -> Check:
        resistance = self.resistance.value() if self.resisted.isChecked() else None
        return Check(self.subject.character, self.subject.ability, self.circumstances.value, resistance)

    def show_stakes(self) -> object:
        campaign = self.workspace.campaign
        self.subject.refresh()
        self.circumstances.show_bonus(campaign.number("normal_circumstances"))
        allow(self.resistance, "" if self.resisted.isChecked() else "Tick “Resisted by” first.")
        try:
            attempt = self._attempt()
        except Refusal:
            self._stakes.hide()
            self.party.hide()
            raise
        target = checks.target_of(campaign, attempt)
        chance = percentile.chance(campaign, target.value)
        self.target.set_sum(target)
        sure = "Certain" if chance else "Impossible"
        self.chance.setText(f"{percent(chance)} chance" if 0 < chance < 1 else sure)
        self.chance.setVisible(self.preferences.shows_odds)
        lacking = attempt.circumstances.lacking if attempt.circumstances.at_hand else []
        self.terms.setText(str(target) + (f". No bonus without {' and '.join(lacking)}." if lacking else ""))
        self._stakes.show()
        self._show_party(attempt)
        self.problem.setText(rollers.combat_warning(self.workspace, attempt.character, attempt.circumstances))
        if (state := stats.state(campaign, attempt.character)) != "active":
            self.problem.setText(f"{attempt.character.name} is {state}.")
        return attempt.character.id, target

    def _show_party(self, attempt: Check) -> None:
        """Who is best placed to try. A click hands them the roll."""
        campaign = self.workspace.campaign
        rows = []
        for one in self.workspace.sheets("party") if self.compares_party else ():
            target = checks.target_of(campaign, replace(attempt, character=one))
            chance = percent(percentile.chance(campaign, target.value)) if self.preferences.shows_odds else ""
            rows.append(Row(one.id, [one.name, plain(target.value), chance], {1: str(target)}))
        self.party.set_rows(rows)
        self.party.choose(attempt.character.id)
        self.party.setVisible(len(rows) > 1)
        self._everyone.setVisible(len(rows) > 1)

    def action(self) -> Action[Outcome[Character]]:
        return checks.resolve(self.workspace.campaign, self._attempt())

    def step_name(self) -> str:
        return f"{self.subject.character.name}'s {ratings.name_of(self.workspace.campaign, self.subject.ability)} roll"
