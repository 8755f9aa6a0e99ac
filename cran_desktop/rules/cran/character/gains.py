"""What a change of level in one skill does for a character."""

from dataclasses import dataclass
from fractions import Fraction

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.character import arms, ratings, tasks
from cran_desktop.rules.cran.character.attack_lines import line_for
from cran_desktop.rules.cran.character.purchase import with_levels
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import Spell, Style, Task
from cran_desktop.rules.model.campaign import Campaign


@dataclass(frozen=True)
class Gain:
    """One number before and after; "" where there is no roll. A task or spell has `chances` and a `minimum`."""

    name: str
    before: str
    after: str
    chances: tuple[Fraction, Fraction] | None = None
    minimum: int = 0


def gains(campaign: Campaign, character: Character, skill: str, level: int, new_level: int) -> list[Gain]:
    """Fighting numbers first, then the rolls that open, those that change, and those still out of reach."""
    both = [with_levels(character, {skill: one}) for one in (level, new_level)]
    # A task is tried with the best skill for it, so a level may add nothing to what another skill gives.
    rolls = [
        _roll(task.name, min(minimums), [tasks.best_attempt(campaign, one, task) for one in both])
        for task in campaign.offered(Task)
        if (minimums := [one.minimum for one in task.approaches if one.skill == skill])
    ]
    rolls += [
        _roll(
            spell.name,
            spell.minimum,
            [tasks.attempt(campaign, one, spell.approach, spell.nature, stat="spells") for one in both],
        )
        for spell in campaign.offered(Spell)
        if spell.college == skill
    ]
    rolls.sort(key=lambda gain: (gain.before == gain.after, not gain.after, bool(gain.before), gain.minimum))
    style = campaign.find(Style, skill)
    return [*(_fighting(campaign, character, style, (level, new_level)) if style else []), *rolls]


def _roll(name: str, minimum: int, attempts: list[tasks.Attempt]) -> Gain:
    old, new = (plain(one.target.value) if one.target else "" for one in attempts)
    return Gain(name, old, new, (attempts[0].chance, attempts[1].chance), minimum)


def _fighting(campaign: Campaign, character: Character, style: Style, levels: tuple[int, int]) -> list[Gain]:
    old, new = (arms.Training(style.name, level, style) for level in levels)
    # The style's other weapons are of interest only to one who carries none of them.
    ways = (
        [way for way in arms.carried(campaign, character) if new.covers(way)]
        or arms.style_weapons(campaign, style)
        or [arms.fist(campaign)]
    )
    lines = [[line_for(campaign, character, one, way) for one in (old, new)] for way in ways]
    was, now = lines[0]
    defences = [plain(ratings.defences_a_turn(campaign, character, one).value) for one in (old, new)]
    return [
        Gain(f"AT with {was.way.name}", plain(was.attack.value), plain(now.attack.value)),
        Gain("DEF", plain(was.defence.value), plain(now.defence.value)),
        Gain("Blocks and parries a turn", defences[0], defences[1]),
        *(Gain(f"Damage with {was.way.name}", was.blow.short, now.blow.short) for was, now in lines),
    ]
