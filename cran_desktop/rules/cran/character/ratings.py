"""A character's own AT, DEF and damage, before the manoeuvre and the situation."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.core.explained import (
    WEAPON,
    Sum,
    Term,
)
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.body import HANDS
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.character.arms import Training, Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.interface.apply_effects import added_hint, dice_total
from cran_desktop.rules.model.campaign import Campaign

_UNDER_STRENGTH = message("cran.term.under_strength", "under minimum ST")
_DODGE = message("cran.term.dodge", "dodge")
_STYLE = message("cran.term.style", "style")


def _level(training: Training, covered: bool) -> Sum:
    if covered:
        return Sum.of(training.name, training.level)
    return Sum.of(message("cran.term.outside_style", "outside {style}", style=training.name), 0)


def _hindrances(campaign: Campaign, character: Character, way: Wielded | None) -> tuple[Term, ...]:
    """What counts against AT and DEF alike."""
    terms = []
    if stats.is_lame(campaign, character):
        terms.append(Term(stats.LAME, campaign.number("lame")))
    if stats.share_lost(campaign, character, "seeing") == 1:
        terms.append(Term(message("cran.term.blind", "blind"), campaign.number("blind")))
    in_other_hand = way and way.item and way.item.place in HANDS and way.item.place != character.main_hand
    if way and in_other_hand and not (way.weapon.two_handed or way.weapon.natural):
        terms.append(Term(message("cran.term.off_hand", "off hand"), campaign.number("off_hand")))
    return tuple(terms)


@cached_by_identity
def attack_rating(campaign: Campaign, character: Character, training: Training, way: Wielded) -> Sum:
    short = max(0, way.weapon.min_st - stats.score(campaign, character, "ST"))
    rating = (
        _level(training, training.covers(way))
        .plus("AG", (stats.score(campaign, character, "AG") - 10) // 2)
        .plus(_UNDER_STRENGTH, short * campaign.number("under_strength"))
        .plus_all(stats.bonuses(campaign, character, "AT") + _hindrances(campaign, character, way))
    )
    if 0 < stats.share_lost(campaign, character, "seeing") < 1:
        return rating.plus(
            message("cran.term.one_eye", "one eye"),
            campaign.number("one_eye_ranged" if way.is_missile else "one_eye_melee"),
        )
    return rating


@cached_by_identity
def defence_rating(
    campaign: Campaign, character: Character, training: Training, defence: str = "", speed: int = 1
) -> Sum:
    """DEF for a "block", "parry" or "dodge", or with none named the style's own."""
    parrying = arms.parrying(campaign, character) if defence == "parry" else None
    covered = training.covers(parrying) if parrying else defence != "block" or training.covers_shield
    base = _level(training, covered).plus("AG", ceil((stats.score(campaign, character, "AG") - 10) / 2))
    in_use = parrying or next(iter(arms.wielded(campaign, character)), None)
    return (
        base.brought_to(
            message("cran.term.missile_speed", "missile speed {speed}", speed=speed),
            min(base.value, ceil(base.value / speed)),
        )
        .plus(_DODGE, campaign.number("dodge") if defence == "dodge" else 0)
        .plus_all(stats.bonuses(campaign, character, "DEF") + _hindrances(campaign, character, in_use))
    )


@cached_by_identity
def defences_a_turn(campaign: Campaign, character: Character, training: Training) -> Sum:
    count = Sum.of(
        message("cran.term.at_level", "at level {level}", level=training.level),
        campaign.formula("defences", level=training.level),
    )
    return stats.adjusted(campaign, character, "defences", count).at_least(0)


@dataclass(frozen=True)
class Blow:
    """How a roll becomes damage: `capped` terms count towards the weapon's maximum, `extra` come on top."""

    dice: Dice
    capped: tuple[Term, ...] = ()
    maximum: int | None = None
    extra: tuple[Term, ...] = ()
    damage_type: str = ""

    @cached_by_identity
    def damage(self, total: int) -> Sum:
        amount = dice_total(self.dice, total).plus_all(self.capped)
        if self.maximum is not None:
            amount = amount.brought_to(
                message("cran.term.maximum", "maximum {damage}", damage=self.maximum),
                min(amount.value, self.maximum),
            )
        return amount.plus_all(self.extra).at_least(0)

    @cached_property
    def highest(self) -> int:
        return self.damage(self.dice.totals[-1]).value

    @property
    def bonus(self) -> Sum:
        """All that is added to the dice."""
        return Sum.of(WEAPON, self.dice.constant).plus_all(self.capped + self.extra)

    @cached_property
    def hint(self) -> str:
        return added_hint(self.bonus.value)

    @property
    def short(self) -> str:
        """As "1d6+5", whatever the maximum."""
        return str(self.dice.bare.plus(self.bonus.value))

    def __str__(self) -> str:
        text = self.short
        is_capped = self.highest < self.dice.totals[-1] + self.bonus.value
        return f"{text}, at most {self.highest}" if is_capped else text


def blow_with(
    campaign: Campaign, character: Character, training: Training, way: Wielded, extra: tuple[Term, ...] = ()
) -> Blow:
    weapon = way.weapon
    strength = (Term("ST", stats.score(campaign, character, "ST") - 10),) if weapon.adds_st else ()
    earns = training.covers(way) and training.damage_rate
    skill = (Term(_STYLE, training.level // training.damage_rate),) if earns else ()
    extra = stats.bonuses(campaign, character, "damage") + extra
    if campaign.text("maximum_damage") == "after_skill":
        return Blow(parse_dice(weapon.damage), strength + skill, weapon.max_damage, extra, weapon.damage_type)
    return Blow(parse_dice(weapon.damage), strength, weapon.max_damage, skill + extra, weapon.damage_type)
