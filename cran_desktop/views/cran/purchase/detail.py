"""The chosen skill: what it is, what its levels cost and what they give."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.cran.character import tasks
from cran_desktop.rules.cran.character.gains import Gain, gains
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.rules.cran.entries import MAX_LEVEL, Learnable
from cran_desktop.views.cran.purchase.curve import CostCurve
from cran_desktop.views.kit import ElidedLabel, Row, SimpleTable, Stepper, column, label, row, set_tip
from cran_desktop.views.kit.theme import scaled


def _change(before: str, after: str) -> str:
    return after if before == after else f"{before} → {after}"


def _row(number: int, gain: Gain, shows_odds: bool) -> Row:
    key = str(number)
    odds = [percent(one) for one in gain.chances or () if shows_odds]
    if not gain.after:
        return Row(key, [gain.name, "lost" if gain.before else f"at level {gain.minimum}", ""], muted=True)
    if not gain.before:
        return Row(
            key,
            [gain.name, f"new: {gain.after}", "".join(odds[1:])],
            tones={1: "good", 2: "muted"},
            strong=True,
        )
    tones = {1: "muted" if gain.before == gain.after else "text", 2: "muted"}
    return Row(
        key, [gain.name, _change(gain.before, gain.after), _change(*odds) if odds else ""], tones=tones
    )


class SkillDetail(QWidget):
    def __init__(self, on_step: Callable[[int], object], shows_odds: bool) -> None:
        super().__init__()
        self._shows_odds = shows_odds
        self._title = ElidedLabel(role="subtitle")
        self._stepper = Stepper("the level", on_step)
        self._about = label(role="muted", wrap=True)
        self._heading = ElidedLabel(role="heading")
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._about.setFixedHeight(scaled(50))
        self.curve = CostCurve()
        empty = (
            "No task or spell of the campaign uses this skill yet. The GM can still call for a roll on it."
        )
        self.gains = SimpleTable("What the level gives", ["", "", ""], right=[1, 2], empty_text=empty)
        self.setLayout(
            column(
                row((self._title, 1), self._stepper),
                self._about,
                label("Total exp by level", "heading"),
                self.curve,
                self._heading,
                (self.gains, 1),
            )
        )

    def show_skill(self, basket: Basket, skill: Learnable) -> None:
        """With nothing of it in the basket, it looks ahead to the next level."""
        owned = basket.owned(skill.id)
        level = basket.level(skill.id)
        shown = level if level != owned else min(owned + 1, MAX_LEVEL)
        self._title.setText(f"{skill.name} {_change(str(owned), str(level))}")
        self._stepper.set_value(level, basket.why_not_lower(skill.id), basket.why_not_higher(skill.id))
        self._about.setText(f"Level {shown} is {tasks.training_for(shown)}. {skill.description}")
        set_tip(self._about, skill.description)
        self.curve.show_levels(basket.campaign, owned, level)
        self._heading.setText(f"What level {shown} {'would give' if level == owned else 'gives'}")
        found = gains(basket.campaign, basket.character, skill.id, owned, shown)
        self.gains.set_rows(_row(number, gain, self._shows_odds) for number, gain in enumerate(found))
