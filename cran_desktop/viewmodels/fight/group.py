"""The GM's commands on all who are selected. Each is one undo step."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from cran_desktop.rules.analysis.odds import odds_of
from cran_desktop.rules.combat import group, play, several
from cran_desktop.rules.combat.fight import Pending
from cran_desktop.rules.core.engine import FAILURE, SUCCESS, GivenAnswer, Prompt
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.model.effects import Condition, ResistanceRoll
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.shared.wound_form import WoundForm, WoundFormState


def name_for_group(pending: Pending) -> Message:
    """The name of the undo step in which several are harmed or roll."""
    count = len(pending.everyone)
    if pending.harm:
        return message("undo.fight.group_wounds", "the damage to {count} combatants", count=count)
    return message("undo.fight.group_roll", "the rolls of {count} combatants", count=count)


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
        living = several.alive(self._scene, self._ids)
        form = _GroupWoundForm(self._fights.workspace, self._scene.sheets[living[0]], **verbs)
        form.whom = self.name
        form.is_anyone_hurt = any(group.is_hurt(self._scene, who) for who in living)
        return form

    def harming(self, harm: Harm) -> Rolling:
        return self._rolling(several.alive(self._scene, self._ids), harm=harm)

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
        for who in several.people(scene, self._ids):
            odds = odds_of(partial(several.roll, scene, [who], stat, modifier))
            found.append((scene.sheets[who].name, percent(odds.results.get(SUCCESS.key, Fraction(0)))))
        return tuple(found)

    def rolling(self, stat: str, modifier: int) -> Rolling:
        roll = ResistanceRoll(stat=stat, modifier=modifier)
        return self._rolling(several.people(self._scene, self._ids), roll=roll)

    def verdicts(self, outcome: Outcome[Any]) -> tuple[tuple[str, str], ...]:
        """The name of each who rolled, with how it went."""
        return tuple((self._scene.sheets[one.who].name, one.verdict) for one in outcome.results)

    def select_failed(self, outcome: Outcome[Any]) -> None:
        self._select(one.who for one in outcome.results if one.verdict == FAILURE.key)

    def _rolling(self, ids: list[str], **what: Any) -> Rolling:
        """Each die is stored as it is typed, so that the turn can ask for the rest once the form is gone.

        A fight stores one action. While another is under way, these dice are stored only with the last.
        """
        pending = Pending(who=ids[0], others=tuple(ids[1:]), **what)
        under_way = self._scene.fight.pending
        change = partial(self._fights.change, name_for_group(pending), typing=new_id())

        def finish(outcome: Outcome[Any]) -> None:
            change(lambda scene: group.concluded(scene.with_fight(pending=under_way), outcome))

        def is_automatic(prompt: Prompt) -> bool:
            return self._scene.combatant(prompt.who).auto_roll

        def keep(given: tuple[GivenAnswer, ...]) -> None:
            change(lambda scene: scene.with_fight(pending=pending.but(given=given) if given else None))

        start = play.start_of(self._scene, pending)
        return Rolling(
            start, finish, self._fights.workspace.random, is_automatic, None if under_way else keep
        )
