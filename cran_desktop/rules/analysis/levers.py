"""The kinds of change that make a prepared fight easier or harder, each in steps from the least to the most."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from cran_desktop.rules.analysis import recasting
from cran_desktop.rules.analysis.recasting import Group, NewId
from cran_desktop.rules.analysis.threat import HARMLESS, THREATS
from cran_desktop.rules.combat import reinforcements, sides
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.formatting import counted, plain, signed
from cran_desktop.rules.model.sheet import Sheet

MOST_ADDED = 32
_LONGEST_DELAY = 6  # In rounds.
_REINFORCED_IN = 3  # The round.
_MOST_SKILL_STEPS = 8
_METRES = (4, 8, 16, 32)
_LEAST_MOVE = 2  # In metres. A map that leaves less room offers no other approach.
_STAND_INS = 3
_THREAT_ORDER = [*THREATS.values(), HARMLESS]


class Change(NamedTuple):
    """A changed fight, with what was changed in `words`."""

    words: str
    scene: Scene


@dataclass(frozen=True)
class Lever:
    """One kind of change. `pull` makes it by from 1 to `most` steps.

    Levers of one `kind` are much alike to the players, and those with one `subject` change the same thing. One that is
    `unsure` may work in either direction.
    """

    kind: str
    most: int
    pull: Callable[[int], Change]
    subject: str = ""
    unsure: bool = False


@dataclass(frozen=True)
class Levers:
    """The levers of one fight, which leave the sheets of the `side` and of all characters alone.

    `bestiary` has the foes who might stand in for those of the fight.
    """

    scene: Scene
    side: str
    new_id: NewId
    bestiary: Sequence[Sheet] = ()

    def that_make_it(self, harder: bool) -> list[Lever]:
        """Those that may move the fight one way. The plainest come first, and the most drastic last."""
        if not self._groups():
            return [one for one in self._approaches() if one.most]
        counts = self._counts(harder)
        levers = counts[:2]
        levers += self._sooner_or_reinforced() if harder else self._later()
        levers += [*self._approaches(), *self._skill(1 if harder else -1), *counts[2:]]
        if not harder and len(self._groups()) > 1:
            levers.append(self._thinned())
        if not harder:
            levers += self._stand_ins()
        return [one for one in levers if one.most]

    def fine(self, harder: bool) -> list[Lever]:
        """Those with small steps, which can finish what a coarse one began."""
        levers = [*self._counts(harder)[:1], *self._skill(1 if harder else -1)]
        return [one for one in levers if one.most]

    def _counts(self, harder: bool) -> list[Lever]:
        """More or fewer of each group: of the largest, then of the most dangerous, then of the rest."""
        by_size = sorted(self._groups(), key=lambda one: (-len(one.members), -self._rank(one)))
        ordered = by_size[:1] + sorted(by_size[1:], key=self._rank)
        if not harder:
            return [self._fewer(one) for one in ordered]
        # Only the largest group may become a horde: nobody wants 33 of the one slinger.
        enemies = sum(len(one.members) for one in ordered)
        return [self._more(one, enemies if at else MOST_ADDED) for at, one in enumerate(ordered)]

    def _enemies(self) -> list[Group]:
        return [one for one in recasting.groups(self.scene) if one.side != self.side]

    def _groups(self) -> list[Group]:
        """The enemies who are copies of a foe, but for mounts."""
        scene = self.scene
        copies = (one for one in self._enemies() if scene.sheets[one.members[0]].role == "copy")
        return [one for one in copies if not any(scene.combatant(who).aboard for who in one.members)]

    def _rank(self, group: Group) -> int:
        return _threat_rank(self.scene.sheets[group.members[0]])

    def _present(self) -> list[str]:
        """The enemies who are there at the start, of whom one must stay."""
        return [who for one in self._enemies() if not one.arrives for who in one.members]

    def _room(self) -> int:
        return min(MOST_ADDED, sides.MAX_COMBATANTS - len(self.scene.sheets))

    def _more(self, group: Group, most: int) -> Lever:
        def pull(more: int) -> Change:
            words = f"{len(group.members) + more} × {group.label} instead of {len(group.members)}"
            return Change(words, recasting.with_more(self.scene, group, more, self.new_id))

        return Lever("number", min(most, self._room()), pull, group.label)

    def _fewer(self, group: Group) -> Lever:
        count = len(group.members)

        def pull(fewer: int) -> Change:
            words = f"{count - fewer} × {group.label} instead of {count}"
            if fewer == count:
                words = f"Without {group.label}" if count == 1 else f"Without the {count} × {group.label}"
            return Change(words, recasting.without(self.scene, group.members[count - fewer :]))

        is_all = set(group.members).issuperset(self._present())
        return Lever("number", count - 1 if is_all else count, pull, group.label)

    def _thinned(self) -> Lever:
        """Fewer of all, with each group losing about the same share."""
        shares = [
            ((number + 0.5) / len(group.members), self._rank(group), who, group.label)
            for group in self._groups()
            for number, who in enumerate(reversed(group.members))
        ]
        leaving = [(who, label) for *_, who, label in sorted(shares, key=lambda one: one[:2])]
        if present := [one for one in leaving if one[0] in self._present()]:
            leaving.remove(present[-1])

        def pull(fewer: int) -> Change:
            ids = [who for who, _ in leaving[:fewer]]
            return Change(f"Without {self._named(ids)}", recasting.without(self.scene, ids))

        return Lever("thinning", len(leaving), pull)

    def _named(self, ids: Sequence[str]) -> str:
        """Such as "2 × Goblin and Wolf"."""
        names = []
        for group in self._enemies():
            count = sum(who in ids for who in group.members)
            if count:
                names.append(group.label if len(group.members) == 1 else f"{count} × {group.label}")
        return " and ".join([", ".join(names[:-1]), names[-1]] if names[1:] else names)

    def _later(self) -> Iterator[Lever]:
        """Reinforcements come later. With none, the rear half of the enemy becomes them."""
        scene = self.scene
        if any(one.arrives for one in self._enemies()):
            yield Lever("timing", _LONGEST_DELAY, self._rescheduled)
            return
        present = [
            who for who in self._present() if not scene.carrier_of(who) and not scene.combatant(who).aboard
        ]
        if scene.on_ground:
            ours = [one.id for one in scene.fight.combatants if one.side == self.side]
            present.sort(key=lambda who: recasting.distance_to(scene, who, ours))
        rear = present[(len(present) + 1) // 2 :]

        def pull(delay: int) -> Change:
            words = f"{self._named(rear)} held back until round {1 + delay}"
            return Change(words, recasting.as_stored(reinforcements.scheduled(scene, rear, 1 + delay)))

        yield Lever("timing", _LONGEST_DELAY if rear else 0, pull)

    def _rescheduled(self, delay: int) -> Change:
        scene = self.scene
        for group in self._enemies():
            if group.arrives:
                scene = reinforcements.scheduled(scene, group.members, group.arrives + delay)
        words = f"The reinforcements come {counted(abs(delay), 'round')} {'later' if delay > 0 else 'sooner'}"
        return Change(words, recasting.as_stored(scene))

    def _sooner_or_reinforced(self) -> Iterator[Lever]:
        if last := max(one.arrives for one in self._enemies()):
            yield Lever("timing", last - 1, lambda sooner: self._rescheduled(-sooner))
        group = max(self._groups(), key=lambda one: len(one.members))

        def pull(more: int) -> Change:
            scene = recasting.with_more(self.scene, group, more, self.new_id, arrives=_REINFORCED_IN)
            return Change(f"{more} × {group.name} as reinforcements in round {_REINFORCED_IN}", scene)

        yield Lever("timing", self._room(), pull)

    def _approaches(self) -> Iterator[Lever]:
        if self.scene.on_ground:
            yield self._approach(1)
            yield self._approach(-1)

    def _approach(self, direction: int) -> Lever:
        now = last = recasting.approach(self.scene, self.side)
        changes = []
        for metres in _METRES:
            scene = recasting.with_approach(self.scene, self.side, direction * metres)
            apart = recasting.approach(scene, self.side)
            if direction * (apart - last) >= _LEAST_MOVE:
                how = "longer" if direction > 0 else "shorter"
                words = f"A {how} approach, of {plain(round(apart))} m instead of {plain(round(now))} m"
                changes.append(Change(words, scene))
                last = apart
        return Lever("approach", len(changes), lambda step: changes[step - 1], unsure=True)

    def _skill(self, direction: int) -> Iterator[Lever]:
        """All foes fight better or worse, by steps of the system's first variable."""
        scene = self.scene
        variables = scene.system.simulation.variables
        foes = [scene.sheets[who] for group in self._groups() for who in group.members]
        if variables is None or not foes:
            return

        def stepped(sheet: Sheet) -> Sheet:
            skill = variables(scene.campaign, sheet)[0]
            beyond = [one for one in skill.values if direction * (one - skill.current) > 0]
            return skill.apply(sheet, min(beyond, key=lambda one: direction * one)) if beyond else sheet

        first = variables(scene.campaign, foes[0])[0]
        values = sorted(first.values)
        if len(values) < 2 or not isinstance(first.current, int):
            return

        def pull(steps: int) -> Change:
            sheets = foes
            for _ in range(steps):
                sheets = list(map(stepped, sheets))
            amount = signed(direction * steps * (values[1] - values[0]))
            return Change(f"{first.label} {amount} for every foe", recasting.with_sheets(scene, sheets))

        yield Lever("skill", _MOST_SKILL_STEPS, pull, first.label)

    def _stand_ins(self) -> Iterator[Lever]:
        """In place of the most dangerous foe, the nearest in size of each lesser threat."""
        worst = min(self._groups(), key=self._rank)
        size = self.scene.sheets[worst.members[0]].size
        lesser = [one for one in self.bestiary if self._rank(worst) < _threat_rank(one) < len(_THREAT_ORDER)]
        lesser.sort(key=lambda one: (_threat_rank(one), abs(one.size - size)))
        for _, alike in islice(groupby(lesser, _threat_rank), _STAND_INS):
            yield self._instead(worst, next(alike))

    def _instead(self, group: Group, foe: Sheet) -> Lever:
        most = min(self._room(), len(group.members) * 2 ** (_threat_rank(foe) - self._rank(group)))

        def pull(step: int) -> Change:
            number = most + 1 - step
            scene = recasting.with_more(self.scene, group, number, self.new_id, foe)
            words = f"{number} × {foe.name} instead of {self._named(group.members)}"
            return Change(words, recasting.without(scene, group.members))

        return Lever("stand-in", most, pull, foe.name)


def _threat_rank(sheet: Sheet) -> int:
    """0 for the most dangerous. A threat in the GM's own words comes last."""
    return _THREAT_ORDER.index(sheet.threat) if sheet.threat in _THREAT_ORDER else len(_THREAT_ORDER)
