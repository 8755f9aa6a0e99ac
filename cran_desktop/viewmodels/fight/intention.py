"""Changing what whoever is acting sets out to do, by menu or by key."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from cran_desktop.rules.combat import approach, positions
from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.fight.aiming import Aiming
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.intention_state import NO_TARGET
from cran_desktop.viewmodels.fight.keys import DISTANCE_KEY, OTHER_LOCATION
from cran_desktop.viewmodels.fight.rulings import Rulings
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem

LONGEST_ASIDE = 30


class Intention:
    """The verbs and menus of the intention. It calls `replanned` after each change, since most store nothing."""

    def __init__(self, fights: Fights, turn: Turn, replanned: Callable[[], object]) -> None:
        self._fights = fights
        self._turn = turn
        self._replanned = replanned
        self.aiming = Aiming(turn, replanned)

    def change(self, **changes: object) -> None:
        """Changes fields of the command."""
        try:
            self._turn.intend(**changes)
        finally:
            self._replanned()

    def choose(self, field: str, key: str) -> None:
        """Takes an option for one field. Raises Refusal if the plan says that it is unavailable."""
        for option in self._turn.options(field):
            if option.key == key and option.unavailable:
                raise Refusal(option.unavailable)
        self.change(**{field: key})

    def head(self, degrees: float, metres: float = math.inf) -> None:
        """Goes straight in one direction, at most at a run. A manoeuvre that the GM has picked sets the limit."""
        if self._turn.plan and self._turn.keeps_manoeuvre:
            metres = min(metres, self._turn.plan.movement.value)
        try:
            self._turn.adopt(approach.heading(self._turn.scene, self._turn.amended(), degrees, metres))
        finally:
            self._replanned()

    def toggle_situation(self, key: str) -> None:
        try:
            self._turn.toggle_situation(key)
        finally:
            self._replanned()

    def toggle_ground_term(self, key: str) -> None:
        try:
            self._turn.toggle_ground_term(key)
        finally:
            self._replanned()

    def target_by_key(self, digit: str) -> None:
        """Aims at the enemy whose card has that digit, if one has."""
        for who, key in self._turn.target_keys().items():
            if key == digit:
                self.pick(who)

    def pick(self, who: str) -> None:
        """Aims at someone. For an area with no positions, that ticks or unticks them."""
        if self._turn.area_context:
            self.aiming.pick(who)
        else:
            self.change(target=who)

    def target_next(self, step: int) -> None:
        """Aims at the next enemy in the turn order, or with -1 the one before."""
        enemies = self._turn.enemies[::step]
        if enemies and self._turn.plan:
            now = self._turn.plan.command.target
            following = enemies.index(now) + 1 if now in enemies else 0
            self.change(target=enemies[following % len(enemies)])

    def aim_by_letter(self, letter: str, location_keys: Mapping[str, str]) -> None:
        """Aims at the location with that letter, if the target has it. Of several, it takes each in turn."""
        found = [one.key for one in self._turn.options("location") if _letter(one, location_keys) == letter]
        if found and self._turn.plan:
            now = self._turn.plan.command.location
            following = found.index(now) + 1 if now in found else 0
            self.change(location=found[following % len(found)])

    def picker_menu(self, field: str, location_keys: Mapping[str, str]) -> list[MenuItem]:
        """The options for one field of the command, with the chosen one ticked."""
        if field == "target" and self._turn.area_context:
            return self.aiming.menu()
        chosen = getattr(self._turn.amended(), field)
        return [
            MenuItem(
                option.label,
                partial(self.choose, field, option.key),
                ticked=option.key == chosen,
                why_not=option.unavailable,
                tip=option.detail,
                aside=self._whereabouts(option.key)
                if field == "target"
                else _aside(field, option, location_keys),
            )
            for option in (self._targets() if field == "target" else self._turn.options(field))
        ]

    def _whereabouts(self, who: str) -> str:
        scene = self._turn.scene
        if who not in scene.sheets:
            return ""
        facts = positions.whereabouts(scene, scene.fight.acting, who) if scene.on_ground else []
        return ", ".join([*facts, "hidden"] if scene.combatant(who).hidden else facts)

    def _targets(self) -> tuple[Option, ...]:
        """All who are there, enemies first. On the ground the nearest lead."""
        scene = self._turn.scene
        present = [one.id for one in scene.fight.combatants if scene.is_present(one.id)]
        if scene.on_ground:
            actor = scene.position(scene.fight.acting).at
            present.sort(key=lambda who: math.dist(actor, scene.position(who).at))
        present.sort(key=lambda who: who not in self._turn.enemies)
        people = [Option(who, scene.sheets[who].name) for who in present]
        if self._turn.is_approaching or (self._turn.plan and self._turn.plan.attacks):
            return tuple(one for one in people if one.key != scene.fight.acting)
        return (NO_TARGET, *people)

    def situation_menu(
        self, ask_for_modifiers: Callable[[], object], ask_for_distance: Callable[[], object]
    ) -> list[MenuItem]:
        """What the ground adds to this action, its other situations, and the lasting ones of actor and target."""
        plan = self._turn.plan
        assert plan
        scene = self._turn.scene
        items = [
            MenuItem(
                term.label,
                partial(self.toggle_ground_term, term.key),
                ticked=term.key not in plan.command.unticked,
                aside=term.detail,
            )
            for term in plan.ground_terms
        ]
        if scene.on_ground and plan.takes_distance:
            items.append(MenuItem("Type a distance…", ask_for_distance, aside=DISTANCE_KEY.upper()))
        if items:
            items.append(SEPARATOR)
        items += [
            MenuItem(
                option.label,
                partial(self.toggle_situation, option.key),
                ticked=option.key in plan.command.situations,
                tip=option.detail,
                aside=_first_line(option)[:LONGEST_ASIDE],
            )
            for option in plan.situations
        ]
        items.append(SEPARATOR)
        for who in dict.fromkeys((scene.fight.acting, plan.command.target)):
            if who in scene.sheets and (lasting := Rulings(self._fights, who).lasting_situations()):
                items.append(MenuItem(f"Lasting, for {scene.sheets[who].name}", items=lasting))
        return [*items, MenuItem("Any other modifier…", ask_for_modifiers)]

    def modifiers(self) -> list[tuple[str, str, int]]:
        """The GM's modifiers that bear on this action, each as its field, its label and its value."""
        plan = self._turn.plan
        assert plan
        found = [("modifier", "To this roll", plan.command.modifier)]
        if plan.attacks:
            found.append(("defence_modifier", "To the defence", plan.command.defence_modifier))
        return found


def _letter(location: Option, location_keys: Mapping[str, str]) -> str:
    return location_keys.get(location.key) or location_keys.get(OTHER_LOCATION, "")


def _aside(field: str, option: Option, location_keys: Mapping[str, str]) -> str:
    if field == "location" and (letter := _letter(option, location_keys)):
        return f"Shift+{letter.upper()}"
    return _first_line(option) if field in ("spell", "weapon") else ""


def _first_line(option: Option) -> str:
    return option.detail.partition("\n")[0]
