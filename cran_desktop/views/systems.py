"""Each rule system's own widgets, found by name so that they load only when shown."""

from importlib import import_module
from typing import Any

from cran_desktop.rules.interface.system import RuleSystem


def system_view(system: RuleSystem[Any], module: str, name: str) -> Any:
    """`name` from `views/<system>/<module>`. Every system has `sheet.SheetView`, `body.BodyView` for the fight's
    card, `body.PublicBodyView` for the players' window, and `table.ROLLS` and `table.CLOSING` for the Session screen.
    One whose plans offer spells also has `improvising.add_spell_actions`.
    """
    return getattr(import_module(f"cran_desktop.views.{system.key}.{module}"), name)
