"""One attack: a resisted roll in melee, or a shot against range and size."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.core.engine import Action, Option, Roll
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import (
    AIM,
    GM,
    Sum,
    range_term,
    size_term,
)
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import arms, magazines, skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import after_hit, bursts, situations, wounds
from cran_desktop.rules.d100.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.d100.manoeuvres import Manoeuvre, Situation
from cran_desktop.rules.ground.engagement import Engagement
from cran_desktop.rules.interface import hit_effects
from cran_desktop.rules.interface.action import (
    Context,
    Outcome,
    Result,
    checked_range,
    distance_term,
    misses,
    with_weapon,
)
from cran_desktop.rules.interface.apply_effects import added_hint, rolled_amount
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign

_A_PUNCH = message("d100.attack.punch", "a punch")


def band(metres: float) -> int:
    """The band that a range or size is in.

    It is 0 from 1 m, 1 from 3 m, 2 from 10 m, 3 from 30 m and so on; −1 from 0.3 m, −2 from 0.1 m.
    """
    number = Decimal(str(metres))  # As written, so that 0.3 is not a hair under 0.3.
    power_of_ten = number.adjusted()
    first_digit = number.as_tuple().digits[0]
    return 2 * power_of_ten + (1 if first_digit >= 3 else 0)


def range_modifier(campaign: Campaign, metres: float) -> int:
    """What a distance adds to a shot: nothing under 3 m, and a step less for each band beyond."""
    return -campaign.number("band_step") * band(max(1, metres))


def size_modifier(campaign: Campaign, metres: float) -> int:
    """What a target's size adds to a shot: a step for each band."""
    return campaign.number("band_step") * band(metres)


@dataclass(frozen=True)
class Attack:
    """An attack that the rules allow, with the `target` number to roll at or under.

    It fires so many `rounds` from the attacker's `item`. More than one make a burst.
    """

    attacker: Fighter[Character]
    defender: Fighter[Character]
    weapon: Weapon
    manoeuvre: Manoeuvre
    target: Sum
    resisting_skill: str = ""
    item: str = ""
    rounds: int = 1

    @property
    def has_effects(self) -> bool:
        return bool(self.weapon.effects or self.manoeuvre.effects)


def ground_terms(campaign: Campaign, engagement: Engagement, is_shot: bool) -> tuple[Option, ...]:
    """All that the ground adds to an attack, each with its number, for the GM to untick."""
    options = situations.ground_options(campaign, engagement, is_shot)
    if not is_shot:
        return options
    return (distance_term(engagement, range_modifier(campaign, engagement.metres or 0)), *options)


def resistance_of(
    campaign: Campaign, defender: Fighter[Character], bearing: Iterable[Situation]
) -> arms.Resistance:
    """What someone in those situations resists melee with, counting the manoeuvre of their last turn."""
    resistance = arms.resistance(campaign, defender.sheet, any(one.helpless for one in bearing))
    manoeuvre = campaign.find(Manoeuvre, defender.stance.manoeuvre)
    if not (manoeuvre and manoeuvre.defence) or resistance.name == arms.HELPLESS:
        return resistance
    return replace(resistance, rating=resistance.rating.plus(manoeuvre.name, manoeuvre.defence))


def rounds_to_fire(character: Character, item: str, weapon: Weapon, manoeuvre: Manoeuvre) -> int:
    """One round, or those of a burst, as far as the magazine has them. Raises Refusal if it has too few."""
    wanted = weapon.burst if manoeuvre.action == "burst" else 1
    left = magazines.rounds_left(character, item, weapon)
    if left is None:
        return wanted
    if not left:
        raise Refusal(f"The {weapon.name.lower()} is empty.")
    if left == 1 < wanted:
        raise Refusal(f"The {weapon.name.lower()} has one round left, which is no burst.")
    return min(wanted, left)


def attack_of(
    context: Context[Character], attacker: Fighter[Character], manoeuvre: Manoeuvre, item: str, weapon: Weapon
) -> Attack:
    """The attack that a command amounts to. Raises Refusal if the rules do not allow it."""
    campaign = context.campaign
    command = context.command
    aimed_at = context.only_target()
    defender = aimed_at.fighter
    hit_effects.check_size(manoeuvre, manoeuvre.largest, attacker.sheet, defender.sheet)
    rounds = rounds_to_fire(attacker.sheet, item, weapon, manoeuvre)
    target = arms.attack_rating(campaign, attacker.sheet, weapon).plus(manoeuvre.name, manoeuvre.to_hit)
    bearing = situations.bearing_on(context, aimed_at)
    skill = ""
    if weapon.max_range:
        metres = checked_range(weapon, weapon.max_range, context.metres_to(aimed_at))
        size = defender.sheet.size
        target = target.plus(range_term(metres), range_modifier(campaign, metres))
        target = target.plus(size_term(size), size_modifier(campaign, size))
        target = target.plus(AIM, attacker.stance.aim)
    else:
        resistance = resistance_of(campaign, defender, bearing.target)
        opposing = resistance.rating.plus(GM, command.defence_modifier).value
        target = percentile.resisted(target, resistance.name, opposing)
        skill = resistance.skill
    target = target.plus_all(bearing.terms(bool(weapon.max_range))).plus(GM, command.modifier)
    return Attack(attacker, defender, weapon, manoeuvre, target, skill, item, rounds)


@cached_by_identity
def with_use_noted(character: Character, skill: str) -> Character:
    """The character once they have used a skill in danger."""
    return skills.with_use_noted(character, (skill, ""))


@lru_cache(maxsize=256)
def _damage_dice(damage: str, extra: int) -> Dice:
    """A weapon's damage with so many more d10."""
    return parse_dice(damage).with_more(extra, 10)


def having_attacked(
    attacker: Fighter[Character], item: str, weapon: Weapon, rounds: int
) -> Fighter[Character]:
    """The attacker whatever comes of it: the skill has been used, and an aim, rounds or the weapon itself are spent."""
    stance = attacker.stance.but(aim=0) if weapon.is_shot else attacker.stance
    sheet = with_use_noted(attacker.sheet, weapon.skill)
    if magazines.rounds_left(sheet, item, weapon) is not None:
        sheet = magazines.having_fired(sheet, item, rounds)
    if weapon.used_up:
        used = next(one for one in sheet.items if one.id == item)
        sheet = sheet.with_item(used.but(quantity=used.quantity - 1))
    return Fighter(sheet, stance)


@cached_by_identity
def _having_tried(attack: Attack) -> tuple[Fighter[Character], Fighter[Character]]:
    """Attacker and defender whatever comes of it: the defender too has used a skill."""
    attacker = having_attacked(attack.attacker, attack.item, attack.weapon, attack.rounds)
    defender = Fighter(with_use_noted(attack.defender.sheet, attack.resisting_skill), attack.defender.stance)
    return attacker, defender


@cached_by_identity
def _damage_prompt(campaign: Campaign, attack: Attack, degrees: int) -> Roll:
    """The prompt for the damage of a hit, with more dice for each degree after the first."""
    extra = 0 if attack.weapon.is_harmless else (degrees - 1) * campaign.number("degree_dice")
    dice = _damage_dice(attack.weapon.damage, extra)
    hint = f"These dice include {extra}d10 for {degrees} degrees. " if extra else ""
    hint += f"{added_hint(dice.constant)}Armour {stats.armour(campaign, attack.defender.sheet).value}."
    return Roll("damage", attack.attacker.sheet.id, "Damage", dice, hint, decisive=not attack.has_effects)


def resolve(campaign: Campaign, attack: Attack) -> Action[Outcome[Character]]:
    """The whole attack: its roll and, if that succeeds, its damage."""
    attacker, defender = _having_tried(attack)
    roll = yield from percentile.check(campaign, "attack", attacker.sheet.id, "Attack roll", attack.target)
    arithmetic = (roll.arithmetic, *rounds_spent(attacker.sheet, attack.item, attack.weapon))
    if not roll.degrees:
        means = _means(attacker.sheet, attack.weapon)
        report = Report(defender)
        if not attack.manoeuvre.no_damage:
            report.note_miss(wounds.hurts_of(defender.sheet), attack.weapon.damage)
            report.on_hit = hit_effects.on_hit(attack.weapon, attack.manoeuvre)
        line = report.line(misses(attacker.sheet, defender.sheet, means, _shoots(attack.weapon)), *arithmetic)
        return Outcome((attacker, defender), (line,), (Result(defender.sheet.id, "miss"),))

    if attack.manoeuvre.no_damage:
        wound = Report(defender)
        opening = hit_effects.lands(attacker.sheet, defender.sheet, attack.manoeuvre)
    else:
        wound, opening = yield from _wound(campaign, attack, roll.degrees)
    if attack.has_effects:
        yield from after_hit.apply(campaign, attacker.sheet, attack.weapon, attack.manoeuvre, [wound])
        opening = hit_effects.retold(opening, wound)
        if not attack.weapon.max_range:
            attacker = hit_effects.with_hold(EFFECT_HOOKS, campaign, attacker, defender.sheet, wound)
    line = wound.line(opening, *arithmetic)
    return Outcome((attacker, wound.subject), (line,), (wound.result("hit", roll.degrees),))


def _wound(campaign: Campaign, attack: Attack, degrees: int) -> Action[tuple[Report[Character], Message]]:
    """The damage of a hit with so many degrees, and the sentence for it."""
    attacker, defender = _having_tried(attack)
    if attack.rounds > 1:
        hits = min(degrees, attack.rounds)
        amounts = yield from bursts.roll_damage(campaign, attacker.sheet, defender.sheet, attack.weapon, hits)
        means = bursts.means(attack.weapon, hits, attack.rounds)
    else:
        damage_roll = _damage_prompt(campaign, attack, degrees)
        amounts = [rolled_amount(damage_roll.dice, (yield damage_roll))]
        means = _means(attacker.sheet, attack.weapon)
    wound = wounds.strike_with_each(campaign, defender, amounts)
    return wound, _hits(attacker.sheet, defender.sheet, means, wound.damage, _shoots(attack.weapon))


def rounds_spent(shooter: Character, item: str, weapon: Weapon) -> tuple[Message, ...]:
    """The arithmetic of the magazine, where rounds are counted. `shooter` has fired."""
    left = magazines.rounds_left(shooter, item, weapon)
    return (
        () if left is None else (message("d100.attack.rounds_left", "{left:round|rounds} left", left=left),)
    )


def _shoots(weapon: Weapon) -> bool:
    return bool(weapon.max_range) and not (weapon.used_up or weapon.natural or weapon.skill == "throw")


def _means(attacker: Character, weapon: Weapon) -> Message:
    return _A_PUNCH if weapon.id == arms.PUNCH else with_weapon(attacker, weapon, weapon.natural)


def _hits(attacker: Character, defender: Character, means: Message, damage: int, is_shot: bool) -> Message:
    """The sentence for an attack that hits."""
    if not damage and is_shot:
        sentence = message(
            "d100.shot.harmless", "{attacker} shoots {defender} with {means}, but does no harm."
        )
    elif not damage:
        sentence = message(
            "d100.attack.harmless", "{attacker} hits {defender} with {means}, but does no harm."
        )
    elif is_shot:
        sentence = message(
            "d100.shot.hit",
            "{attacker} shoots {defender} with {means} for {damage}.",
            public="{attacker} shoots {defender} with {means}.",
        )
    else:
        sentence = message(
            "d100.attack.hit",
            "{attacker} hits {defender} with {means} for {damage}.",
            public="{attacker} hits {defender} with {means}.",
        )
    sentence = sentence.filled(attacker=attacker.person, defender=defender.person, means=means)
    return sentence.filled(damage=defender.amount(damage)) if damage else sentence
