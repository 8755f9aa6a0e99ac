"""What the GM does to a fight by decree. The log says so."""

from dataclasses import replace
from random import Random
from typing import Any

from cran_desktop.rules.combat import fog, play, turn_order
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, Named, Text, message
from cran_desktop.rules.interface.apply_conditions import put_under
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.interface.report import is_stunned
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model import condition_sentences, conditions
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.log import say

_GM_WORD = message("ruling.gm_word", "the GM's word")


def _ruled(scene: Scene, fighter: Fighter[Any], sentence: Message, reason: Text = _GM_WORD) -> Scene:
    """The scene with a fighter as the GM has changed them, and a log line that says so."""
    line = say(sentence, arithmetic=[reason], tone="gm")
    return turn_order.settled(scene.with_fighter(fighter).saying(line))


def harm(scene: Scene, who: str, blow: Harm, random: Random) -> Scene:
    """Deals damage directly, as from a trap or a fall.

    An action that is under way goes on, unless this harm has rolls of its own to ask for.
    """
    under_way = scene.fight.pending
    after = play.advance(scene, Pending(who=who, harm=blow), random)
    if under_way is None:
        return after
    if after.fight.pending and after.fight.pending.harm:
        raise Refusal("This damage calls for a roll. Finish or cancel the action that is under way first.")
    return after.with_fight(pending=under_way) if after.fight.acting == scene.fight.acting else after


def heal(scene: Scene, who: str, amount: int, location: str) -> Scene:
    """Heals an amount in one location, or with none named everywhere."""
    outcome = scene.system.heal(scene.campaign, scene.fighter(who), amount, location)
    return turn_order.settled(scene.after(outcome))


def set_state(scene: Scene, who: str, state: str) -> Scene:
    """Makes someone "active", "unconscious" or "dead"."""
    fighter = scene.fighter(who)
    sheet = scene.system.set_state(scene.campaign, fighter.sheet, state)
    sentences = {
        "active": message("ruling.up", "{who} is up again.", who=sheet.person),
        "unconscious": message("ruling.unconscious", "{who} is unconscious.", who=sheet.person),
        "dead": message("ruling.dead", "{who} is dead.", who=sheet.person),
    }
    return _ruled(scene, replace(fighter, sheet=sheet), sentences[state])


def toggle_stun(scene: Scene, who: str) -> Scene:
    """Stuns someone, or ends their stun. Stunned in their own turn, they lose it."""
    fighter = scene.fighter(who)
    person = fighter.sheet.person
    if fighter.stance.stunned:
        recovers = message("ruling.not_stunned", "{who} is no longer stunned.", who=person)
        return _ruled(scene, fighter.with_stance(stunned=False), recovers)
    scene = _ruled(scene, fighter.with_stance(stunned=True), is_stunned(fighter.sheet))
    if scene.fight.acting == who and scene.combatant(who).turn == "begun":
        return turn_order.end_turn(scene)
    return scene


def restore_defences(scene: Scene, who: str) -> Scene:
    """Gives someone back the blocks and parries that they have used."""
    fighter = scene.fighter(who).with_stance(defences_used=0)
    sentence = message("ruling.defences", "{who} has all their defences again.", who=fighter.sheet.person)
    return _ruled(scene, fighter, sentence)


def toggle_situation(scene: Scene, who: str, key: str, name: str) -> Scene:
    """Puts someone under a lasting situation, such as being prone, or ends it."""
    fighter = scene.fighter(who)
    before = fighter.stance.situations
    if key in before:
        after = tuple(one for one in before if one != key)
        sentence = condition_sentences.ends(fighter.sheet.person, Named(key, name))
    else:
        after = (*before, key)
        sentence = condition_sentences.begins(fighter.sheet.person, Named(key, name))
    return _ruled(scene, fighter.with_stance(situations=after), sentence)


def add_condition(scene: Scene, who: str, condition: Condition) -> Scene:
    """Puts someone under a condition. If that stops them acting in their own turn, they lose it."""
    report = put_under(scene.campaign, scene.fighter(who), condition)
    traits = words_for(scene.system.effects, scene.campaign).traits(condition)
    begins = conditions.has_begun(report.subject.sheet, condition)
    line = report.line(begins, tuple(traits) or _GM_WORD, tone="gm")
    scene = turn_order.settled(scene.with_fighter(report.subject).saying(line))
    if condition.cannot_act and scene.fight.acting == who and scene.combatant(who).turn == "begun":
        return turn_order.end_turn(scene)
    return scene


def remove_condition(scene: Scene, who: str, name: str) -> Scene:
    fighter = scene.fighter(who)
    condition = conditions.condition_named(fighter.sheet, name)
    if condition is None:
        raise Refusal(f"{fighter.sheet.name} is not under “{name}”.")
    freed = replace(fighter, sheet=conditions.without_condition(fighter.sheet, name))
    return _ruled(scene, freed, conditions.has_ended(fighter.sheet, condition))


def toggle_hidden(scene: Scene, who: str) -> Scene:
    """Hides someone from the players, or brings them into sight."""
    hidden = not scene.combatant(who).hidden
    scene = scene.with_combatant(who, hidden=hidden)
    if scene.combatant(who).is_secret or scene.fight.status == "prepared":
        return scene
    return scene.saying(fog.comes_into_sight(scene.sheets[who]))


def give_turn(scene: Scene, who: str) -> Scene:
    """Lets someone act now, even if they have acted. Whoever was acting comes next."""
    if not scene.can_act(who):
        raise Refusal(f"{scene.sheets[who].name} cannot act.")
    others = [one for one in scene.fight.combatants if one.id != who]
    first_to_come = next((at for at, one in enumerate(others) if one.turn != "taken"), len(others))
    acts_now = message("ruling.acts_now", "{who} acts now.", who=scene.sheets[who].person)
    scene = _ruled(turn_order.move(scene, who, first_to_come), scene.fighter(who), acts_now)
    if scene.combatant(who).turn == "taken":
        scene = scene.with_combatant(who, turn="to come")
    if scene.combatant(who).aboard:
        scene = scene.with_combatant(who, turn="begun")  # Or a ridden mount would let it go by.
    return turn_order.next_turn(scene)


def skip_turn(scene: Scene) -> Scene:
    """Ends the turn of whoever is acting, with nothing done."""
    fighter = scene.fighter(scene.fight.acting)
    skips = message("ruling.skips", "{who} lets the turn go by.", who=fighter.sheet.person)
    return turn_order.end_turn(_ruled(scene, fighter, skips, reason=""))
