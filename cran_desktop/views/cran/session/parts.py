"""CRAN's part of the Session screen."""

from cran_desktop.viewmodels.cran.checks import AWARDS
from cran_desktop.views.cran.session.attributes import AttributePanel
from cran_desktop.views.cran.session.awards import AwardPanel
from cran_desktop.views.cran.session.spells import SpellPanel
from cran_desktop.views.cran.session.tasks import TaskPanel
from cran_desktop.views.interface.session import SessionParts, SessionTool

SESSION_PARTS = SessionParts(
    first_tools=(
        SessionTool(TaskPanel.key, "Tasks", TaskPanel),
        SessionTool(AttributePanel.key, "Attributes", AttributePanel),
        SessionTool(SpellPanel.key, "Spells", SpellPanel),
    ),
    last_tools=(SessionTool(AWARDS, "End of the evening", AwardPanel),),
    usual_dice=("3d6", "d6", "d10", "d20", "d100"),
)
