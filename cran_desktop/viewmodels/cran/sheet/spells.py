"""The spells of the character's colleges, and the spell book."""

from dataclasses import dataclass, replace

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import spells
from cran_desktop.rules.cran.entries import Spell
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters.states import (
    Listing,
)
from cran_desktop.viewmodels.cran.sheet import chances
from cran_desktop.viewmodels.cran.sheet.model import AskRolls, RollingPart
from cran_desktop.viewmodels.files.replies import AWAITING_PACK
from cran_desktop.viewmodels.shared.menu_items import MenuItem
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.shared.rows import Row

MOST_SUBJECTS = 30  # More than that is no menu; the Session screen casts on anyone.


@dataclass(frozen=True)
class SpellState:
    """What is shown of the chosen spell."""

    explanation: str
    is_in_book: bool
    why_not_write: str
    why_not_cast: str


NO_SPELL = SpellState("", False, "Choose a spell first.", "Choose a spell first.")


@dataclass(frozen=True)
class SpellsState:
    """The Spells page. Those that can be cast come first."""

    spells: Listing[SpellState]
    shows_book: bool
    empty_text: str


class Spells(RollingPart):
    """The Spells page."""

    def state(self) -> SpellsState:
        listed = [self._listed(spell) for spell in spells.studied(self.campaign, self.sheet)]
        listed.sort(key=lambda pair: pair[0].muted)
        shows_book = bool(self.sheet.spell_book) or self.campaign.text("spell_books") == "required"
        cure = (
            AWAITING_PACK
            if self.campaign.info.awaits_pack
            else "Buy a level in a college to learn its spells."
        )
        return SpellsState(Listing.of(listed), shows_book, f"No spells. {cure}")

    def _listed(self, spell: Spell) -> tuple[Row, SpellState]:
        attempt = spells.attempt(self.campaign, self.sheet, spell)
        is_in_book = spell.id in self.sheet.spell_book
        explanation = chances.explained(attempt)
        cells = (
            spell.name,
            ", ".join(spells.all_effect_phrases(self.campaign, spell)) or spell.description,
            "✓" if is_in_book else "",
            *chances.target_and_chance(attempt, self.shows_odds),
        )
        college = self.campaign.name_of(spell.college)
        about = f"{college} {spell.minimum}+ ({spell.difficulty})\n{spell.description}"
        row = Row(
            spell.id,
            cells,
            {0: about, 3: explanation, 4: explanation},
            {1: "muted"},
            muted=not attempt.target,
        )
        limits = " · ".join(spells.limit_phrases(spell))
        return row, SpellState(f"{limits}\n{explanation}", is_in_book, "", chances.why_not(attempt))

    def menu(self, college_id: str, ask: AskRolls) -> list[MenuItem]:
        """A submenu of subjects for each spell of the college."""
        items = []
        for spell in spells.studied(self.campaign, self.sheet):
            if spell.college == college_id:
                attempt = spells.attempt(self.campaign, self.sheet, spell)
                line = chances.menu_item(spell.name, attempt, self.shows_odds)
                items.append(replace(line, items=self.subjects(spell.id, ask)))
        return items

    def subjects(self, spell_id: str, ask: AskRolls) -> tuple[MenuItem, ...]:
        """A command to cast the spell on no one else, and one for each other member of the party."""

        def item(text: str, subject_id: str) -> MenuItem:
            return MenuItem(text, lambda: ask(self.cast(spell_id, subject_id)))

        party = self.model.workspace.headings(Sheet, "party")[:MOST_SUBJECTS]
        others = [item(f"On {one.name}", one.id) for one in party if one.id != self.sheet.id]
        return (item("On no one else", ""), *others)

    def cast(self, spell_id: str, subject_id: str = "") -> Rolling:
        spell = self.campaign.get(Spell, spell_id)
        subject = self.model.workspace.find(Character, subject_id)
        subjects = [Fighter(subject)] if subject else []
        name = message("undo.cran.sheet.cast", "casting {spell}", spell=spell.named())
        return self.model.rolling(
            name, lambda: spells.cast(self.campaign, Fighter(self.sheet), subjects, spell), spell, subject
        )

    def set_in_book(self, spell_id: str, written: bool) -> None:
        others = tuple(one for one in self.sheet.spell_book if one != spell_id)
        book = (*others, spell_id) if written else others
        name = message("undo.cran.sheet.spell_book", "{who}'s spell book", who=self.sheet.person)
        self.model.edit(name, lambda one: replace(one, spell_book=book))
