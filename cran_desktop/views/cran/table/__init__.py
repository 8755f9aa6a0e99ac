"""CRAN's own tools on the Session screen."""

from cran_desktop.viewmodels.cran.trials import AWARDS
from cran_desktop.views.cran.table.attributes import AttributePanel
from cran_desktop.views.cran.table.awards import AwardPanel
from cran_desktop.views.cran.table.spells import SpellPanel
from cran_desktop.views.cran.table.tasks import TaskPanel
from cran_desktop.views.session.tool import Tool

USUAL_DICE = ("3d6", "d6", "d10", "d20", "d100")
ROLLS = (
    Tool(TaskPanel.key, "Tasks", TaskPanel),
    Tool(AttributePanel.key, "Attributes", AttributePanel),
    Tool(SpellPanel.key, "Spells", SpellPanel),
)
CLOSING = Tool(AWARDS, "End of the evening", AwardPanel)
