"""The two tabs that plot a chance against something varied: what if, and side by side."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from cran_desktop.viewmodels.playtest.lab import Lab
from cran_desktop.viewmodels.playtest.studies import Findings
from cran_desktop.views.kit import STRETCH, Card, Chips, column, combo, fill_combo, label, row, scrolled
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.playtest.charts import Bars, Curve
from cran_desktop.views.screens.playtest.page import PlaytestPage


class _ExperimentPage(PlaytestPage):
    def __init__(self, lab: Lab, current_is: str, *choices: QWidget) -> None:
        super().__init__(lab)
        self._current_is = current_is
        self.finding = label(role="subtitle", wrap=True)
        self.method = label(role="muted", wrap=True)
        self.curve = Curve()
        self.bars = Bars("Chance to win")
        self._list = scrolled(self.bars)
        self._list.setAccessibleName("Results")
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._charts = QStackedWidget()
        self._charts.addWidget(self.curve)
        self._charts.addWidget(self._list)
        card = Card()
        card.body.addLayout(
            column(row(*choices, STRETCH), self.finding, self.method, (self._charts, 1), spacing=10)
        )
        self.setLayout(column(card))

    def show_result(self) -> None:
        job = self.lab.job
        found: Findings = job.result if job and job.result else Findings("…")
        self.finding.setText(found.conclusion or found.title)
        if all(one.variant.position is not None for one in found.readings):
            self.curve.show_readings(found.readings)
            self.bars.show_readings([], self._current_is)
        else:
            self.bars.show_readings(found.readings, self._current_is)
        self._charts.setCurrentWidget(self.curve if found.readings and not self.bars.bars else self._list)


class WhatIfPage(_ExperimentPage):
    def __init__(self, lab: Lab) -> None:
        self.subject = combo("Whom to change")
        self.variable = combo("What to change")
        super().__init__(lab, "now", label("Change"), self.subject, self.variable)
        self.subject.setFixedWidth(scaled(230))
        self.variable.setFixedWidth(scaled(330))
        self.subject.activated.connect(lambda: lab.choose(subject=self.subject.currentData()))
        self.variable.activated.connect(lambda: lab.choose(variable=self.variable.currentData()))

    def show_choices(self) -> None:
        lab = self.lab
        fill_combo(self.subject, lab.subjects().items(), lab.subject)
        fill_combo(self.variable, ((key, name) for key, (name, _) in lab.experiments().items()), lab.variable)
        side = lab.setup.own_side if lab.setup else ""
        self.method.setText(
            f"{side}: the chance to win, from {lab.fights_a_variant:,} fights each, with its margin of error. "
            "Nothing in the campaign is changed."
        )


class SideBySidePage(_ExperimentPage):
    def __init__(self, lab: Lab) -> None:
        self.matchup = Chips("What to compare")
        self.against = combo("Against")
        super().__init__(lab, "the rival", label("Compare"), self.matchup, label("against"), self.against)
        self.against.setFixedWidth(scaled(230))
        self.matchup.chosen.connect(lambda title: lab.choose(matchup=title))
        self.against.activated.connect(lambda: lab.choose(against=self.against.currentData()))

    def show_choices(self) -> None:
        lab = self.lab
        matchup = self.lab.chosen_contest()
        self.matchup.set_options([(one.title, one.title) for one in lab.matchups()], lab.matchup)
        self.matchup.setMinimumWidth(
            sum(self.matchup.chip(one.title).sizeHint().width() + 8 for one in lab.matchups())
        )
        if matchup:
            fill_combo(
                self.against, ((one.sheet.id, one.sheet.name) for one in matchup.contenders), lab.against
            )
            self.method.setText(
                f"The chance to win, two against two, from {lab.fights_a_variant:,} fights each. {matchup.method}"
            )
