"""Correcting an earlier result from its line of the log, without undoing what came after.

The victim's wounds are worked out again from that line on. Each later hit and healing lands as it did, with the
rolls that were made for it, and only a roll that is newly called for is asked. Whatever else changed their wounds in
between, such as the GM's word, is carried over as a difference.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cran_desktop.rules.combat import correction_text, turn_order
from cran_desktop.rules.combat.fight import Scene, SceneLine
from cran_desktop.rules.core.engine import Action, with_known_answers
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, Person, Text
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.apply_effects import apply_effects
from cran_desktop.rules.interface.grounding import bring_down
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.impact import Begun, Blow, Hurts, Impact, OnHit, Revision
from cran_desktop.rules.model.log import LogLine, StoredLogLine
from cran_desktop.rules.model.sheet import DESTROYED


@dataclass(frozen=True)
class Amendment:
    """What one blow should have been. Armour comes off the `amount` only if it is `before_armour`."""

    amount: int
    location: str = ""
    before_armour: bool = False


@dataclass(frozen=True)
class Correction:
    """What a line should have said: an amendment for each of its blows, or None for a miss.

    `without` names the conditions that should not have taken hold.
    """

    blows: tuple[Amendment | None, ...]
    without: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Case:
    """A line that can be corrected, with the `impacts` of all the fight's lines on its victim, by number.

    The victim `is_at_rest` if the fight is over, and they are in no other.
    """

    scene: Scene
    written: StoredLogLine
    impacts: dict[int, Impact]
    is_at_rest: bool

    @property
    def impact(self) -> Impact:
        return self.impacts[self.written.number]

    @property
    def victim(self) -> Fighter[Any]:
        return self.scene.fighter(self.impact.who)


def case_of(
    scene: Scene, log: Sequence[StoredLogLine], number: int, fighting_elsewhere: Collection[str]
) -> Case:
    """The Case of a line in the fight's whole `log`, or of the line that it corrects.

    Raises Refusal, with the reason, if it cannot be corrected.
    """
    lines = {one.number: one for one in log}
    written = lines.get(number)
    if written and written.revision:
        written = lines.get(written.revision.struck[0])
    if written is None:
        raise Refusal("That line is no longer in the log.")
    if written.impact is None:
        raise Refusal(_why_no_impact(written))
    who = written.impact.who
    if who not in scene.sheets:
        raise Refusal(f"{dict(written.line.about).get(who, 'Whoever it befell')} has left the fight.")
    impacts: dict[int, Impact] = {}
    for one in log:
        if one.impact:
            impacts[one.number] = one.impact
        if one.revision:
            impacts |= one.revision.impacts
    is_at_rest = scene.fight.status == "over" and who not in fighting_elsewhere
    case = Case(scene, written, {at: one for at, one in impacts.items() if one.who == who}, is_at_rest)
    if not case.impact.blows and all(one.renewed for one in case.impact.begun):
        raise Refusal("Nothing that this line did is left to correct.")
    return case


def _why_no_impact(written: StoredLogLine) -> str:
    line = written.line
    if not line.sentences or line.tone in ("harm", "struck"):
        return (
            "This line came from an earlier version or from a file, with only its words. "
            "Change wounds and conditions on the combatant's card or sheet."
        )
    return "This line has no hit, miss, healing or condition to correct. An area has a line for each victim."


class _Reworking:
    """The victim's wounds as they are worked out again, blow by blow."""

    def __init__(self, case: Case) -> None:
        self._scene = case.scene
        self.victim = case.victim  # With their wounds as they were, and the effects of a blow that now lands.
        # The wounds after the latest blow: as they were, and as they are.
        self._latest: tuple[Hurts, Hurts] | None = None
        self.spared: tuple[Condition, ...] = ()  # Those that a blow had ended, and that none now does.
        self.sentences: list[Message] = []
        self.arithmetic: list[Text] = []

    def in_place_of(self, hurts: Hurts) -> Hurts:
        """What the wounds now are at the point where they were those."""
        if self._latest is None or self._latest[0] == self._latest[1]:
            return hurts
        was, now = self._latest
        return now.changed_like(was, hurts)

    def redo(self, blow: Blow, wanted: Amendment | None) -> Action[Blow]:
        """The next blow, as it is `wanted`."""
        before = self.in_place_of(blow.before)
        if wanted == as_it_stands(blow) and before == blow.before and not self.spared:
            redone = blow
        elif wanted is None:
            self.spared += blow.ended
            redone = replace(blow, kind="miss", amount=0, before=before, after=before, stuns=False, ended=())
        elif blow.kind == "healing":
            redone = replace(blow, amount=wanted.amount, before=before, after=self._healed(before, wanted))
        else:
            redone = yield from self._hit(blow, before, wanted)
        self._latest = (blow.after, redone.after)
        return redone

    def with_effects(self, was: Impact, now: Impact) -> Action[Impact]:
        """The line that was just redone, with the effects that follow from its blows now and did not before."""
        on_hit = []
        for one in now.on_hit:
            is_due = one.follows_from(now.blows) and not one.follows_from(was.blows)
            if is_due and (report := (yield from self._afflicted(one))):
                now = replace(now, blows=now.blows + report.blows, begun=now.begun + report.begun)
                on_hit.append(one.once_applied())
            else:
                on_hit.append(one)
        return replace(now, on_hit=tuple(on_hit))

    def _afflicted(self, on_hit: OnHit) -> Action[Report[Any] | None]:
        """The effects' damage lands right after the latest blow, and their conditions begin now. None for the dead."""
        assert self._latest
        system = self._scene.system
        campaign = self._scene.campaign
        was, now = self._latest
        sheet = self.victim.sheet
        struck = replace(self.victim, sheet=system.with_hurts(sheet, now))
        if system.vitals(campaign, struck).state in DESTROYED:
            return None
        [report] = yield from apply_effects(
            system.effects, campaign, sheet, on_hit.effects, [struck], on_hit.cause
        )
        after = report.subject
        self._latest = (was, system.hurts_of(after.sheet))
        self.victim = Fighter(
            system.with_hurts(after.sheet, system.hurts_of(sheet)),
            after.stance.but(stunned=struck.stance.stunned),
        )
        self.sentences += correction_text.of_effects(report)
        self.arithmetic += report.arithmetic
        return report

    def _fighter(self, hurts: Hurts) -> Fighter[Any]:
        """The victim with those wounds. A condition that a wound can end is there only if it was at the time."""
        sheet = self.victim.sheet
        lasting = tuple(one for one in sheet.conditions if not (one.ends_on_harm or one.flying))
        return Fighter(self._scene.system.with_hurts(sheet, hurts).but(conditions=lasting + self.spared))

    def _healed(self, before: Hurts, wanted: Amendment) -> Hurts:
        scene = self._scene
        try:
            healed = scene.system.heal(scene.campaign, self._fighter(before), wanted.amount, wanted.location)
        except Refusal:  # There is no longer anything that it can heal.
            return before
        return scene.system.hurts_of(healed.fighters[0].sheet)

    def _hit(self, blow: Blow, before: Hurts, wanted: Amendment) -> Action[Blow]:
        self.spared += blow.ended
        harm = Harm(amount=wanted.amount, location=wanted.location, ignores_armour=not wanted.before_armour)
        if wanted.before_armour:
            harm = harm.but(damage_type=blow.damage_type)
        hurting = self._scene.system.harm(self._scene.campaign, self._fighter(before), harm)
        outcome, asked = yield from with_known_answers(hurting, dict(blow.rolls))
        impact = outcome.lines[0].impact
        assert impact
        [landed] = impact.blows
        self.spared = tuple(one for one in self.spared if one not in landed.ended)
        if wanted.before_armour and landed.amount < wanted.amount:
            self.arithmetic.append(correction_text.less_armour(wanted.amount, landed.amount))
        self.arithmetic += [correction_text.rolled(*one) for one in asked]
        stopped = 0 if wanted.before_armour or blow.kind == "miss" else max(0, blow.rolled - blow.amount)
        return replace(
            landed,
            before=before,
            rolled=wanted.amount + stopped,
            dice=blow.dice,
            damage_type=blow.damage_type,
            # A roll is kept though it is not called for now, so that correcting twice never rolls it again.
            rolls=tuple((dict(blow.rolls) | dict(landed.rolls)).items()),
        )


def as_it_stands(blow: Blow) -> Amendment | None:
    """The amendment that changes nothing."""
    return None if blow.kind == "miss" else Amendment(blow.amount, blow.location)


def correct(case: Case, correction: Correction) -> Action[Outcome[Any]]:
    """The victim as the correction leaves them, and the line that tells of it. Raises Refusal if nothing changes."""
    first = case.written.number
    reworking = _Reworking(case)
    dropped = [one for one in case.impact.begun if one.name in correction.without and not one.renewed]
    unfounded = {one.name for one in dropped}  # Until a later line gives one anew.
    struck = [first]
    revised: dict[int, Impact] = {}
    for number, impact in case.impacts.items():
        if number < first:
            continue
        wanted = tuple(map(as_it_stands, impact.blows))
        begun = impact.begun
        if number == first:
            wanted = correction.blows
            begun = tuple(one for one in begun if one not in dropped)
        elif impact.cause in unfounded:
            wanted = (None,) * len(impact.blows)
            struck.append(number)
        else:
            begun = tuple(replace(one, renewed=False) if one.name in unfounded else one for one in begun)
            unfounded -= {one.name for one in begun}
        blows = []
        for blow, amendment in zip(impact.blows, wanted, strict=True):
            blows.append((yield from reworking.redo(blow, amendment)))
        revised[number] = replace(impact, blows=tuple(blows), begun=begun)
        if number == first:
            revised[number] = yield from reworking.with_effects(impact, revised[number])

    person = case.victim.sheet.person
    pairs = zip(case.impact.blows, revised[first].blows, strict=False)  # Effects may have added some.
    told = [sentence for old, new in pairs if (sentence := correction_text.amended(person, old, new))]
    told += [correction_text.never_took_hold(case.victim.sheet, one.what) for one in dropped]
    if not told:
        raise Refusal("That is the result as it stands.")
    report = _victim_after(case, reworking, revised, [one for one in dropped if one.name in unfounded])
    line = LogLine(
        (
            correction_text.opening(case.written.round),
            *dict.fromkeys(told),
            *reworking.sentences,
            *report.sentences,
        ),
        (*reworking.arithmetic, *report.arithmetic),
        "gm",
        tuple(Person(*one) for one in case.written.line.about),
        revision=Revision(
            tuple(struck), tuple(one for one in revised.items() if one[1] != case.impacts[one[0]])
        ),
    )
    return Outcome((report.subject,), (line,))


def _victim_after(
    case: Case, reworking: _Reworking, revised: dict[int, Impact], gone: list[Begun]
) -> Report[Any]:
    """The victim as they now are, with the sentences and arithmetic for how that differs."""
    system = case.scene.system
    campaign = case.scene.campaign
    before = case.victim
    is_over = case.scene.fight.status == "over"
    sheet = system.with_hurts(reworking.victim.sheet, reworking.in_place_of(system.hurts_of(before.sheet)))
    if case.is_at_rest:
        sheet = system.after_fight(sheet)
    stance = before.stance if is_over else reworking.victim.stance
    for one in gone:
        if one.is_situation:
            stance = stance.but(situations=tuple(key for key in stance.situations if key != one.what.id))
        else:
            sheet = conditions.without_condition(sheet, one.name)
    report = correction_text.differences(system, campaign, before, Fighter(sheet, stance), is_over)
    is_up = system.vitals(campaign, report.subject).state == "active"

    for condition in reworking.spared:
        if not conditions.condition_named(sheet, condition.name) and (is_up or not condition.flying):
            sheet = conditions.with_condition(sheet, condition)
            report.sentences.append(correction_text.goes_on(sheet, condition))
    if case.is_at_rest:
        sheet, run_out = conditions.pass_time(sheet, 0)
        report.sentences += [sentence for line in run_out for sentence in line.sentences]
    stuns = _stuns(case, case.impacts | revised)
    if not is_over and stuns != _stuns(case, case.impacts) and stuns != stance.stunned:
        stance = stance.but(stunned=stuns)
        if is_up:
            report.sentences.append(correction_text.stun(sheet, stuns))
    report.subject = Fighter(sheet, stance)
    if not is_up or system.wings(campaign, before.sheet) == "sound" != system.wings(campaign, sheet):
        bring_down(report)
    return report


def _stuns(case: Case, impacts: dict[int, Impact]) -> bool:
    """Whether one of the blows stuns, and the turn that this costs has yet to be taken."""
    turns = case.scene.fight.round
    if case.scene.combatant(case.impact.who).turn != "taken":
        turns -= 1
    return any(blow.stuns for one in impacts.values() if one.turns >= turns for blow in one.blows)


def made(scene: Scene, outcome: Outcome[Any], secret: bool) -> Scene:
    """The scene after a correction, whose line is `secret` if the one that it corrects was."""
    [victim] = outcome.fighters
    who = victim.sheet.id
    newly_stunned = victim.stance.stunned and not scene.combatant(who).stance.stunned
    scene = scene.after(outcome)
    if secret:
        scene = replace(scene, log=(*scene.log[:-1], SceneLine(scene.log[-1].line, scene.fight.round, True)))
    if not scene.fight.pending:
        # Morale rolls that are still called for are found again as the scene settles.
        scene = scene.with_combatants(scene.sheets, morale_due=())
    if newly_stunned and scene.fight.acting == who and scene.combatant(who).turn == "begun":
        return turn_order.next_turn(scene)
    return turn_order.settled(scene)
