"""What a Ready manoeuvre can do: stand up, pick up a weapon, or change a magazine."""

from collections.abc import Iterator

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import magazines
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import situations
from cran_desktop.rules.interface.readying import Readying, ending_situations
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import thing_of


def reloading_key(item_id: str) -> str:
    """The key of the Ready that changes an item's magazine."""
    return f"load {item_id}"


def readyings(campaign: Campaign, fighter: Fighter[Character]) -> dict[str, Readying[Character]]:
    """All that the fighter could use a Ready for, by key, the most pressing first."""
    found = dict(_ending_situations(campaign, fighter)) | dict(_picking_up(campaign, fighter))
    found |= dict(_reloading(campaign, fighter))
    gets_ready = message("d100.ready.other", "{who} gets ready.", who=fighter.sheet.person)
    return found | {"other": Readying("Something else", gets_ready, fighter)}


def _ending_situations(
    campaign: Campaign, fighter: Fighter[Character]
) -> Iterator[tuple[str, Readying[Character]]]:
    ended = (one for one in situations.named_by(campaign, fighter.stance.situations) if one.ended_by_ready)
    sentence = message("d100.ready.situation", "{who} is no longer {situation:lower}.")
    return ending_situations(fighter, ended, sentence)


def picking_up_key(item_id: str) -> str:
    """The key of the Ready that picks up a dropped item."""
    return f"pick up {item_id}"


def _picking_up(campaign: Campaign, fighter: Fighter[Character]) -> Iterator[tuple[str, Readying[Character]]]:
    character = fighter.sheet
    for item in character.items:
        if item.is_left_behind and (thing := thing_of(campaign, item)):
            sentence = message(
                "d100.ready.picks_up",
                "{who} picks up the {weapon:lower}.",
                who=character.person,
                weapon=thing.named("weapon"),
            )
            after = Fighter(character.with_item(item.but(ready=True, dropped=False)), fighter.stance)
            yield picking_up_key(item.id), Readying(f"Pick up {thing.name}", sentence, after)


def _reloading(campaign: Campaign, fighter: Fighter[Character]) -> Iterator[tuple[str, Readying[Character]]]:
    character = fighter.sheet
    for item, weapon in magazines.not_full(campaign, character):
        if magazines.why_not_reload(campaign, character, weapon):
            continue
        sentence = message(
            "d100.ready.reloads",
            "{who} reloads the {weapon:lower}: {rounds:round|rounds}.",
            public="{who} reloads the {weapon:lower}.",
            who=character.person,
            weapon=weapon.named("weapon"),
            rounds=character.amount(weapon.magazine),
        )
        after = Fighter(magazines.reloaded(campaign, character, item, weapon), fighter.stance.but(aim=0))
        label = f"Reload {weapon.name}, {magazines.rounds_left(character, item.id, weapon)} left"
        yield reloading_key(item.id), Readying(label, sentence, after)
