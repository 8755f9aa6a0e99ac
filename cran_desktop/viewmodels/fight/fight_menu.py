"""The menu of fights: the commands on the open one, and the others to go to."""

from collections.abc import Callable
from functools import partial

from cran_desktop.rules.combat import sides
from cran_desktop.rules.core.messages import message
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.mob_menu import MobMenu
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem

_NOT_RUNNING = "It is not running."


def fight_menu(
    fights: Fights,
    open_fight: Callable[[str], object],
    show_notes: Callable[[], object],
    ground_switches: list[MenuItem],
) -> list[MenuItem]:
    """The whole menu. `open_fight` is given the id of another fight."""
    status = fights.open_scene.fight.status
    sort = partial(fights.change, message("undo.fight.sort", "the sorting"), sides.by_initiative)
    return [
        MenuItem("New fight", fights.new),
        *_other_fights(fights, open_fight),
        SEPARATOR,
        MenuItem("Notes on this fight…", show_notes),
        MenuItem("Sort by initiative", sort),
        SEPARATOR,
        _automatic_foes(fights),
        *([_automatic_party(fights)] if fights.workspace.system.declares_defences else []),
        *_morale_items(fights),
        SEPARATOR,
        *ground_switches,
        SEPARATOR,
        MenuItem("Pause this fight", fights.pause, why_not="" if status == "running" else _NOT_RUNNING),
        MenuItem(
            "End this fight", fights.finish, why_not="" if status in ("running", "paused") else _NOT_RUNNING
        ),
        MenuItem("Prepare a copy of this fight", fights.prepare_again),
        MenuItem("Delete this fight", fights.delete),
    ]


def _other_fights(fights: Fights, open_fight: Callable[[str], object]) -> list[MenuItem]:
    def item(text: str, fight_id: str) -> MenuItem:
        return MenuItem(text, partial(open_fight, fight_id), ticked=fight_id == fights.open_id)

    items = [
        item(f"{one.name} ({status})", one.id)
        for status in ("running", "paused", "prepared")
        for one in fights.listed(status)
    ]
    if earlier := tuple(item(one.name, one.id) for one in fights.listed("over")):
        items.append(MenuItem("Earlier fights", items=earlier))
    return items


def foe_switches(fights: Fights) -> list[MenuItem]:
    """The ticks that hold for all foes, which a prepared fight has in sight."""
    return [_automatic_foes(fights), *_morale_items(fights)[:1]]


def _automatic_foes(fights: Fights) -> MenuItem:
    scene = fights.open_scene
    automatic = sides.foes_are_automatic(scene)
    has_foes = any(not sheet.is_players for sheet in scene.sheets.values())
    toggle = partial(sides.with_automatic_foes, automatic=not automatic)
    return MenuItem(
        "The app plays the foes",
        partial(fights.change, message("undo.fight.automatic", "automatic foes"), toggle),
        ticked=automatic,
        why_not="" if has_foes else "Add a foe first.",
        tip="It rolls and defends for them, and Ctrl+Enter plays their turns. Also for those who join later.",
    )


def _automatic_party(fights: Fights) -> MenuItem:
    scene = fights.open_scene
    ids = [who for who, sheet in scene.sheets.items() if sheet.is_players]
    defends = bool(ids) and all(scene.combatant(who).auto_defend for who in ids)
    name = message("undo.fight.party_defends", "the party's automatic defences")
    return MenuItem(
        "The app defends for the party",
        partial(fights.change, name, lambda scene: scene.with_combatants(ids, auto_defend=not defends)),
        ticked=defends,
        why_not="" if ids else "Add the party first.",
        tip="It takes their best defence, so that automatic foes need not wait. The players still roll their own dice.",
    )


def _morale_items(fights: Fights) -> list[MenuItem]:
    """The tick that has all foes check morale, and the command that has them roll. Some systems have neither."""
    scene = fights.open_scene
    if scene.system.effects.resisting is None:
        return []
    foes = MobMenu(fights, [one.id for one in sides.foes_of(scene)])
    return [foes.checks_morale("The foes check morale"), foes.roll_morale("Roll the foes' morale now")]
