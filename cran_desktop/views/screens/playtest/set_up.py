"""The Playtest screen's left side: which fight, under what assumptions, and how far the work has come."""

from typing import Any

from PySide6.QtWidgets import QProgressBar

from cran_desktop.rules.core.text import shortened
from cran_desktop.viewmodels.playtest.background import Job
from cran_desktop.viewmodels.playtest.lab import FIGHT_COUNTS, Lab
from cran_desktop.views.kit import (
    STRETCH,
    Card,
    Chips,
    allow,
    button,
    column,
    combo,
    divider,
    fill_combo,
    label,
    row,
    scrolled,
    set_role,
    set_tip,
)
from cran_desktop.views.kit.theme import scaled

STEPS = 1000
LONGEST_LINEUP = 160
_STANDARD_FIGHTERS = "This tab uses standard fighters, and none of your fights."


class SetUp(Card):
    def __init__(self, lab: Lab) -> None:
        super().__init__("Fight")
        self._lab = lab
        hooks = lab.workspace.system.simulation
        self._told = hooks.tactics_descriptions
        self.setFixedWidth(scaled(290))
        self.fight = combo("Fight to simulate")
        self.fight.activated.connect(lambda: lab.choose(fight_id=self.fight.currentData()))
        self.lineup = label(role="muted", wrap=True)
        self.assumed = label(role="muted", wrap=True)
        self.tactics = Chips("Tactics")
        self.fights = Chips("Number of fights")
        self.tactics.set_options([(key, key.capitalize(), told) for key, told in self._told.items()])
        self.tactics.chosen.connect(lambda key: lab.choose(tactics=key))
        self.fights.set_options([(str(count), f"{count:,}") for count in FIGHT_COUNTS])
        self.fights.chosen.connect(lambda count: lab.choose(fights=int(count)))
        choices = column(
            self.fight, self.lineup, divider(),
            label("Tactics", "heading"), self.tactics, self.assumed, divider(),
            label("Number of fights", "heading"), self.fights, divider(),
            label("Not simulated", "heading"), label(hooks.not_simulated, "muted", wrap=True), STRETCH,
        )  # fmt: skip
        self.progress = QProgressBar(maximum=STEPS, textVisible=False)
        self.progress.setAccessibleName("Progress of the simulation")
        self.status = label(role="muted", wrap=True)
        self.go = button("Stop", self._stop_or_run)
        self.body.addLayout(column((scrolled(choices), 1), self.progress, row((self.status, 1), self.go)))

    def _stop_or_run(self) -> None:
        job = self._lab.job
        if job and job.running:
            self._lab.stop()
        else:
            self._lab.run_again()

    def show_choices(self) -> None:
        lab = self._lab
        offered = lab.offered_fights()
        fill_combo(self.fight, offered.items(), lab.fight_id)
        no_fight = "" if offered else "Prepare a fight on the Fight screen first."
        standard = _STANDARD_FIGHTERS if lab.study == "side by side" else ""
        allow(self.fight, standard or no_fight)
        sides: dict[str, list[str]] = {}
        for group in reversed(lab.groups().values()):
            count = len(group.members)
            sides.setdefault(group.side, []).insert(0, f"{count} × {group.name}" if count > 1 else group.name)
        lines = (f"{side}: {', '.join(names)}" for side, names in sides.items())
        self.lineup.setText(standard or "\n".join(shortened(line, LONGEST_LINEUP) for line in lines))
        self.tactics.set_chosen(lab.tactics)
        self.assumed.setText(self._told[lab.tactics])
        self.fights.set_chosen(str(lab.fights))

    def show_progress(self) -> None:
        job = self._lab.job
        running = bool(job and job.running)
        self.progress.setValue(round(job.progress * STEPS) if job else 0)
        self.go.setText("Stop" if running else "Run again")
        set_tip(self.go, "Keeps the results so far (Esc)." if running else "With other dice.")
        allow(self.go, "" if job else "There is nothing to simulate yet.")
        self.status.setText(_status_of(job) if job else "")
        set_role(self.status, "warn" if job and job.problem else "muted")


def _status_of(job: Job[Any]) -> str:
    if job.problem:
        return job.problem
    if job.running:
        return "Simulating…"
    return "Stopped" if job.stopped else "Done"
