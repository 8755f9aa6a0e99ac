"""The first step: a d10 for each characteristic, then the points."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from cran_desktop.rules.core.formatting import counted, plain, signed
from cran_desktop.rules.d100.character import creation, legality, stats
from cran_desktop.rules.d100.entries import CHARACTERISTICS, Characteristic, Skill
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.views.kit import (
    ENTER,
    STRETCH,
    BoundLine,
    Card,
    ElidedLabel,
    Meter,
    allow,
    attempt,
    button,
    column,
    explanation,
    holder,
    label,
    row,
    scrolled,
    set_role,
)
from cran_desktop.views.kit.theme import scaled

HEADINGS = ("", "Base", "d10", "Points", "Score", "", "Aptitude", "What it does")
USES = {
    "Endurance": "Damage before falling. ",
    "Reflexes": "Who acts first. ",
    "Agility": "Speed. ",
    "Strength": "Speed. ",
}
BIG_STEP = 5


class _Number(BoundLine):
    """`entered` follows an Enter that was not refused, and tells whether Shift was held."""

    entered = Signal(bool)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = self.text()
        super().keyPressEvent(event)
        if event.key() not in ENTER or event.isAutoRepeat():
            return
        if self.text() != typed and typed != "0":
            self.selectAll()  # It was refused, and put back.
        else:
            self.entered.emit(bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))


class _Line:
    def __init__(self, model: D100Sheet, key: Characteristic) -> None:
        self._model = model
        self._key = key
        self.has_changed = False  # Since creation.
        self.name = ElidedLabel(role="strong")
        self.base = label(role="muted")
        self.score = label(role="subtitle")
        self.die = _Number("", partial(model.type_die, key), "?")
        self.points = _Number("", partial(model.type_points, key))
        for field in (self.die, self.points):
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.setFixedWidth(scaled(48))
            field.setMaxLength(4)
        self.steps = {
            by: button(signed(by), partial(self._step, by), small=True) for by in (-BIG_STEP, -1, 1, BIG_STEP)
        }
        buttons = list(self.steps.values())
        for one in buttons:
            # The field between them is the keyboard's way, without 36 more stops for Tab.
            one.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.name.setFixedWidth(scaled(100))
        self.meter = Meter()
        self.aptitude = label()
        self.about = ElidedLabel(role="muted")
        spread = holder(row(*buttons[:2], self.points, *buttons[2:], spacing=4))
        spread.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.cells = (
            self.name,
            self.base,
            self.die,
            spread,
            self.score,
            self.meter,
            self.aptitude,
            self.about,
        )

    def _step(self, by: int) -> None:
        self._model.set_points(self._key, self._model.sheet.points.get(self._key, 0) + by)

    def show(self, name: str) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        key = self._key
        points = sheet.points.get(key, 0)
        score = stats.characteristic(campaign, sheet, key)
        self.name.setText(name)
        self.base.setText(plain(campaign.number("base")))
        self.die.setAccessibleName(f"d10 for {name}")
        self.die.show_text(str(sheet.rolls.get(key, "")))
        self.points.setAccessibleName(f"Points in {name}")
        self.points.show_text(str(points))
        for by, step in self.steps.items():
            step.setAccessibleName(f"{name} {signed(by)}")
            allow(step, creation.why_not_points(campaign, sheet, key, points + by))
        self.has_changed = score.value != stats.as_created(campaign, sheet, key).value
        self.score.setText(plain(score.value) + ("*" if self.has_changed else ""))
        self.score.setToolTip(explanation(score, name))
        self.meter.set_value(score.value, campaign.number("highest"))
        self.aptitude.setText(signed(score.value - stats.AVERAGE))
        led = [one.name for one in campaign.offered(Skill) if one.aptitude == key]
        self.about.setText(
            USES.get(key, "") + (f"{counted(len(led), 'skill')}: {', '.join(led)}" if led else "")
        )


class CharacteristicsStep(Card):
    """Enter leads down the dice, then down the points, and with all of them spread sends `passed`."""

    passed = Signal()

    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self._model = model
        self._advice = label(role="muted", wrap=True)
        self.left = label(role="subtitle")
        self._budget = Meter("Points spread")
        self._roll = button("", self._roll_dice, name="Roll the d10s")
        self._spread = button("Spread the rest evenly", model.spread_rest, tip="Shift+Enter among the points")
        self._budget.setFixedWidth(scaled(170))
        self.body.addLayout(
            row(
                (self._advice, 1),
                self._roll,
                self._spread,
                column(STRETCH, self.left, self._budget, STRETCH, spacing=4),
                spacing=12,
            )
        )
        self.lines = {key: _Line(model, key) for key in CHARACTERISTICS}
        grid = QGridLayout()
        grid.setHorizontalSpacing(18)
        for place, heading in enumerate(HEADINGS):
            grid.addWidget(
                label(heading, "heading"),
                0,
                place,
                Qt.AlignmentFlag.AlignHCenter if heading in ("d10", "Points") else Qt.AlignmentFlag.AlignLeft,
            )
        for number, line in enumerate(self.lines.values(), 1):
            for place, cell in enumerate(line.cells):
                grid.addWidget(cell, number, place)
        grid.setColumnStretch(len(HEADINGS) - 1, 1)
        self._aged = label(
            "* After age, conditions or the GM's edits. Point at a score to see how it adds up.", "small"
        )
        self.body.addWidget(scrolled(column(grid, self._aged, STRETCH)), 1)
        for key, line in self.lines.items():
            line.die.entered.connect(partial(self._die_entered, key))
            line.points.entered.connect(partial(self._points_entered, key))
        self._first = self.lines[CHARACTERISTICS[0]]
        self.first_stop = self._first.die

    def _below(self, key: Characteristic) -> _Line | None:
        keys = list(stats.characteristic_names(self._model.campaign))
        return self.lines[keys[keys.index(key) + 1]] if key != keys[-1] else None

    def _roll_dice(self) -> None:
        self._model.roll_dice()
        self._first.points.setFocus(Qt.FocusReason.TabFocusReason)

    def _die_entered(self, key: Characteristic, all_the_rest: bool) -> None:
        unrolled = creation.unrolled(self._model.campaign, self._model.sheet)
        if all_the_rest and unrolled:
            attempt(self, self._roll_dice)
        elif key not in unrolled or attempt(self, partial(self._model.roll_die, key)):
            below = self._below(key)
            (below.die if below else self._first.points).setFocus(Qt.FocusReason.TabFocusReason)

    def _points_entered(self, key: Characteristic, all_the_rest: bool) -> None:
        below = self._below(key)
        if all_the_rest and self._spread.isVisible():
            self._spread.click()
        if (all_the_rest or not below) and self._model.steps_done["characteristics"]:
            self.passed.emit()
        else:
            (below or self._first).points.setFocus(Qt.FocusReason.TabFocusReason)

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        names = stats.characteristic_names(campaign)
        budget = campaign.number("points")
        for key, line in self.lines.items():
            for cell in line.cells:
                cell.setVisible(key in names)
            if key in names:
                line.show(names[key])
        self._aged.setVisible(any(self.lines[key].has_changed for key in names))
        left = legality.points_left(campaign, sheet)
        unrolled = creation.unrolled(campaign, sheet)
        points = counted(budget, "point") if sheet.role == "party" else "points"
        self._advice.setText(
            f"Type each d10 and Enter, or Enter alone to roll it. Then add {points} as you like.\n"
            f"A score's distance from {stats.AVERAGE} is added to each of its skills."
        )
        if len(unrolled) == len(names):
            self._roll.setText("Roll the d10s")
        else:
            self._roll.setText("Roll the rest" if unrolled else "Roll again")
        set_role(self._roll, "primary" if unrolled else "")
        allow(self._spread, "" if left > 0 else "No points are left.")
        self.left.setText(
            f"{counted(left, 'point')} left" if left >= 0 else f"{counted(-left, 'point')} over"
        )
        self._budget.set_value(budget - left, budget)
        for part in (self._spread, self.left, self._budget):
            part.setVisible(sheet.role == "party")
