"""What whoever is acting sets out to do: the plan, with its targets and options."""

from dataclasses import dataclass, replace
from typing import Any

from cran_desktop.rules.combat import approach, areas, planning, play, routine, suggestions
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.ground.geometry import Circle
from cran_desktop.rules.ground.terrain import Terrain
from cran_desktop.rules.interface.action import Context
from cran_desktop.rules.interface.turn import Command, Picker, Plan
from cran_desktop.rules.model.conditions import is_flying
from cran_desktop.viewmodels.fight.fights import Fights

REMEMBERED_TURNS = 200
TARGET_KEYS = "1234567890"


@dataclass(frozen=True)
class _Remembered:
    """An intention, with the ground as it then was. It is `picked` once the GM has chosen its manoeuvre."""

    command: Command
    picked: bool
    circles: dict[str, Circle]
    terrain: Terrain | None
    flying: bool


class PlannedTurn:
    """The intention of whoever is acting. It is only remembered, and changes nothing in the fight.

    `plan` is None while nobody has a command to give.
    """

    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self._intentions: dict[tuple[str, int, str, int], _Remembered] = {}
        self.plan: Plan | None = None
        self.enemies: list[str] = []  # Those whom a click or a key makes the target.

    @property
    def scene(self) -> Scene:
        return self._fights.open_scene

    @property
    def has_fight(self) -> bool:
        return self._fights.scene is not None

    @property
    def key(self) -> tuple[str, int, str]:
        """What tells this turn from any other: the fight, the round, and who acts."""
        fight = self.scene.fight
        return fight.id, fight.round, fight.acting

    @property
    def _action_key(self) -> tuple[str, int, str, int]:
        """What also tells apart the attacks of a routine."""
        acting = self.scene.fight.acting
        return *self.key, len(self.scene.combatant(acting).stance.attacks_left) if acting else 0

    def reload(self) -> None:
        """Works out the plan, after the fight or the intention has changed."""
        fight = self.scene.fight
        self.plan = None
        self.enemies = []
        interrupted = fight.pending is not None and fight.pending.command is None
        if fight.status == "running" and fight.acting and not interrupted:
            self.enemies = self._enemies()
            self.plan = planning.plan(self.scene, self._intention())

    def _intention(self) -> Command:
        pending = self.scene.fight.pending
        remembered = self._intentions.get(self._action_key)
        if pending and pending.command:
            self._remember(pending.command)
            return pending.command
        if remembered and (not remembered.command.target or self.scene.is_present(remembered.command.target)):
            return self._as_things_stand(remembered)
        return routine.next_attack(self.scene) or suggestions.usual_command(self.scene)

    def _as_things_stand(self, remembered: _Remembered) -> Command:
        """The remembered command, suited again if someone has since been placed or a door has opened."""
        scene = self.scene
        command = remembered.command
        now = (scene.circles, scene.terrain, self._is_flying) if scene.on_ground else None
        if now in (None, (remembered.circles, remembered.terrain, remembered.flying)):
            return command
        who = scene.fight.acting
        if scene.circles[who] != remembered.circles.get(who):
            command = _unsteered(command)
        return command if remembered.picked else approach.suited(scene, command)

    @property
    def _is_flying(self) -> bool:
        sheet = self.scene.sheets.get(self.scene.fight.acting)
        return sheet is not None and is_flying(sheet)

    @property
    def keeps_manoeuvre(self) -> bool:
        """Whether the GM has picked the manoeuvre, which the ground then leaves alone."""
        remembered = self._intentions.get(self._action_key)
        return remembered is not None and remembered.picked

    @property
    def chosen_command(self) -> Command | None:
        """The plan's command, if it is the GM's own and not just what the app offers."""
        return self.plan.command if self.plan and self._action_key in self._intentions else None

    def _remember(self, command: Command, picked: bool = False) -> None:
        scene = self.scene
        terrain = scene.terrain if scene.on_ground else None
        self._intentions[self._action_key] = _Remembered(
            command, picked or self.keeps_manoeuvre, scene.circles, terrain, self._is_flying
        )
        if len(self._intentions) > REMEMBERED_TURNS:
            del self._intentions[next(iter(self._intentions))]

    def amended(self, **changes: Any) -> Command:
        """The intention with some changes. What was said about one target does not hold for another."""
        assert self.plan
        aims_anew = bool(changes.keys() & {"target", "weapon"}) and "manoeuvre" not in changes
        if "manoeuvre" in changes:
            changes = {"use": "", **changes}
        if "weapon" in changes:
            changes = {"style": "", **changes}  # The rules then offer the style that suits the weapon.
        if changes and "target" not in changes:
            # Or a healing spell would go to the foe who was about to be attacked.
            planned = planning.plan(self.scene, replace(self.plan.command, **changes))
            if planned.meant_for != self.plan.meant_for or (self.plan.area and not planned.area):
                changes |= {"target": suggestions.suggested_target(self.scene, planned), "more_targets": ()}
            if planned.area != self.plan.area or planned.meant_for != self.plan.meant_for:
                changes["point"] = None
                if planned.area and not self.scene.on_ground:
                    first = changes.get("target", planned.command.target)
                    changes["more_targets"] = suggestions.caught_with(self.scene, planned, first)
        elif changes and self.plan.area:
            circle = self.scene.circles.get(changes["target"]) if self.scene.on_ground else None
            changes = {"point": circle and circle.centre, "auto_aimed": False, "more_targets": (), **changes}
        if changes.get("target", self.plan.command.target) != self.plan.command.target:
            changes = {"distance": None, "situations": (), "location": "", "unticked": (), **changes}
        command = replace(self.plan.command, **changes)
        return self._with_its_walk(command) if aims_anew and self.scene.on_ground else command

    def _with_its_walk(self, command: Command) -> Command:
        """The command for a new target or weapon. A path of the GM's own stays if it serves for that too."""
        if command.steered:
            as_steered = self.suited(command)
            planned = planning.plan(self.scene, as_steered)
            if not planned.faults and (planned.attacks or planned.command.spell):
                return as_steered
        return self.suited(_unsteered(command))

    def suited(self, command: Command) -> Command:
        """The command with the manoeuvre that the ground calls for, unless the GM has picked one."""
        return command if self.keeps_manoeuvre else approach.suited(self.scene, command)

    @property
    def offered_path(self) -> Command:
        """The intention without the path and the facing that the GM has given."""
        assert self.plan
        return self.suited(_unsteered(self.plan.command))

    def _enemies(self) -> list[str]:
        scene = self.scene
        side = scene.combatant(scene.fight.acting).side
        return [one.id for one in scene.fight.combatants if one.side != side and one.id in scene.standing]

    @property
    def target(self) -> str:
        """The id of the one at whom the plan is aimed, if it takes one target."""
        plan = self.plan
        return plan.command.target if plan and plan.takes_target and not plan.area else ""

    @property
    def area_context(self) -> Context[Any] | None:
        """What the rules are told of the plan, if it covers an area."""
        if self.plan is None or self.plan.area is None:
            return None
        return planning.context_of(self.scene, self.scene.fight.acting, self.plan.command)

    @property
    def targets(self) -> tuple[str, ...]:
        """The one target, or all whom an area catches: as it is aimed, and then where it has come down."""
        if context := self.area_context:
            landed = play.landing(self.scene)
            return tuple(
                one.fighter.sheet.id for one in (context.caught_by(landed) if landed else context.targets)
            )
        return (self.target,) if self.target else ()

    def target_keys(self) -> dict[str, str]:
        """Each enemy's digit. While there are digits enough, it stays theirs when others fall."""
        if not self.enemies:
            return {}
        fight = self.scene.fight
        side = self.scene.combatant(fight.acting).side
        everyone = [one.id for one in fight.combatants if one.side != side]
        numbered = everyone if len(everyone) <= len(TARGET_KEYS) else self.enemies
        return {who: key for who, key in zip(numbered, TARGET_KEYS, strict=False) if who in self.enemies}

    def takes_as_target(self, who: str) -> bool:
        """Whether a click on someone makes them the target. Otherwise it only looks at them."""
        if self.plan is None or self.scene.fight.pending:
            return False
        if self.plan.area:
            return who in areas.catchable(self.scene, self.scene.fight.acting, self.plan.area)
        if self.plan.attacks or self.is_approaching:
            return who in self.enemies
        return self.plan.takes_target

    @property
    def is_approaching(self) -> bool:
        """Whether the app offers Run or Wait only because no attack can be made yet."""
        scene = self.scene
        if self.plan is None or not scene.on_ground or self.keeps_manoeuvre:
            return False
        gaits = scene.system.ground.gaits(scene.campaign)
        return self.plan.command.manoeuvre in (gaits.run, gaits.wait)

    def options(self, field: str) -> tuple[Option, ...]:
        """What the plan offers for one field of the command."""
        if self.plan is None:
            return ()
        if field == "manoeuvre":
            return self.plan.manoeuvres
        return next((picker.options for picker in self.pickers if picker.field == field), ())

    @property
    def pickers(self) -> tuple[Picker, ...]:
        """The plan's pickers. One who can only approach is offered their weapons, since another may reach."""
        assert self.plan
        if not self.is_approaching:
            return self.plan.pickers
        attack = planning.untargeted_plan(self.scene, Command(weapon=self.plan.command.weapon))
        weapons = (one for one in attack.pickers if one.field == "weapon" and len(one.options) > 1)
        return (*self.plan.pickers, *weapons)


def _unsteered(command: Command) -> Command:
    return replace(command, path=(), steered=False, face=None)
