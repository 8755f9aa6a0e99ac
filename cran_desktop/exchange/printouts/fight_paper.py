"""A fight on paper, for the GM: the turn order, the foes' numbers, arms, morale and tactics, and the zones."""

from dataclasses import replace
from itertools import groupby

from cran_desktop.exchange.interface.document import Block, Document, Field, Paragraph, Prose, Table, TableRow
from cran_desktop.exchange.interface.gear_table import gear_table
from cran_desktop.exchange.interface.sections import credit_of, joined, noted
from cran_desktop.exchange.notes import plain_text
from cran_desktop.rules.analysis.morale_odds import chance_to_stay
from cran_desktop.rules.combat import carriers, mobs, morale
from cran_desktop.rules.combat.fight import Combatant, Scene
from cran_desktop.rules.core.formatting import metres, percent, plain
from cran_desktop.rules.gear import packing, stacks
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.items import UNNAMED_WEAPON, thing_of
from cran_desktop.rules.model.sheet import Sheet


def fight_paper(scene: Scene, treasure: Sheet | None = None) -> Document:
    """A fight as it stands. Nothing is held back."""
    fight = scene.fight
    system = scene.system
    stage = {"prepared": "prepared", "over": "over"}.get(fight.status, f"round {fight.round}")
    blocks: list[Block] = [noted("Notes", fight.notes), _turn_order(scene), _foes(scene), _morale(scene)]
    blocks += [_carriers(scene), _zones(scene)]
    if treasure and (treasure.items or treasure.money):
        blocks.append(replace(gear_table(scene.campaign, system, treasure), title="Treasure"))
    return Document(
        title=fight.name,
        kicker=joined(scene.campaign.info.name, stage, "for the GM"),
        blocks=[*blocks, Prose("What happened", ruled=True)],
        brand=system.title,
        credit=credit_of(system),
    )


def _turn_order(scene: Scene) -> Table:
    fields = [
        Field("Name", 3, "name"),
        Field("Side", 1.4),
        Field("Health", 2.1),
        Field("Now", 3.5),
        Field("Then left", 2.5),
    ]
    rows = [
        TableRow(
            [scene.sheets[one.id].name, one.side, scene.vitals(one.id).health, _now(scene, one), ""],
            faint=one.id not in scene.standing and one.out != "awaited",
        )
        for one in scene.fight.combatants
    ]
    return Table("Turn order", fields, rows)


def _now(scene: Scene, one: Combatant) -> str:
    word = scene.word(one.id)
    if word == "awaited":
        word = f"arrives in round {one.arrives}"
    conditions = (condition.name for condition in scene.sheets[one.id].conditions)
    return joined(
        "" if word in ("unhurt", "intact") else word,
        "hidden" if one.hidden else "",
        carriers.in_words(scene, one.id),
        "shaken" if one.morale_due and scene.can_act(one.id) else "",
        *scene.vitals(one.id).alerts,
        *conditions,
        by=", ",
    )


def _foes(scene: Scene) -> Prose:
    """A paragraph for each kind of foe."""
    people = [one for one in scene.fight.combatants if not scene.sheets[one.id].is_players]
    described = sorted(_described(scene, one) for one in people if not scene.sheets[one.id].is_object)
    paragraphs = []
    for (name, text), alike in groupby(described):
        count = len(list(alike))
        paragraphs.append(Paragraph(text, f"{name} × {count}:" if count > 1 else f"{name}:"))
    return Prose("Foes", paragraphs)


def _described(scene: Scene, one: Combatant) -> tuple[str, str]:
    system = scene.system
    sheet = system.unharmed(scene.sheets[one.id])
    numbers = system.key_numbers(scene.campaign, sheet).values()
    facts = [f"{number.label} {plain(number.total.value)}" for number in numbers if number.counts_in_a_fight]
    if damage := system.usual_damage(scene.campaign, sheet):
        facts.append(f"damage {damage}")
    target = morale.target_for(system, scene.campaign, sheet)
    if one.checks_morale and target:
        stays = percent(chance_to_stay(scene.with_sheet(sheet), one.id))
        facts.append(f"morale {plain(target.value)} ({stays} to stand firm)")
    notes = " ".join(plain_text(sheet.notes).split())
    text = joined(f"{joined(*facts, one.manner, by=', ')}.", _arms(scene, sheet), notes, by=" ")
    return mobs.name_and_number(sheet.name)[0], text


def _arms(scene: Scene, sheet: Sheet) -> str:
    """What a foe has that matters in a fight, with its ranges, areas and effects."""
    campaign = scene.campaign
    words = words_for(scene.system.effects, campaign)
    told = []
    for item in sheet.items:
        thing = thing_of(campaign, item)
        if thing is None or thing.name == UNNAMED_WEAPON:
            continue
        if does := joined(
            packing.notes(campaign, scene.system, sheet, item), words.on_hit(*thing.on_hit), by="; "
        ):
            told.append(f"{stacks.title(campaign, item)} ({does})")
    return f"Before any bonus: {', '.join(told)}." if told else ""


def _zones(scene: Scene) -> Prose:
    """What each zone of the ground does. Like ones are told once."""
    words = words_for(scene.system.effects, scene.campaign)
    situations = {one.key: one.label for one in scene.system.ground.zone_situations(scene.campaign)}
    told = []
    for zone in scene.terrain.zones if scene.on_ground else ():
        each_turn = joined(
            zone.ends and f"ends {words.name_of(zone.ends)}", words.listed(zone.harms), by=", "
        )
        does = joined(
            situations.get(zone.situation, ""),
            "higher ground" if zone.higher else "",
            "slow going" if zone.slow else "",
            each_turn and f"each turn {each_turn}",
            by=", ",
        )
        if does:
            told.append((f"{does}.", f"{zone.name}:"))
    return Prose("The ground", [Paragraph(*one) for one in dict.fromkeys(told)])


def _carriers(scene: Scene) -> Prose:
    """How far each carrier that is in use goes, and the rules for it."""
    run = scene.system.ground.gaits(scene.campaign).run
    paragraphs = []
    for one in scene.fight.combatants:
        if one.aboard:
            sheet = scene.sheets[one.id]
            facts = [] if sheet.cover == "none" else [f"{sheet.cover} cover"]
            if run and carriers.can_move(scene, one.id):
                facts.insert(
                    0, f"runs {metres(scene.system.ground.allowance(scene.campaign, sheet, run).value)}"
                )
            paragraphs.append(Paragraph(f"{joined(*facts, by=', ')}.", f"{sheet.name}:"))
    rule = (
        "A carrier moves once a round, in its driver's turn, as far as that manoeuvre would take it. "
        "If it goes down, all aboard land prone."
    )
    return Prose("Mounts and vehicles", [*paragraphs, Paragraph(rule)] if paragraphs else [])


def _morale(scene: Scene) -> Prose:
    if not any(one.checks_morale for one in scene.fight.combatants):
        return Prose("Morale")
    number = scene.campaign.number
    rule = (
        f"A foe rolls as its turn begins: once when it has lost {number('morale_hurt')}% of its health, and once when "
        f"{number('morale_losses')}% of its side is out. If it fails it flees, or with nowhere to go it yields."
    )
    return Prose("Morale", [Paragraph(rule)])
