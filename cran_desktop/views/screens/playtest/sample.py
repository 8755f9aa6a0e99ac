"""Any one of the simulated fights, as a log."""

from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.viewmodels.playtest.lab import Lab
from cran_desktop.viewmodels.playtest.studies import Sample
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
    Card,
    ElidedLabel,
    Row,
    SimpleTable,
    allow,
    button,
    column,
    label,
    row,
    show_value,
    spin,
)
from cran_desktop.views.screens.playtest.page import PlaytestPage
from cran_desktop.views.shared.log.lines import LogLines


class SamplePage(PlaytestPage):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._shown: Sample | None = None
        self.number = spin("Number of the sample fight", 1, lab.fights)
        self.number.valueChanged.connect(lambda number: lab.choose(sample_number=number - 1))
        self._next = button("Next fight", self.number.stepUp)
        defeat = button("Next defeat", lab.find_defeat, tip="The next fight that the party does not win.")
        self.log = LogLines("Log of the sample fight")
        log = Card()
        log.body.addLayout(
            column(row(label("Fight no."), self.number, self._next, defeat, STRETCH), (self.log, 1))
        )
        self.result = ElidedLabel(role="subtitle")
        self.people = SimpleTable("Everyone at the end", ["Name", "Side", "State", "Damage"], right=[3])
        ending = Card("At the end")
        ending.body.addLayout(column(self.result, (self.people, 1)))
        self.setLayout(row((log, 3), (ending, 2), spacing=CARD_GAP))

    def show_choices(self) -> None:
        self.number.setMaximum(self.lab.fights)

    def show_result(self) -> None:
        lab = self.lab
        show_value(self.number, lab.sample_number + 1)
        allow(self._next, "This is the last of the fights." if lab.sample_number + 1 >= lab.fights else "")
        sample: Sample | None = lab.job.result if lab.job else None
        if sample is None or sample is self._shown:
            return
        self._shown = sample
        ending = sample.ending
        self.log.show_lines(
            [StoredLogLine(line=one.line.rendered(), evening=0, round=one.round) for one in ending.log]
        )
        self.log.stay_at_top()
        standing = ending.sides_standing()
        rounds = max((one.round for one in ending.log), default=0)
        verdict = f"{standing.pop()} won" if len(standing) == 1 else "A draw"
        self.result.setText(f"{verdict} in round {rounds}")
        own = lab.setup.own_side if lab.setup else ""
        people = (one for one in ending.fight.combatants if not ending.sheets[one.id].is_object)
        self.people.set_rows(
            Row(
                one.id,
                [ending.sheets[one.id].name, one.side, vitals.word, f"{vitals.damage}/{vitals.limit}"],
                tones={1: "party" if one.side == own else "foes"},
                muted=vitals.state != "active",
            )
            for one in sorted(people, key=lambda one: one.side != own)
            for vitals in [ending.vitals(one.id)]
        )
