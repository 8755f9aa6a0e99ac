"""CRAN's Attributes tool: a plain roll against an attribute."""

from cran_desktop.viewmodels.cran.session.attributes import AttributeModel
from cran_desktop.views.cran.session.checks import CheckPanel
from cran_desktop.views.kit import SimpleTable, column


class AttributePanel(CheckPanel):
    """The attributes as a list, beside the roll."""

    def __init__(self, model: AttributeModel) -> None:
        super().__init__(model)
        listed = model.list_state()
        attributes = SimpleTable("Attribute", ("",))
        attributes.set_rows(listed.rows)
        attributes.choose(listed.chosen)
        attributes.chosen.connect(model.choose)
        attributes.opened.connect(self.go_to_dice)
        self.lay_out(column(attributes), corner=self.party_button())
        self.first_stop = attributes
