"""What the middle of the Fight screen shows while a turn is played."""

from dataclasses import dataclass

from cran_desktop.rules.combat import reinforcements, turn_order
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.ground.engagement import DISTANCE
from cran_desktop.rules.interface.turn import Plan
from cran_desktop.viewmodels.fight.intention_state import IntentionState, intention_state
from cran_desktop.viewmodels.fight.known_odds import odds_after
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.fight.victims import VictimRow
from cran_desktop.viewmodels.shared.prompting import PanelState, Prompting


@dataclass(frozen=True)
class TurnState:
    """The intention, and beneath it the `prompt`, or else the `way_out` of a plan that cannot be carried out."""

    decided: str  # Says so, once the fight is.
    intention: IntentionState | None
    prompt: PanelState | None
    way_out: str
    can_cancel: bool
    victims: tuple[VictimRow, ...] = ()  # Those whom an area catches, before its first roll.

    @property
    def spoken(self) -> str:
        """What a screen reader says when the turn changes."""
        intention = self.intention
        if intention is None:
            return ""
        names = [f"{one.name} {one.mark}".strip() for one in self.victims if one.is_caught]
        caught = f"It catches {', '.join(names)}" if names else ""
        on_ground = [intention.whereabouts, intention.moves, intention.warning] if intention.on_ground else []
        return ". ".join(filter(None, [intention.title, *on_ground, caught, intention.refusal]))


def turn_state(turn: Turn, shows_odds: bool, victims: tuple[VictimRow, ...] = ()) -> TurnState:
    plan = turn.plan
    pending = turn.scene.fight.pending
    odds = None
    if plan and turn.asking and shows_odds and not plan.area:
        odds = odds_after(turn.scene, pending.command if pending and pending.command else plan.command)
    return TurnState(
        decided=_decided(turn.scene),
        intention=intention_state(turn, shows_odds),
        prompt=Prompting(turn).state(shows_odds and not victims, odds),
        way_out=_way_out(plan, bool(turn.enemies)) if plan and not turn.asking else "",
        can_cancel=turn.can_cancel,
        victims=victims,
    )


def _decided(scene: Scene) -> str:
    if scene.fight.status != "running" or not turn_order.is_decided(scene):
        return ""
    standing = scene.sides_standing()
    news = f"Only one side still stands: {standing.pop()}." if standing else "Nobody can act."
    coming = reinforcements.awaited(scene)
    return f"{news} More arrive in round {coming[0].arrives}." if coming else news


def _way_out(plan: Plan, enemies_stand: bool) -> str:
    if plan.area and plan.command.point and plan.faults:
        return "Aim it somewhere else, move closer, or choose another weapon or manoeuvre."
    if plan.area and not (plan.command.point or plan.command.target):
        return "Tick who is caught: click their cards, or press T."
    if not plan.command.target and plan.attacks and not plan.area:
        why = "No enemy is in sight." if enemies_stand else "No enemy is left standing."
        return f"{why} Choose anyone with T, add someone to fight, or take another manoeuvre."
    if plan.takes_distance and plan.command.distance is None:
        if any(term.key == DISTANCE for term in plan.ground_terms):
            return "Move closer, untick the range, type a distance, or choose another target, weapon or manoeuvre."
        return "How far apart are they? Type the metres, then Enter. It is remembered for these two."
    if plan.command.use:
        return "Choose something else from More actions, or another manoeuvre."
    other = "Type another distance, or choose" if plan.takes_distance else "Choose"
    return f"{other} another {'target, weapon' if plan.attacks else 'spell'} or manoeuvre."
