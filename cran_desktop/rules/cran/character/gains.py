"""What a change of level in one skill does for a character."""

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.character import arms, ratings, tasks
from cran_desktop.rules.cran.character.attack_lines import line_for
from cran_desktop.rules.cran.character.purchase import with_levels
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import Spell, Style, Task
from cran_desktop.rules.interface.planning_hooks import Gain
from cran_desktop.rules.model.campaign import Campaign


def gains(campaign: Campaign, character: Character, skill: str, level: int, new_level: int) -> list[Gain]:
    """What going from one level of a skill to another changes.

    Fighting numbers come first, then the rolls that open, those that change, and those still out of reach.
    """
    before = with_levels(character, {skill: level})
    after = with_levels(character, {skill: new_level})
    rolls = _task_gains(campaign, skill, before, after) + _spell_gains(campaign, skill, before, after)
    rolls.sort(key=lambda gain: (gain.before == gain.after, not gain.after, bool(gain.before), gain.minimum))
    style = campaign.find(Style, skill)
    if style is None:
        return rolls
    return _fighting_gains(campaign, character, style, level, new_level) + rolls


def _task_gains(campaign: Campaign, skill: str, before: Character, after: Character) -> list[Gain]:
    found = []
    for task in campaign.offered(Task):
        minimums = [approach.minimum for approach in task.approaches if approach.skill == skill]
        if minimums:
            # A task is tried with the best skill for it, so a level may add nothing to what another skill gives.
            old = tasks.best_attempt(campaign, before, task)
            new = tasks.best_attempt(campaign, after, task)
            found.append(_roll_gain(task.name, min(minimums), old, new))
    return found


def _spell_gains(campaign: Campaign, skill: str, before: Character, after: Character) -> list[Gain]:
    found = []
    for spell in campaign.offered(Spell):
        if spell.college == skill:
            old = tasks.attempt(campaign, before, spell.approach, spell.nature, stat="spells")
            new = tasks.attempt(campaign, after, spell.approach, spell.nature, stat="spells")
            found.append(_roll_gain(spell.name, spell.minimum, old, new))
    return found


def _roll_gain(name: str, minimum: int, old: tasks.Attempt, new: tasks.Attempt) -> Gain:
    before = plain(old.target.value) if old.target else ""
    after = plain(new.target.value) if new.target else ""
    return Gain(name, before, after, (old.chance, new.chance), minimum)


def _fighting_gains(
    campaign: Campaign, character: Character, style: Style, level: int, new_level: int
) -> list[Gain]:
    old = arms.Training(style.name, level, style)
    new = arms.Training(style.name, new_level, style)
    carried = [way for way in arms.carried(campaign, character) if new.covers(way)]
    # The style's other weapons are of interest only to one who carries none of them.
    ways = carried or arms.style_weapons(campaign, style) or [arms.fist(campaign)]

    was = line_for(campaign, character, old, ways[0])
    now = line_for(campaign, character, new, ways[0])
    old_defences = ratings.defences_a_turn(campaign, character, old)
    new_defences = ratings.defences_a_turn(campaign, character, new)
    found = [
        Gain(f"AT with {was.way.name}", plain(was.attack.value), plain(now.attack.value)),
        Gain("DEF", plain(was.defence.value), plain(now.defence.value)),
        Gain("Blocks and parries a turn", plain(old_defences.value), plain(new_defences.value)),
    ]
    for way in ways:
        old_blow = ratings.blow_with(campaign, character, old, way)
        new_blow = ratings.blow_with(campaign, character, new, way)
        found.append(Gain(f"Damage with {way.name}", old_blow.short, new_blow.short))
    return found
