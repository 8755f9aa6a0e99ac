"""Building the state of a canvas: from a scene, for the GM or for the players, or from a bare map."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from cran_desktop.rules.combat import carriers, public, reinforcements
from cran_desktop.rules.combat.fight import FOES, PARTY, Scene
from cran_desktop.rules.combat.public import Disguise
from cran_desktop.rules.core.text import sort_key
from cran_desktop.rules.ground.maps import GroundMap, Zone
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.condition_types import ConditionType
from cran_desktop.rules.model.conditions import is_flying
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.secrets import secrets_of
from cran_desktop.viewmodels.ground.fog import fog_of
from cran_desktop.viewmodels.ground.initials import initials_of
from cran_desktop.viewmodels.ground.overlays import Overlay
from cran_desktop.viewmodels.ground.scenery import scenery_for_gm, scenery_for_players
from cran_desktop.viewmodels.ground.state import Face, GroundState, Side, Token
from cran_desktop.viewmodels.workspace import Workspace

_SIDES: dict[str, Side] = {PARTY: "party", FOES: "foes"}


def portraits_in(workspace: Workspace, scene: Scene) -> dict[str, str]:
    """The pictures of those in a scene, in base 64, by the id of the portrait."""
    ids = {sheet.portrait for sheet in scene.sheets.values() if sheet.portrait}
    return {one.id: one.image for one in workspace.find_all(Portrait, ids)}


def situation_names(system: RuleSystem[Any], campaign: Campaign) -> dict[str, str]:
    """The situations that a zone can give, by key."""
    return {one.key: one.label for one in system.ground.zone_situations(campaign)}


def condition_names(campaign: Campaign) -> dict[str, str]:
    """The conditions that a zone can cause or end, by id, in the order of their names."""
    ready = sorted(campaign.offered(ConditionType), key=lambda one: sort_key(one.name))
    return {one.id: one.name for one in ready}


def _names_for_zones(system: RuleSystem[Any], campaign: Campaign) -> dict[str, str]:
    return situation_names(system, campaign) | condition_names(campaign)


def map_state(system: RuleSystem[Any], campaign: Campaign, ground_map: GroundMap) -> GroundState:
    """A map with nobody on it, as the GM sees it."""
    scenery = scenery_for_gm(ground_map, _names_for_zones(system, campaign))
    return GroundState(subject_of(ground_map.id, ground_map), scenery)


def gm_state(
    scene: Scene,
    portraits: Mapping[str, str] | None = None,
    *,
    targets: Collection[str] = (),
    selected: Collection[str] = (),
    overlays: Iterable[Overlay] = (),
) -> GroundState:
    """A fight as the GM sees it: all of it, with the fog as a veil."""
    names = _names_for_zones(scene.system, scene.campaign)
    return GroundState(
        subject_of(scene.fight.id, scene.map),
        scenery_for_gm(scene.map, names, scene.fight.ground.open_doors, scene.fight.ground.own_zones),
        _tokens(scene, portraits or {}, None, targets, selected),
        fog_of(scene, opaque=False),
        tuple(overlays),
    )


def players_state(
    scene: Scene, disguise: Disguise, portraits: Mapping[str, str] | None = None
) -> GroundState:
    """A fight as the players see it: as if the hidden, the unseen, and secret doors and zones were not there."""
    scene = public.without_the_hidden(scene)
    secret = secrets_of(scene.campaign).ids
    names = {
        key: name for key, name in _names_for_zones(scene.system, scene.campaign).items() if key not in secret
    }
    return GroundState(
        subject_of(scene.fight.id, scene.map),
        scenery_for_players(scene.map, names, scene.fight.ground.open_doors, _public_zones(scene)),
        _tokens(scene, portraits or {}, disguise),
        fog_of(scene, opaque=True),
    )


def _public_zones(scene: Scene) -> list[Zone]:
    """The fight's own zones. One that something secret left is named by how it looks."""
    secrets = secrets_of(scene.campaign)
    return [
        one.zone.but(name=one.named().stand_in) if secrets.hides(one.named()) else one.zone
        for one in scene.fight.ground.zones
    ]


def subject_of(owner: str, ground_map: GroundMap) -> str:
    """What tells one ground from another.

    Not the map's id, since open ground gets one when it is first drawn on, and the view must then stay.
    """
    return f"{owner} {ground_map.picture} {ground_map.width} {ground_map.height}"


def _lowest_of_each_round(scene: Scene) -> set[str]:
    """Of the reinforcements, those whose label has the most room beneath it. One each would cover the others."""
    placed = (one for one in reinforcements.awaited(scene) if one.position)
    downwards = sorted(placed, key=lambda one: scene.position(one.id).at[1])
    return set({one.arrives: one.id for one in downwards}.values())


def _tokens(
    scene: Scene,
    portraits: Mapping[str, str],
    disguise: Disguise | None,
    targets: Collection[str] = (),
    selected: Collection[str] = (),
) -> tuple[Token, ...]:
    """Everyone who has a position, but for those who have gone. With a `disguise` they are for the players."""
    other_names = disguise.names if disguise else {}
    names = {one.id: other_names.get(one.id, scene.sheets[one.id].name) for one in scene.fight.combatants}
    initials = initials_of(tuple(names.values()))
    acting = scene.fight.acting if scene.fight.status == "running" else ""
    labelled = _lowest_of_each_round(scene)
    tokens = []
    for one in scene.fight.combatants:
        absence = scene.absence(one.id)
        if one.position is None or absence in ("fled", "benched"):
            continue
        sheet = scene.sheets[one.id]
        vitals = scene.vitals(one.id)
        is_up = vitals.state == "active"
        in_numbers = disguise is None or sheet.role == "party"
        word = vitals.word if vitals.damage and not in_numbers else ""
        if absence == "awaited":
            word = f"round {one.arrives}" if one.id in labelled else ""
        elif absence:
            word = absence
        carrier = scene.carrier_of(one.id)
        is_carrier = bool(one.aboard) or (sheet.is_object and carriers.can_move(scene, one.id))
        has_front = is_up and not sheet.is_object and absence != "yielded"
        # Where facing does not count, a passenger's would only cover the next seat.
        has_front = is_carrier or (has_front and not (carrier and scene.system.ground.arc is None))
        face = Face(
            initials[names[one.id]],
            _SIDES.get(one.side, "others"),
            facing=one.position.facing if has_front else None,
            portrait=portraits.get(sheet.portrait, ""),
            share_left=vitals.share_left if in_numbers and is_up and not absence else None,
            word=word if is_up else "",
            state=vitals.state,
            is_object=sheet.is_object,
            flying=is_up and is_flying(sheet),
            is_carrier=is_carrier,
            acting=one.id == acting,
            targeted=one.id in targets,
            selected=one.id in selected,
            hidden=one.hidden or absence == "awaited",
            unseen=one.unseen,
        )
        about = [names[one.id], vitals.health if in_numbers and is_up else vitals.word]
        if face.flying:
            about.append("in flight")
        if absence:
            about.append(f"arrives in round {one.arrives}" if absence == "awaited" else absence)
        elif one.is_secret:
            about.append("hidden" if one.hidden else "not yet seen")
        radius = scene.own_radius(one.id)
        tokens.append(Token(one.id, one.position.at, radius, face, " · ".join(about), one.aboard))
    return tuple(tokens)
