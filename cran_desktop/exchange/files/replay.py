"""Playing an encounter file's turns through the table's engine, with the file answering each prompt."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from pydantic import Field

from cran_desktop.exchange.files.documents import validated
from cran_desktop.exchange.files.encounter import Encounter, about, combatant_type
from cran_desktop.exchange.files.encounter_ground import as_point
from cran_desktop.exchange.files.json_size import check_size
from cran_desktop.exchange.interface.combatants import FileObject, FilePoint, Whole
from cran_desktop.rules.analysis.odds import attack_results, odds_for_each
from cran_desktop.rules.combat import planning, play, positions, turn_order
from cran_desktop.rules.combat.fight import Pending, Scene, SceneLine
from cran_desktop.rules.core.engine import Answer, Choice, GivenAnswer, Prompt, result_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Command, Plan


class _Turn(FileObject):
    actor: str
    manoeuvre: str = "Attack"
    target: str | None = None
    defence: str | None = None
    location: str | None = None
    distance: float | None = None
    move: list[FilePoint] = Field(default_factory=list)
    face: float | None = None
    point: FilePoint | None = None
    rolls: list[Whole] = Field(default_factory=list)


@dataclass(frozen=True)
class ReplayedTurn:
    """One of the file's turns, or with no `outcome` the start of the fight or the rest after it."""

    log: tuple[SceneLine, ...]
    outcome: Outcome[Any] | None = None
    odds: dict[str, Fraction] = field(default_factory=dict)
    engagement: dict[str, str] = field(default_factory=dict)  # The `arc` and `cover`, where they count.
    # For an area: those at whom it is aimed and those whom it catches, with their odds.
    victims: dict[str, dict[str, Fraction]] | None = None


@dataclass(frozen=True)
class Replay:
    """An encounter file played through: what each turn came to, and the scene at the end."""

    steps: list[ReplayedTurn]
    scene: Scene

    def as_data(self) -> dict[str, Any]:
        scene = self.scene
        written = combatant_type(scene.system)

        def reported(
            outcome: Outcome[Any], engagement: dict[str, str], odds: dict[str, Fraction]
        ) -> dict[str, object]:
            data: dict[str, object] = {"outcome": outcome.result.verdict}
            if outcome.result.verdict == "hit":
                data |= {"damage": outcome.result.damage, **written.about_hit(outcome)}
            data |= engagement
            if odds:
                data["odds"] = {result: str(chance) for result, chance in odds.items()}
            return data

        turns = []
        for step in self.steps:
            if step.outcome and step.victims is None:
                turns.append(reported(step.outcome, step.engagement, step.odds))
            elif step.outcome and step.victims is not None:
                victims = {
                    one.who: reported(Outcome((), results=(one,)), {}, step.victims.get(one.who, {}))
                    for one in step.outcome.results
                }
                turns.append({"outcome": "area", "victims": victims})
        combatants = {}
        for who, sheet in scene.sheets.items():
            vitals = scene.vitals(who)
            wounds = written.about_wounds(scene.campaign, sheet)
            combatants[sheet.name] = {"state": vitals.state, "damage": vitals.damage, **wounds}
            if scene.on_ground:
                combatants[sheet.name]["at"] = list(scene.position(who).at)
        return {"turns": turns, "combatants": combatants}


def replay(encounter: Encounter, with_odds: bool = False) -> Replay:
    """Raises Refusal, naming the first turn that breaks the rules."""
    scene = turn_order.start(encounter.scene)
    steps = [ReplayedTurn(scene.log)]
    for number, written in enumerate(encounter.turns, 1):
        with about(f"turn {number}"):
            check_size(written, "It")
            scene, step = _take(replace(scene, log=()), validated(_Turn, written), with_odds)
        steps.append(step)
    scene = replace(scene, log=())
    for sheet in scene.sheets.values():
        scene = scene.after(scene.system.rest(scene.campaign, sheet, encounter.rest_days, False))
    return Replay([*steps, ReplayedTurn(scene.log)], scene)


def _take(scene: Scene, turn: _Turn, with_odds: bool) -> tuple[Scene, ReplayedTurn]:
    plan = _plan(scene, turn)
    pending = Pending(who=turn.actor, command=plan.command)
    rolls = turn.rolls[::-1]
    choices: list[GivenAnswer] = []

    def answer_for(prompt: Prompt) -> Answer:
        if isinstance(prompt, Choice):
            choices.append(GivenAnswer(prompt.key, "none" if turn.defence is None else turn.defence))
            return choices[-1].answer
        if not prompt.dice.groups:
            return 0
        if not rolls:
            raise Refusal(f"A roll is missing: {prompt.dice.bare} for {prompt.key}, after {turn.rolls}.")
        roll = rolls.pop()
        with about(f"{prompt.key} roll"):
            prompt.check(roll)
        return roll

    outcome = result_of(play.action_of(scene, pending), answer_for)
    if rolls:
        raise Refusal(f"It has {counted(len(rolls), 'roll')} too many: {rolls[::-1]} left over.")
    if plan.attacks and turn.defence is not None and not choices:
        raise Refusal(f"In {scene.system.title} the target declares no defence: leave “defence” out.")
    after = play.concluded(scene, pending, outcome)
    if plan.area:
        context = planning.context_of(scene, turn.actor, plan.command)
        # A circle that scatters can catch someone at whom it was not aimed.
        unaimed = {one.who for one in outcome.results} - {one.fighter.sheet.id for one in context.targets}
        strays = (one for one in context.around if one.fighter.sheet.id in unaimed)
        context = replace(context, targets=(*context.targets, *strays))
        each = odds_for_each(scene.system, context) if with_odds else {}
        victims = {who: _in_order(scene, odds.results) for who, odds in each.items()}
        return after, ReplayedTurn(after.log, outcome, victims=victims)
    odds = attack_results(play.start_of(scene, pending), choices) if with_odds and plan.attacks else {}
    return after, ReplayedTurn(after.log, outcome, _in_order(scene, odds), _engagement(scene, plan))


def _in_order(scene: Scene, odds: dict[str, Fraction]) -> dict[str, Fraction]:
    return {result: odds[result] for result in scene.system.results if result in odds}


def _engagement(scene: Scene, plan: Plan) -> dict[str, str]:
    if not (scene.on_ground and plan.attacks):
        return {}
    engagement = positions.engagement(scene, scene.fight.acting, plan.command.target, plan.command.path)
    reported: dict[str, str] = {}
    if scene.system.ground.arc:
        reported["arc"] = engagement.arc
    if plan.max_range is not None:
        reported["cover"] = engagement.cover
    return reported


def _plan(scene: Scene, turn: _Turn) -> Plan:
    for name in (turn.actor, turn.target):
        if name is not None and name not in scene.sheets:
            raise Refusal(f"There is no combatant called “{name}”.")
    if turn.actor != scene.fight.acting:
        state = scene.vitals(turn.actor).state
        reason = f", who is {state}" if state != "active" else ""
        raise Refusal(f"{scene.fight.acting or 'Nobody'} is to act, not {turn.actor}{reason}.")

    if scene.on_ground and turn.distance is not None:
        raise Refusal("The combatants have positions, which give the distance: leave “distance” out.")
    if not scene.on_ground and (turn.move or turn.face is not None):
        raise Refusal("“move” and “face” need positions: give every combatant an “at”.")
    if not scene.on_ground and turn.point:
        raise Refusal("“point” needs positions: give every combatant an “at”.")
    offered = planning.plan(scene, Command()).manoeuvres
    manoeuvre = next((one for one in offered if one.label.casefold() == turn.manoeuvre.casefold()), None)
    if manoeuvre is None:
        names = ", ".join(one.label for one in offered)
        raise Refusal(f"There is no manoeuvre “{turn.manoeuvre}”: choose from {names}.")
    command = Command(
        manoeuvre=manoeuvre.key,
        target=turn.target or "",
        location=turn.location or "",
        distance=turn.distance,
        path=tuple(map(as_point, turn.move)),
        steered=True,
        face=turn.face,
        point=as_point(turn.point) if turn.point else None,
        ready="other",  # The file cannot say what is readied, so nothing changes hands.
    )
    plan = planning.plan(scene, command)
    _check_aim(scene, turn, plan)
    if plan.refusal or plan.faults:
        raise Refusal(plan.refusal or plan.faults[0])
    takes_location = plan.area or any(one.field == "location" for one in plan.pickers)
    if plan.attacks and turn.location is not None and not takes_location:
        raise Refusal(f"{scene.system.title} has no hit locations: leave “location” out.")
    if plan.attacks and turn.distance is not None and not plan.takes_distance:
        raise Refusal(f"A distance is for a shot, and {turn.actor} has no missile weapon to use.")
    return plan


def _check_aim(scene: Scene, turn: _Turn, plan: Plan) -> None:
    """Raises Refusal unless the turn aims an area at a point, and nothing else at one."""
    if plan.area is None:
        if turn.point:
            raise Refusal(f"A point is for an attack with an area, and {turn.actor} makes none.")
        return
    shape = plan.area.shape
    if scene.on_ground and not turn.point:
        raise Refusal(f"{turn.actor}'s weapon has an area: give the “point” at which the {shape} is aimed.")
    if turn.location not in (None, "body"):
        raise Refusal(f"A {shape}'s damage lands on the body: leave “location” out.")
    given = {"target": turn.point and turn.target, "defence": turn.defence}
    for key, value in given.items():
        if value is not None:
            raise Refusal(f"A {shape} catches all who are in it, and takes no “{key}”: leave that out.")
