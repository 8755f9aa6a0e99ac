"""The middle of the Fight screen while a turn is played."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.combat import rulings, turn_order
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.interface.turn import Plan
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
    Card,
    add_action,
    allow,
    announce,
    attempt,
    button,
    column,
    label,
    menu_button,
    row,
    scrolled,
    toast,
)
from cran_desktop.views.screens.fight import keyboard
from cran_desktop.views.screens.fight.comparison import Comparison
from cran_desktop.views.screens.fight.intention import IntentionCard
from cran_desktop.views.shared.prompts.panel import PromptPanel
from cran_desktop.views.systems import views_of

Modifier = Qt.KeyboardModifier


def _way_out(plan: Plan, enemies_stand: bool) -> str:
    if not plan.command.target and plan.attacks:
        why = "No enemy is in sight." if enemies_stand else "No enemy is left standing."
        return f"{why} Choose anyone with T, add someone to fight, or take another manoeuvre."
    if plan.takes_distance and plan.command.distance is None:
        return "How far apart are they? Type the metres, then Enter. It is remembered for these two."
    other = "Type another distance, or choose" if plan.takes_distance else "Choose"
    return f"{other} another {'target, weapon' if plan.attacks else 'spell'} or manoeuvre."


class TurnPane(QWidget):
    replanned = Signal()

    def __init__(self, fights: Fights, turn: Turn) -> None:
        super().__init__()
        self._fights = fights
        self._turn = turn
        self._news = label(role="strong", wrap=True)
        self.end = button("End the fight", fights.finish, primary=True, tip="Ctrl+Enter")
        self._decided = Card()
        self._decided.body.addLayout(row((self._news, 1), self.end))
        self.intention = IntentionCard(fights, turn)
        self.intention.intended.connect(self.intend)
        self.intention.situation_toggled.connect(self._toggle_situation)
        self.intention.compare.clicked.connect(self._compare)
        self.intention.distance.lineEdit().returnPressed.connect(
            self.take_keyboard, Qt.ConnectionType.QueuedConnection
        )
        self.prompts = PromptPanel()
        self.prompts.other_key = self._takes
        self.hold = menu_button("Hold", self._fill_holds, tip="Act later in the round, and keep that place.")
        self.skipper = button("Skip the turn", self.skip)
        for control in (self.hold, self.skipper):  # A click leaves the keyboard in the roll field.
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._cancel = button("Cancel", turn.cancel, flat=True, tip="Forgets the answers so far (Esc).")
        self.prompts.buttons.addWidget(self._cancel)
        self._way_out = label(wrap=True)
        self._asking = Card()
        self._scroller = scrolled(column(self._way_out, self.prompts, STRETCH))
        self._asking.body.addWidget(self._scroller)
        self._scroller.verticalScrollBar().rangeChanged.connect(self._keep_roll_in_sight)
        self.setLayout(column(self._decided, self.intention, (self._asking, 1), spacing=CARD_GAP))

    def refresh(self, scene: Scene, shows_odds: bool) -> None:
        turn = self._turn
        pending = scene.fight.pending
        had_keyboard = self.hasFocus() or self.prompts.field.hasFocus()
        standing = scene.sides_standing()
        sides = {one.side for one in scene.fight.combatants if not scene.sheets[one.id].is_object}
        decided = scene.fight.status == "running" and len(standing) < min(2, max(1, len(sides)))
        self._news.setText(
            f"Only one side still stands: {next(iter(standing))}." if standing else "Nobody can act."
        )
        self._decided.setVisible(decided)
        self.intention.setVisible(turn.plan is not None)
        if turn.plan:
            self.intention.show_plan(turn.plan, shows_odds)
        self._asking.set_title(
            f"Damage to {scene.sheets[pending.who].name}" if pending and pending.harm else ""
        )
        if turn.asking:
            self.prompts.ask(turn, turn.asking, shows_odds=shows_odds, forecasts=bool(turn.plan))
        else:
            self.prompts.clear()
        self._way_out.setText(
            _way_out(turn.plan, bool(turn.enemies())) if turn.plan and not turn.asking else ""
        )
        self._way_out.setVisible(bool(self._way_out.text()))
        self._tell()
        waiting = any(one.turn != "taken" and one.id != scene.fight.acting for one in scene.fight.combatants)
        allow(self.hold, "" if waiting else "Everyone else has acted in this round.")
        self._cancel.setVisible(pending is not None)
        if had_keyboard:
            self.take_keyboard()

    def _tell(self) -> None:
        """For a screen reader, whose user stays in the roll field while the turn changes around it."""
        turn = self._turn
        told = ". ".join(filter(None, [turn.plan.title, turn.refusal])) if turn.plan else ""
        if told != self.accessibleName():
            self.setAccessibleName(told)
            announce(self, told)

    def _keep_roll_in_sight(self, _lowest: int, highest: int) -> None:
        self._scroller.verticalScrollBar().setValue(highest)

    def take_keyboard(self) -> None:
        (self.prompts.field if self._turn.asking else self).setFocus()

    def intend(self, changes: dict[str, object]) -> None:
        attempt(self, lambda: self._turn.intend(**changes))
        self.replanned.emit()
        if not self.intention.distance.hasFocus():
            self.take_keyboard()

    def skip(self) -> None:
        if self._turn.plan:
            self._fights.change("skipping the turn", rulings.skip_turn)

    def _toggle_situation(self, key: str) -> None:
        attempt(self, lambda: self._turn.toggle_situation(key))
        self.replanned.emit()

    def _compare(self) -> None:
        if self.intention.compare.isVisible():
            Comparison(self.intention.title, self._turn, lambda changes: self.intend({**changes})).open()

    def _fill_holds(self, menu: QMenu) -> None:
        scene = self._turn.scene
        for other in turn_order.could_hold_for(scene):
            change = partial(self._fights.change, "holding", partial(turn_order.hold, until_after=other))
            add_action(menu, f"Until after {scene.sheets[other].name}", change)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._takes(event):
            super().keyPressEvent(event)

    def _takes(self, event: QKeyEvent) -> bool:
        modifiers = event.modifiers() & ~Modifier.KeypadModifier
        text = event.text().lower()
        if event.key() == Qt.Key.Key_Escape:
            attempt(self, self._turn.cancel)
            self.take_keyboard()
        elif self._turn.plan is None:
            return False
        elif modifiers == Modifier.AltModifier and Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
            self._target([who for who, key in self._turn.target_keys().items() if key == chr(event.key())])
        elif not modifiers and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            enemies = self._turn.enemies()[:: 1 if event.key() == Qt.Key.Key_Down else -1]
            now = self._turn.plan.command.target
            self._target(enemies[enemies.index(now) + 1 :] + enemies if now in enemies else enemies)
        elif text.isdecimal() and self._turn.plan.takes_distance and not self._turn.asking:
            self._letter(keyboard.DISTANCE_KEY)
            self.intention.distance.lineEdit().insert(text)
        elif text == keyboard.COMPARE_KEY:
            self._compare()
        elif not text.isalpha() or modifiers & ~Modifier.ShiftModifier:
            return False
        elif modifiers:
            self._aim(text)
        else:
            self._letter(text)
        return True

    def _target(self, candidates: list[str]) -> None:
        if candidates:
            self.intend({"target": candidates[0]})

    def _aim(self, letter: str) -> None:
        keys = views_of(self._turn.workspace.system.key).location_keys
        for option in self._turn.options("location"):
            if keys.get(option.key) == letter:
                self.intend({"location": option.key})

    def _letter(self, letter: str) -> None:
        card = self.intention
        if letter == keyboard.SITUATION_KEY and card.situation.isVisible():
            card.situation.showMenu()
        elif letter == keyboard.DISTANCE_KEY and card.distance.isVisible():
            card.distance.setFocus()
            card.distance.selectAll()
        elif (manoeuvre := card.manoeuvres.option_with(letter)) is None:
            card.open_picker(*keyboard.PICKER_KEYS.get(letter, ()))
        elif manoeuvre.unavailable and self._turn.asking:
            self.prompts.complain(manoeuvre.unavailable)
        elif manoeuvre.unavailable:
            toast(self, manoeuvre.unavailable, "harm")
        else:
            self.intend({"manoeuvre": manoeuvre.key})
