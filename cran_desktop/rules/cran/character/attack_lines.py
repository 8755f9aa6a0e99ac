"""AT, DEF and damage for each style and weapon, as a sheet lists them."""

from dataclasses import dataclass

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.cran.character import arms, ratings
from cran_desktop.rules.cran.character.arms import Training, Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.model.campaign import Campaign


@dataclass(frozen=True)
class AttackLine:
    """AT, DEF and damage for one way to attack, in one style."""

    training: Training
    way: Wielded
    attack: Sum
    defence: Sum
    blow: ratings.Blow


def line_for(campaign: Campaign, character: Character, training: Training, way: Wielded) -> AttackLine:
    """The character's numbers for one way to attack, in one style."""
    return AttackLine(
        training,
        way,
        ratings.attack_rating(campaign, character, training, way),
        ratings.defence_rating(campaign, character, training),
        ratings.blow_with(campaign, character, training, way),
    )


def in_use(campaign: Campaign, character: Character) -> AttackLine:
    """The line for the weapon in hand, in the style in use."""
    way = arms.first_wielded(campaign, character)
    return line_for(campaign, character, arms.training(campaign, character), way)


def attack_lines(campaign: Campaign, character: Character) -> list[AttackLine]:
    """Each weapon with every style that covers it, or else with the style in use."""
    known = arms.trainings(campaign, character)
    current = arms.training(campaign, character)
    lines = []
    for way in arms.carried(campaign, character):
        covering = [one for one in known if one.covers(way)]
        for training in covering or [current]:
            lines.append(line_for(campaign, character, training, way))
    return lines


def unequipped(campaign: Campaign, character: Character) -> list[AttackLine]:
    """Each style that covers none of the weapons carried, with the first that it teaches."""
    ways = arms.carried(campaign, character)
    lines = []
    for training in arms.trainings(campaign, character):
        if training.style is None or any(training.covers(way) for way in ways):
            continue
        taught = arms.style_weapons(campaign, training.style)
        if taught:
            lines.append(line_for(campaign, character, training, taught[0]))
    return lines
