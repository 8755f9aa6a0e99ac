"""CRAN's Spells tool: a spell cast outside a fight."""

from cran_desktop.viewmodels.cran.session.spells import SpellModel
from cran_desktop.views.cran.improvising import ask_for_spell
from cran_desktop.views.cran.session.checks import CheckList, CheckPanel
from cran_desktop.views.kit import button, column, holder, label, row
from cran_desktop.views.shared.selection_box import SelectionBox


class SpellPanel(CheckPanel):
    """The campaign's spells and a button to improvise another, beside the roll."""

    def __init__(self, model: SpellModel) -> None:
        super().__init__(model)
        self._model = model
        self._list = CheckList("spells", model, self)
        self._improvise = button(
            "Improvise…", self._ask_for_spell, tip="Rate a spell that a player has just made up."
        )
        self._keep = button(
            "Keep in the campaign", model.keep_improvised, tip="Add it to the list of spells."
        )
        self._subject = SelectionBox("Cast on", model.choose_subject)
        subject = holder(row(label("Cast on"), (self._subject.box, 1)))
        self.lay_out(column(self._improvise, (self._list, 1)), corner=self._keep, options=(subject,))
        self.first_stop = self._list.search

    def refresh(self) -> None:
        self._list.show_state(self._model.list_state())
        options = self._model.options_state()
        self._subject.show_state(options.subject)
        self._keep.setVisible(options.can_be_kept)
        super().refresh()

    def _ask_for_spell(self) -> None:
        model = self._model
        ask_for_spell(
            self._improvise, model.workspace, model.state().roller, model.place, self._use_improvised
        )

    def _use_improvised(self, spell_id: str) -> None:
        self._model.choose(spell_id)
        self.go_to_dice()
