"""CRAN's Spells tool: a spell cast outside a fight. Also the steps that store an improvised one, in a fight too."""

from dataclasses import dataclass, replace
from functools import lru_cache

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import sort_key
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import spells
from cran_desktop.rules.cran.entries import Spell
from cran_desktop.rules.cran.session.checks import SpellCheck, keep_improvised
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.cran.session.checks import CheckModel, ChosenCheck
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.viewmodels.workspace import Workspace


def improvise(workspace: Workspace, spell: Spell, place: ScreenLink) -> None:
    """Stores an improvised spell, since a casting may outlast this run of the app. It is not offered unless kept."""
    name = message("undo.cran.improvise", "improvising {spell}", spell=spell.named())
    with workspace.step(name, place) as step:
        step.put(spell)


def keep_spell(workspace: Workspace, spell: Spell, inventor_id: str, place: ScreenLink) -> None:
    """Makes an improvised spell one of the campaign's."""
    name = message("undo.cran.keep_spell", "keeping {spell}", spell=spell.named())
    with workspace.step(name, place) as step:
        step.put(*keep_improvised(workspace.campaign, spell, workspace.find(Character, inventor_id)))


@dataclass(frozen=True)
class SpellOptionsState:
    """Whom the spell is cast on, and whether it is an improvised one that could be kept."""

    subject: Selection
    can_be_kept: bool


class SpellModel(CheckModel):
    """A check of a spell, cast on someone or on nobody."""

    nothing_chosen = "Pick a spell from the list, or improvise one."
    _subject_id = ""

    def rows(self) -> tuple[Row, ...]:
        campaign = self.workspace.campaign
        return _spell_rows(
            campaign, tuple(_castable(campaign, one) for one in self.workspace.sheets("party"))
        )

    def chosen(self) -> ChosenCheck | None:
        spell = self._spell()
        if spell is None:
            return None
        subject = self.workspace.find(Character, self._subjects().chosen)
        about = spell.description
        if subject and subject.role == "foe":
            about = "The journal tells what it does; the foe in your list stays as it is."
        elif spell.damage and not subject:
            about = "Choose whom it is cast on, or no damage is rolled."
        description = f"{_facts(self.workspace.campaign, spell)}\n{about}".strip()
        return ChosenCheck(SpellCheck(spell, subject, self.modifier), description, spell, subject)

    def options_state(self) -> SpellOptionsState:
        spell = self._spell()
        return SpellOptionsState(self._subjects(), bool(spell and spell.improvised))

    def choose_subject(self, sheet_id: str) -> None:
        self._subject_id = sheet_id
        self.changed.emit()

    def keep_improvised(self) -> None:
        """Makes the chosen spell one of the campaign's. Whoever is to roll it counts as its inventor."""
        if spell := self._spell():
            keep_spell(self.workspace, spell, self.state().roller, self.place)

    def _spell(self) -> Spell | None:
        return self.workspace.campaign.find(Spell, self.key)

    def _subjects(self) -> Selection:
        """The campaign's foes are listed by their headings, since there may be thousands to load."""
        present = [*self.workspace.sheets("party"), *self.foes_in_fights()]
        options = [("", "the caster, or a thing"), *((one.id, one.name) for one in present)]
        options += [(one.id, f"{one.name} (foe)") for one in self.workspace.headings(Sheet, "foe")]
        return Selection.of(options, self._subject_id)


def _facts(campaign: Campaign, spell: Spell) -> str:
    rating = f"{campaign.name_of(spell.college)} {spell.minimum}+ ({spell.difficulty})"
    return " · ".join([rating, *spells.all_effect_phrases(campaign, spell), *spells.limit_phrases(spell)])


@lru_cache(maxsize=32)
def _castable(campaign: Campaign, caster: Character) -> frozenset[str]:
    return frozenset(spell.id for spell in spells.castable(campaign, caster))


@lru_cache(maxsize=1)
def _rows_by_name(campaign: Campaign) -> list[tuple[Spell, Row]]:
    """Every spell that is not retired, with the row that it has when someone can cast it."""
    known = [one for one in campaign.entries.values() if isinstance(one, Spell) and not one.retired]
    found = []
    for spell in sorted(known, key=lambda one: sort_key(one.name)):
        label = f"{spell.name} (improvised)" if spell.improvised else spell.name
        words = (spell.name, label, _facts(campaign, spell), spell.description)
        found.append((spell, Row(spell.id, (label,), words=words)))
    return found


@lru_cache(maxsize=1)
def _spell_rows(campaign: Campaign, castable_by_each: tuple[frozenset[str], ...]) -> tuple[Row, ...]:
    """What the party can cast comes first, and what was improvised last."""
    castable = frozenset[str]().union(*castable_by_each)
    ranked = sorted(
        _rows_by_name(campaign), key=lambda pair: (pair[0].improvised, pair[0].id not in castable)
    )
    return tuple(row if row.key in castable else replace(row, muted=True) for _, row in ranked)
