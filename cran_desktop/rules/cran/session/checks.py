"""What is rolled for outside a fight: a task, an attribute or a spell.

Each kind of check has a `name`, a `preview` of what someone would need to roll, and the `action` that rolls it.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from cran_desktop.rules.core.dice import THREE_D6
from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import (
    GM,
    Sum,
)
from cran_desktop.rules.cran.character import stats, tasks
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import spells
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, Spell, Task
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign


@dataclass(frozen=True)
class CheckPreview:
    """What one character would need to roll for a check.

    `using` names the skill or attribute, with its level. With an `obstacle` there is no target.
    """

    using: str = ""
    target: Sum | None = None
    obstacle: str = ""

    @property
    def chance(self) -> Fraction:
        return THREE_D6.chance_at_most(self.target.value) if self.target else Fraction(0)


def _preview(campaign: Campaign, character: Character, attempt: tasks.Attempt) -> CheckPreview:
    state = stats.state(campaign, character)
    if state != "active":
        return CheckPreview(obstacle=f"is {state}")
    skill = attempt.approach.skill
    level = character.skills.get(skill, 0)
    using = f"{campaign.name_of(skill)} {level}" if level else "untrained"
    return CheckPreview(using, attempt.target, attempt.obstacle)


@dataclass(frozen=True)
class TaskCheck:
    """A task, with the GM's modifier."""

    task: Task
    modifier: int = 0

    @property
    def name(self) -> str:
        return self.task.name

    def preview(self, campaign: Campaign, character: Character) -> CheckPreview:
        return _preview(
            campaign, character, tasks.best_attempt(campaign, character, self.task, self.modifier)
        )

    def action(self, campaign: Campaign, character: Character) -> Action[Outcome[Character]]:
        return tasks.try_task(campaign, character, self.task, self.modifier)


@dataclass(frozen=True)
class AttributeCheck:
    """A roll at or under one attribute, with the GM's modifier."""

    key: str
    modifier: int = 0

    @property
    def name(self) -> str:
        return ATTRIBUTE_NAMES[self.key]

    def preview(self, campaign: Campaign, character: Character) -> CheckPreview:
        """What the character would need to roll. The unconscious may still have to roll, as against poison."""
        if stats.state(campaign, character) == "dead":
            return CheckPreview(obstacle="is dead")
        score = stats.attribute(campaign, character, self.key)
        return CheckPreview(f"{self.key} {score.value}", score.plus(GM, self.modifier))

    def action(self, campaign: Campaign, character: Character) -> Action[Outcome[Character]]:
        return tasks.roll_attribute(campaign, character, self.key, self.modifier)


@dataclass(frozen=True)
class SpellCheck:
    """A spell cast on a `subject`, or with none on the caster, with the GM's modifier."""

    spell: Spell
    subject: Character | None = None
    modifier: int = 0

    @property
    def name(self) -> str:
        return self.spell.name

    def preview(self, campaign: Campaign, character: Character) -> CheckPreview:
        return _preview(campaign, character, spells.attempt(campaign, character, self.spell, self.modifier))

    def action(self, campaign: Campaign, character: Character) -> Action[Outcome[Character]]:
        subjects = [Fighter(self.subject)] if self.subject else []
        return spells.cast(campaign, Fighter(character), subjects, self.spell, self.modifier)


Check = TaskCheck | AttributeCheck | SpellCheck


def keep_improvised(
    campaign: Campaign, spell: Spell, inventor: Character | None
) -> tuple[Spell | Character, ...]:
    """The records that change when the GM keeps an improvised spell.

    It becomes one of the campaign's. Where books are required, its inventor writes it down.
    """
    lasting = replace(spell, improvised=False)
    if inventor is None or campaign.text("spell_books") != "required" or spell.id in inventor.spell_book:
        return (lasting,)
    return lasting, replace(inventor, spell_book=(*inventor.spell_book, spell.id))


def check_improvised(spell: Spell) -> None:
    """Raises Refusal if a spell's modifiers would never take hold."""
    if spell.effects and not spell.duration:
        raise Refusal(f"A change to {spell.effects[0].stat} needs a duration.")
