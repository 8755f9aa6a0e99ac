"""A d100 character at a glance, for rosters, turn order and the party table."""

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.d100.character import arms, magazines, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import situations, wounds
from cran_desktop.rules.d100.combat.attack import resistance_of, size_modifier
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.d100.manoeuvres import Manoeuvre
from cran_desktop.rules.interface.health import DamageTotal, Vitals, health_word, left_of
from cran_desktop.rules.interface.key_numbers import KeyNumber
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.area import range_words
from cran_desktop.rules.model.campaign import Campaign


def summary(campaign: Campaign, character: Character) -> str:
    """The character in a few words, such as "Doctor, 34"."""
    if character.is_object:
        speed = f", {plain(character.speed)} km/h" if character.speed else ""
        return f"Structure {character.structure}{speed}"
    if character.scores is not None:
        numbers = key_numbers(campaign, character)
        weapon = arms.usual_weapon(campaign, character).name
        return f"{weapon} {plain(numbers['attack'].value)}, End {numbers['endurance'].value}"
    career = campaign.name_of(character.terms[-1].career) if character.terms else "No career yet"
    return f"{career}, {stats.age(campaign, character).value}"


def key_numbers(campaign: Campaign, character: Character) -> dict[str, KeyNumber]:
    """The character's main numbers by id, the most important first."""
    weapon = arms.usual_weapon(campaign, character)
    endurance = stats.characteristic(campaign, character, "Endurance")
    return {
        "endurance": KeyNumber("Endurance", endurance, is_health=True),
        "attack": KeyNumber("Attack", arms.attack_rating(campaign, character, weapon)),
        "defence": KeyNumber("Resists", arms.resistance(campaign, character).rating),
        "armour": KeyNumber("Armour", stats.armour(campaign, character)),
        "move": KeyNumber("Run", stats.running_speed(campaign, character)),
        "reflexes": KeyNumber("Reflexes", stats.characteristic(campaign, character, "Reflexes"), "Ref"),
        "perception": KeyNumber("Perception", stats.characteristic(campaign, character, "Perception"), "Per"),
        "age": KeyNumber("Age", stats.age(campaign, character), counts_in_a_fight=False),
    }


@cached_by_identity
def turn_rank(campaign: Campaign, character: Character) -> tuple[int, int]:
    """A key for the turn order: Reflexes, then Perception."""
    reflexes = stats.characteristic(campaign, character, "Reflexes")
    return reflexes.value, stats.characteristic(campaign, character, "Perception").value


def _is_disarmed(campaign: Campaign, character: Character) -> bool:
    """Whether a weapon of theirs is on the ground, and they have drawn no other."""
    dropped = (stats.thing_of(campaign, item) for item in character.items if item.is_left_behind)
    if not any(isinstance(thing, Weapon) for thing in dropped):
        return False
    weapons = arms.weapons(campaign, character)
    return not any(one.ready and one.id in weapons and not weapons[one.id].natural for one in character.items)


def vitals(campaign: Campaign, fighter: Fighter[Character]) -> Vitals:
    """How a fighter is doing, and what they are in the middle of."""
    character = fighter.sheet
    stance = fighter.stance
    state = stats.state(campaign, character)
    limit = wounds.limit(campaign, character)
    unit = wounds.unit(character)
    word = health_word(state, character.damage, limit, character.is_object)
    if character.is_object:
        return Vitals(state, character.damage, limit, None, unit, word, is_object=True)
    dead_at = stats.threshold(campaign, character, "dead")
    if state != "active":
        return Vitals(state, character.damage, limit, dead_at, unit, word)
    manoeuvre = campaign.find(Manoeuvre, stance.manoeuvre)
    doing = manoeuvre.name if manoeuvre else ""
    if stance.aim:
        doing = f"aim +{stance.aim}"
    alerts = ["stunned"] if stance.stunned else []
    if _is_disarmed(campaign, character):
        alerts.append("disarmed")
    if stats.is_wounded(campaign, character):
        alerts.append("wounded")
    alerts += [one.name.lower() for one in situations.named_by(campaign, stance.situations)]
    return Vitals(state, character.damage, limit, dead_at, unit, word, doing, tuple(alerts))


def damage_totals(campaign: Campaign, character: Character) -> list[DamageTotal]:
    """The one total that d100 keeps, as it has no hit locations."""
    state = stats.state(campaign, character)
    wounded = "wounded" if stats.is_wounded(campaign, character) else ""
    word = wounded if state == "active" else state
    return [DamageTotal("", character.damage, wounds.limit(campaign, character), word)]


def usual_damage(campaign: Campaign, character: Character) -> str:
    """The damage of the weapon that the character would attack with."""
    return arms.usual_weapon(campaign, character).damage


def facts(campaign: Campaign, fighter: Fighter[Character]) -> list[tuple[str, str]]:
    """Labelled facts for a combatant's card: weapons, resistance, size and speed."""
    character = fighter.sheet
    if character.is_object:
        rows = [("Armour", str(stats.armour(campaign, character).value))]
        if character.cover != "none":
            rows.append(("Cover", f"{character.cover}, for those aboard"))
    else:
        resistance = resistance_of(
            campaign, fighter, situations.named_by(campaign, fighter.stance.situations)
        )
        rows = []
        for key, weapon in arms.weapons(campaign, character).items():
            numbers = plain(arms.attack_rating(campaign, character, weapon).value)
            if weapon.damage != "0":
                numbers += f", {weapon.damage}"
            if covers := range_words(weapon.max_range, weapon.area):
                numbers += f", {covers}"
            if rounds := magazines.rounds_in_words(character, key, weapon):
                numbers += f", {rounds}"
            rows.append((weapon.name, numbers))
        wounded_at = stats.threshold(campaign, character, "wounded")
        rows += [
            ("Resists melee", f"{plain(resistance.rating.value)} ({resistance.name})"),
            (
                "Wounded at",
                f"{left_of(wounded_at, wounds.limit(campaign, character))} {wounds.unit(character)}",
            ),
        ]

    size = f"{plain(character.size)} m"
    bonus = size_modifier(campaign, character.size)
    if bonus:
        size += f", {signed(bonus)} to be shot"
    rows.append(("Size", size))
    speed = stats.running_speed(campaign, character).value
    if speed:
        rows.append(("Top speed", f"{speed} m a round"))
    return rows
