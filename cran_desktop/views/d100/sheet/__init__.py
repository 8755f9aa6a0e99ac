"""The d100 character sheet."""

from cran_desktop.views.d100.sheet.view import SheetView

__all__ = ["SheetView"]
