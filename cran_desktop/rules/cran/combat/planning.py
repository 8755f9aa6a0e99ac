"""What a CRAN combatant is offered for their turn, and what the choice so far amounts to."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted, plain, signed
from cran_desktop.rules.cran.body import Body
from cran_desktop.rules.cran.character import arms, ratings, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import actions, attack, ground, routine, spells
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.cran.combat.readying import readyings, why_unarmed
from cran_desktop.rules.cran.entries import Spell
from cran_desktop.rules.cran.manoeuvres import Manoeuvre, Situation
from cran_desktop.rules.ground.engagement import USUAL_REACH, Engagement
from cran_desktop.rules.interface import hit_effects
from cran_desktop.rules.interface.action import Context
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.interface.readying import with_ready_picker
from cran_desktop.rules.interface.turn import Command, Fighter, Picker, Plan
from cran_desktop.rules.model.area import Area
from cran_desktop.rules.model.campaign import Campaign


def numbers_of(entry: Manoeuvre | Situation) -> str:
    """What a manoeuvre or situation changes, such as "AT −1, DEF −2, damage +1"."""
    numbers = []
    if own := entry.at_by_bearer if isinstance(entry, Situation) else entry.at:
        numbers.append(f"AT {signed(own)}")
    if isinstance(entry, Situation) and entry.at_against_bearer:
        numbers.append(f"{'attacks on them ' if entry.lasting else ''}AT {signed(entry.at_against_bearer)}")
    if entry.defence:
        numbers.append(f"DEF {signed(entry.defence)}")
    if isinstance(entry, Manoeuvre) and entry.damage:
        numbers.append(f"damage {signed(entry.damage)}")
    if entry.allows == "dodge only":
        numbers.append("dodge only")
    elif entry.allows == "none":
        numbers.append("no defence")
    return ", ".join(numbers)


@lru_cache(maxsize=256)
def _option(entry: Manoeuvre | Situation, unavailable: str = "", hidden: bool = False) -> Option:
    detail = "\n".join(filter(None, [numbers_of(entry), entry.description]))
    # Nobody is caught with no defence twice by the same surprise.
    once = entry.allows == "none"
    folded = isinstance(entry, Manoeuvre) and entry.no_damage
    return Option(entry.id, entry.name, detail, unavailable, hidden=hidden, folded=folded, once=once)


@lru_cache(maxsize=8)
def _situation_options(campaign: Campaign, lasting: bool) -> tuple[Option, ...]:
    """Those that last, or those for one attack. A surprise is among both."""
    offered = campaign.offered(Situation)
    return tuple(_option(one) for one in offered if one.lasting == lasting or one.is_surprise)


def lasting_situations(campaign: Campaign) -> tuple[Option, ...]:
    """The situations that stay on a combatant, such as being prone."""
    return _situation_options(campaign, lasting=True)


def plan(context: Context[Character]) -> Plan:
    """The command with its gaps filled, and all that could be chosen instead."""
    campaign = context.campaign
    actor = context.actor
    command = (
        routine.carried_on(campaign, actor, context.command) if actor.stance.attacks_left else context.command
    )
    way = actions.way_of(campaign, actor.sheet, command)
    if not campaign.find(Manoeuvre, command.manoeuvre):
        command = replace(command, manoeuvre="")
    manoeuvre = actions.manoeuvre_of(campaign, command)
    command = replace(command, manoeuvre=manoeuvre.id)

    styles = tuple(
        Option(one.style.id, f"{one.name} {one.level}")
        for one in arms.trainings(campaign, actor.sheet)
        if one.style
    )
    pickers: tuple[Picker, ...] = ()
    if len(styles) > 1:
        pickers = (Picker("style", "Style", styles),)
        if not command.style:
            command = replace(command, style=_style_for(campaign, actor.sheet, manoeuvre, command))

    offered = campaign.offered(Manoeuvre) or (manoeuvre,)
    base = Plan(
        command=command,
        title=f"{actor.sheet.name}: {manoeuvre.name}",
        manoeuvres=tuple(
            _option(
                one,
                _why_unavailable(campaign, actor.sheet, one, way),
                hidden=one is not manoeuvre and _is_beyond(campaign, actor, one),
            )
            for one in offered
        ),
        movement=ground.movement(campaign, actor.sheet, manoeuvre),
        pickers=pickers,
    )
    if manoeuvre.attacks:
        planned = _plan_attack(context, actions.committed(actor, manoeuvre, command), base)
        first = _loading(campaign, way, planned.command) or _drawing(campaign, actor, command)
        if way is None and not stats.body_of(campaign, actor.sheet).hands:
            first = Command(manoeuvre=ground.gaits(campaign).wait)
        planned = planned if manoeuvre.no_damage else routine.offered(context, planned, way)
        does = hit_effects.in_words(EFFECT_HOOKS, campaign, way.weapon if way else None, manoeuvre)
        return replace(planned, first=first, does=does)
    if manoeuvre.action == "cast":
        return _plan_spell(campaign, actor, context.first_target, base)
    if manoeuvre.action == "ready":
        return _plan_ready(campaign, actor, base)
    return base


def _why_unavailable(
    campaign: Campaign, character: Character, manoeuvre: Manoeuvre, way: arms.Wielded | None
) -> str:
    """Why a manoeuvre cannot be chosen with that weapon, or nothing if it can."""
    if manoeuvre.action == "melee attack" and way and way.is_missile:
        return f"{manoeuvre.name} is for melee weapons."
    if manoeuvre.action == "aim" and not any(one.is_missile for one in arms.wielded(campaign, character)):
        return "Aiming needs a missile weapon in hand."
    return ""


def _is_beyond(campaign: Campaign, actor: Fighter[Character], manoeuvre: Manoeuvre) -> bool:
    """Whether a creature has no use for a manoeuvre. Someone with hands could take up what it needs."""
    character = actor.sheet
    if stats.body_of(campaign, character).hands:
        return False
    ways = arms.carried(campaign, character)
    match manoeuvre.action:
        case "attack":
            return not ways
        case "melee attack":
            return all(way.is_missile for way in ways)
        case "aim":
            return not any(way.is_missile for way in ways)
        case "cast":
            return not spells.castable(campaign, character)
        case "ready":
            return len(readyings(campaign, actor)) == 1
    return False


def _plan_ready(campaign: Campaign, actor: Fighter[Character], base: Plan) -> Plan:
    planned = with_ready_picker(base, readyings(campaign, actor))
    return replace(planned, warning=why_unarmed(campaign, actor.sheet))


def _style_for(campaign: Campaign, character: Character, manoeuvre: Manoeuvre, command: Command) -> str:
    """The style in use, unless only another covers the weapon that they attack with."""
    way = actions.way_of(campaign, character, command)
    best = arms.training(campaign, character)
    if way and manoeuvre.attacks and not best.covers(way):
        covering = [one for one in arms.trainings(campaign, character) if one.covers(way)]
        best = max(covering, key=lambda one: one.level, default=best)
    return best.style.id if best.style else ""


def _plan_attack(context: Context[Character], actor: Fighter[Character], base: Plan) -> Plan:
    campaign = context.campaign
    character = actor.sheet
    training = arms.training(campaign, actor.sheet)
    way = actions.way_of(campaign, character, base.command)
    area = way.weapon.area if way else None
    target = None if area else context.first_target
    weapons = tuple(
        Option(one.key, f"{one.name} {ratings.blow_with(campaign, character, training, one)}")
        for one in arms.wielded(campaign, character)
    )
    pickers = list(base.pickers)
    if weapons:
        pickers.append(Picker("weapon", "Weapon", weapons))
    if target and not target.sheet.is_object and not base.folded:
        pickers.append(_location_picker(campaign, stats.body_of(campaign, target.sheet)))

    is_missile = bool(way and way.is_missile)
    command = replace(
        base.command,
        weapon=way.key if way else "",
        location=base.command.location or "body",
        distance=base.command.distance if is_missile else None,
    )
    title = f"{character.name} attacks"
    if target:
        title += f" {target.sheet.name}"
    elif way and area:
        title += f": {way.name.lower()}"
    warning = why_unarmed(campaign, character)
    if way and not training.covers(way):
        warning += f" {way.name} is outside {training.name}: level 0."
    planned = replace(
        base,
        command=command,
        title=title,
        pickers=tuple(pickers),
        situations=_situation_options(campaign, lasting=False),
        attacks=True,
        takes_target=True,
        takes_distance=is_missile,
        rating_name="AT",
        warning=warning.strip(),
        reach=way.weapon.reach if way and not is_missile else None,
        max_range=way.weapon.max_range if way and is_missile else None,
    )
    if area:
        return _plan_area_attack(replace(context, command=command), planned, area)
    if context.targets:
        terms = ground.terms(campaign, context.targets[0].engagement, is_missile)
        planned = replace(planned, ground_terms=context.offered(terms))
    try:
        intended = actions.attack_of(replace(context, command=command))
    except Refusal as refusal:
        return replace(planned, refusal=str(refusal))
    aiming = (one.id for one in campaign.offered(Manoeuvre) if one.action == "aim" and is_missile)
    return replace(
        planned,
        rating=attack.attack_rating(campaign, intended),
        shortfall=attack.shortfall(campaign, intended),
        aim_manoeuvre=next(aiming, ""),
        aim_left=campaign.number("aim_limit") - actor.stance.aim,
    )


def _plan_area_attack(context: Context[Character], base: Plan, area: Area) -> Plan:
    planned = base.over(area)
    if context.footprint:
        in_zones = Engagement(context.footprint.metres, attacker_in=context.actor_in)
        terms = ground.terms(context.campaign, in_zones, area.is_circle)
        planned = replace(planned, ground_terms=terms)
    try:
        intended = actions.area_attack_of(context)
    except Refusal as refusal:
        return replace(planned, refusal=str(refusal))
    assert intended
    return replace(planned, rating=attack.attack_rating(context.campaign, intended.on_anyone))


@cached_by_identity
def _location_picker(campaign: Campaign, body: Body) -> Picker:
    """A body's locations, each with what aiming at it adds to AT."""
    options = []
    for location in body.locations:
        label = location.name.capitalize()
        modifier = stats.aim_modifier(campaign, location)
        if modifier:
            label += f" {signed(modifier)}"
        options.append(Option(location.name, label))
    return Picker("location", "Aim at", tuple(options))


def _readying(campaign: Campaign, command: Command, key: str) -> Command | None:
    """The command as the Ready of that key, or None if the campaign offers no Ready."""
    ready = next((one for one in campaign.offered(Manoeuvre) if one.action == "ready"), None)
    return replace(command, manoeuvre=ready.id, ready=key) if ready else None


def _loading(campaign: Campaign, way: arms.Wielded | None, command: Command) -> Command | None:
    """The Ready that must come first, if the weapon is not loaded."""
    if way and way.item and way.item.turns_to_load:
        return _readying(campaign, command, f"load {way.item.id}")
    return None


def _drawing(campaign: Campaign, actor: Fighter[Character], command: Command) -> Command | None:
    """A Ready to take up a weapon, for someone who is down to their fists and neither chose nor trained for that."""
    way = actions.way_of(campaign, actor.sheet, command)
    training = arms.training(campaign, actor.sheet)
    if way is None or way.item or way.key == command.weapon or (training.style and training.covers(way)):
        return None
    for key, readying in readyings(campaign, actor).items():
        if any(one.item for one in arms.wielded(campaign, readying.after.sheet)):
            return _readying(campaign, replace(command, weapon="", style=""), key)
    return None


def _spell_option(campaign: Campaign, caster: Character, spell: Spell) -> Option:
    target = spells.attempt(campaign, caster, spell).target
    facts = [f"≤ {plain(target.value)}"] if target else []
    facts += spells.effect_phrases(spell) + spells.limit_phrases(spell)
    return Option(spell.id, spell.name, f"{' · '.join(facts)}\n{spell.description}".strip())


def _meant_for(spell: Spell) -> Literal["enemy", "friend", "wounded friend"]:
    if spell.is_hostile:
        return "enemy"
    return "wounded friend" if spell.healing else "friend"


def _plan_spell(
    campaign: Campaign, caster: Fighter[Character], subject: Fighter[Character] | None, base: Plan
) -> Plan:
    character = caster.sheet
    stance = caster.stance
    # Hostile spells first, and then others that change a number.
    known = sorted(
        spells.castable(campaign, character),
        key=lambda one: (not one.is_hostile, not (spells.effect_phrases(one) or one.more_effects)),
    )
    spell = campaign.find(Spell, base.command.spell or stance.spell) or next(iter(known), None)
    if spell is None:
        return replace(
            base,
            pickers=(*base.pickers, Picker("spell", "Spell", ())),
            refusal=f"{character.name} knows no spell.",
        )
    listed = known if spell in known else [*known, spell]
    picker = Picker("spell", "Spell", tuple(_spell_option(campaign, character, one) for one in listed))
    attempt = spells.attempt(campaign, character, spell, base.command.modifier)
    turn = stance.casting_turns + 1 if stance.spell == spell.id else 1
    metres = base.command.distance
    warnings = []
    if spell.casting_time > 1:
        warnings.append(f"Casting takes {counted(spell.casting_time, 'turn')}; this is turn {turn}.")
    has_range = spell.area is None or spell.area.is_circle
    if has_range and metres is not None and metres > max(spell.range, 1):
        reach = f"reaches {plain(spell.range)} m" if spell.range else "needs a touch"
        warnings.append(f"They were last {plain(metres)} m apart; the spell {reach}.")
    on = (
        f" on {subject.sheet.name}" if subject and subject.sheet.id != character.id and not spell.area else ""
    )
    planned = replace(
        base,
        command=replace(base.command, spell=spell.id),
        title=f"{character.name} casts {spell.name}{on}",
        pickers=(*base.pickers, picker),
        takes_target=True,
        turns=max(1, spell.casting_time - turn + 1),
        meant_for=_meant_for(spell),
        does=words_for(EFFECT_HOOKS, campaign).listed(spell.more_effects),
        rating_name="Target",
        rating=attempt.target,
        reach=None if spell.range else USUAL_REACH,
        max_range=spell.range or None,
        warning=" ".join(warnings),
        refusal=f"{spell.name} {attempt.obstacle}." if attempt.obstacle else "",
    )
    return planned.over(spell.area) if spell.area else planned
