"""One attack, from the declared defence to the wound."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.dice import THREE_D6
from cran_desktop.rules.core.engine import HIT, MISS, Action, Roll, Verdict, ruled
from cran_desktop.rules.core.explained import (
    AIM,
    GM,
    RULED_BY_GM,
    Sum,
    Term,
    range_term,
    size_term,
)
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.cran.body import BodyLocation
from cran_desktop.rules.cran.character import arms, ratings, stats
from cran_desktop.rules.cran.character.arms import Wielded
from cran_desktop.rules.cran.character.ratings import Blow
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import after_hit, attack_text, defence, wounds
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.cran.combat.ground import Circumstances
from cran_desktop.rules.cran.combat.hurts import hurts_of
from cran_desktop.rules.cran.equipment import Item, Shield, Weapon
from cran_desktop.rules.cran.manoeuvres import COVERS, Manoeuvre
from cran_desktop.rules.interface import hit_effects
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.health import left_of
from cran_desktop.rules.interface.report import (
    Report,
)
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import Tone

DEFENDED = Verdict("defended", message("cran.verdict.defended", "defended"))
SHIELD = Verdict("shield", message("cran.verdict.shield", "shield"))
VERDICTS = (MISS, DEFENDED, SHIELD, HIT)
RESULTS = tuple(verdict.key for verdict in VERDICTS)
AUTOMATIC = message("cran.attack.automatic", "no defence: automatic hit")
_CROWDED = message("cran.term.crowded", "crowded")
_UNDEFENDED = message("cran.term.undefended", "undefended")


@dataclass(frozen=True)
class Attack:
    """An attack that the rules allow."""

    attacker: Fighter[Character]
    defender: Fighter[Character]
    manoeuvre: Manoeuvre
    way: Wielded
    location: BodyLocation
    command: Command
    metres: float
    from_ground: Circumstances

    @cached_property
    def defender_situations(self) -> tuple[str, ...]:
        return self.command.situations + self.from_ground.defence


def chart(result: int, pr: int, defending: bool) -> Verdict:
    """What 3d6 + AT − DEF comes to."""
    if result <= 8:
        return MISS
    if result <= 10:
        return DEFENDED if defending else MISS
    return SHIELD if result <= 10 + pr else HIT


@cached_by_identity
def attack_rating(campaign: Campaign, attack: Attack) -> Sum:
    """The AT of this attack, with all that bears on it."""
    character = attack.attacker.sheet
    stance = attack.attacker.stance
    rating = ratings.attack_rating(campaign, character, arms.training(campaign, character), attack.way)
    rating = rating.plus(attack.manoeuvre.name, attack.manoeuvre.at)
    rating = rating.plus(attack.location.part, stats.aim_modifier(campaign, attack.location))
    for situation in defence.situations(
        campaign, stance.situations + attack.command.situations + attack.from_ground.attack
    ):
        rating = rating.plus(situation.name, situation.at_by_bearer)
    for situation in defence.situations(campaign, _against_defender(attack)):
        rating = rating.plus(situation.name, situation.at_against_bearer)
    if attack.way.is_missile:
        size = attack.defender.sheet.size
        rating = rating.plus(range_term(attack.metres), campaign.formula("range", metres=attack.metres))
        if not attack.way.weapon.area:
            rating = rating.plus(size_term(size), campaign.formula("size", metres=size))
        rating = rating.plus(AIM, stance.aim)
    if attack.from_ground.crowded:
        rating = rating.plus(_CROWDED, campaign.number("crowded"))
    return rating.plus(GM, attack.command.modifier)


def shortfall(campaign: Campaign, attack: Attack) -> int:
    """How much more AT it needs before three sixes would reach 11 on the chart, against the best defence."""
    defences = defences_against(campaign, attack)
    best = defences.ratings.get(defences.choice.best)
    if best is None and hits_without_a_roll(campaign, attack):
        return 0
    edge = attack_rating(campaign, attack).value - (best or undefended(campaign)).value
    return max(0, 11 - (18 + edge))


def _against_defender(attack: Attack) -> tuple[str, ...]:
    """The situations that shelter or expose the defender. Of cover only the best counts, and against missiles."""
    lasting = attack.defender.stance.situations
    found = lasting + attack.defender_situations
    covers = [one for one in COVERS.values() if one in found]
    if not any(one in lasting for one in covers):
        return found
    is_shot = attack.way.is_missile and not attack.way.weapon.area
    ticked = [one for one in covers if one in attack.command.situations]
    return (*(one for one in found if one not in covers), *(covers if is_shot else ticked)[-1:])


@cached_by_identity
def blow_of(campaign: Campaign, character: Character, way: Wielded, manoeuvre: Manoeuvre) -> Blow:
    """The attacker's damage with this weapon, in this manoeuvre."""
    extra = (Term(manoeuvre.name, manoeuvre.damage),)
    return ratings.blow_with(campaign, character, arms.training(campaign, character), way, extra)


@cached_by_identity
def defences_against(campaign: Campaign, attack: Attack) -> defence.Defences:
    """The defences against this attack. For someone immune to it, the best is one that risks no gear."""
    way = attack.way
    speed = way.weapon.speed if way.is_missile else 1
    defences = defence.available_defences(
        campaign, attack.defender, attack.defender_situations, attack.command.defence_modifier, speed
    )
    defender = attack.defender.sheet
    if not stats.immunity(campaign, defender, way.weapon.damage_type):
        return defences
    # A blow that is dodged may still strike the shield.
    safest = "dodge" if "dodge" in defences.ratings and not _shield_up(campaign, defender) else "none"
    return replace(defences, choice=replace(defences.choice, best=safest))


def resolve(campaign: Campaign, attack: Attack) -> Action[Outcome[Character]]:
    """The whole attack: the defence is declared, the attack is rolled, and the blow lands or is stopped."""
    way = attack.way
    defences = defences_against(campaign, attack)
    answer = yield defences.choice
    declared = str(answer)
    defender = after_surprise(campaign, _having_declared(attack.defender, declared))

    verdict, arithmetic = yield from _attack_roll(campaign, attack, defences.ratings.get(declared))
    attacker = after_shot(attack.attacker, way) if way.is_missile else attack.attacker
    blow = blow_of(campaign, attack.attacker.sheet, way, attack.manoeuvre)

    tone: Tone | None = None
    if verdict is HIT and attack.manoeuvre.no_damage:
        report = Report(defender)
        opening = hit_effects.lands(attacker.sheet, defender.sheet, attack.manoeuvre)
    elif verdict is HIT:
        location = attack.location.name
        roll = _wound_prompt(campaign, attacker.sheet, defender.sheet, attack.location, blow)
        amount = yield from roll_damage(blow, roll)
        report = yield from wounds.strike(campaign, defender, location, amount, blow.damage_type)
        opening = attack_text.hits(attacker.sheet, defender.sheet, way, location, report.damage)
    else:
        report = Report(defender)
        opening = attack_text.stopped(attacker.sheet, defender.sheet, verdict.key, declared, way)
        if not attack.manoeuvre.no_damage:
            report.note_miss(
                hurts_of(defender.sheet), _in_words(blow), attack.location.name, blow.damage_type
            )
            report.on_hit = hit_effects.on_hit(way.weapon, attack.manoeuvre)
        struck = _gear_struck(campaign, defender.sheet, verdict, declared)
        if struck and not attack.manoeuvre.no_damage:
            item, thing = struck
            yield from _strike_gear(attacker.sheet, blow, item, thing, report)
            tone = "harm" if report.marks else "plain"
    if verdict is HIT and (way.weapon.effects or attack.manoeuvre.effects):
        yield from after_hit.apply(campaign, attacker.sheet, way.weapon, attack.manoeuvre, [report])
        opening = hit_effects.retold(opening, report)
        if not way.is_missile:
            attacker = hit_effects.with_hold(EFFECT_HOOKS, campaign, attacker, defender.sheet, report)

    line = report.line(
        opening, attack_text.exchange(attack.manoeuvre, way.weapon, declared), arithmetic, tone=tone
    )
    return Outcome((attacker, report.subject), (line,), (report.result(verdict.key),))


@cached_by_identity
def _in_words(blow: Blow) -> str:
    return str(blow)


def after_surprise(campaign: Campaign, defender: Fighter[Character]) -> Fighter[Character]:
    """The defender once an attack has spent a surprise that they were under."""
    lasting = defender.stance.situations
    spent = [one.id for one in defence.situations(campaign, lasting) if one.is_surprise]
    if not spent:
        return defender
    return defender.with_stance(situations=tuple(one for one in lasting if one not in spent))


def _gear_struck(
    campaign: Campaign, defender: Character, verdict: Verdict, declared: str
) -> tuple[Item, Shield | Weapon] | None:
    """The shield or weapon that takes a blow in its bearer's place, if one does."""
    if verdict is SHIELD or (verdict is DEFENDED and declared == "block"):
        return _shield_up(campaign, defender)
    if verdict is DEFENDED and declared == "parry":
        parrying = arms.parrying(campaign, defender)
        if parrying and parrying.item:
            return parrying.item, parrying.weapon
    return None


def _strike_gear(
    attacker: Character, blow: Blow, item: Item, thing: Shield | Weapon, report: Report[Character]
) -> Action[None]:
    """Rolls damage against a shield or weapon, which shatters at its HP or more. Nothing passes through."""
    roll = _shatter_prompt(attacker, blow, thing)
    amount = yield from roll_damage(blow, roll)
    if roll.idle:
        return
    shattered = amount.value >= thing.hp
    report.sentences.append(attack_text.gear_struck(thing, shattered))
    report.arithmetic.append(attack_text.damage_to_gear(amount, thing.hp))
    if shattered:
        report.subject = Fighter(_shatter(report.subject.sheet, item), report.subject.stance)
        report.marks.add("shattered")


def _having_declared(defender: Fighter[Character], declared: str) -> Fighter[Character]:
    """The defender once they have declared a defence.

    A block or parry is spent whatever comes of the attack.
    """
    return _with_defence_spent(defender) if declared in ("block", "parry") else defender


@cached_by_identity
def _with_defence_spent(defender: Fighter[Character]) -> Fighter[Character]:
    """The same object after a block as after a parry, so that their odds share the work on the wound."""
    return defender.with_stance(defences_used=defender.stance.defences_used + 1)


@cached_by_identity
def _shield_up(campaign: Campaign, bearer: Character) -> tuple[Item, Shield] | None:
    """The shield whose PR counts, whatever the defence: its bearer must be conscious and able to hold it."""
    return arms.shield_of(campaign, bearer) if stats.state(campaign, bearer) == "active" else None


def hits_without_a_roll(campaign: Campaign, attack: Attack) -> bool:
    """Whether the attack hits automatically if it meets no defence."""
    sure_shot = campaign.text("undefended_missiles") == "hit" and not attack.defender.sheet.is_object
    return sure_shot or not attack.way.is_missile


def undefended(campaign: Campaign) -> Sum:
    """The flat DEF of whoever does not defend against a missile."""
    return Sum.of(_UNDEFENDED, campaign.number("undefended_def"))


def _attack_roll(campaign: Campaign, attack: Attack, rating: Sum | None) -> Action[tuple[Verdict, Message]]:
    """The verdict, and its arithmetic. `rating` is the declared defence's DEF, if there is one."""
    if rating is None and hits_without_a_roll(campaign, attack):
        return HIT, AUTOMATIC
    roll, arithmetic = _attack_prompt(campaign, attack, rating)
    answer = yield roll
    verdict = roll.verdict(answer)
    if isinstance(answer, str):
        return verdict, ruled(verdict)
    return verdict, arithmetic(answer)


@cached_by_identity
def _attack_prompt(
    campaign: Campaign, attack: Attack, declared: Sum | None
) -> tuple[Roll, Callable[[int], Message]]:
    """The prompt for the attack roll, and a function that gives the arithmetic of a total."""
    defending = declared is not None
    rating = declared or undefended(campaign)
    shield = _shield_up(campaign, attack.defender.sheet)
    pr = shield[1].pr if shield else 0
    at = attack_rating(campaign, attack)
    edge = at.value - rating.value
    verdicts = list(VERDICTS)
    if not defending:
        verdicts.remove(DEFENDED)
    if not pr:
        verdicts.remove(SHIELD)
    roll = Roll(
        "attack",
        attack.attacker.sheet.id,
        "Attack roll",
        THREE_D6,
        hint_for(11 + pr - edge),
        lambda total: chart(total + edge, pr, defending),
        tuple(verdicts),
    )
    return roll, attack_text.arithmetic(at, rating, pr)


def hint_for(needed: int) -> str:
    """What the attack roll's prompt says of the total that it takes to hit."""
    if needed <= THREE_D6.totals[0]:
        return "Cannot fail to hit."
    if needed > THREE_D6.totals[-1]:
        return "Cannot hit."
    return f"Hits on {needed} or more."


def damage_prompt(who: Character, blow: Blow, hint: str) -> Roll:
    return Roll("damage", who.id, "Damage", blow.dice, blow.hint + hint)


def roll_damage(blow: Blow, roll: Roll) -> Action[Sum]:
    """Asks for the damage roll, and gives the damage before DR."""
    answer = yield roll
    if isinstance(answer, str):
        return Sum.of(RULED_BY_GM, int(answer))
    return blow.damage(answer)


@cached_by_identity
def _wound_prompt(
    campaign: Campaign, attacker: Character, victim: Character, location: BodyLocation, blow: Blow
) -> Roll:
    """The prompt for the damage of a hit."""
    dr = stats.dr(campaign, victim, location.name, blow.damage_type).value
    hp = stats.location_hp(campaign, stats.hit_points(campaign, victim).value, location)
    if location.is_general:
        left = f"{left_of(victim.wounds.general, hp)} HP left"
    else:
        left = f"the {location.name} has {left_of(victim.wounds.at(location.name).damage, hp)} HP left"
    return replace(
        damage_prompt(attacker, blow, f"DR {dr}; {left}."),
        effect=lambda total: max(0, blow.damage(total).value - dr),
    )


@cached_by_identity
def _shatter_prompt(attacker: Character, blow: Blow, thing: Shield | Weapon) -> Roll:
    """The prompt for damage to a shield or weapon. It is idle if no roll could shatter it."""
    return replace(
        damage_prompt(attacker, blow, f"The {thing.name.lower()} shatters at {thing.hp}."),
        idle=not 0 < thing.hp <= blow.highest,
        effect=lambda total: blow.damage(total).value >= thing.hp,
    )


@cached_by_identity
def _shatter(character: Character, item: Item) -> Character:
    """The character with an item shattered. Of several alike, only the one in the hand is lost."""
    if item.quantity > 1:
        return character.with_item(replace(item, quantity=item.quantity - 1, place="pack"))
    return character.with_item(replace(item, shattered=True))


@cached_by_identity
def after_shot(shooter: Fighter[Character], way: Wielded) -> Fighter[Character]:
    """The shooter once the missile has gone: one fewer, the weapon unloaded, and the aim spent."""
    character = shooter.sheet
    item = way.item
    assert item is not None
    if way.weapon.is_used_up or (way.thrown and item.quantity > 1):
        character = character.with_item(replace(item, quantity=item.quantity - 1))
    elif way.thrown:
        character = character.with_item(replace(item, place="dropped"))
    else:
        if way.weapon.load_turns:
            character = character.with_item(replace(item, turns_to_load=way.weapon.load_turns))
        stock = arms.ammunition_for(character, way.weapon)
        if stock:
            character = character.with_item(replace(stock, quantity=stock.quantity - 1))
    return Fighter(character, replace(shooter.stance, aim=0))
