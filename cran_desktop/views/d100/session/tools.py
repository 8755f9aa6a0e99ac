"""The d100 system's part of the Session screen."""

from cran_desktop.viewmodels.d100.session.checks import CheckModel
from cran_desktop.viewmodels.d100.session.contests import ContestModel
from cran_desktop.viewmodels.d100.session.days import DaysModel
from cran_desktop.viewmodels.d100.session.experience import ExperienceModel
from cran_desktop.viewmodels.d100.session.first_aid import FirstAidModel
from cran_desktop.views.d100.session.checks import CheckPanel
from cran_desktop.views.d100.session.contests import ContestPanel
from cran_desktop.views.d100.session.days import DaysPanel
from cran_desktop.views.d100.session.experience import ExperiencePanel
from cran_desktop.views.d100.session.first_aid import FirstAidPanel
from cran_desktop.views.interface.session import REST_TOOL, SessionParts, SessionTool

SESSION_PARTS = SessionParts(
    first_tools=(
        SessionTool("rolls", "Rolls", CheckModel, CheckPanel),
        SessionTool("contest", "Contest", ContestModel, ContestPanel),
        SessionTool("first aid", "First aid", FirstAidModel, FirstAidPanel),
    ),
    rest=SessionTool(REST_TOOL.key, REST_TOOL.title, DaysModel, DaysPanel),
    last_tools=(SessionTool("experience", "End of the evening", ExperienceModel, ExperiencePanel),),
    usual_dice=("d100", "d10", "d4", "d6", "d8", "d12"),
)
