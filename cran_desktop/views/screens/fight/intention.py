"""What whoever is acting sets out to do: manoeuvre, weapon, target, location and situation."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QSpinBox, QWidget

from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.interface.turn import Plan
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight import option_odds
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.views.interface.spells import SpellMenu
from cran_desktop.views.kit import (
    STRETCH,
    Card,
    ElidedLabel,
    FlowLayout,
    Pool,
    Popover,
    add_action,
    allow,
    button,
    column,
    decimal_spin,
    explanation,
    flow,
    holder,
    label,
    literal,
    menu_button,
    row,
    set_role,
    set_tip,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.fight.combatant_menu import add_lasting_situations
from cran_desktop.views.screens.fight.keyboard import (
    DISTANCE_KEY,
    PICKER_KEYS,
    RESERVED_LETTERS,
    SITUATION_KEY,
)
from cran_desktop.views.shared.prompts.keys import letters_for, show_keyed
from cran_desktop.views.systems import views_of


def _aside(control: QPushButton) -> QPushButton:
    """A click on it leaves the keyboard in the roll field."""
    control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return control


class _OptionButtons(QWidget):
    """Options as buttons in a flow, each with the letter that presses it."""

    pressed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._flow = FlowLayout(self, spacing=5)
        self._buttons = Pool(self._make_button)
        self._shown: list[tuple[Option, str]] = []
        self._chosen: tuple[str, ...] = ()

    def show_options(self, options: tuple[Option, ...], letters: list[str], chosen: tuple[str, ...]) -> None:
        before = self._shown
        self._shown = list(zip(options, letters, strict=True))
        self._chosen = chosen
        for index, (chip, (option, letter)) in enumerate(self._buttons.show_for(self._shown)):
            if index >= len(before) or before[index] != (option, letter):
                show_keyed(chip, option.label, letter)
                set_tip(chip, "\n".join(filter(None, [option.detail, letter and f"Key: {letter.upper()}"])))
                allow(chip, option.unavailable)
        self._mark()

    def _make_button(self, index: int) -> QPushButton:
        chip = _aside(button("", partial(self._press, index)))
        chip.setCheckable(True)
        self._flow.addWidget(chip)
        return chip

    def _mark(self) -> None:
        for chip, (option, _) in zip(self._buttons.shown, self._shown, strict=True):
            chip.setChecked(option.key in self._chosen)

    def _press(self, index: int) -> None:
        self._mark()
        self.pressed.emit(self._shown[index][0].key)

    def option_with(self, letter: str) -> Option | None:
        return next((option for option, its_letter in self._shown if its_letter == letter), None)


class IntentionCard(Card):
    intended = Signal(dict)
    situation_toggled = Signal(str)

    def __init__(self, fights: Fights, turn: Turn) -> None:
        super().__init__()
        self._fights = fights
        self._turn = turn
        self._system_views = views_of(turn.workspace.system.key)
        self.title = ElidedLabel(role="title")
        self._movement = label(role="muted")
        self.manoeuvres = _OptionButtons()
        self._ticked = _OptionButtons()
        self.manoeuvres.pressed.connect(lambda key: self.intended.emit({"manoeuvre": key}))
        self._ticked.pressed.connect(self.situation_toggled)
        self._pickers = {
            field: _aside(menu_button("", partial(self._fill_picker, field)))
            for field in ("target", "style", "weapon", "spell", "ready", "location")
        }
        for key, fields in PICKER_KEYS.items():
            for field in fields:
                set_tip(self._pickers[field], f"Key: {key.upper()}")
        set_tip(self._pickers["target"], "Key: T. Or ↑ and ↓, the key on a card, or a click on it.")
        set_tip(self._pickers["location"], "Or click the figure. The menu shows each location's key.")
        self.distance = decimal_spin("Distance", 0, 100_000, 1, unit="m")
        self.distance.setSpecialValueText("Distance?")
        self.distance.setFixedWidth(scaled(104))
        self.distance.valueChanged.connect(lambda metres: self.intended.emit({"distance": metres or None}))
        self.situation = _aside(
            menu_button("Situation", self._fill_situations, tip=f"Key: {SITUATION_KEY.upper()}")
        )
        set_tip(self.distance, f"The distance between the two is remembered. Key: {DISTANCE_KEY.upper()}")
        self._rating = label(role="big")
        self._terms = label(role="muted", wrap=True)
        self.compare = _aside(
            button("Compare…", flat=True, tip="The odds of each manoeuvre, target, weapon or spell (?)")
        )
        self._rated = holder(row(self._rating, (self._terms, 1), self.compare))
        self._effect = label(role="muted", wrap=True)
        self._warning = label(role="warn", wrap=True)
        choices = flow(*self._pickers.values(), self.distance, self.situation, self._ticked, spacing=5)
        self.body.addLayout(
            column(
                row((self.title, 1), self._movement),
                self.manoeuvres,
                choices,
                self._rated,
                self._effect,
                self._warning,
            )
        )

    def show_plan(self, plan: Plan, shows_odds: bool) -> None:
        command = plan.command
        scene = self._turn.scene
        self.title.setText(plan.title)
        self._movement.setText(f"Move {plain(plan.movement.value)} m")
        self._movement.setToolTip(explanation(plan.movement))
        self._movement.setAccessibleDescription(str(plan.movement))
        effect = next((one.detail for one in plan.manoeuvres if one.key == command.manoeuvre), "")
        self._effect.setText(effect.replace("\n", " · "))
        self._effect.setVisible(bool(effect) and not plan.takes_target)
        letters = letters_for((one.label for one in plan.manoeuvres), RESERVED_LETTERS)
        self.manoeuvres.show_options(plan.manoeuvres, letters, (command.manoeuvre,))
        titles = {picker.field: picker.label for picker in plan.pickers} | (
            {"target": "Target"} if plan.takes_target else {}
        )
        for field, control in self._pickers.items():
            control.setVisible(field in titles)
            if field in titles:
                chosen = next(
                    (one.label for one in self._options(field) if one.key == getattr(command, field)), ""
                )
                show_keyed(control, chosen or titles[field], "")
                control.setAccessibleName(titles[field])
                control.setAccessibleDescription(chosen)
        self.distance.setVisible(plan.takes_distance)
        show_value(self.distance, command.distance or 0)
        self.situation.setVisible(bool(plan.rating_name))
        ticked = [one for one in plan.situations if one.key in command.situations]
        self._ticked.show_options(tuple(ticked), [""] * len(ticked), command.situations)
        self._ticked.setVisible(bool(ticked))
        self._rated.setVisible(plan.rating is not None)
        if plan.rating:
            self._rating.setText(f"{plan.rating_name} {plain(plan.rating.value)}")
            on_defence = (
                f"; the defence {signed(command.defence_modifier)}" if command.defence_modifier else ""
            )
            self._terms.setText(f"{plan.rating}{on_defence}")
        self.compare.setVisible(shows_odds and plan.takes_target and bool(option_odds.fields(self._turn)))
        target = scene.combatant(command.target) if plan.attacks and command.target in scene.sheets else None
        friendly = target and target.side == scene.combatant(scene.fight.acting).side
        # Having nobody left to attack is no mistake, and the card below says what to do.
        refusal = "" if plan.attacks and not target else self._turn.refusal
        same_side = "The target is on the same side. " if friendly else ""
        self._warning.setText(refusal or same_side + plan.warning)
        set_role(self._warning, "harm" if refusal else "warn")
        self._warning.setVisible(bool(self._warning.text()))

    def open_picker(self, *fields: str) -> None:
        if control := next((self._pickers[one] for one in fields if self._pickers[one].isVisible()), None):
            control.showMenu()

    def _options(self, field: str) -> tuple[Option, ...]:
        if field != "target":
            return self._turn.options(field)
        scene = self._turn.scene
        people = (Option(one.id, scene.sheets[one.id].name) for one in scene.fight.combatants)
        attacks = bool(self._turn.plan and self._turn.plan.attacks)
        return (
            tuple(one for one in people if one.key != scene.fight.acting)
            if attacks
            else (Option("", "No target"), *people)
        )

    def _fill_picker(self, field: str, menu: QMenu) -> None:
        assert self._turn.plan
        for option in self._options(field):
            key = ""
            if field == "location" and (letter := self._system_views.location_keys.get(option.key)):
                key = f"\tShift+{letter.upper()}"
            if field == "spell":
                key = "\t" + option.detail.partition("\n")[0]
            action = add_action(
                menu, option.label + key, partial(self.intended.emit, {field: option.key}), option.unavailable
            )
            _tick(action, option, option.key == getattr(self._turn.plan.command, field))
            if action.isChecked():  # So that the arrows start from it.
                QTimer.singleShot(0, action, partial(menu.setActiveAction, action))
        if field == "spell":
            self._add_spell_actions(menu, self._turn.plan.command.spell)

    def _add_spell_actions(self, menu: QMenu, chosen: str) -> None:
        if self._system_views.add_spell_actions is None:
            return
        fight = self._turn.scene.fight
        spells = SpellMenu(
            menu=menu,
            anchor=self._pickers["spell"],
            workspace=self._turn.workspace,
            caster_id=fight.acting,
            place=ScreenLink("fight", fight.id),
            chosen=chosen,
            choose=lambda spell: self.intended.emit({"spell": spell}),
        )
        self._system_views.add_spell_actions(spells)

    def _fill_situations(self, menu: QMenu) -> None:
        plan = self._turn.plan
        assert plan
        for option in plan.situations:
            text = f"{option.label}\t{option.detail.splitlines()[0][:30] if option.detail else ''}"
            _tick(
                add_action(menu, text, partial(self.situation_toggled.emit, option.key)),
                option,
                option.key in plan.command.situations,
            )
        menu.addSeparator()
        scene = self._turn.scene
        for who in dict.fromkeys(
            one for one in (scene.fight.acting, plan.command.target) if one in scene.sheets
        ):
            add_lasting_situations(
                menu.addMenu(literal(f"Lasting, for {scene.sheets[who].name}")), self._fights, who
            )
        add_action(menu, "Any other modifier…", self._ask_for_modifiers)

    def _ask_for_modifiers(self) -> None:
        plan = self._turn.plan
        assert plan
        popover = Popover(self.situation, "The GM's modifiers")
        boxes: dict[str, QSpinBox] = {}
        for field, text in (("modifier", "To this roll"), ("defence_modifier", "To the defence"))[
            : 1 + plan.attacks
        ]:
            boxes[field] = spin(text, -1000, 1000)
            boxes[field].setValue(getattr(plan.command, field))
            boxes[field].valueChanged.connect(partial(self._modify, field))
            popover.body.addLayout(row(label(text), STRETCH, boxes[field]))
            boxes[field].lineEdit().returnPressed.connect(popover.close, Qt.ConnectionType.QueuedConnection)
        popover.body.addLayout(row(STRETCH, button("Done", popover.close, primary=True)))
        popover.open()

    def _modify(self, field: str, amount: int) -> None:
        self.intended.emit({field: amount})


def _tick(action: QAction, option: Option, ticked: bool) -> None:
    action.setCheckable(True)
    action.setChecked(ticked)
    set_tip(action, option.detail)
