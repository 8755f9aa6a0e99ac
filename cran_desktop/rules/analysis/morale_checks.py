"""Morale on a battlefield, by the table's rules."""

from functools import partial

from cran_desktop.rules.analysis.battlefield import Battlefield
from cran_desktop.rules.analysis.state_cache import Draw, random_answer
from cran_desktop.rules.combat import escape, morale
from cran_desktop.rules.core.engine import result_of
from cran_desktop.rules.interface.turn import Fighter


def note(field: Battlefield, place: int) -> None:
    """Makes a roll due for someone who checks morale, if something new has shaken them."""
    state = field.lineup[place]
    if not state.standing:
        return
    side = field.sides[place]
    come = [
        other.standing
        for other, their_side in zip(field.lineup, field.sides, strict=True)
        if their_side == side and morale.counts_for_its_side(other.fighter.sheet, other.out)
    ]
    before = field.combatants[place]
    after = morale.shaken(field.states.campaign, before, state.vitals, come.count(False), len(come))
    if after is not before:
        field.change(place, after)


def as_turn_begins(field: Battlefield, place: int, draw: Draw) -> None:
    """Makes the roll that is due before someone's turn, if one is. They may flee or yield."""
    note(field, place)
    one = field.combatants[place]
    state = field.lineup[place]
    if not (one.morale_due and state.standing and morale.is_free_to_roll(state.fighter)):
        return
    states = field.states
    sheet = state.fighter.sheet
    stays, _ = result_of(morale.roll(states.system, states.campaign, sheet), partial(random_answer, draw))
    one = morale.having_rolled(one.but(stance=state.fighter.stance))
    if not stays:
        can_flee = not field.terrain or escape.can_get_away(field.scene, field.walker(place))
        one = morale.having_given_up(one, "fled" if can_flee else "yielded")
        field.lineup[place] = states.of(Fighter(sheet, one.stance), one.out)
    field.change(place, one)
