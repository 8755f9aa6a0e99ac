"""Who is in a fight: joining, numbered copies of foes, and leaving."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from cran_desktop.rules.combat import boarding, fog, formation, reinforcements
from cran_desktop.rules.combat.fight import Combatant, Fight, Scene
from cran_desktop.rules.combat.turn_order import settled
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.turn import Stance
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import Sheet

MAX_COMBATANTS = 500


def join(scene: Scene, sheet: Sheet, side: str) -> Scene:
    """The scene with one more combatant."""
    return join_all(scene, [sheet], side)


def join_all(
    scene: Scene, sheets: Sequence[Sheet], side: str, hidden: bool = False, arrives: int = 0
) -> Scene:
    """The scene with more combatants on one side, who are awaited if the round in which they arrive is to come.

    Each goes before the first whom they outrank, so ties keep the order of joining.
    """
    later = reinforcements.is_later(scene, arrives)
    for sheet in sheets:
        newcomer = Combatant(id=sheet.id, side=side, hidden=hidden)
        if later:
            newcomer = replace(newcomer, out="awaited", arrives=arrives)
        scene = _in_turn_order(scene, sheet, newcomer)
    scene = fog.with_newcomers_unseen(formation.placed(scene), [sheet.id for sheet in sheets])
    if scene.fight.status == "prepared" or later:
        return scene
    joins = (say(message("fight.joins", "{who} joins the fight.", who=sheet.person)) for sheet in sheets)
    return settled(scene.saying(*joins))


def _in_turn_order(scene: Scene, sheet: Sheet, newcomer: Combatant) -> Scene:
    if sheet.id in scene.sheets:
        raise Refusal(f"{sheet.name} is already in this fight.")
    if len(scene.sheets) >= MAX_COMBATANTS:
        raise Refusal(f"A fight can hold at most {MAX_COMBATANTS} combatants.")
    combatants = list(scene.fight.combatants)
    rank = _rank(scene, sheet)
    outranked = (at for at, one in enumerate(combatants) if _rank(scene, scene.sheets[one.id]) < rank)
    combatants.insert(next(outranked, len(combatants)), newcomer)
    return scene.with_sheet(sheet).with_fight(combatants=tuple(combatants))


def _rank(scene: Scene, sheet: Sheet) -> tuple[int, ...]:
    """A key for the turn order, where the higher acts first. Objects come last."""
    return (0,) if sheet.is_object else (1, *scene.system.turn_rank(scene.campaign, sheet))


def by_initiative(scene: Scene) -> Scene:
    """The scene with its turn order sorted by the rules, undoing any reordering by the GM."""
    ranked = sorted(scene.fight.combatants, key=lambda one: _rank(scene, scene.sheets[one.id]), reverse=True)
    return scene.with_fight(combatants=tuple(ranked))


def join_copies(
    scene: Scene,
    foe: Sheet,
    count: int,
    side: str,
    new_id: Callable[[], str],
    hidden: bool = False,
    arrives: int = 0,
) -> Scene:
    """The scene with independent copies of a foe, numbered on from any that are there. One alone has no number."""
    pattern = re.compile(re.escape(foe.name) + "(?: ([0-9]+))?")
    matches = (pattern.fullmatch(sheet.name) for sheet in scene.sheets.values())
    taken = [int(found[1] or 1) for found in matches if found]
    first = max(taken, default=0) + 1
    automatic = foes_are_automatic(scene)
    checking = foes_check_morale(scene)
    copies = []
    for number in range(first, first + count):
        name = foe.name if count == number == 1 else f"{foe.name} {number}"
        copies.append(replace(foe, id=new_id(), name=name, role="copy", history=()))
    scene = join_all(scene, copies, side, hidden, arrives)
    if checking:
        scene = scene.with_combatants([copy.id for copy in copies], checks_morale=True)
    return with_automatic_foes(scene, True) if automatic else scene


def foes_of(scene: Scene) -> list[Combatant]:
    """All whom no player plays."""
    return [one for one in scene.fight.combatants if not scene.sheets[one.id].is_players]


def foes_check_morale(scene: Scene) -> bool:
    """Whether all foes check morale, and so will any who join them."""
    foes = foes_of(scene)
    return bool(foes) and all(one.checks_morale for one in foes)


def foes_are_automatic(scene: Scene) -> bool:
    """Whether the app rolls and defends for all foes, and so will for any who join them."""
    foes = foes_of(scene)
    return bool(foes) and all(one.is_automatic for one in foes)


def with_automatic_foes(scene: Scene, automatic: bool) -> Scene:
    """The scene with the rolls and defences of all but the party's members left to the app, or to the GM."""
    combatants = tuple(
        one if scene.sheets[one.id].is_players else one.but(auto_roll=automatic, auto_defend=automatic)
        for one in scene.fight.combatants
    )
    return scene.with_fight(combatants=combatants)


def rematch(scene: Scene, new_id: Callable[[], str]) -> Scene:
    """A new prepared fight between the same sides. Foes are new copies, unharmed if the fight has been played."""
    fight = scene.fight
    sheets = {}
    combatants = []
    ids = {one.id: new_id() if scene.sheets[one.id].role == "copy" else one.id for one in fight.combatants}
    for one in fight.combatants:
        sheet = scene.sheets[one.id]
        if sheet.role == "copy":
            if fight.status != "prepared":
                sheet = scene.system.unharmed(sheet)
            sheet = replace(sheet, id=ids[one.id])
        sheets[sheet.id] = sheet
        position = one.first_position or one.position
        aboard = one.aboard if fight.status == "prepared" else one.first_aboard
        combatants.append(
            replace(
                one,
                id=sheet.id,
                turn="to come",
                stance=Stance(),
                last_command=None,
                position=position,
                first_position=None,
                aboard=tuple(ids[who] for who in aboard if who in ids),
                first_aboard=(),
                moves_from=0,
                pace=0,
                out="awaited" if one.arrives else "",
                morale_due=(),
                morale_rolled=(),
            )
        )
    again = Fight(
        id=new_id(),
        name=fight.name,
        notes=fight.notes,
        opening_distance=fight.opening_distance,
        combatants=tuple(combatants),
        ground=replace(fight.ground.cleared(), explored=False),
    )
    prepared = Scene(scene.system, scene.campaign, again, sheets, map=scene.map)
    return prepared if fight.status == "prepared" else fog.laid_afresh(prepared.with_ground(open_doors=()))


def leave(scene: Scene, who: str) -> Scene:
    """The scene without one combatant. If they were acting, the turn moves on."""
    if scene.fight.status != "prepared":
        leaves = message("fight.leaves", "{who} leaves the fight.", who=scene.sheets[who].person)
        scene = scene.saying(say(leaves))
    for rider in scene.combatant(who).aboard:
        scene = boarding.put_down(scene, rider)
    staying = {key: sheet for key, sheet in scene.sheets.items() if key != who}
    return without_absent(replace(scene, sheets=staying))


def without_absent(scene: Scene) -> Scene:
    """The scene without any trace of those who have no sheet in it."""
    fight = scene.fight
    sheets = scene.sheets
    if all(one.id in sheets for one in fight.combatants):
        return settled(fog.hidden_without_ground(formation.with_newcomers_placed(scene)))
    gone = [one.id for one in fight.combatants if one.id not in sheets]
    return without_absent(
        without_action_on(scene, gone).with_fight(
            combatants=tuple(
                one.but(aboard=tuple(who for who in one.aboard if who in sheets))
                for one in fight.combatants
                if one.id in sheets
            ),
            distances=tuple(known for known in fight.distances if sheets.keys() >= set(known.between)),
        )
    )


def without_action_on(scene: Scene, ids: Collection[str]) -> Scene:
    """The scene without its half-finished action, if one of these has a part in it."""
    pending = scene.fight.pending
    involved = list(pending.everyone) if pending else []
    if pending and pending.command:
        involved += pending.command.targets
    return scene.with_fight(pending=None) if any(who in ids for who in involved) else scene
