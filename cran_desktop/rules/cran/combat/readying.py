"""What a Ready manoeuvre can do: stand up, reload, or take something in hand."""

from collections.abc import Container, Iterator
from dataclasses import replace

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.body import HANDS, Hand
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat.defence import situations
from cran_desktop.rules.cran.equipment import Item, Shield, Weapon
from cran_desktop.rules.interface.readying import Readying, ending_situations
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign

_ANYTHING_ELSE = 3


def readyings(campaign: Campaign, fighter: Fighter[Character]) -> dict[str, Readying[Character]]:
    """All that the fighter could use a Ready for, by key, the most pressing first."""
    found = dict(_ending_situations(campaign, fighter)) | dict(_loading(campaign, fighter))
    something_else = Readying(
        "Something else", message("cran.ready.other", "{who} gets ready.", who=fighter.sheet.person), fighter
    )
    others = [(_ANYTHING_ELSE, "other", something_else), *_taking_in_hand(campaign, fighter)]
    return found | {key: readying for _, key, readying in sorted(others, key=lambda one: one[0])}


def _ending_situations(
    campaign: Campaign, fighter: Fighter[Character]
) -> Iterator[tuple[str, Readying[Character]]]:
    """A Ready for each lasting situation that one ends, such as being prone."""
    ended = (one for one in situations(campaign, fighter.stance.situations) if one.ended_by_ready)
    sentence = message("cran.ready.situation", "{who} is no longer {situation:lower}.")
    return ending_situations(fighter, ended, sentence)


def _loading(campaign: Campaign, fighter: Fighter[Character]) -> Iterator[tuple[str, Readying[Character]]]:
    """A Ready for each weapon in hand that is not loaded."""
    character = fighter.sheet
    for way in arms.wielded(campaign, character):
        if not way.item or not way.item.turns_to_load:
            continue
        left = way.item.turns_to_load - 1
        loaded = Fighter(character.with_item(replace(way.item, turns_to_load=left)), fighter.stance)
        if left:
            sentence = message(
                "cran.ready.loading",
                "{who} is loading the {weapon:lower}: {left:turn|turns} to go.",
                public="{who} is loading the {weapon:lower}.",
                left=character.amount(left),
            )
        else:
            sentence = message("cran.ready.loaded", "{who} has loaded the {weapon:lower}.")
        sentence = sentence.filled(who=character.person, weapon=way.weapon.named("weapon"))
        yield f"load {way.item.id}", Readying(f"Load {way.weapon.name}", sentence, loaded)


def _taking_in_hand(
    campaign: Campaign, fighter: Fighter[Character]
) -> Iterator[tuple[int, str, Readying[Character]]]:
    """Each weapon or shield into each hand that could take it, with its urgency and its key."""
    character = fighter.sheet
    out = {str(hand) for hand in HANDS if hand not in stats.usable_hands(campaign, character)}
    for item in character.items:
        thing = stats.thing_of(campaign, item)
        if not isinstance(thing, Weapon | Shield):
            continue
        both = isinstance(thing, Weapon) and thing.two_handed
        for hand in _hands_for(character, item, thing, out):
            held = Fighter(arms.placed(campaign, character, item, hand), fighter.stance.but(aim=0))
            readying = _taking(held, item, thing, "" if both else hand)
            yield _urgency(item, thing, out), f"{hand} {item.id}", readying


def _hands_for(character: Character, item: Item, thing: Weapon | Shield, out: set[str]) -> list[Hand]:
    """The hands that a thing could be moved to. A weapon goes first to the main hand, and a shield to the other."""
    if item.shattered or item.place == "stored" or not item.quantity:
        return []
    if isinstance(thing, Shield):
        hands = [character.off_hand, character.main_hand]
    elif thing.natural:
        hands = []
    elif thing.two_handed:
        can_take = item.place not in HANDS and out.isdisjoint(HANDS)
        hands = [character.main_hand] if can_take else []
    else:
        hands = [character.main_hand, character.off_hand]
    return [hand for hand in hands if hand != item.place and hand not in out]


def _taking(held: Fighter[Character], item: Item, thing: Weapon | Shield, hand: str) -> Readying[Character]:
    """Taking a thing into one hand, or with none named into both."""
    if item.place == "dropped" and hand:
        label = f"Pick up {thing.name}, {hand}"
        sentence = message(
            "cran.ready.picks_up", "{who} picks up and readies the {thing:lower} in the {hand}.", hand=hand
        )
    elif item.place == "dropped":
        label = f"Pick up {thing.name}, both hands"
        sentence = message(
            "cran.ready.picks_up_in_both", "{who} picks up and readies the {thing:lower} in both hands."
        )
    elif hand:
        label = f"{thing.name} to the {hand}"
        sentence = message("cran.ready.takes", "{who} readies the {thing:lower} in the {hand}.", hand=hand)
    else:
        label = f"{thing.name} to both hands"
        sentence = message("cran.ready.takes_in_both", "{who} readies the {thing:lower} in both hands.")
    return Readying(label, sentence.filled(who=held.sheet.person, thing=thing.named(thing.noun)), held)


def _urgency(item: Item, thing: Weapon | Shield, out: Container[str]) -> int:
    """How pressing it is to take a thing in hand, lowest first.

    Changing a thing over from a sound hand comes after everything else.
    """
    if item.place in HANDS:
        return 0 if item.place in out and isinstance(thing, Weapon) else _ANYTHING_ELSE + 1
    return 1 if isinstance(thing, Weapon) and item.place != "dropped" else 2


def why_unarmed(campaign: Campaign, character: Character) -> str:
    """What became of the weapon of someone who is down to their fists. Nothing, for anyone else."""
    if (
        any(way.item for way in arms.wielded(campaign, character))
        or not stats.body_of(campaign, character).hands
    ):
        return ""
    for item in sorted(character.items, key=lambda one: one.place not in HANDS):
        weapon = stats.thing_of(campaign, item)
        if isinstance(weapon, Weapon) and item.quantity and item.place in (*HANDS, "dropped"):
            if item.shattered:
                return f"The {weapon.name.lower()} is shattered."
            if item.place == "dropped":
                return f"The {weapon.name.lower()} is on the ground."
            if weapon.two_handed:
                return f"The {weapon.name.lower()} needs both hands, and one is out of action."
            return f"The hand that holds the {weapon.name.lower()} is out of action."
    return ""
