"""An area weapon's attack: a shot at a point, which may scatter, one damage roll, and a Dodge for each victim."""

from dataclasses import dataclass
from functools import lru_cache

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.core.engine import Action, Roll
from cran_desktop.rules.core.explained import AIM, GM, Sum, range_term
from cran_desktop.rules.core.formatting import metres
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import arms
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import after_hit, attack, situations, wounds
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.d100.manoeuvres import Manoeuvre
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.interface import area_text
from cran_desktop.rules.interface.action import Context, Outcome, Result, Target, blast_of, checked_range
from cran_desktop.rules.interface.apply_effects import added_hint, rolled_amount
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.area import Area
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

_HOURS = 12
_CLOCK = Dice(((1, _HOURS),))
_DODGED = message("d100.term.dodged", "dodged")


@dataclass(frozen=True)
class AreaAttack:
    """An area attack that the rules allow, with the `target` number to roll at or under. `attacker` has fired."""

    context: Context[Character]
    attacker: Fighter[Character]
    weapon: Weapon
    area: Area
    manoeuvre: Manoeuvre
    target: Sum
    distance: float
    spent: tuple[Message, ...]  # The arithmetic of the magazine.


@dataclass(frozen=True)
class _Landing:
    """Where an area came down, whom it catches there, and what the log says of how it got there."""

    footprint: Footprint | None
    victims: tuple[Target[Character], ...]
    sentences: tuple[Message, ...] = ()
    arithmetic: tuple[Message, ...] = ()


def area_attack(
    context: Context[Character], attacker: Fighter[Character], manoeuvre: Manoeuvre, item: str, weapon: Weapon
) -> AreaAttack:
    """The attack that a command amounts to. Raises Refusal if the rules do not allow it."""
    assert weapon.area
    campaign = context.campaign
    rounds = attack.rounds_to_fire(attacker.sheet, item, weapon, manoeuvre)
    distance = checked_range(weapon, weapon.max_range, context.metres_to_area(weapon.area))
    target = arms.attack_rating(campaign, attacker.sheet, weapon).plus(manoeuvre.name, manoeuvre.to_hit)
    target = target.plus(range_term(distance), attack.range_modifier(campaign, distance))
    target = target.plus(AIM, attacker.stance.aim).plus_all(situations.of_area(context).terms(is_shot=True))
    target = target.plus(GM, context.command.modifier)
    after = attack.having_attacked(attacker, item, weapon, rounds)
    spent = attack.rounds_spent(after.sheet, item, weapon)
    return AreaAttack(context, after, weapon, weapon.area, manoeuvre, target, distance, spent)


def furthest_scatter(campaign: Campaign, distance: float) -> float:
    """How far off its point a circle can land, when that is so many metres away."""
    return min(campaign.number("scatter_die"), distance * campaign.number("scatter_limit") / 100)


def resolve(campaign: Campaign, whole: AreaAttack) -> Action[Outcome[Character]]:
    """The whole attack: its roll, where a missed circle lands, its damage, and each victim's Dodge in turn order."""
    attacker = whole.attacker.sheet
    context = whole.context
    roll = yield from percentile.check(campaign, "attack", attacker.id, "Attack roll", whole.target)
    opening = area_text.attacks(attacker, whole.weapon, whole.weapon.used_up and whole.area.is_circle)
    if not (roll.degrees or whole.area.is_circle):
        wide = message("d100.area.wide", "It goes wide, and harms nobody.")
        line = say(opening, wide, arithmetic=[roll.arithmetic, *whole.spent])
        missed = tuple(Result(one.fighter.sheet.id, "miss") for one in context.targets)
        return Outcome((whole.attacker,), (line,), missed)

    landing = _on_target(whole) if roll.degrees else (yield from _scatter(campaign, whole))
    catches = area_text.catches(whole.area, len(landing.victims))
    arithmetic = [roll.arithmetic, *landing.arithmetic, catches, *whole.spent]
    lines = [say(opening, *landing.sentences, arithmetic=arithmetic)]
    struck = []
    if landing.victims:
        prompt = _damage_prompt(whole, landing.victims)
        amount = rolled_amount(prompt.dice, (yield prompt))
        for victim in landing.victims:
            struck.append((yield from _strike(campaign, whole, victim, amount)))
    reports = [report for report, _ in struck]
    yield from after_hit.apply(campaign, attacker, whole.weapon, whole.manoeuvre, reports)

    lines += [area_text.victim_line(attacker, report, sentence) for report, sentence in struck]
    fighters = {one.sheet.id: one for one in (whole.attacker, *(report.subject for report in reports))}
    results = tuple(report.result("hit", roll.degrees) for report in reports)
    blast = blast_of(landing.footprint, whole.weapon)
    return Outcome(tuple(fighters.values()), tuple(lines), results, blast=blast)


@cached_by_identity
def _on_target(whole: AreaAttack) -> _Landing:
    context = whole.context
    footprint = context.footprint
    return _Landing(footprint, context.caught_by(footprint) if footprint else context.targets)


def _scatter(campaign: Campaign, whole: AreaAttack) -> Action[_Landing]:
    """Where a missed circle lands. With no positions it still catches the ticked, unless it lands beyond its radius."""
    context = whole.context
    footprint = context.footprint
    prompt = _distance_prompt(campaign, whole)
    answer = yield prompt
    off = int(answer) if isinstance(answer, str) else min(answer, _furthest(campaign, whole))
    rolled = message("d100.area.scatter", "scatter {roll} on {dice}", roll=int(answer), dice=str(prompt.dice))
    arithmetic = [rolled]
    if off < int(answer):
        arithmetic.append(message("d100.area.scatter_limit", "at most {metres} m", metres=round(off, 1)))
    if footprint is None:
        lands = message("d100.area.lands_off", "It lands {metres} m off.", metres=round(off, 1))
        return _Landing(None, context.targets if off <= whole.area.size else (), (lands,), tuple(arithmetic))

    hour = int((yield _direction_prompt(whole, off))) % _HOURS or _HOURS
    landed = _landed(footprint, hour, off)
    if footprint.metres_to(landed.point) < off - 0.01:
        lands = message("d100.area.lands_at_wall", "It lands at a wall {metres} m off, at {hour} o'clock.")
    else:
        lands = message("d100.area.lands", "It lands {metres} m off, at {hour} o'clock.")
    lands = lands.filled(metres=round(footprint.metres_to(landed.point), 1), hour=hour)
    return _Landing(landed, context.caught_by(landed), (lands,), tuple(arithmetic))


def _furthest(campaign: Campaign, whole: AreaAttack) -> float:
    footprint = whole.context.footprint
    return furthest_scatter(campaign, footprint.metres if footprint else whole.distance)


@lru_cache(maxsize=256)  # The odds of each victim try the same places.
def _landed(footprint: Footprint, hour: int, off: float) -> Footprint:
    return footprint.scattered(hour * 360 / _HOURS, off)


@cached_by_identity
def _distance_prompt(campaign: Campaign, whole: AreaAttack) -> Roll:
    furthest = _furthest(campaign, whole)
    dice = Dice(((1, campaign.number("scatter_die")),))
    hint = f"It misses, and lands so many metres off, but at most {metres(furthest)}."
    who = whole.attacker.sheet.id
    return Roll("scatter", who, "Scatter", dice, hint, effect=lambda total: min(total, furthest))


def _direction_prompt(whole: AreaAttack, off: float) -> Roll:
    context = whole.context

    def caught(hour: int) -> list[str]:
        assert context.footprint
        return [one.fighter.sheet.id for one in context.caught_by(_landed(context.footprint, hour, off))]

    hint = f"It lands {metres(off)} off, at that hour of a clock whose {_HOURS} is up on the map."
    return Roll("direction", whole.attacker.sheet.id, "Direction", _CLOCK, hint, effect=caught)


def _damage_prompt(whole: AreaAttack, victims: tuple[Target[Character], ...]) -> Roll:
    dice = parse_dice(whole.weapon.damage)
    sheets = [one.fighter.sheet for one in victims]
    hint = f"{added_hint(dice.constant)}It catches {area_text.named(sheets)}."
    junction = ("area damage", *(one.id for one in sheets))
    return Roll("damage", whole.attacker.sheet.id, "Damage", dice, hint, junction=junction)


@cached_by_identity
def _dodging(
    campaign: Campaign, whole: AreaAttack, victim: Target[Character]
) -> tuple[Fighter[Character], Sum | None]:
    """A victim once they have tried to dodge, and what they must roll at or under. None for one who cannot."""
    is_attacker = victim.fighter.sheet.id == whole.attacker.sheet.id
    fighter = whole.attacker if is_attacker else victim.fighter
    is_helpless = any(one.helpless for one in situations.bearing_on(whole.context, victim).target)
    dodge = arms.dodge(campaign, fighter.sheet, is_helpless)
    if dodge.name == arms.HELPLESS or whole.weapon.is_harmless:
        return fighter, None
    tried = Fighter(attack.with_use_noted(fighter.sheet, dodge.skill), fighter.stance)
    return tried, dodge.rating.plus(GM, whole.context.command.defence_modifier)


def _strike(
    campaign: Campaign, whole: AreaAttack, victim: Target[Character], amount: Sum
) -> Action[tuple[Report[Character], Message]]:
    """One victim's Dodge and wound, and the sentence for them. What a Dodge leaves then meets armour."""
    fighter, target = _dodging(campaign, whole, victim)
    sheet = fighter.sheet
    report = Report(fighter)
    if whole.weapon.is_harmless:
        return report, area_text.is_caught(sheet)
    dodged = False
    if target is not None:
        roll = yield from percentile.check(campaign, "dodge", sheet.id, f"{sheet.name} dodges", target)
        report.arithmetic.append(message("d100.area.dodge_roll", "Dodge {roll}", roll=roll.arithmetic))
        dodged = bool(roll.degrees)
    if dodged:
        amount = amount.brought_to(_DODGED, amount.value * campaign.number("dodged_damage") // 100)
    report.add(wounds.strike(campaign, fighter, amount))
    return report, _dives(sheet, report.damage) if dodged else area_text.is_hit(sheet, report.damage)


def _dives(victim: Character, damage: int) -> Message:
    if not damage:
        return message("d100.area.dodged_unharmed", "{who} dives aside, unharmed.", who=victim.person)
    return message(
        "d100.area.dodged",
        "{who} dives aside but takes {damage} damage.",
        public="{who} dives aside but is hurt.",
        who=victim.person,
        damage=victim.amount(damage),
    )
