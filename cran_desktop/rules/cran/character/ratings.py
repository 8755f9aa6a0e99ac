"""A character's own AT, DEF and damage, before the manoeuvre and the situation."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.core.explained import (
    WEAPON,
    Sum,
    Term,
)
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.character.arms import Training, Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.interface.apply_effects import added_hint, dice_total
from cran_desktop.rules.model.campaign import Campaign

_UNDER_STRENGTH = message("cran.term.under_strength", "under minimum ST")
_DODGE = message("cran.term.dodge", "dodge")
_STYLE = message("cran.term.style", "style")


def _level(training: Training, covered: bool) -> Sum:
    """The first term of AT or DEF: the style's level, or 0 for what the style does not cover."""
    if covered:
        return Sum.of(training.name, training.level)
    return Sum.of(message("cran.term.outside_style", "outside {style}", style=training.name), 0)


def _is_in_off_hand(character: Character, way: Wielded) -> bool:
    if way.item is None or way.weapon.two_handed or way.weapon.natural:
        return False
    return way.item.place == character.off_hand


def _hindrances(campaign: Campaign, character: Character, way: Wielded | None) -> tuple[Term, ...]:
    """What counts against AT and DEF alike."""
    terms = []
    if stats.is_lame(campaign, character):
        terms.append(Term(stats.LAME, campaign.number("lame")))
    if stats.share_lost(campaign, character, "seeing") == 1:
        terms.append(Term(message("cran.term.blind", "blind"), campaign.number("blind")))
    if way and _is_in_off_hand(character, way):
        terms.append(Term(message("cran.term.off_hand", "off hand"), campaign.number("off_hand")))
    return tuple(terms)


@cached_by_identity
def attack_rating(campaign: Campaign, character: Character, training: Training, way: Wielded) -> Sum:
    """AT: the style's level and half of AG − 10, rounded down, with what abilities, conditions and wounds add."""
    agility = stats.score(campaign, character, "AG")
    strength_short = max(0, way.weapon.min_st - stats.score(campaign, character, "ST"))
    rating = (
        _level(training, training.covers(way))
        .plus("AG", floor((agility - 10) / 2))
        .plus(_UNDER_STRENGTH, strength_short * campaign.number("under_strength"))
        .plus_all(stats.bonuses(campaign, character, "AT"))
        .plus_all(_hindrances(campaign, character, way))
    )
    if 0 < stats.share_lost(campaign, character, "seeing") < 1:
        penalty = campaign.number("one_eye_ranged" if way.is_missile else "one_eye_melee")
        rating = rating.plus(message("cran.term.one_eye", "one eye"), penalty)
    return rating


@cached_by_identity
def defence_rating(
    campaign: Campaign, character: Character, training: Training, defence: str = "", speed: int = 1
) -> Sum:
    """DEF: the style's level and half of AG − 10, rounded up, with what abilities, conditions and wounds add.

    `defence` is "block", "parry" or "dodge", or empty for the style's own DEF. `speed` is a missile's.
    """
    parrying = arms.parrying(campaign, character) if defence == "parry" else None
    covered = True
    if parrying:
        covered = training.covers(parrying)
    elif defence == "block":
        covered = training.covers_shield
    agility = stats.score(campaign, character, "AG")
    rating = _level(training, covered).plus("AG", ceil((agility - 10) / 2))

    # Speed divides base DEF before anything else counts, and never raises it.
    divided = min(rating.value, ceil(rating.value / speed))
    rating = rating.brought_to(
        message("cran.term.missile_speed", "missile speed {speed}", speed=speed), divided
    )
    if defence == "dodge":
        rating = rating.plus(_DODGE, campaign.number("dodge"))

    in_use = parrying or arms.first_wielded(campaign, character)
    rating = rating.plus_all(stats.bonuses(campaign, character, "DEF"))
    return rating.plus_all(_hindrances(campaign, character, in_use))


@cached_by_identity
def defences_a_turn(campaign: Campaign, character: Character, training: Training) -> Sum:
    """How many blocks and parries the character has between one turn and the next."""
    if not stats.body_of(campaign, character).hands:
        return Sum.of(message("cran.term.no_hands", "no hands"), 0)
    name = message("cran.term.at_level", "at level {level}", level=training.level)
    count = Sum.of(name, campaign.formula("defences", level=training.level))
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
        """The damage before DR, when the dice show that total."""
        amount = dice_total(self.dice, total).plus_all(self.capped)
        if self.maximum is not None:
            name = message("cran.term.maximum", "maximum {damage}", damage=self.maximum)
            amount = amount.brought_to(name, min(amount.value, self.maximum))
        return amount.plus_all(self.extra).at_least(0)

    @cached_property
    def highest(self) -> int:
        """The most damage that it can do."""
        return self.damage(self.dice.totals[-1]).value

    @property
    def bonus(self) -> Sum:
        """All that is added to the dice."""
        return Sum.of(WEAPON, self.dice.constant).plus_all(self.capped + self.extra)

    @cached_property
    def hint(self) -> str:
        """What the prompt for its dice says that the app adds."""
        return added_hint(self.bonus.value)

    @property
    def short(self) -> str:
        """The damage as dice, such as "1d6+5", whatever the maximum."""
        return str(self.dice.bare.plus(self.bonus.value))

    def __str__(self) -> str:
        text = self.short if self.highest else "(no damage)"
        is_capped = 0 < self.highest < self.dice.totals[-1] + self.bonus.value
        return f"{text}, at most {self.highest}" if is_capped else text


def blow_with(
    campaign: Campaign, character: Character, training: Training, way: Wielded, extra: tuple[Term, ...] = ()
) -> Blow:
    """The character's damage with a weapon: dice + ST − 10, up to the weapon's maximum, and then the style's bonus.

    With the option "after_skill", the maximum covers the style's bonus too. `extra` terms always come on top.
    """
    weapon = way.weapon
    if weapon.is_harmless:
        return Blow(parse_dice(weapon.damage), damage_type=weapon.damage_type)
    capped = []
    on_top = []
    if weapon.adds_st and not weapon.area:
        capped.append(Term("ST", stats.score(campaign, character, "ST") - 10))
    if training.covers(way) and training.damage_rate:
        style_bonus = Term(_STYLE, training.level // training.damage_rate)
        if campaign.text("maximum_damage") == "after_skill":
            capped.append(style_bonus)
        else:
            on_top.append(style_bonus)
    on_top += stats.bonuses(campaign, character, "damage") + extra
    return Blow(
        parse_dice(weapon.damage), tuple(capped), weapon.max_damage, tuple(on_top), weapon.damage_type
    )
