"""CRAN's part of the Session screen."""

from cran_desktop.viewmodels.cran.session.attributes import AttributeModel
from cran_desktop.viewmodels.cran.session.experience import ExperienceModel
from cran_desktop.viewmodels.cran.session.spells import SpellModel
from cran_desktop.viewmodels.cran.session.tasks import TaskModel
from cran_desktop.views.cran.session.attributes import AttributePanel
from cran_desktop.views.cran.session.experience import ExperiencePanel
from cran_desktop.views.cran.session.spells import SpellPanel
from cran_desktop.views.cran.session.tasks import TaskPanel
from cran_desktop.views.interface.session import SessionParts, SessionTool

SESSION_PARTS = SessionParts(
    first_tools=(
        SessionTool("tasks", "Tasks", TaskModel, TaskPanel),
        SessionTool("attributes", "Attributes", AttributeModel, AttributePanel),
        SessionTool("spells", "Spells", SpellModel, SpellPanel),
    ),
    last_tools=(SessionTool("experience", "End of the evening", ExperienceModel, ExperiencePanel),),
    usual_dice=("3d6", "d6", "d10", "d20", "d100"),
)
