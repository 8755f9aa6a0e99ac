"""AT, DEF and damage for each style and weapon, as a sheet lists them."""

from dataclasses import dataclass

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.cran.character import arms, ratings
from cran_desktop.rules.cran.character.arms import Training, Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.model.campaign import Campaign


@dataclass(frozen=True)
class AttackLine:
    training: Training
    way: Wielded
    attack: Sum
    defence: Sum
    blow: ratings.Blow


def line_for(campaign: Campaign, character: Character, training: Training, way: Wielded) -> AttackLine:
    return AttackLine(
        training,
        way,
        ratings.attack_rating(campaign, character, training, way),
        ratings.defence_rating(campaign, character, training),
        ratings.blow_with(campaign, character, training, way),
    )


def in_use(campaign: Campaign, character: Character) -> AttackLine:
    way = next(iter(arms.wielded(campaign, character)), arms.fist(campaign))
    return line_for(campaign, character, arms.training(campaign, character), way)


def attack_lines(campaign: Campaign, character: Character) -> list[AttackLine]:
    """Each weapon with every style that covers it, or else with the style in use."""
    known = arms.trainings(campaign, character)
    current = arms.training(campaign, character)
    return [
        line_for(campaign, character, training, way)
        for way in arms.carried(campaign, character)
        for training in [one for one in known if one.covers(way)] or [current]
    ]


def unequipped(campaign: Campaign, character: Character) -> list[AttackLine]:
    """Each style that covers none of the weapons carried, with the first that it teaches."""
    ways = arms.carried(campaign, character)
    return [
        line_for(campaign, character, training, way)
        for training in arms.trainings(campaign, character)
        if training.style and not any(map(training.covers, ways))
        for way in arms.style_weapons(campaign, training.style)[:1]
    ]
