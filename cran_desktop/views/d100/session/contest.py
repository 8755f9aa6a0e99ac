"""A best-of-three contest between two characters, or against a typed rating."""

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.session import contests
from cran_desktop.rules.d100.session.checks import RATING
from cran_desktop.rules.d100.session.contests import Contestant
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.viewmodels.d100 import rollers
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.d100.session.rolling import CircumstancesForm, DicePanel, WhoAndWhat
from cran_desktop.views.kit import STRETCH, ExplainedNumber, button, column, label, row
from cran_desktop.views.kit.theme import scaled

TITLES = ("First side", "Second side")


class ContestPanel(DicePanel):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self.sides = [WhoAndWhat(workspace, title, or_typed=title == TITLES[1]) for title in TITLES]
        self.circumstances = [CircumstancesForm(title, in_full=False) for title in TITLES]
        self.targets = [ExplainedNumber("Target") for _ in TITLES]
        self.chances = label(role="strong", wrap=True)
        self._draw = button("Record the draw", lambda: self.rolling.begin(), primary=True)
        self._again = button("Start again", self._start, flat=True, tip="Drops the dice rolled so far.")
        blocks = []
        for side, circumstances, target in zip(self.sides, self.circumstances, self.targets, strict=True):
            side.changed.connect(self.refresh)
            side.picked.connect(self.first_stop.setFocus)
            circumstances.changed.connect(self.refresh)
            target.setFixedWidth(scaled(64))
            blocks.append(row((column(side, circumstances, spacing=4), 1), target))
        foot = row(self.secret, STRETCH, self._draw, self._again)
        self.lay_out(
            column(
                blocks[0],
                label("against", "heading"),
                blocks[1],
                self.chances,
                foot,
                self.problem,
                self.prompt,
                self.told,
                STRETCH,
            )
        )
        self.refresh()

    def choose(self, sheet_id: str, ability: Ability) -> None:
        for side in self.sides:
            side.ability = ability
        self.sides[0].refresh(sheet_id)
        self.refresh()

    def _contestants(self) -> list[Contestant]:
        return [
            Contestant("Opponent", Sum.of(RATING, side.rating.value()), form.value)
            if side.is_typed
            else contests.contestant_of(self.workspace.campaign, side.character, side.ability, form.value)
            for side, form in zip(self.sides, self.circumstances, strict=True)
        ]

    def show_stakes(self) -> object:
        campaign = self.workspace.campaign
        for side, form in zip(self.sides, self.circumstances, strict=True):
            side.refresh()
            form.show_bonus(campaign.number("normal_circumstances"))
        try:
            first, second = self._contestants()
            targets = contests.targets(campaign, first, second)
        except Refusal:
            for part in (self.chances, self._draw, self._again, *self.targets):
                part.hide()
            raise
        for tile, target in zip(self.targets, targets, strict=True):
            tile.set_sum(target)
            tile.show()
        odds = contests.odds(campaign, first, second)
        wins, losses, draws = map(percent, (odds.first, odds.second, odds.draw))
        chances = f"{first.name} wins {wins} · {second.name} wins {losses}"
        self.chances.setText(chances + (f" · draw {draws}" if odds.draw else ""))
        self.chances.setVisible(self.preferences.shows_odds)
        hopeless = contests.is_hopeless(campaign, targets)
        self._draw.setVisible(hopeless)
        self._again.setVisible(not hopeless)
        for one in (first, second):
            if one.sheet and (
                warning := rollers.combat_warning(self.workspace, one.sheet, one.circumstances)
            ):
                self.problem.setText(warning)
        if hopeless:
            self.problem.setText("Neither can succeed, so this is a draw.")
        return [side.who.currentData() for side in self.sides], targets

    def action(self) -> Action[Outcome[Character]]:
        return contests.resolve(self.workspace.campaign, *self._contestants())

    def step_name(self) -> str:
        return f"{self.sides[0].character.name}'s contest"
