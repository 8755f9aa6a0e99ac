"""The turn that is being played: what is intended, what is asked, and the odds of other choices."""

from dataclasses import replace
from typing import Any

from cran_desktop.rules.combat import planning, play, suggestions, turn_order
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.engine import Answer, Option, Roll
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Command, Plan
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.shared.prompt_state import PromptState

REMEMBERED_TURNS = 200
TARGET_KEYS = "1234567890"


class Turn:
    """An intention is stored from its first answer on. Until then it changes nothing, and is only remembered.

    `plan` is None while nobody acts, and `asking` while there is nothing to ask or `refusal` says why not.
    """

    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self.workspace = fights.workspace
        self._intentions: dict[tuple[str, int, str], Command] = {}
        self._pending: Pending | None = None
        self.plan: Plan | None = None
        self.asking: PromptState | None = None
        self.refusal = ""

    @property
    def scene(self) -> Scene:
        assert self._fights.scene
        return self._fights.scene

    @property
    def key(self) -> tuple[str, int, str]:
        fight = self.scene.fight
        return fight.id, fight.round, fight.acting

    def reload(self) -> None:
        scene = self.scene
        fight = self.scene.fight
        self._pending = fight.pending
        self.plan = None
        self.asking = None
        self.refusal = ""
        if (
            fight.status == "running"
            and fight.acting
            and not (fight.pending and fight.pending.command is None)
        ):
            self.plan = planning.plan(scene, self._intention())
            self.refusal = self.plan.refusal
            self._pending = fight.pending or Pending(who=fight.acting, command=self.plan.command)
        if self._pending and not self.refusal and (self.plan or self._pending.command is None):
            asking = self._asking(self._pending)
            try:
                asking.progress  # noqa: B018 (running the action is what may refuse)
                self.asking = asking
            except Refusal as refusal:
                self.refusal = str(refusal)

    def _intention(self) -> Command:
        pending = self.scene.fight.pending
        remembered = self._intentions.get(self.key)
        if pending and pending.command:
            self._remember(pending.command)
            return pending.command
        if remembered and remembered.target in (*self.scene.sheets, ""):
            return remembered
        return suggestions.usual_command(self.scene)

    def _remember(self, command: Command) -> None:
        self._intentions[self.key] = command
        if len(self._intentions) > REMEMBERED_TURNS:
            del self._intentions[next(iter(self._intentions))]

    def _asking(self, pending: Pending) -> PromptState:
        return PromptState(play.start_of(self.scene, pending), pending.given)

    def amended(self, **changes: Any) -> Command:
        """The intention with some changes. What was said about one target does not hold for another."""
        assert self.plan
        if "weapon" in changes:
            changes = {"style": "", **changes}  # The rules then offer the style that suits the weapon.
        if changes and "target" not in changes:
            # Or a healing spell would go to the foe who was about to be attacked.
            planned = planning.plan(self.scene, replace(self.plan.command, **changes))
            if planned.meant_for != self.plan.meant_for:
                changes["target"] = suggestions.suggested_target(self.scene, planned)
        if changes.get("target", self.plan.command.target) != self.plan.command.target:
            changes = {"distance": None, "situations": (), "location": "", **changes}
        return replace(self.plan.command, **changes)

    def intend(self, **changes: Any) -> None:
        """In mid-action, the dice already rolled stand: a forgotten modifier need not cost the roll."""
        if self.plan is None:
            return
        before = self.plan.command
        pending = self.scene.fight.pending
        command = self.amended(**changes)
        self._remember(command)
        if pending:
            plan = planning.plan(self.scene, command)
            same_action = (command.target, command.spell, plan.attacks) == (
                before.target,
                before.spell,
                self.plan.attacks,
            )
            if same_action and not plan.refusal:
                self._carry_on("the change of plan", replace(pending, command=plan.command))
            else:
                self.cancel()

    def toggle_situation(self, key: str) -> None:
        if self.plan:
            ticked = self.plan.command.situations
            self.intend(
                situations=tuple(one for one in ticked if one != key) if key in ticked else (*ticked, key)
            )

    def answer(self, index: int, *answers: Answer | None) -> None:
        if self.asking and self._pending:
            progress = self.asking.answered(index, answers, self._fights.workspace.random).progress
            name = ""
            if answers and progress.prompt:
                prompt = progress.asked[index + len(answers) - 1][0]
                name = self._whose(
                    prompt.who, f"{prompt.key} roll" if isinstance(prompt, Roll) else prompt.key
                )
            self._carry_on(name, replace(self._pending, given=progress.given))

    def roll_all(self) -> None:
        if self.asking and self._pending:
            given = self.asking.assumed.progress.given
            self._carry_on("", replace(self._pending, given=given), roll_all=True)

    def _whose(self, who: str, what: str) -> str:
        return f"{self.scene.sheets[who].name}'s {what}"

    def _carry_on(self, name: str, pending: Pending, roll_all: bool = False) -> None:
        after = play.advance(self.scene, pending, self._fights.workspace.random, roll_all)
        if not (name and after.fight.pending):
            name = self._whose(pending.who, "wound" if pending.harm else "turn")
        if pending.command:
            self._remember(pending.command)
        self._fights.change(name, lambda _: after)

    def cancel(self) -> None:
        if self.scene.fight.pending:
            self._fights.change(
                "cancelling the action", lambda scene: turn_order.settled(scene.with_fight(pending=None))
            )

    def enemies(self) -> list[str]:
        """Those whom a click or a key makes the target: anyone on another side who is still up."""
        scene = self.scene
        if self.plan is None:
            return []
        side = scene.combatant(scene.fight.acting).side
        return [
            c.id for c in scene.fight.combatants if c.side != side and scene.vitals(c.id).state == "active"
        ]

    def target_keys(self) -> dict[str, str]:
        """Each enemy's digit. While there are digits enough, it stays theirs when others fall."""
        standing = self.enemies()
        fight = self.scene.fight
        if not standing:
            return {}
        side = self.scene.combatant(fight.acting).side
        everyone = [one.id for one in fight.combatants if one.side != side]
        numbered = zip(everyone if len(everyone) <= len(TARGET_KEYS) else standing, TARGET_KEYS, strict=False)
        return {who: key for who, key in numbered if who in standing}

    def takes_as_target(self, who: str) -> bool:
        """Otherwise a click on them only looks."""
        if self.plan is None or not self.plan.takes_target or self.scene.fight.pending:
            return False
        return not self.plan.attacks or who in self.enemies()

    def options(self, field: str) -> tuple[Option, ...]:
        if self.plan is None:
            return ()
        if field == "manoeuvre":
            return self.plan.manoeuvres
        return next((picker.options for picker in self.plan.pickers if picker.field == field), ())
