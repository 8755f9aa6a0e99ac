"""What an area leaves on a fight's ground: its outline for a moment, and perhaps a zone that stays."""

from itertools import count

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground.maps import MAX_ZONES, Zone
from cran_desktop.rules.ground.state import FightZone
from cran_desktop.rules.interface.action import Blast
from cran_desktop.rules.model.area import Remains
from cran_desktop.rules.model.log import Tone, say


def after_turn(scene: Scene, who: str, blast: Blast | None) -> Scene:
    """The scene once someone's action has left its blast, if it had one.

    The last outline stays in sight through the turns that the app plays, and those of the hidden.
    """
    actor = scene.combatant(who)
    if blast and not actor.is_secret:
        scene = scene.with_ground(last_blast=blast.footprint.outline)
    elif scene.fight.ground.last_blast and not (actor.is_secret or actor.auto_roll):
        scene = scene.with_ground(last_blast=())
    stays = blast.footprint.area.stays if blast else None
    return _with_zone(scene, who, blast, stays) if blast and stays else scene


def _with_zone(scene: Scene, who: str, blast: Blast, stays: Remains) -> Scene:
    zones = scene.fight.ground.zones[1 - MAX_ZONES :]
    taken = {one.zone.id for one in zones}
    is_entry = blast.cause.id in scene.campaign.entries
    zone = Zone(
        id=next(key for number in count(1) if (key := f"{scene.fight.id} zone {number}") not in taken),
        # A secret one-off has no entry by which the log could know to hide its name.
        name=stays.looks.capitalize() if blast.cause.secret and not is_entry else blast.cause.name,
        corners=blast.footprint.outline,
        surface=stays.looks,
        situation=stays.situation,
        slow=stays.slow,
        causes=stays.causes,
        resistance=stays.resistance,
        ends=stays.ends,
        each_turn=stays.each_turn,
    )
    ends = scene.fight.round + stays.rounds if stays.rounds else None
    source = blast.cause.id if is_entry else ""
    made = FightZone(zone=zone, source=source, maker=who, ends_in_round=ends)
    if stays.rounds:
        told = message(
            "zone.stays_for",
            "The area is left covered in {look} for {rounds:round|rounds}.",
            public="The area is left covered in {look}.",
            look=stays.looks,
            rounds=scene.sheets[who].amount(stays.rounds),
        )
    else:
        told = message("zone.stays", "The area is left covered in {look}.", look=stays.looks)
    return scene.with_ground(zones=(*zones, made)).saying(say(told, also_about=[scene.sheets[who].person]))


def at_turn_of(scene: Scene, who: str) -> Scene:
    """The scene without the zones that run out as someone's turn begins."""
    now = scene.fight.round
    for one in scene.fight.ground.zones:
        ends = one.ends_in_round
        if ends is not None and (now > ends or (now == ends and one.maker == who)):
            scene = _without(scene, one, "plain")
    return scene


def remove_zone(scene: Scene, zone_id: str) -> Scene:
    """The GM ends a zone that was made in this fight."""
    for one in scene.fight.ground.zones:
        if one.zone.id == zone_id:
            return _without(scene, one, "gm")
    raise Refusal("That zone is gone already.")


def _without(scene: Scene, gone: FightZone, tone: Tone) -> Scene:
    """The scene without a zone, and with a line that is as secret as whoever made it."""
    told = message("zone.gone", "The area is clear of {look} again.", look=gone.zone.surface)
    maker = [sheet.person for sheet in scene.sheets.values() if sheet.id == gone.maker]
    left = tuple(one for one in scene.fight.ground.zones if one is not gone)
    return scene.with_ground(zones=left).saying(
        say(told, arithmetic=[gone.named()], tone=tone, also_about=maker)
    )
