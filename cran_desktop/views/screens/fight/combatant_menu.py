"""The GM's last word on one combatant."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from cran_desktop.rules.combat import rulings, sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Scene
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.views.kit import add_action, set_tip


def _offer(
    fights: Fights,
    name: str,
    menu: QMenu,
    text: str,
    change: Callable[[Scene], Scene],
    ticked: bool | None = None,
) -> QAction:
    action = add_action(menu, text, partial(fights.change, f"{name}: {text.lower()}", change))
    action.setCheckable(ticked is not None)
    action.setChecked(bool(ticked))
    return action


def add_lasting_situations(menu: QMenu, fights: Fights, who: str) -> None:
    scene = fights.scene
    assert scene
    for one in scene.system.lasting_situations(scene.campaign):
        toggle = partial(rulings.toggle_situation, who=who, key=one.key, name=one.label)
        ticked = one.key in scene.combatant(who).stance.situations
        set_tip(_offer(fights, scene.sheets[who].name, menu, one.label, toggle, ticked), one.detail)


def fill_combatant_menu(menu: QMenu, fights: Fights, who: str) -> None:
    scene = fights.scene
    assert scene
    combatant = scene.combatant(who)
    sheet = scene.sheets[who]
    offer = partial(_offer, fights, sheet.name)
    add_action(menu, "Open the sheet", lambda: fights.workspace.revealed.emit(ScreenLink("characters", who)))
    offer(menu, "Hidden from the players", partial(rulings.toggle_hidden, who=who), combatant.hidden)
    if not sheet.is_object:
        rolls = combatant.auto_roll
        defends = combatant.auto_defend
        offer(menu, "The app rolls", lambda now: now.with_combatant(who, auto_roll=not rolls), rolls)
        offer(menu, "The app defends", lambda now: now.with_combatant(who, auto_defend=not defends), defends)
        menu.addSeparator()
        add_lasting_situations(menu, fights, who)
        offer(menu, "Stunned", partial(rulings.toggle_stun, who=who), combatant.stance.stunned)
        if combatant.stance.defences_used:
            offer(menu, "Give back blocks and parries", partial(rulings.restore_defences, who=who))
        states = menu.addMenu("State")
        for state, text in (("active", "Up and awake"), ("unconscious", "Unconscious"), ("dead", "Dead")):
            offer(
                states,
                text,
                partial(rulings.set_state, who=who, state=state),
                scene.vitals(who).state == state,
            )
    for condition in sheet.conditions:
        offer(menu, f"End {condition.name}", partial(rulings.remove_condition, who=who, name=condition.name))
    menu.addSeparator()
    if scene.fight.status == "running" and who != scene.fight.acting and scene.can_act(who):
        offer(menu, "Act now", partial(rulings.give_turn, who=who))
    position = scene.fight.combatants.index(combatant)
    for text, place in (("Move up", position - 1), ("Move down", position + 1)):
        if 0 <= place < len(scene.fight.combatants):
            offer(menu, text, partial(turn_order.move, who=who, position=place))
    side_menu = menu.addMenu("Side")
    for side in dict.fromkeys([PARTY, FOES, *(one.side for one in scene.fight.combatants)]):
        offer(
            side_menu,
            side,
            partial(Scene.with_combatant, combatant_id=who, side=side),
            side == combatant.side,
        )
    if combatant.side != sheet.name:
        offer(
            side_menu, "A side of their own", partial(Scene.with_combatant, combatant_id=who, side=sheet.name)
        )
    offer(menu, "Leave the fight", partial(sides.leave, who=who))


def fill_fight_menu(
    menu: QMenu, fights: Fights, show: Callable[[str], object], show_notes: Callable[[], object]
) -> None:
    """The commands on the open fight, and the other fights to go to."""
    scene = fights.scene
    assert scene
    add_action(menu, "New fight", fights.new)
    for status, heading in (
        ("running", "Running"),
        ("paused", "Paused"),
        ("prepared", "Prepared"),
        ("over", "Over"),
    ):
        listed = fights.listed(status)
        into = menu.addMenu("Earlier fights") if listed and status == "over" else menu
        for one in listed:
            suffix = "" if status == "over" else f" ({heading.lower()})"
            action = add_action(into, one.name + suffix, partial(show, one.id))
            action.setCheckable(True)
            action.setChecked(one.id == scene.fight.id)
    menu.addSeparator()
    add_action(menu, "Notes on this fight…", show_notes)
    foes = [one for one in scene.fight.combatants if scene.sheets[one.id].role != "party"]
    automatic = bool(foes) and all(one.auto_roll and one.auto_defend for one in foes)

    def automate(now: Scene) -> Scene:
        changed = (
            replace(c, auto_roll=not automatic, auto_defend=not automatic) if c in foes else c
            for c in now.fight.combatants
        )
        return now.with_fight(combatants=tuple(changed))

    action = add_action(
        menu, "The app rolls and defends for all foes", partial(fights.change, "automatic foes", automate)
    )
    action.setCheckable(True)
    action.setChecked(automatic)
    add_action(menu, "Sort by initiative", partial(fights.change, "the sorting", sides.by_initiative))
    menu.addSeparator()
    playing = scene.fight.status in ("running", "paused")
    add_action(
        menu,
        "Pause this fight",
        fights.pause,
        "" if scene.fight.status == "running" else "It is not running.",
    )
    add_action(menu, "End this fight", fights.finish, "" if playing else "It is not running.")
    add_action(menu, "Prepare a copy of this fight", fights.prepare_again)
    add_action(menu, "Delete this fight", fights.delete)
