"""Playing a turn: what is asked, and the steps that store the answers."""

from dataclasses import replace
from functools import partial
from typing import Any

from cran_desktop.rules.analysis import automatic_turns
from cran_desktop.rules.combat import flight, morale, planning, play, rulings, turn_order
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.engine import Answer, Prompt, Roll
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.interface.turn import Command
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.foe_run import FoeRun
from cran_desktop.viewmodels.fight.group import name_for_group
from cran_desktop.viewmodels.fight.planned_turn import PlannedTurn
from cran_desktop.viewmodels.fight.rulings import wound_of
from cran_desktop.viewmodels.shared.prompt_state import PromptState


class Turn(PlannedTurn):
    """The action of whoever is acting, or the rolls that a wound or the start of a turn calls for.

    An intention is stored from its first answer on. `asking` is None while there is nothing to ask, or `refusal`
    says why not.
    """

    def __init__(self, fights: Fights) -> None:
        super().__init__(fights)
        self.workspace = fights.workspace
        self._pending: Pending | None = None
        self.foe_run = FoeRun(self.workspace)
        self.asking: PromptState | None = None
        self.refusal = ""

    def reload(self) -> None:
        """Works out the plan and the open prompt, after the fight or the intention has changed."""
        scene = self.scene
        fight = scene.fight
        self._pending = fight.pending
        self.asking = None
        self.refusal = ""
        super().reload()
        if self.plan:
            self.refusal = self.plan.refusal
            self._pending = fight.pending or Pending(who=fight.acting, command=self.plan.command)
        # A wound is rolled for at any time, but a turn does not open while the fight is paused.
        if self._pending and not self.refusal and (fight.status == "running" or self._pending.is_ruling):
            asking = PromptState(play.start_of(scene, self._pending), self._pending.given)
            try:
                asking.progress  # noqa: B018 (running the action is what may refuse)
                self.asking = asking
            except Refusal as refusal:
                self.refusal = str(refusal)

    def take_offered_path(self) -> None:
        """Forgets the path and the facing that the GM has given."""
        if self.plan:
            self.adopt(self.offered_path)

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


def _cancelled(scene: Scene) -> Scene:
    return turn_order.settled(morale.asked(scene, ()).with_fight(pending=None))


def _aim_of(command: Command) -> object:
    return command.targets, command.point, command.spell, command.use


def _toggled(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(one for one in keys if one != key) if key in keys else (*keys, key)
