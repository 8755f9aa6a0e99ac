"""One combatant up close: the target of the turn, or whoever the GM looks at."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.combat import rulings
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.model.effects import Condition
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.option_odds import HEAT_MAPS, heat_map
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.shared.wound_form import WoundForm
from cran_desktop.views.kit import (
    Card,
    Meter,
    Row,
    SimpleTable,
    button,
    column,
    combo,
    fill_combo,
    flow,
    label,
    menu_button,
    scrolled,
    set_tip,
)
from cran_desktop.views.screens.fight.combatant_menu import fill_combatant_menu
from cran_desktop.views.shared.condition_form import ask_for_condition
from cran_desktop.views.shared.wound_forms import WoundPopover
from cran_desktop.views.systems import views_of


class CombatantCard(Card):
    intended = Signal(dict)

    def __init__(self, fights: Fights, turn: Turn) -> None:
        super().__init__("", menu_button("More", self._fill_menu, flat=True, name="More for this combatant"))
        self._fights = fights
        self._turn = turn
        self.who = ""
        self._aims = False
        self.figure = views_of(fights.workspace.system.key).body()
        self.figure.picked.connect(self._location_picked)
        self.heat = combo("What the figure shows")
        fill_combo(self.heat, [("", "Wounds"), *HEAT_MAPS.items()])
        set_tip(self.heat, "Turns the figure into a heat map of this attack.")
        self.heat.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the roll field.
        # The heat map waits until the step has been painted.
        self._heat_timer = QTimer(self, singleShot=True, interval=15)
        self._heat_timer.timeout.connect(self._show_heat)
        self.heat.activated.connect(self._show_heat)
        self._aim_at = button("Make this the target", lambda: self.intended.emit({"target": self.who}))
        self._aim_at.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._damage = label(role="strong")
        self._meter = Meter("Damage")
        self._facts = SimpleTable("Facts", ["", ""], stretch=1, fit_to_rows=True)
        self._facts.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._facts.setSelectionMode(SimpleTable.SelectionMode.NoSelection)
        self.hurt = button(
            "Damage…", self.ask_for_damage, tip="A trap, a fall, a blow from outside the fight."
        )
        self.heal = button("Heal…", self.ask_for_healing)
        self.condition = button("Condition…", self.ask_for_condition)
        for control in (self.hurt, self.heal, self.condition):
            # A click leaves the keyboard in the roll, where a wound's health roll is typed next.
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._rest = QWidget()
        content = column(self._aim_at, self.heat, (self.figure, 100 * bool(self.figure.locations)))
        content.addLayout(column(self._damage, self._meter, self._facts, spacing=4))
        content.addWidget(self._rest, 1)
        self.body.addWidget(scrolled(content), 1)
        self.body.addLayout(flow(self.hurt, self.heal, self.condition))

    def show_combatant(self, scene: Scene, who: str, shows_odds: bool) -> None:
        plan = self._turn.plan
        sheet = scene.sheets[who]
        vitals = scene.vitals(who)
        targeted = bool(plan and plan.takes_target and plan.command.target == who)
        self.who = who
        self._aims = targeted and bool(self._turn.options("location"))
        self.set_title(f"Target · {sheet.name}" if targeted else sheet.name)
        self._aim_at.setVisible(
            bool(plan and plan.takes_target and not targeted and who != scene.fight.acting)
        )
        self.heat.setVisible(self._aims and shows_odds)
        self.figure.setVisible(not sheet.is_object)
        self.figure.set_chosen(plan.command.location if plan and self._aims else "")
        if self._aims and shows_odds and self.heat.currentData():
            self._heat_timer.start()
        elif not sheet.is_object:
            self.figure.show_sheet(scene.campaign, sheet)
        kind = "General damage" if self.figure.locations and not sheet.is_object else "Damage"
        self._damage.setText(f"{kind} {vitals.damage} · {vitals.word}")
        marks = [(vitals.limit, f"{'unconscious' if vitals.dead_at else 'breaks at'} {vitals.limit}")]
        marks += [(vitals.dead_at, f"dead {vitals.dead_at}")] if vitals.dead_at else []
        self._meter.set_value(
            vitals.damage,
            vitals.dead_at or vitals.limit,
            marks,
            "hurt" if vitals.state == "active" else "hit",
        )
        facts = scene.system.facts(scene.campaign, scene.fighter(who))
        facts += [(one.name, ", ".join([one.time_left, *map(str, one.effects)])) for one in sheet.conditions]
        self._facts.set_rows(Row(str(at), fact, tones={1: "muted"}) for at, fact in enumerate(facts))
        for control in (self.hurt, self.heal, self.condition):
            control.setVisible(scene.fight.status != "over")

    def _show_heat(self) -> None:
        scene = self._fights.scene
        heat = {}
        if scene is None or self.who not in scene.sheets or scene.sheets[self.who].is_object:
            return
        if self._aims and self.heat.isVisible() and self.heat.currentData():
            heat = heat_map(self._turn, self.heat.currentData())
        self.figure.show_sheet(scene.campaign, scene.sheets[self.who], heat)

    def _location_picked(self, location: str) -> None:
        if self._aims:
            self.intended.emit({"location": location})
        elif self.hurt.isVisible():
            self.ask_for_damage(location)

    def _fill_menu(self, menu: QMenu) -> None:
        fill_combatant_menu(menu, self._fights, self.who)

    def _locations(self) -> list[str]:
        return list(self.figure.locations) if self.figure.isVisible() else []

    @property
    def _name(self) -> str:
        return self._turn.scene.sheets[self.who].name

    def _change(self, what: str, change: Callable[[Scene], Scene]) -> None:
        self._fights.change(f"{self._name}'s {what}", change)

    def ask_for_damage(self, location: str = "") -> None:
        def deal(harm: Harm) -> None:
            self._change(
                "wound", partial(rulings.harm, who=self.who, blow=harm, random=self._fights.workspace.random)
            )

        form = WoundForm(self._fights.workspace, self._turn.scene.sheets[self.who], deal=deal)
        WoundPopover(self.hurt, form, location).open()

    def ask_for_healing(self) -> None:
        def heal(amount: int, location: str) -> None:
            self._change("healing", partial(rulings.heal, who=self.who, amount=amount, location=location))

        form = WoundForm(self._fights.workspace, self._turn.scene.sheets[self.who], heal=heal)
        WoundPopover(self.heal, form).open()

    def ask_for_condition(self) -> None:
        def add(condition: Condition) -> None:
            self._change("condition", partial(rulings.add_condition, who=self.who, condition=condition))

        ask_for_condition(self.condition, self._fights.workspace, add, self._name)
