"""Spells cast outside a fight."""

from cran_desktop.rules.core.text import sort_key
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import spells
from cran_desktop.rules.cran.entries import Spell
from cran_desktop.rules.cran.session.checks import SpellCheck
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.cran.checks import keep_spell
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session.evening import SCREEN
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.cran.improvising import ask_for_spell
from cran_desktop.views.cran.session.check import CheckPanel
from cran_desktop.views.kit import Row, button, column, combo, fill_combo, holder, label, row


def _facts(campaign: Campaign, spell: Spell) -> str:
    rating = f"{campaign.name_of(spell.college)} {spell.minimum}+ ({spell.difficulty})"
    return " · ".join([rating, *spells.effect_phrases(spell), *spells.limit_phrases(spell)])


class SpellPanel(CheckPanel):
    key = "spells"
    nothing_chosen = "Pick a spell from the list, or improvise one."

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self._spell: Spell | None = None
        self._subject: Character | None = None
        self.chooser = self.list_of("spells")
        self._improvise = button(
            "Improvise…", self._ask_for_spell, tip="Rate a spell that a player has just made up."
        )
        self._keep = button("Keep in the campaign", self._keep_spell, tip="Add it to the list of spells.")
        self._target = combo("Cast on")
        self._target.activated.connect(self.refresh)
        target = holder(row(label("Cast on"), (self._target, 1)))
        self.lay_out(column(self._improvise, (self.chooser, 1)), corner=(self._keep,), options=(target,))
        self.setFocusProxy(self.chooser)

    def _listed(self) -> list[Row]:
        """What the party can cast comes first."""
        campaign = self.workspace.campaign
        party = self.workspace.sheets("party")
        castable = {spell.id for one in party for spell in spells.castable(campaign, one)}
        known = [one for one in campaign.entries.values() if isinstance(one, Spell) and not one.retired]
        known.sort(key=lambda one: (one.improvised, one.id not in castable, sort_key(one.name)))
        return [
            Row(
                one.id,
                (one.name + (" (improvised)" if one.improvised else ""),),
                muted=one.id not in castable,
                words=(
                    one.name,
                    "improvised" if one.improvised else "",
                    _facts(campaign, one),
                    one.description,
                ),
            )
            for one in known
        ]

    def chosen(self) -> SpellCheck | None:
        workspace = self.workspace
        self.chooser.set_rows(self._listed())
        self._spell = workspace.campaign.find(Spell, self.chooser.key)
        self._keep.setVisible(bool(self._spell and self._spell.improvised))
        people = [*workspace.sheets("party"), *self.trying.foes()]
        names = [(one.id, one.name + (" (foe)" if one.role == "foe" else "")) for one in people]
        fill_combo(self._target, [("", "the caster, or a thing"), *names])
        self._subject = workspace.find(Character, self._target.currentData())
        return SpellCheck(self._spell, self._subject, self.modifier.value()) if self._spell else None

    def describe(self) -> str:
        assert self._spell
        about = self._spell.description
        if self._subject and self._subject.role == "foe":
            about = "The journal tells what it does; the foe in your list stays as it is."
        elif self._spell.damage and not self._subject:
            about = "Choose whom it is cast on, or no damage is rolled."
        return f"{_facts(self.workspace.campaign, self._spell)}\n{about}".strip()

    def is_secret(self) -> bool:
        return bool(self._spell and self._spell.secret)

    def _ask_for_spell(self) -> None:
        def use(spell_id: str) -> None:
            self.chooser.turn_to(spell_id)
            self.start_afresh()
            self.prompt.setFocus()

        ask_for_spell(
            self._improvise, self.workspace, self.table.chosen_key(), ScreenLink(SCREEN, self.key), use
        )

    def _keep_spell(self) -> None:
        if self._spell:
            keep_spell(self.workspace, self._spell, self.table.chosen_key(), ScreenLink(SCREEN, self.key))
