"""An area weapon's attack: one attack roll against each victim's dodge, and one damage roll for all who are hit."""

from collections.abc import Callable
from dataclasses import dataclass

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.dice import THREE_D6
from cran_desktop.rules.core.engine import HIT, MISS, Action, Answer, Roll, Verdict, ruled
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.arms import Wielded
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import after_hit, attack, attack_text, ground, wounds
from cran_desktop.rules.cran.combat.attack import DEFENDED, Attack
from cran_desktop.rules.cran.combat.hurts import hurts_of
from cran_desktop.rules.cran.manoeuvres import Manoeuvre
from cran_desktop.rules.ground.engagement import Engagement
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.interface import area_text, hit_effects
from cran_desktop.rules.interface.action import Context, Outcome, Target, blast_of
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

_VERDICTS = (MISS, DEFENDED, HIT)


@dataclass(frozen=True)
class AreaAttack:
    """An area attack that the rules allow, as an attack `on_each` victim. `on_anyone` has what they all share."""

    on_anyone: Attack
    on_each: tuple[Attack, ...]
    footprint: Footprint | None


def area_attack(
    context: Context[Character], actor: Fighter[Character], manoeuvre: Manoeuvre, way: Wielded, metres: float
) -> AreaAttack:
    """The attack on a context's targets. Of the ground only zones count, and not the cover that they give."""
    command = context.command

    def on(target: Target[Character]) -> Attack:
        victim = actor if target.fighter.sheet.id == actor.sheet.id else target.fighter
        body = stats.body_of(context.campaign, victim.sheet).location("")
        from_ground = ground.circumstances(target.engagement, False, command.unticked)
        return Attack(actor, victim, manoeuvre, way, body, command, metres, from_ground)

    nobody = Fighter(actor.sheet.but(id="", conditions=()))
    anyone = on(Target(nobody, Engagement(attacker_in=context.actor_in)))
    return AreaAttack(anyone, tuple(map(on, context.targets)), context.footprint)


@dataclass(frozen=True)
class _Chance:
    """How the attack roll is read for one victim. `edge` is AT − DEF, or None if they are hit whatever is rolled."""

    edge: int | None
    dodges: bool
    arithmetic: Callable[[int], Message]

    def verdict(self, total: int) -> Verdict:
        return HIT if self.edge is None else attack.chart(total + self.edge, 0, self.dodges)

    def read(self, answer: Answer) -> tuple[Verdict, Message]:
        """The verdict with its arithmetic. The GM's ruling holds for all."""
        if isinstance(answer, int):
            return self.verdict(answer), self.arithmetic(answer)
        verdict = next(one for one in _VERDICTS if one.key == answer)
        return (MISS if verdict is DEFENDED and not self.dodges else verdict), ruled(verdict)


@cached_by_identity
def _chance(campaign: Campaign, one: Attack) -> _Chance:
    dodge = attack.defences_against(campaign, one).ratings.get("dodge")
    if dodge is None and attack.hits_without_a_roll(campaign, one):
        return _Chance(None, False, lambda total: attack.AUTOMATIC)
    rating: Sum = dodge or attack.undefended(campaign)
    at = attack.attack_rating(campaign, one)
    return _Chance(at.value - rating.value, dodge is not None, attack_text.arithmetic(at, rating, 0))


@cached_by_identity
def _attack_prompt(campaign: Campaign, whole: AreaAttack) -> Roll:
    """The one attack roll. Its own verdict is the best that it comes to against anyone."""
    chances = [_chance(campaign, one) for one in whole.on_each]

    def verdicts(total: int) -> tuple[Verdict, ...]:
        return tuple(chance.verdict(total) for chance in chances)

    def best(total: int) -> Verdict:
        return max(verdicts(total), key=_VERDICTS.index, default=MISS)

    attacker = whole.on_anyone.attacker.sheet
    return Roll(
        "attack", attacker.id, "Attack roll", THREE_D6, _hint(chances), best, _VERDICTS, effect=verdicts
    )


def _hint(chances: list[_Chance]) -> str:
    """What the attack roll's prompt says of the totals that it takes to hit."""
    if not chances:
        return "Nobody is caught."
    totals = THREE_D6.totals
    hitting = [[total for total in totals if chance.verdict(total) is HIT] for chance in chances]
    needed = [found[0] if found else totals[-1] + 1 for found in hitting]
    if min(needed) == max(needed):
        return attack.hint_for(needed[0])
    if max(needed) > totals[-1]:
        return f"Hits some on {min(needed)} or more."
    return f"Hits some on {min(needed)}, and all on {max(needed)} or more."


def resolve(campaign: Campaign, whole: AreaAttack) -> Action[Outcome[Character]]:
    """The whole attack: its roll, its damage if anyone is hit, and then each victim's wound in turn order."""
    shared = whole.on_anyone
    weapon = shared.way.weapon
    assert weapon.area
    answer = yield _attack_prompt(campaign, whole)
    readings = [_chance(campaign, one).read(answer) for one in whole.on_each]
    attacker = attack.after_shot(shared.attacker, shared.way)

    blow = attack.blow_of(campaign, shared.attacker.sheet, shared.way, shared.manoeuvre)
    hit = [
        one.defender.sheet
        for one, (verdict, _) in zip(whole.on_each, readings, strict=True)
        if verdict is HIT
    ]
    if hit:
        prompt = attack.damage_prompt(attacker.sheet, blow, f"It hits {area_text.named(hit)}.")
        amount = yield from attack.roll_damage(blow, prompt)

    opening = area_text.attacks(attacker.sheet, weapon, weapon.thrown)
    lines = [say(opening, arithmetic=[area_text.catches(weapon.area, len(whole.on_each))])]
    fighters = {attacker.sheet.id: attacker}
    befallen = []
    for one, (verdict, arithmetic) in zip(whole.on_each, readings, strict=True):
        victim = attack.after_surprise(campaign, fighters.get(one.defender.sheet.id, one.defender))
        if verdict is HIT:
            report = yield from wounds.strike(
                campaign, victim, "body", amount, blow.damage_type, in_full=True
            )
            sentence = area_text.is_hit(victim.sheet, report.damage)
        else:
            report = Report(victim)
            report.note_miss(hurts_of(victim.sheet), str(blow), "body", blow.damage_type)
            report.on_hit = hit_effects.on_hit(weapon, shared.manoeuvre)
            sentence = _dodges(victim.sheet) if verdict is DEFENDED else area_text.is_missed(victim.sheet)
        befallen.append((report, verdict, sentence, arithmetic))
    struck = [report for report, verdict, _, _ in befallen if verdict is HIT]
    yield from after_hit.apply(campaign, attacker.sheet, weapon, shared.manoeuvre, struck)

    results = []
    for report, verdict, sentence, arithmetic in befallen:
        lines.append(area_text.victim_line(attacker.sheet, report, sentence, arithmetic))
        results.append(report.result(verdict.key))
        fighters[report.subject.sheet.id] = report.subject
    blast = blast_of(whole.footprint, weapon)
    return Outcome(tuple(fighters.values()), tuple(lines), tuple(results), blast=blast)


def _dodges(victim: Character) -> Message:
    return message("cran.area.dodged", "{who} dodges clear.", who=victim.person)
