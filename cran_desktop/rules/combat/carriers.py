"""Mounts and vehicles: who is aboard which, who drives, and how far that takes them.

A carrier is a combatant with others `aboard`, of whom the first drives and the rest are passengers. All of them have
its place and take up its room, so range, reach and areas need no rules of their own.
"""

from collections.abc import Iterable
from functools import partial

from cran_desktop.rules.combat.fight import Position, Scene
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.ground.engagement import Cover
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.sheet import Sheet

LEAST_SIZE_OF_MOUNT = 1.2  # As a multiple of its rider's.
# The same for what seems a person, as a quick foe made for a horse does. So a goblin does not ride a man.
_LEAST_SIZE_OF_GIANT = 1.3
_SMALLEST_WITH_AN_INSIDE = 3  # In metres. One is in a car, and on a bicycle.
_UNDER_WAY = 1 / 3  # The least share of its run. A shorter move only changes a carrier's place.


def can_carry(scene: Scene, carrier: str, who: str) -> bool:
    """Whether it is something for them to get on: an object that moves or gives cover, or a person's mount."""
    sheet = scene.sheets[carrier]
    rider = scene.sheets[who]
    if rider.is_object or scene.combatant(who).aboard or scene.carrier_of(carrier):
        return False
    if scene.vitals(carrier).state != "active" or scene.absence(carrier) not in ("", "awaited"):
        return False
    if sheet.is_object:
        return sheet.cover != "none" or can_move(scene, carrier)
    times = round(sheet.size / rider.size, 6)
    if scene.combatant(carrier).side != scene.combatant(who).side or times < LEAST_SIZE_OF_MOUNT:
        return False
    creature = partial(scene.system.ground.creature, scene.campaign)
    is_giant = creature(sheet) == "person" and times >= _LEAST_SIZE_OF_GIANT
    return creature(rider) == "person" and (creature(sheet) == "beast" or is_giant)


def can_move(scene: Scene, carrier: str) -> bool:
    """Whether a carrier can move at all. An object with no speed, such as a pillbox, cannot."""
    sheet = scene.sheets[carrier]
    return not sheet.is_object or scene.system.ground.top_speed(scene.campaign, sheet) > 0


def has_an_inside(carrier: Sheet) -> bool:
    return carrier.is_object and carrier.size >= _SMALLEST_WITH_AN_INSIDE


def is_under_way(scene: Scene, carrier: str, metres: float) -> bool:
    """Whether a move of that length is fast enough for a carrier to keep it up."""
    hooks = scene.system.ground
    run = hooks.gaits(scene.campaign).run
    return (
        bool(run) and metres >= _UNDER_WAY * hooks.allowance(scene.campaign, scene.sheets[carrier], run).value
    )


def driver_of(scene: Scene, carrier: str) -> str:
    """The id of whoever rides or drives it, if anyone is fit to."""
    aboard = scene.combatant(carrier).aboard
    return aboard[0] if aboard and scene.can_act(aboard[0]) and can_move(scene, carrier) else ""


def driven_by(scene: Scene, who: str) -> str:
    """The id of the carrier that someone rides or drives, if any."""
    carrier = scene.carrier_of(who)
    return carrier if carrier and driver_of(scene, carrier) == who else ""


def mover_of(scene: Scene, who: str) -> str:
    """Whoever does the walking when someone moves: their carrier, or they themselves."""
    return scene.carrier_of(who) or who


def together(scene: Scene, ids: Iterable[str]) -> list[str]:
    """These, and all who go where they go. A carrier comes before those aboard it."""
    movers = dict.fromkeys(mover_of(scene, who) for who in ids)
    return [who for mover in movers for who in (mover, *scene.combatant(mover).aboard)]


def why_still(scene: Scene, who: str) -> Message | None:
    """Why a carrier, or someone aboard one, cannot move it in their turn. None if they can, and for anyone else."""
    carrier = scene.combatant(mover_of(scene, who))
    if not carrier.aboard and carrier.moves_from <= scene.fight.round:
        return None
    name = scene.sheets[carrier.id].person
    driver = driver_of(scene, carrier.id)
    if who == carrier.id and driver:
        return message("carrier.term.ridden", "ridden by {rider}", rider=scene.sheets[driver].person)
    if who not in (carrier.id, driver):
        return message("carrier.term.passenger", "carried by {carrier}", carrier=name)
    if carrier.moves_from > scene.fight.round:
        return message("carrier.term.moved", "{carrier} moves no more in this round", carrier=name)
    return None


def allowance(scene: Scene, who: str, manoeuvre: str, on_foot: Sum) -> Sum:
    """How far someone may move. For a driver it is what the manoeuvre would allow their carrier."""
    if reason := why_still(scene, who):
        return Sum.of(reason, 0)
    carrier = scene.carrier_of(who)
    if not carrier:
        return on_foot
    metres = scene.system.ground.allowance(scene.campaign, scene.sheets[carrier], manoeuvre)
    return conditions.unless_rooted(scene.sheets[who], metres)


def cover_of(scene: Scene, who: str, against: str) -> Cover:
    """The cover that someone has from their carrier. It is none against another who is aboard."""
    carrier = scene.carrier_of(who)
    return scene.sheets[carrier].cover if carrier and carrier != mover_of(scene, against) else "none"


def is_flying(scene: Scene, who: str) -> bool:
    """Whether someone is in the air, by themselves or on a carrier."""
    return conditions.is_flying(scene.sheets[mover_of(scene, who)])


def is_chasing(scene: Scene, who: str, target: str) -> bool:
    """Whether someone drives after a target who is under way."""
    carrier = driven_by(scene, who)
    if not carrier or target not in scene.sheets:
        return False
    quarry = scene.combatant(mover_of(scene, target))
    return quarry.id != carrier and quarry.pace > 0


def moved(scene: Scene, carrier: str, position: Position) -> Scene:
    """The scene with a carrier in another position. Those aboard go with it, and turn as much as it does."""
    turned = position.facing - scene.position(carrier).facing
    for who in scene.combatant(carrier).aboard:
        facing = (scene.position(who).facing + turned) % 360
        scene = scene.with_combatant(who, position=Position(at=position.at, facing=facing))
    return scene.with_combatant(carrier, position=position)


def moves(scene: Scene, driver: str, length: float) -> Message:
    """The sentence for a carrier's move."""
    carrier = scene.sheets[scene.carrier_of(driver)]
    if carrier.is_object:
        told = message("move.drives", "{who} drives {carrier} {metres} m.", public="{who} drives {carrier}.")
    else:
        told = message("move.rides", "{who} rides {carrier} {metres} m.", public="{who} rides {carrier}.")
    sheet = scene.sheets[driver]
    return told.filled(
        who=sheet.person, carrier=carrier.person, metres=sheet.amount(max(0.1, round(length, 1)))
    )


def in_words(scene: Scene, who: str) -> str:
    """Where someone sits, as "driving Car". Empty for those on foot."""
    carrier = scene.sheets.get(scene.carrier_of(who))
    if carrier is None:
        return ""
    if driven_by(scene, who):
        return f"{'driving' if carrier.is_object else 'riding'} {carrier.name}"
    return f"{'in' if has_an_inside(carrier) else 'on'} {carrier.name}"
