"""The turn that is being played: what is intended, and what is asked."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cran_desktop.rules.analysis import automatic_turns
from cran_desktop.rules.combat import (
    approach,
    areas,
    flight,
    morale,
    planning,
    play,
    routine,
    rulings,
    suggestions,
    turn_order,
)
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.engine import Answer, Option, Prompt, Roll
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.ground.geometry import Circle
from cran_desktop.rules.ground.terrain import Terrain
from cran_desktop.rules.interface.action import Context
from cran_desktop.rules.interface.turn import Command, Picker, Plan
from cran_desktop.rules.model.conditions import is_flying
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.foe_run import FoeRun
from cran_desktop.viewmodels.fight.group import name_for_group
from cran_desktop.viewmodels.fight.rulings import wound_of
from cran_desktop.viewmodels.shared.prompt_state import PromptState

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


class Turn:
    """The action of whoever is acting, or the rolls that a wound or the start of a turn calls for.

    An intention is stored from its first answer on. Until then it changes nothing, and is only remembered.
    `plan` is None while nobody has a command to give, and `asking` while there is nothing to ask or `refusal`
    says why not.
    """

    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self.workspace = fights.workspace
        self._intentions: dict[tuple[str, int, str, int], _Remembered] = {}
        self._pending: Pending | None = None
        self.foe_run = FoeRun(self.workspace)
        self.plan: Plan | None = None
        self.asking: PromptState | None = None
        self.refusal = ""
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
        """Works out the plan and the open prompt, after the fight or the intention has changed."""
        scene = self.scene
        fight = scene.fight
        self._pending = fight.pending
        self.plan = None
        self.asking = None
        self.refusal = ""
        self.enemies = []
        running = fight.status == "running"
        interrupted = fight.pending is not None and fight.pending.command is None
        if running and fight.acting and not interrupted:
            self.enemies = self._enemies()
            self.plan = planning.plan(scene, self._intention())
            self.refusal = self.plan.refusal
            self._pending = fight.pending or Pending(who=fight.acting, command=self.plan.command)
        # A wound is rolled for at any time, but a turn does not open while the fight is paused.
        if self._pending and not self.refusal and (running or self._pending.is_ruling):
            asking = PromptState(play.start_of(scene, self._pending), self._pending.given)
            try:
                asking.progress  # noqa: B018 (running the action is what may refuse)
                self.asking = asking
            except Refusal as refusal:
                self.refusal = str(refusal)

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

    def take_offered_path(self) -> None:
        """Forgets the path and the facing that the GM has given."""
        if self.plan:
            self.adopt(self.suited(_unsteered(self.plan.command)))

    def intend(self, **changes: Any) -> None:
        """Changes fields of the command."""
        if self.plan:
            self.adopt(self.amended(**changes), picked="manoeuvre" in changes)

    def adopt(self, command: Command, picked: bool = False) -> None:
        """Makes a command the intention. In mid-action, the dice already rolled stand if it is the same action."""
        if self.plan is None:
            return
        before = self.plan.command
        pending = self.scene.fight.pending
        self._remember(command, picked)
        if pending:
            plan = planning.plan(self.scene, command)
            if (
                _aim_of(plan.command) == _aim_of(before)
                and plan.attacks == self.plan.attacks
                and not plan.refusal
            ):
                name = message("undo.fight.replan", "the change of plan")
                self._carry_on(name, replace(pending, command=plan.command))
            else:
                self.cancel()

    def toggle_situation(self, key: str) -> None:
        """Ticks or unticks a situation for this action."""
        if self.plan is None:
            return
        self.intend(situations=_toggled(self.plan.command.situations, key))

    def toggle_ground_term(self, key: str) -> None:
        """Unticks one of the plan's `ground_terms`, or ticks it again."""
        if self.plan:
            self.intend(unticked=_toggled(self.plan.command.unticked, key))

    def answer(self, index: int, *answers: Answer | None) -> None:
        """Stores answers from the prompt that has `index` others before it, as one undo step."""
        if not (self.asking and self._pending):
            return
        progress = self.asking.answered(index, answers, self.workspace.random).progress
        name = None
        if answers and progress.prompt:
            last_answered, _ = progress.asked[index + len(answers) - 1]
            name = self._name_of_answer(last_answered)
        self._carry_on(name, replace(self._pending, given=progress.given))

    def roll_all(self) -> None:
        if self.asking and self._pending:
            given = self.asking.assumed.progress.given
            self._carry_on(None, replace(self._pending, given=given), roll_all=True)

    def _name_of_answer(self, prompt: Prompt) -> Message:
        who = self.scene.sheets[prompt.who].person
        if isinstance(prompt, Roll):
            return message("undo.fight.roll", "{who}'s {roll} roll", who=who, roll=prompt.key)
        return message("undo.fight.choice", "{who}'s {choice}", who=who, choice=prompt.key)

    def _name_of_action(self, pending: Pending) -> Message:
        who = self.scene.sheets[pending.who].person
        if pending.morale:
            return message("undo.fight.morale_of", "{who}'s morale", who=who)
        if pending.opening:
            return message("undo.fight.opening", "the start of {who}'s turn", who=who)
        if pending.others or pending.roll:
            return name_for_group(pending)
        if pending.harm:
            return wound_of(who)
        return message("undo.fight.turn", "{who}'s turn", who=who)

    def _carry_on(self, name: Message | None, pending: Pending, roll_all: bool = False) -> None:
        """Stores the action as far as it goes. The step has the `name`, unless it ends the action."""
        after = play.advance(self.scene, pending, self.workspace.random, roll_all)
        # A GM who has answered something by hand is asked about each attack of a routine.
        if roll_all and pending.command and not (self.scene.fight.pending or after.fight.pending):
            after = play.roll_routine(after, pending.who, self.workspace.random)
        store = partial(self._store, name, pending)
        if pending.plays_on:
            self.foe_run.play(automatic_turns.carried_on(self.scene, after, self.workspace.random), store)
        else:
            store(after)

    def _store(self, name: Message | None, pending: Pending, after: Scene) -> None:
        left = after.fight.pending
        goes_on = left is not None and left.but(given=()) == pending.but(given=()) and bool(left.given)
        if pending.command:
            self._remember(pending.command)
        self._fights.change(name if name and goes_on else self._name_of_action(pending), lambda _: after)

    @property
    def can_cancel(self) -> bool:
        """Whether there is something to forget. The start of a turn can be rolled again, but not left out."""
        pending = self.scene.fight.pending
        return pending is not None and (bool(pending.given) or not pending.opening)

    def cancel(self) -> None:
        """Forgets the answers so far."""
        if self.can_cancel:
            name = message("undo.fight.cancel", "cancelling the action")
            self._fights.change(name, _cancelled)

    def toggle_flight(self) -> None:
        """Has whoever is acting take off, or land."""
        who = self.scene.fight.acting
        name = message("undo.fight.flight", "{who}'s flight", who=self.scene.sheets[who].person)
        self._fights.change(name, lambda scene: flight.toggle(scene, who))

    def skip(self) -> None:
        if self.plan:
            self._fights.change(message("undo.fight.skip", "skipping the turn"), rulings.skip_turn)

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


def _cancelled(scene: Scene) -> Scene:
    return turn_order.settled(morale.asked(scene, ()).with_fight(pending=None))


def _aim_of(command: Command) -> object:
    return command.targets, command.point, command.spell, command.use


def _unsteered(command: Command) -> Command:
    return replace(command, path=(), steered=False, face=None)


def _toggled(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(one for one in keys if one != key) if key in keys else (*keys, key)
