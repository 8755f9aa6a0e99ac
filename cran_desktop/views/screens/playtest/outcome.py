"""Who wins, how long it takes, and who gets hurt."""

from functools import partial

from cran_desktop.rules.analysis.simulator import MAX_ROUNDS, SimulationSetup
from cran_desktop.rules.analysis.tally import FATES, Tally
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.core.text import shortened
from cran_desktop.viewmodels.playtest.lab import NUMBER, Lab
from cran_desktop.views.kit import (
    CARD_GAP,
    Badge,
    Card,
    ElidedLabel,
    FlowLayout,
    OddsBar,
    Row,
    SimpleTable,
    button,
    clear,
    column,
    holder,
    label,
    row,
)
from cran_desktop.views.screens.playtest.chances import chance_parts, sides_in_order
from cran_desktop.views.screens.playtest.charts import RoundsChart
from cran_desktop.views.screens.playtest.page import PlaytestPage

MOST_SHORTCUTS = 6
LONGEST_NAME = 24
_NOTABLE = 0.25


class OutcomePage(PlaytestPage):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.headline = ElidedLabel(role="big")
        self.verdict = Badge()
        self.others = ElidedLabel(role="muted")
        self.bar = OddsBar("Chance to win")
        self._shortcuts = FlowLayout()
        wins = Card("Who wins", self.verdict)
        wins.body.addLayout(column(self.headline, self.bar, self.others, self._shortcuts))

        self.length = ElidedLabel(role="strong")
        self.rounds = RoundsChart()
        rounds = Card("Rounds")
        rounds.body.addLayout(column(self.length, (self.rounds, 1)))

        self._fates = [
            fate for fate in FATES if fate != "maimed" or lab.workspace.system.simulation.lasting_injuries
        ]
        headers = ["Name", "Side", *(fate.capitalize() for fate in self._fates)]
        self.risks = SimpleTable("Each combatant's risks", headers, right=range(2, len(headers)))
        no_maiming = ", and maim nobody" if "maimed" in self._fates else ""
        plain = f"Plain tactics heap the blows on whoever is first{no_maiming}."
        smarter = button("Use smart tactics", partial(lab.choose, tactics="smart"), small=True)
        self._caveat = holder(row((label(plain, "small", wrap=True), 1), smarter))
        risks = Card("Risks")
        risks.body.addLayout(column((self.risks, 1), self._caveat))
        self.setLayout(column(wins, (row((rounds, 1), (risks, 1), spacing=CARD_GAP), 1), spacing=CARD_GAP))

    def show_choices(self) -> None:
        self._caveat.setVisible(self.lab.tactics == "plain" and len(self.lab.groups()) > 2)
        clear(self._shortcuts)
        countable = list(self.lab.countable().items())[:MOST_SHORTCUTS]
        if countable:
            question = label("How many make an even fight?")
            self._shortcuts.addWidget(question)
        for key, group in countable:
            name = shortened(group.name, LONGEST_NAME)
            ask = partial(self.lab.choose, study="what if", subject=key, variable=NUMBER)
            shortcut = button(name, ask, small=True, name=f"How many of {group.name} make an even fight?")
            self._shortcuts.addWidget(shortcut)
            question.setMinimumHeight(shortcut.sizeHint().height())

    def show_result(self) -> None:
        setup = self.lab.setup
        job = self.lab.job
        if setup is None:
            return
        tally: Tally = job.result if job and job.result else Tally()
        own, *enemies = sides_in_order(setup)
        begun = tally.fights > 0
        self.headline.setText(f"{own} wins {tally.chance(own)}" if begun else f"{own} wins …")
        self.verdict.setVisible(begun)
        self.verdict.set(*tally.verdict(own))
        self.bar.set_parts(chance_parts(setup, tally))
        others = [f"{side} {tally.chance(side)}" for side in enemies]
        others += [f"drawn after {MAX_ROUNDS} rounds {percent(tally.chance(None).share)}"]
        others += [f"from {tally.fights:,} fights; ± is the 95% margin of error, in points"]
        self.others.setText(" · ".join(others) if begun else "")
        self.length.setText(tally.length if begun else "")
        self.rounds.show_tally(tally)
        people = sorted(setup.fighters, key=lambda who: setup.scene.combatant(who).side != own)
        self.risks.set_rows(self._risks_of(setup, tally, who) for who in people)

    def _risks_of(self, setup: SimulationSetup, tally: Tally, who: str) -> Row:
        side = setup.scene.combatant(who).side
        risks = {at: tally.risk(who, fate) for at, fate in enumerate(self._fates, 2)}
        ours = side == setup.own_side
        return Row(
            who,
            [
                setup.scene.sheets[who].name,
                side,
                *(percent(one.share) if one.tries else "" for one in risks.values()),
            ],
            tips={at: str(risk) for at, risk in risks.items()},
            tones={1: "party" if ours else "foes"}
            | {at: "harm" for at, one in risks.items() if ours and one.share >= _NOTABLE},
        )
