"""The CRAN character sheet."""

from cran_desktop.views.cran.sheet.view import SheetView

__all__ = ["SheetView"]
