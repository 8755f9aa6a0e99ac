"""An evening's recap, to send round. It is made from lines that are already as the players may read them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from cran_desktop.exchange.interface.document import Document, Prose
from cran_desktop.exchange.interface.sections import credit_of, joined, noted
from cran_desktop.exchange.notes import NoteLine, Run, note_lines
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.combat import mobs
from cran_desktop.rules.combat.fight import PARTY, Scene
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.messages import Person
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.rules.model.writings import EveningNotes
from cran_desktop.rules.systems import SYSTEMS

_LOOT_KEYS = ("loot.taken", "loot.sold")
_FALLS = {
    "health.faints": "was knocked out",
    "ruling.unconscious": "was knocked out",
    "health.dies": "died",
    "ruling.dead": "died",
    "correction.alive": "was knocked out",
}
_FALLS_OF_SEVERAL = {"was knocked out": "were knocked out", "died": "died"}
_NEVER_FELL = ("correction.up", "correction.up_afterwards")
_BULLET = "•"


def recap(
    campaign: Campaign,
    evening: EveningNotes,
    date: str,
    lines: Sequence[StoredLogLine],
    party: Collection[str],
    scene_of: Callable[[str], Scene | None],
) -> Document:
    """The story, the public notes, each fight in a few lines, the loot and the awards.

    `scene_of` finds a fight that is still kept. Its name is the GM's own, and is never told.
    """
    fights = defaultdict[str, list[StoredLogLine]](list)
    for one in lines:
        if one.fight and one.round:
            fights[one.fight].append(one)
    told = [line for key, own in fights.items() for line in _fight(own, party, scene_of(key))]
    notes = [
        line if line.marker or line.heading else replace(line, marker=_BULLET)
        for one in lines
        if one.line.tone == "note"
        for line in note_lines(one.line.text)
        if line.runs
    ]
    sections = [
        noted("What happened", evening.story),
        Prose("Notes", note=notes),
        Prose("Fights", note=told),
        Prose("Loot", note=_listed(lines, _LOOT_KEYS)),
        Prose("Awards", note=_listed(lines, exchange_of(campaign.info.system).award_keys)),
    ]
    system = SYSTEMS[campaign.info.system]
    return Document(
        title=evening.title or f"Evening {evening.id}",
        kicker=joined(campaign.info.name, evening.title and f"evening {evening.id}", date),
        brand=system.title,
        blocks=[one for one in sections if not one.is_empty],
        credit=credit_of(system),
    )


def _listed(lines: Iterable[StoredLogLine], keys: Collection[str]) -> list[NoteLine]:
    found = (one.line for one in lines if any(sentence.key in keys for sentence in one.line.sentences))
    return [NoteLine((Run(line.text),), marker=_BULLET) for line in found]


def _fight(lines: Sequence[StoredLogLine], party: Collection[str], scene: Scene | None) -> Iterator[NoteLine]:
    """Against whom it was and how it ended, and then what became of the foes and the party."""
    foes = {who: name for one in lines for who, name in one.line.about if who not in party}
    for who, sheet in scene.sheets.items() if scene else ():
        if sheet.is_object or (scene and scene.combatant(who).side == PARTY):
            foes.pop(who, None)

    is_over = any(sentence.key == "fight.over" for one in lines for sentence in one.line.sentences)
    if not lines[-1].line.sentences:  # Of format 1.
        is_over = scene is None or scene.fight.status == "over"
    rounds = counted(max(one.round for one in lines), "round")
    ending = f"ended after {rounds}" if is_over else f"not yet over after {rounds}"
    fates = []
    # A fight that went on to a later evening no longer says how they stood on this one.
    if is_over and scene and scene.fight.status == "over":
        if foes and scene.standing.isdisjoint(foes) and not scene.standing.isdisjoint(party):
            ending = f"won in {rounds}"
        words = {who: scene.word(who) if who in scene.sheets else "gone" for who in foes}
        fates = _fates(foes, words)

    against = f"Against {_by_kind(foes.values())}" if foes else "A fight"
    yield NoteLine((Run(against, ("strong",)), Run(f": {ending}.")), marker=_BULLET)
    for sentences in filter(None, (fates, _falls(lines, party))):
        yield NoteLine((Run(" ".join(sentences)),), marker="–", indent=1)


def _by_kind(names: Iterable[str]) -> str:
    """Such as "Goblin × 3, Goblin boss"."""
    kinds = defaultdict[str, list[str]](list)
    for name in names:
        kinds[mobs.name_and_number(name)[0]].append(name)
    return ", ".join(f"{kind} × {len(own)}" if own[1:] else own[0] for kind, own in kinds.items())


def _fates(names: Mapping[str, str], words: Mapping[str, str]) -> list[str]:
    """A sentence for each word that describes some of the foes, such as "Fled: Goblin × 3." """
    sharing = defaultdict[str, list[str]](list)
    for who, word in words.items():
        sharing[word].append(names[who])
    if len(sharing) == 1 and len(names) > 1:
        return [f"All of them: {word}." for word in sharing]
    return [f"{word.capitalize()}: {_by_kind(own)}." for word, own in sharing.items()]


def _falls(lines: Iterable[StoredLogLine], party: Collection[str]) -> list[str]:
    """The last fall of each of the party who went down."""
    falls = {}
    for sentence in (sentence for one in lines for sentence in one.line.sentences):
        who = sentence.arguments.get("who")
        if sentence.key in _FALLS and isinstance(who, Person) and who.person in party:
            falls[who.person] = (who.name, _FALLS[sentence.key])
        elif sentence.key in _NEVER_FELL and isinstance(who, Person):
            falls.pop(who.person, None)
    told = []
    for fall in dict.fromkeys(fall for _, fall in falls.values()):
        *others, last = (name for name, own in falls.values() if own == fall)
        told.append(
            f"{', '.join(others)} and {last} {_FALLS_OF_SEVERAL[fall]}." if others else f"{last} {fall}."
        )
    return told
