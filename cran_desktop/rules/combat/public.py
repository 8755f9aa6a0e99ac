"""What the players may know of a fight and its log: all as if the hidden were not there."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from cran_desktop.rules.combat import mobs, sides
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.messages import Amount, Argument, Aside, Item, Message, Named, Person
from cran_desktop.rules.core.narration import narrated
from cran_desktop.rules.model import format1
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import People, RenderedLine, StoredLogLine
from cran_desktop.rules.model.secrets import hidden_ids, is_secret


def without_the_hidden(scene: Scene) -> Scene:
    """The scene as if the hidden, the awaited and the benched were not in it.

    If one of them is acting, the turn goes on to whoever would have it, and the scene's log says what it would.
    """
    hidden = {one.id for one in scene.fight.combatants if one.is_secret or scene.absence(one.id) == "benched"}
    if not hidden:
        return scene
    seen = {key: sheet for key, sheet in scene.sheets.items() if key not in hidden}
    return sides.without_absent(replace(scene, sheets=seen))


@dataclass(frozen=True)
class Disguise:
    """The ids of a fight's `hidden`, and other `names` for those whose own numbers would betray them."""

    hidden: frozenset[str] = frozenset()
    names: Mapping[str, str] = field(default_factory=dict)


def disguise(scene: Scene | None, log: Iterable[StoredLogLine], party: Collection[str]) -> Disguise:
    """The Disguise of a fight, from its scene if there is one, and its log.

    `log` is the fight's whole log, which alone remembers who has left, and whether they left unseen.
    """
    names: dict[str, str] = {}
    unseen: dict[str, bool] = {}
    for written in log:
        for who, name in written.line.about:
            names[who] = name
            # A line about two is secret if either is hidden, so it proves nothing against one already seen.
            if not written.secret or len(written.line.about) == 1 or who not in unseen:
                unseen[who] = written.secret
    if scene:
        names |= {key: sheet.name for key, sheet in scene.sheets.items()}
        unseen |= {one.id: one.is_secret for one in scene.fight.combatants}
    hidden = frozenset(who for who in unseen if unseen[who])
    return Disguise(
        hidden, _renumbered({who: name for who, name in names.items() if who not in party}, hidden)
    )


def _renumbered(names: Mapping[str, str], hidden: Collection[str]) -> dict[str, str]:
    """Closes the gaps that the hidden leave among their like. One who seems alone has no number."""
    alike: dict[str, dict[str, int]] = defaultdict(dict)
    for who, name in names.items():
        stem, digits = mobs.name_and_number(name)
        alike[stem][who] = int(digits or 1)
    renamed = {}
    for stem, numbers in alike.items():
        gaps = [number for who, number in numbers.items() if who in hidden]
        if not gaps:
            continue
        seen = {who: number for who, number in numbers.items() if who not in hidden}
        for who, number in seen.items():
            closed = number - sum(gap < number for gap in gaps)
            renamed[who] = stem if len(seen) == 1 or names[who] == stem else f"{stem} {closed}"
    return renamed


@dataclass(frozen=True)
class Audience:
    """The players, as what they may know: the ids of the `party`, the campaign's secrets, and a fight's disguise."""

    campaign: Campaign
    party: Collection[str]
    disguise: Disguise = field(default_factory=Disguise)


def is_preparation(written: StoredLogLine, party: Collection[str]) -> bool:
    """Whether a line tells of a foe in a fight that had not started, whom the players had not met."""
    return (
        bool(written.fight) and not written.round and any(who not in party for who, _ in written.line.about)
    )


def public_line(line: RenderedLine, audience: Audience) -> RenderedLine | None:
    """The line as the players may read it, without its arithmetic. None if they may read nothing of it."""
    if any(who in audience.disguise.hidden for who, _ in line.about):
        return None
    about = tuple((who, audience.disguise.names.get(who, name)) for who, name in line.about)
    sentences = tuple(told for one in line.sentences if (told := public_message(one, audience)))
    text = narrated(sentences) if line.sentences else _format1_text(line, about, audience)
    return RenderedLine(text, about=about, tone=line.tone, sentences=sentences) if text else None


def public_message(told: Message, audience: Audience) -> Message | None:
    """The message with a stand-in for each secret name, and without the amounts of anyone outside the party.

    None if it has such an amount, and no way to be said without.
    """
    arguments = {name: _public(argument, audience) for name, argument in told.arguments.items()}
    known = {name: argument for name, argument in arguments.items() if argument is not None}
    if len(known) == len(arguments):
        return replace(told, arguments=known)
    return None if told.public is None else Message(f"{told.key}.public", told.public, known)


def _public(argument: Argument, audience: Audience) -> Argument | None:
    """An argument as the players may read it, or None if they may not."""
    if not isinstance(argument, tuple):
        return _public_item(argument, audience)
    known = tuple(item for one in argument if (item := _public_item(one, audience)) is not None)
    return known if len(known) == len(argument) else None


def _public_item(item: Item, audience: Audience) -> Item | None:
    match item:
        case Message():
            return public_message(item, audience)
        case Person():
            return replace(item, name=audience.disguise.names.get(item.person, item.name))
        case Named() if is_secret(item, audience.campaign):
            return item.stand_in
        case Amount() if item.of not in audience.party:
            return None
        case Aside():
            return ""
    return item


def _format1_text(line: RenderedLine, about: People, audience: Audience) -> str:
    """What may be read of a line that has only its English. The last whom it is about is the one it befell."""
    if not about:
        return line.text
    campaign = audience.campaign
    if format1.names_any(line.text, map(campaign.name_of, hidden_ids(campaign))):
        return ""
    names = {form: form for name in _names_with_digits(campaign) for form in (name, name.lower())}
    names |= {old: new for (_, old), (_, new) in zip(line.about, about, strict=True)}
    return format1.retold(
        line.text, names, with_numbers=about[-1][0] in audience.party or line.tone == "note"
    )


@lru_cache(maxsize=1)
def _names_with_digits(campaign: Campaign) -> list[str]:
    return [one.name for one in campaign.entries.values() if any(map(str.isdigit, one.name))]
