"""The GM's commands on all who are selected. Each is one undo step."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from cran_desktop.rules.analysis.odds import odds_of
from cran_desktop.rules.combat import group
from cran_desktop.rules.core.engine import FAILURE, SUCCESS, Prompt
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.interface.action import Outcome, Start
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.model.effects import Condition
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.shared.wound_form import WoundForm, WoundFormState


class _GroupWoundForm(WoundForm):
    """The wound form for several, whose bodies may differ. So damage is to the body, and healing everywhere."""

    whom = ""
    is_anyone_hurt = False

    @property
    def title(self) -> str:
        return f"Damage to {self.whom}" if self.deals else f"Heal {self.whom}"

    @property
    def locations(self) -> list[tuple[str, str]]:
        return []

    def state(self, location: str) -> WoundFormState:
        why_not = "" if self.is_anyone_hurt else "None of them is hurt."
        summary = "Dice are rolled once for all." + (" Each has their own armour." if self.deals else "")
        return WoundFormState(summary, "", why_not, why_not)


class Group:
    """Several combatants of the open fight. `select` makes some others the selection."""

    def __init__(
        self, fights: Fights, ids: tuple[str, ...], select: Callable[[Iterable[str]], object]
    ) -> None:
        self._fights = fights
        self._scene = fights.open_scene
        self._ids = ids
        self._select = select
        self.name = f"all {len(ids)}"

    def damage_form(self, ask: Callable[[Rolling], object]) -> WoundForm:
        """`ask` is given the damage, to begin it and to ask for any dice that the wounds call for."""
        return self._form(deal=lambda harm: ask(self.harming(harm)))

    def healing_form(self) -> WoundForm:
        return self._form(heal=lambda amount, _: self.heal(amount))

    def _form(self, **verbs: Any) -> WoundForm:
        living = group.alive(self._scene, self._ids)
        form = _GroupWoundForm(self._fights.workspace, self._scene.sheets[living[0]], **verbs)
        form.whom = self.name
        form.is_anyone_hurt = any(group.is_hurt(self._scene, who) for who in living)
        return form

    def harming(self, harm: Harm) -> Rolling:
        name = message("undo.fight.group_wounds", "the damage to {count} combatants", count=len(self._ids))
        return self._rolling(name, partial(group.harm, self._scene, self._ids, harm))

    def heal(self, amount: int) -> None:
        name = message("undo.fight.group_healing", "healing {count} combatants", count=len(self._ids))
        self._fights.change(name, partial(group.heal, ids=self._ids, amount=amount))

    def add_condition(self, condition: Condition) -> None:
        name = message(
            "undo.fight.group_condition", "the condition of {count} combatants", count=len(self._ids)
        )
        self._fights.change(name, partial(group.add_condition, ids=self._ids, condition=condition))

    @property
    def stats(self) -> dict[str, str]:
        """What they can roll on, by key."""
        resisting = self._scene.system.effects.resisting
        return resisting.stats(self._scene.campaign) if resisting else {}

    def chances(self, stat: str, modifier: int) -> tuple[tuple[str, str], ...]:
        """The name of each who can roll, with their chance."""
        scene = self._scene
        found = []
        for who in group.people(scene, self._ids):
            odds = odds_of(partial(group.roll, scene, [who], stat, modifier))
            found.append((scene.sheets[who].name, percent(odds.results.get(SUCCESS.key, Fraction(0)))))
        return tuple(found)

    def rolling(self, stat: str, modifier: int) -> Rolling:
        name = message("undo.fight.group_roll", "the rolls of {count} combatants", count=len(self._ids))
        return self._rolling(name, partial(group.roll, self._scene, self._ids, stat, modifier))

    def verdicts(self, outcome: Outcome[Any]) -> tuple[tuple[str, str], ...]:
        """The name of each who rolled, with how it went."""
        return tuple((self._scene.sheets[one.who].name, one.verdict) for one in outcome.results)

    def select_failed(self, outcome: Outcome[Any]) -> None:
        self._select(one.who for one in outcome.results if one.verdict == FAILURE.key)

    def _rolling(self, name: Message, start: Start) -> Rolling:
        def finish(outcome: Outcome[Any]) -> None:
            self._fights.change(name, partial(group.concluded, outcome=outcome))

        def is_automatic(prompt: Prompt) -> bool:
            return self._scene.combatant(prompt.who).auto_roll

        return Rolling(start, finish, self._fights.workspace.random, is_automatic)
