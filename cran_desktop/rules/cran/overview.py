"""A CRAN character at a glance, for rosters, turn order and the party table."""

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import counted, plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.body import HANDS
from cran_desktop.rules.cran.character import arms, points, ratings, stats
from cran_desktop.rules.cran.character.attack_lines import in_use
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import defence, routine
from cran_desktop.rules.cran.combat.readying import why_unarmed
from cran_desktop.rules.cran.entries import Spell
from cran_desktop.rules.cran.equipment import Item, Shield, Weapon
from cran_desktop.rules.interface.health import DamageTotal, HitLocation, Vitals, health_word
from cran_desktop.rules.interface.key_numbers import KeyNumber
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import stops_defending


def summary(campaign: Campaign, character: Character) -> str:
    """The character in a few words, such as "Sword and shield 4"."""
    if character.is_object:
        return f"Object, HP {stats.hit_points(campaign, character).value}"
    if character.level is not None:
        return f"Level {character.level}, HP {stats.hit_points(campaign, character).value}"
    best = max(character.skills, key=lambda skill: character.skills[skill], default=None)
    return f"{campaign.name_of(best)} {character.skills[best]}" if best else "No skills yet"


def key_numbers(campaign: Campaign, character: Character) -> dict[str, KeyNumber]:
    """The character's main numbers by id, the most important first."""
    line = in_use(campaign, character)
    exp = points.exp(campaign, character)
    gained = Sum.of(message("cran.term.gained", "gained in all"), exp.total)
    unspent = gained.plus(message("cran.term.spent", "spent"), -exp.spent)
    return {
        "hp": KeyNumber("HP", stats.hit_points(campaign, character), is_health=True),
        "attack": KeyNumber("AT", line.attack),
        "defence": KeyNumber("DEF", line.defence),
        "armour": KeyNumber("DR", stats.dr(campaign, character, "body")),
        "move": KeyNumber("Move", stats.move(campaign, character)),
        "initiative": KeyNumber("Initiative", stats.initiative(campaign, character), "Init"),
        "perception": KeyNumber("Perception", stats.attribute(campaign, character, "PER"), "Per"),
        "exp": KeyNumber("Unspent exp", unspent, counts_in_a_fight=False),
    }


@cached_by_identity
def turn_rank(campaign: Campaign, character: Character) -> tuple[int, int]:
    """A key for the turn order: initiative, then perception."""
    return stats.initiative(campaign, character).value, stats.score(campaign, character, "PER")


def vitals(campaign: Campaign, fighter: Fighter[Character]) -> Vitals:
    """How a fighter is doing, and what they are in the middle of."""
    character = fighter.sheet
    stance = fighter.stance
    state = stats.state(campaign, character)
    hp = stats.hit_points(campaign, character).value
    damage = character.wounds.general
    word = health_word(state, damage, hp, character.is_object)
    if word == "unhurt" and character.wounds.injuries:
        word = "hurt"
    if character.is_object:
        return Vitals(state, damage, hp, None, "HP", word, is_object=True)
    if state != "active":
        return Vitals(state, damage, hp, 2 * hp, "HP", word)

    spell = campaign.find(Spell, stance.spell)
    if spell:
        doing = f"casting {stance.casting_turns} of {spell.casting_time}"
    elif stance.aim:
        doing = f"aiming +{stance.aim}"
    else:
        doing = campaign.name_of(stance.manoeuvre)
    alerts = ["stunned"] if stance.stunned else []
    if why_unarmed(campaign, character):
        alerts.append("disarmed")
    alerts += [campaign.name_of(one).lower() for one in stance.situations]
    return Vitals(state, damage, hp, 2 * hp, "HP", word, doing, tuple(alerts))


def damage_totals(campaign: Campaign, character: Character) -> list[DamageTotal]:
    """General damage, and then each location that is injured."""
    hp = stats.hit_points(campaign, character).value
    state = stats.state(campaign, character)
    totals = [DamageTotal("", character.wounds.general, hp, "" if state == "active" else state)]
    words = {"incapacitated": "out of action", "permanent": "ruined for good"}
    for injury in stats.injuries(campaign, character):
        limit = stats.hp_at(campaign, character, injury.location)
        status = stats.status(campaign, character, injury.location)
        totals.append(DamageTotal(injury.location, injury.damage, limit, words.get(status, "")))
    return totals


def hit_locations(campaign: Campaign, character: Character) -> list[HitLocation]:
    """The locations of the character's body, with their wounds and armour. An object has none."""
    if character.is_object:
        return []
    wounds = character.wounds
    return [
        HitLocation(
            name=place.name,
            damage=wounds.general if place.is_general else wounds.at(place.name).damage,
            limit=stats.hp_at(campaign, character, place.name),
            armour=stats.dr(campaign, character, place.name),
            is_general=place.is_general,
            ruined=wounds.at(place.name).permanent,
        )
        for place in stats.body_of(campaign, character).locations
    ]


def usual_damage(campaign: Campaign, character: Character) -> str:
    """The damage of the weapon in hand, with ST and skill added."""
    return str(in_use(campaign, character).blow) if arms.carried(campaign, character) else ""


def _defences_left(campaign: Campaign, fighter: Fighter[Character]) -> str:
    """The blocks and parries that are left, naming only what the fighter has the means for."""
    if stats.state(campaign, fighter.sheet) != "active" or stops_defending(fighter.sheet):
        return "none"
    left = defence.defences_left(campaign, fighter)
    blocks = arms.shield_of(campaign, fighter.sheet) is not None
    parries = arms.parrying(campaign, fighter.sheet) is not None
    if blocks and parries:
        return counted(left, "block or parry", "blocks or parries")
    if blocks:
        return counted(left, "block")
    return counted(left, "parry", "parries") if parries else "only dodges"


def facts(campaign: Campaign, fighter: Fighter[Character]) -> list[tuple[str, str]]:
    """Labelled facts for a combatant's card: defences left, what is in their hands, and what is out of action."""
    character = fighter.sheet
    if character.is_object:
        rows = [
            ("DR", str(stats.dr(campaign, character, "body").value)),
            ("Size", f"{plain(character.size)} m"),
        ]
        if character.overrides.get("Move"):
            rows.append(("Move", f"{stats.move(campaign, character).value} m"))
        if character.cover != "none":
            rows.append(("Cover", f"{character.cover}, for those aboard"))
        return rows
    rows = [("Defences left", _defences_left(campaign, fighter))]
    if (most := stats.body_of(campaign, character).most_damage) is not None:
        rows.append(("Takes", f"at most {most} with no area"))
    if stats.is_lame(campaign, character):
        rows.append(("Lame", f"Move {stats.move(campaign, character).value}"))
    for item in character.items:
        thing = arms.weapon_of(campaign, character, item) or stats.thing_of(campaign, item)
        if isinstance(thing, Weapon) and thing.natural:
            rows.append((thing.name, _natural_text(campaign, character, item, thing)))
        elif item.place in HANDS and isinstance(thing, Weapon | Shield):
            rows.append((thing.name, _held_item_text(campaign, character, item, thing)))
    for injury in stats.injuries(campaign, character):
        if stats.status(campaign, character, injury.location) != "hurt":
            state = "ruined for good" if injury.permanent else "out of action, will heal"
            rows.append((injury.location.capitalize(), state))
    return rows


def _damage_with(campaign: Campaign, character: Character, item: Item, weapon: Weapon) -> str:
    """The damage that the character does with a weapon, as the turn offers it."""
    way = arms.Wielded(weapon, item)
    blow = ratings.blow_with(campaign, character, arms.training(campaign, character), way)
    return blow.short if blow.highest else "no damage"


def _natural_text(campaign: Campaign, character: Character, item: Item, weapon: Weapon) -> str:
    """The damage of a natural weapon, or why it cannot be used."""
    if arms.is_lost(campaign, character, weapon):
        return f"lost with the {weapon.belongs_to}"
    return (
        routine.ready_in(item.recharging)
        if item.recharging
        else _damage_with(campaign, character, item, weapon)
    )


def _held_item_text(campaign: Campaign, character: Character, item: Item, thing: Weapon | Shield) -> str:
    """The numbers of a weapon or shield in hand, or why it is of no use."""
    if item.shattered:
        return "shattered"
    hands = HANDS if isinstance(thing, Weapon) and thing.two_handed else (item.place,)
    if not stats.usable_hands(campaign, character).issuperset(hands):
        return "no hand to use it"

    numbers = [
        f"PR {thing.pr}" if isinstance(thing, Shield) else _damage_with(campaign, character, item, thing)
    ]
    if thing.hp:
        numbers.append(f"HP {thing.hp}")
    if item.recharging:
        numbers.append(routine.ready_in(item.recharging))
    if item.turns_to_load:
        numbers.append("not loaded")
    stock = arms.ammunition_for(character, thing) if isinstance(thing, Weapon) else None
    if stock:
        numbers.append(counted(stock.quantity, "shot"))
    return ", ".join(numbers)
