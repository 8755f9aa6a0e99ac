"""Getting on and off a mount or a vehicle, which costs no turn, and what follows when it or its driver goes down."""

from cran_desktop.rules.combat import carriers, cover, fog, formation
from cran_desktop.rules.combat.engaging import is_in_reach
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.interface import apply_conditions
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.model.log import say

PRONE = "prone"  # The id of the built-in situation.


def offered(scene: Scene, who: str) -> list[str]:
    """The ids of the carriers that someone could get on."""
    others = (one.id for one in scene.fight.combatants if one.id not in (who, scene.carrier_of(who)))
    return [one for one in others if carriers.can_carry(scene, one, who)]


def is_within_reach(scene: Scene, who: str, carrier: str) -> bool:
    """Whether someone can get on from where they are, as with no positions they always can."""
    if not scene.on_ground:
        return True
    return is_in_reach(scene.terrain, scene.circles[who], scene.circles[carrier], USUAL_REACH)


def board(scene: Scene, who: str, carrier: str) -> Scene:
    """Puts someone aboard. They drive it if nobody else is fit to. Raises Refusal if it cannot carry them."""
    if carrier not in offered(scene, who):
        raise Refusal(f"{scene.sheets[carrier].name} cannot carry {scene.sheets[who].name}.")
    if carriers.has_an_inside(scene.sheets[carrier]):
        told = message("carrier.gets_in", "{who} gets into {carrier}.")
    else:
        told = message("carrier.mounts", "{who} mounts {carrier}.")
    scene = _unseated(_without_move(scene), who)
    host = scene.combatant(carrier)
    drives = not any(scene.can_act(one) or scene.absence(one) == "awaited" for one in host.aboard)
    scene = scene.with_combatant(carrier, aboard=(*host.aboard, who))
    if drives:
        scene = _at_the_wheel(scene, who, carrier)
    stance = scene.combatant(who).stance
    upright = stance.but(situations=tuple(one for one in stance.situations if one != PRONE))
    scene = scene.with_combatant(who, position=host.position, stance=upright)
    # Reinforcements come as one, and someone who is there already brings the carrier with them.
    if "awaited" in (host.out, scene.absence(who)):
        leader = scene.combatant(who) if drives else host
        ids = carriers.together(scene, [who])
        scene = scene.with_combatants(ids, out=leader.out, arrives=leader.arrives)
    scene = _saying(formation.placed(scene), told, who, carrier)
    return fog.looked_round(cover.left_by(scene, [who]), [who])


def get_off(scene: Scene, who: str) -> Scene:
    """Puts someone down beside their carrier."""
    carrier = _carrier_of(scene, who)
    if carriers.has_an_inside(scene.sheets[carrier]):
        told = message("carrier.gets_out", "{who} gets out of {carrier}.")
    else:
        told = message("carrier.dismounts", "{who} gets off {carrier}.")
    scene = _saying(_without_move(scene), told, who, carrier)
    return formation.placed(cover.left_by(put_down(scene, who), [who]))


def take_control(scene: Scene, who: str) -> Scene:
    """Makes a passenger the driver."""
    carrier = _carrier_of(scene, who)
    return _saying(
        _at_the_wheel(_without_move(scene), who, carrier), _takes_over(scene, carrier), who, carrier
    )


def settled(scene: Scene) -> Scene:
    """The scene with nobody aboard who cannot stay there, and another driver for one who is down."""
    for carrier in [one.id for one in scene.fight.combatants if one.aboard]:
        scene = _with_seats_checked(scene, carrier)
    return scene


def _with_seats_checked(scene: Scene, carrier: str) -> Scene:
    aboard = scene.combatant(carrier).aboard
    if not aboard or scene.absence(carrier) == "awaited":
        return scene
    if (
        scene.absence(aboard[0]) == "fled"
        and not scene.absence(carrier)
        and carriers.can_move(scene, carrier)
    ):
        scene = _driven_off(scene, carrier)
    is_down = scene.vitals(carrier).state != "active"
    for who in aboard:
        if scene.absence(who) == scene.absence(carrier) == "fled":
            continue
        if not (scene.is_present(who) and scene.is_present(carrier)):
            scene = put_down(scene, who)
        elif is_down or not (scene.sheets[carrier].is_object or _sits_up(scene, who)):
            scene = _fallen(scene, who, carrier)
    return _with_a_driver(scene, carrier, aboard[0])


def _sits_up(scene: Scene, who: str) -> bool:
    return scene.vitals(who).state == "active" and PRONE not in scene.combatant(who).stance.situations


def _driven_off(scene: Scene, carrier: str) -> Scene:
    """A driver who flees takes the carrier, and those aboard who are of their side."""
    host = scene.combatant(carrier)
    going = [one for one in host.aboard if scene.combatant(one).side == host.side]
    told = message("carrier.driven_off", "{who} makes off with {carrier} and all aboard.")
    if len(going) == 1:
        told = message("carrier.driven_off_alone", "{who} makes off with {carrier}.")
    return _saying(scene, told, host.aboard[0], carrier).with_combatants([carrier, *going], out="fled")


def _fallen(scene: Scene, who: str, carrier: str) -> Scene:
    report = Report(scene.fighter(who))
    if scene.vitals(who).state == "active":
        apply_conditions.begin(scene.campaign, report, PRONE)
        told = message("carrier.thrown", "{who} is thrown from {carrier}, and lands prone.")
    else:
        told = message("carrier.falls", "{who} falls from {carrier}.")
    return put_down(_saying(scene.with_fighter(report.subject), told, who, carrier), who)


def _with_a_driver(scene: Scene, carrier: str, last_driver: str) -> Scene:
    """Once a driver is down the carrier stops. The next aboard takes over, which costs it a move."""
    host = scene.combatant(carrier)
    if scene.can_act(last_driver) or scene.absence(carrier) or not carriers.can_move(scene, carrier):
        return scene
    if host.pace:
        scene = scene.with_combatant(carrier, pace=0)
    successor = next((one for one in host.aboard if scene.can_act(one)), "")
    if not successor:
        return scene
    scene = _at_the_wheel(scene, successor, carrier)
    if scene.fight.status == "prepared":
        return scene
    next_turn = scene.fight.round + (1 if scene.combatant(successor).turn == "taken" else 0)
    scene = scene.with_combatant(carrier, moves_from=next_turn + 1)
    return _saying(scene, _takes_over(scene, carrier), successor, carrier)


def _takes_over(scene: Scene, carrier: str) -> Message:
    if scene.sheets[carrier].is_object:
        return message("carrier.takes_wheel", "{who} takes over the driving of {carrier}.")
    return message("carrier.takes_reins", "{who} takes the reins of {carrier}.")


def _carrier_of(scene: Scene, who: str) -> str:
    carrier = scene.carrier_of(who)
    if not carrier:
        raise Refusal(f"{scene.sheets[who].name} is on foot.")
    return carrier


def _at_the_wheel(scene: Scene, who: str, carrier: str) -> Scene:
    """The scene with someone as the driver. The carrier joins their side."""
    others = (one for one in scene.combatant(carrier).aboard if one != who)
    driver = scene.combatant(who)
    return scene.with_combatant(carrier, aboard=(who, *others), side=driver.side, unseen=driver.unseen)


def _unseated(scene: Scene, who: str) -> Scene:
    carrier = scene.carrier_of(who)
    if not carrier:
        return scene
    host = scene.combatant(carrier)
    left = tuple(one for one in host.aboard if one != who)
    return scene.with_combatant(carrier, aboard=left, pace=0 if host.aboard[0] == who else host.pace)


def put_down(scene: Scene, who: str) -> Scene:
    """The scene with someone on foot beside their carrier, and nothing said of it."""
    carrier = scene.carrier_of(who)
    return fog.looked_round(formation.beside(_unseated(scene, who), who, carrier), [who])


def _without_move(scene: Scene) -> Scene:
    """The scene without the path of a half-finished action, which may have been another's to walk."""
    pending = scene.fight.pending
    if not (pending and pending.command and pending.command.path):
        return scene
    return scene.with_fight(pending=pending.but(command=pending.command.but(path=(), steered=True)))


def _saying(scene: Scene, told: Message, who: str, carrier: str) -> Scene:
    if scene.fight.status == "prepared":
        return scene
    return scene.saying(say(told.filled(who=scene.sheets[who].person, carrier=scene.sheets[carrier].person)))
