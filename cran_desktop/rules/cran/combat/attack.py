"""One attack, from the declared defence to the wound."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from cran_desktop.rules.core.caching import remembered
from cran_desktop.rules.core.dice import THREE_D6
from cran_desktop.rules.core.engine import Action, Roll
from cran_desktop.rules.core.explained import Sum, Term
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.body import Location, part_of
from cran_desktop.rules.cran.character import arms, ratings, stats
from cran_desktop.rules.cran.character.arms import Wielded
from cran_desktop.rules.cran.character.ratings import Blow
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import defence, wounds
from cran_desktop.rules.cran.equipment import Item, Shield, Weapon
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

RESULTS = ("miss", "defended", "shield", "hit")
_DEFENDED = {"block": "blocks", "parry": "parries", "dodge": "dodges"}


@dataclass(frozen=True)
class Attack:
    attacker: Fighter[Character]
    defender: Fighter[Character]
    manoeuvre: Manoeuvre
    way: Wielded
    location: Location
    command: Command


def chart(result: int, pr: int, defending: bool) -> str:
    """What 3d6 + AT − DEF comes to."""
    if result <= 8:
        return "miss"
    if result <= 10:
        return "defended" if defending else "miss"
    return "shield" if result <= 10 + pr else "hit"


@remembered
def attack_rating(campaign: Campaign, attack: Attack) -> Sum:
    character = attack.attacker.sheet
    stance = attack.attacker.stance
    command = attack.command
    rating = ratings.attack_rating(campaign, character, arms.training(campaign, character), attack.way)
    rating = rating.plus(attack.manoeuvre.name, attack.manoeuvre.at)
    if attack.location != "body":
        part = part_of(attack.location)
        rating = rating.plus(part, campaign.number(f"aim_{part}"))
    for situation in defence.situations(
        campaign, tuple(dict.fromkeys(stance.situations + command.situations))
    ):
        rating = rating.plus(situation.name, situation.at)
    if attack.way.is_missile:
        metres = command.distance or 0
        size = attack.defender.sheet.size
        rating = rating.plus(f"range {plain(metres)} m", campaign.formula("range", metres=metres))
        rating = rating.plus(f"size {plain(size)} m", campaign.formula("size", metres=size))
        rating = rating.plus("Aim", stance.aim)
    return rating.plus("GM", command.modifier)


def blow_of(campaign: Campaign, attack: Attack) -> Blow:
    return _blow(campaign, attack.attacker.sheet, attack.way, attack.manoeuvre)


@remembered
def _blow(campaign: Campaign, character: Character, way: Wielded, manoeuvre: Manoeuvre) -> Blow:
    extra = (Term(manoeuvre.name, manoeuvre.damage),)
    return ratings.blow_with(campaign, character, arms.training(campaign, character), way, extra)


def resolve(campaign: Campaign, attack: Attack) -> Action[Outcome[Character]]:
    defender = attack.defender
    way = attack.way
    defences = defence.open_to(campaign, defender, attack.command, way.weapon.speed if way.is_missile else 1)
    declared = str((yield defences.choice))
    defender = _having_declared(defender, declared)
    shield = _shield_up(campaign, defender.sheet)
    result, detail = yield from _attack_roll(campaign, attack, defences.ratings.get(declared))
    detail = f"{_means(attack, declared)} · {detail}"
    attacker = _after_shot(attack.attacker, way) if way.is_missile else attack.attacker
    one = attacker.sheet.name
    other = defender.sheet.name
    blow = blow_of(campaign, attack)

    if result == "hit":
        amount = yield from _rolled(
            blow, _roll_to_wound(campaign, attacker.sheet, defender.sheet, attack.location, blow)
        )
        suffering = yield from wounds.strike(campaign, defender, attack.location, amount, blow.damage_type)
        harm = f" for {suffering.damage}" if suffering.damage else ", but does no harm"
        opening = f"{one} hits {other}{wounds.where(defender.sheet, attack.location)}{harm}."
        return suffering.outcome(opening, [detail], attacker)

    struck: tuple[Item, Shield | Weapon] | None = None
    if result == "miss":
        text = f"{one} misses {other}."
    elif result == "shield":
        text = f"{one} strikes {other}'s shield."
        struck = shield
    else:
        text = f"{other} {_DEFENDED[declared]} {one}'s {'shot' if way.is_missile else 'attack'}."
        parrying = arms.parrying(campaign, defender.sheet) if declared == "parry" else None
        if parrying and parrying.item:
            struck = (parrying.item, parrying.weapon)
        elif declared == "block":
            struck = shield

    shattered = False
    if struck:
        item, thing = struck
        roll = _roll_to_shatter(attacker.sheet, blow, thing)
        amount = yield from _rolled(blow, roll)
        if not roll.idle:
            shattered = amount.value >= thing.hp
            text += f" The {thing.name.lower()} {'shatters' if shattered else 'holds'}."
            detail += f" · damage {amount.value} ({amount}) against HP {thing.hp}"
        if shattered:
            defender = Fighter(_shatter(defender.sheet, item), defender.stance)
    line = say(text, attacker.sheet, defender.sheet, detail=detail, tone="harm" if shattered else "plain")
    return Outcome((attacker, defender), (line,), result, marks=frozenset(["shattered"] if shattered else []))


def _means(attack: Attack, declared: str) -> str:
    """Such as "Heavy blow, sword against block". A plain attack goes without saying."""
    manoeuvre = attack.manoeuvre
    way = attack.way
    special = f"{manoeuvre.name}, " if manoeuvre.at or manoeuvre.defence or manoeuvre.damage else ""
    against = f" against {declared}" if declared in _DEFENDED else ""
    thrown = "thrown " if way.thrown else ""
    return f"{special}{thrown}{way.weapon.name.lower()}{against}"


@remembered
def _having_declared(defender: Fighter[Character], declared: str) -> Fighter[Character]:
    """A block or parry is spent whatever comes of the attack."""
    if declared not in ("block", "parry"):
        return defender
    return defender.with_stance(defences_used=defender.stance.defences_used + 1)


@remembered
def _shield_up(campaign: Campaign, bearer: Character) -> tuple[Item, Shield] | None:
    return arms.shield_of(campaign, bearer) if stats.state(campaign, bearer) == "active" else None


def _attack_roll(campaign: Campaign, attack: Attack, rating: Sum | None) -> Action[tuple[str, str]]:
    """The result, and its arithmetic. `rating` is the declared defence's DEF, if there is one."""
    if rating is None:
        sure_shot = campaign.text("undefended_missiles") == "hit" and not attack.defender.sheet.is_object
        if sure_shot or not attack.way.is_missile:
            return "hit", "no defence: automatic hit"
    roll, arithmetic = _against(campaign, attack, rating)
    answer = yield roll
    if isinstance(answer, str):
        return answer, f"the GM rules: {answer}"
    return roll.verdict(answer), arithmetic(answer)


@remembered
def _against(campaign: Campaign, attack: Attack, declared: Sum | None) -> tuple[Roll, Callable[[int], str]]:
    """The attack roll, and how to tell the arithmetic of a total."""
    defending = declared is not None
    rating = declared or Sum.of("undefended", campaign.number("undefended_def"))
    shield = _shield_up(campaign, attack.defender.sheet)
    at = attack_rating(campaign, attack)
    pr = shield[1].pr if shield else 0
    edge = at.value - rating.value
    needed = 11 + pr - edge
    hint = "Cannot hit." if needed > 18 else f"Hits on {needed} or more."
    roll = Roll(
        "attack",
        attack.attacker.sheet.id,
        "Attack roll",
        THREE_D6,
        "Cannot fail to hit." if needed <= 3 else hint,
        lambda total: chart(total + edge, pr, defending),
        tuple(one for one in RESULTS if (one != "defended" or defending) and (one != "shield" or pr)),
    )
    sums = f"AT {plain(at.value)} − DEF {plain(rating.value)}"
    terms = f"{f', PR {pr}' if pr else ''} (AT: {at}; DEF: {rating})"
    return roll, lambda total: f"{total} + {sums} = {plain(total + edge)}{terms}"


def roll_damage(who: Character, blow: Blow, title: str = "Damage") -> Action[Sum]:
    return _rolled(blow, _damage_roll(who, blow, title=title))


def _damage_roll(who: Character, blow: Blow, hint: str = "", title: str = "Damage") -> Roll:
    return Roll("damage", who.id, title, blow.dice, blow.hint + hint)


def _rolled(blow: Blow, roll: Roll) -> Action[Sum]:
    answer = yield roll
    return blow.damage(answer) if isinstance(answer, int) else Sum.of("ruled by the GM", int(answer))


@remembered
def _roll_to_wound(
    campaign: Campaign, attacker: Character, victim: Character, location: Location, blow: Blow
) -> Roll:
    dr = stats.dr(campaign, victim, location, blow.damage_type).value
    hp = stats.location_hp(campaign, stats.hit_points(campaign, victim).value, location)
    if location in ("body", "head"):
        left = f"{max(0, hp - victim.wounds.general)} HP left"
    else:
        left = f"the {location} has {max(0, hp - victim.wounds.at(location).damage)} HP left"
    return replace(
        _damage_roll(attacker, blow, f"DR {dr}; {left}."),
        effect=lambda total: max(0, blow.damage(total).value - dr),
    )


@remembered
def _roll_to_shatter(attacker: Character, blow: Blow, thing: Shield | Weapon) -> Roll:
    return replace(
        _damage_roll(attacker, blow, f"The {thing.name.lower()} shatters at {thing.hp}."),
        idle=not 0 < thing.hp <= blow.highest,
        effect=lambda total: blow.damage(total).value >= thing.hp,
    )


@remembered
def _shatter(character: Character, item: Item) -> Character:
    """Of several alike, only the one in the hand is lost."""
    if item.quantity > 1:
        return character.with_item(replace(item, quantity=item.quantity - 1, place="pack"))
    return character.with_item(replace(item, shattered=True))


@remembered
def _after_shot(shooter: Fighter[Character], way: Wielded) -> Fighter[Character]:
    character = shooter.sheet
    item = way.item
    assert item is not None
    if way.thrown:
        flown = (
            replace(item, quantity=item.quantity - 1) if item.quantity > 1 else replace(item, place="dropped")
        )
        character = character.with_item(flown)
    elif way.weapon.load_turns:
        character = character.with_item(replace(item, turns_to_load=way.weapon.load_turns))
    if not way.thrown and (stock := arms.ammunition_for(character, way.weapon)):
        character = character.with_item(replace(stock, quantity=stock.quantity - 1))
    return Fighter(character, replace(shooter.stance, aim=0))
