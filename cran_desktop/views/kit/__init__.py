"""The parts that screens are built from. Users' text stays text in all of them.

Text      label(text, role, wrap)  ElidedLabel  set_role  literal  set_tip  tip_html  allow(widget, why_not)
Messages  toast(widget, text, tone)  attempt(widget, fn)  guarded(widget, fn)  announce  with busy():
Controls  button  menu_button(text, fill)  add_action(menu, text, fn, why_not)  check(text, on_toggle)
          pop_up_menu(parent, fill, at)  Caption(tick, text)
          combo  fill_combo(combo, [(key, label)], current)  Tabs  TabBar
          Chips(name, multiple=).set_options([(key, label, tip, why_not)], chosen)  Stepper(name, on_step).set_value
Numbers   spin  decimal_spin(unit=, running_total=)  show_value: the only fields that a number is typed in
Typing    BoundLine / BoundText(name, commit).show_text  flush_typing  SearchBox().matches(*texts)
          NoteField, a BoundText for Markdown, with its format_button
Layout    row / column(widget, layout, STRETCH, (item, share))  flow  FlowLayout  holder  divider  scrolled
          scrolled_page  stack  clear
          Card(title, *corner_widgets).body  EmptyState(title, text, *buttons)
State     Pane[State].show_state, which calls your redraw only when the state differs
Reuse     Pool(make).show_for(items)  LazyTabs(name, pages).refresh_page  LazyPages(chooser, makers).show_page
Windows   Dialog(parent, title).body / .add_buttons(ok_text, on_ok) / .open()  Popover(anchor, title).body / .open()
Display   Badge(text, tone)  Avatar().show_person  Pips  ExplainedNumber(caption).set_sum  explanation(sum)
          Meter().set_value(value, maximum, marks)  OddsBar().set_parts  Legend
Painting  smooth_painter  rounded  write(painter, room, text, face, ink, LEFT / RIGHT / CENTRED)
Tables    SimpleTable(name, headers).set_rows([Row(key, cells)]), with signals chosen(key) and opened(key)
          SearchList(SearchBox(), table).set_rows / .key, with the same two signals
Forms     RecordForm(record_type, choices, only=, skip=, editors=, commit=).show_record / .values, edited(field)
          Editor  ReferenceChips

A QFrame takes the roles card, tile and bar; a QLineEdit big, title and muted. Use these spin boxes, combos and
tabs rather than Qt's own, which the mouse wheel would change. Colours, `font` and `scaled` are in theme.py.
"""

from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.views.kit.autosave import flush_typing, leaves_undo_to_app
from cran_desktop.views.kit.bars import Legend, Meter, OddsBar
from cran_desktop.views.kit.buttons import Caption, button, check, menu_button
from cran_desktop.views.kit.cards import (
    Card,
    EmptyState,
    make_opaque,
    make_scroll_bar_opaque,
    scrolled,
    scrolled_page,
)
from cran_desktop.views.kit.chips import Chips, Option
from cran_desktop.views.kit.combos import combo, fill_combo
from cran_desktop.views.kit.dialogs import Dialog
from cran_desktop.views.kit.display import Avatar, Badge, Pips
from cran_desktop.views.kit.explained_number import ExplainedNumber, explanation
from cran_desktop.views.kit.fields import Changed, Choices, Editor, ReferenceChips
from cran_desktop.views.kit.flow_layout import FlowLayout, flow
from cran_desktop.views.kit.form import RecordForm
from cran_desktop.views.kit.guards import attempt, busy, guarded
from cran_desktop.views.kit.keys import BY_KEYBOARD, ENTER
from cran_desktop.views.kit.layout import CARD_GAP, STRETCH, Item, clear, column, divider, holder, row, stack
from cran_desktop.views.kit.menus import add_action, pop_up_menu
from cran_desktop.views.kit.note_field import NoteField, format_button
from cran_desktop.views.kit.number_field import decimal_spin, show_value, spin
from cran_desktop.views.kit.pages import LazyPages, LazyTabs, Page
from cran_desktop.views.kit.painting import CENTRED, LEFT, RIGHT, rounded, smooth_painter, text_width, write
from cran_desktop.views.kit.pane import Pane
from cran_desktop.views.kit.pool import Pool
from cran_desktop.views.kit.popover import Popover
from cran_desktop.views.kit.search_box import SearchBox
from cran_desktop.views.kit.search_list import SearchList
from cran_desktop.views.kit.stepper import Stepper
from cran_desktop.views.kit.tab_order import tab_through
from cran_desktop.views.kit.table import SimpleTable
from cran_desktop.views.kit.table_model import Index
from cran_desktop.views.kit.tabs import TabBar, Tabs
from cran_desktop.views.kit.text import ElidedLabel, allow, label, literal, set_role, set_tip, tip_html
from cran_desktop.views.kit.text_fields import BoundLine, BoundText, CommandLine
from cran_desktop.views.kit.toasts import announce, has_toast, toast, withdraw_toast

__all__ = [
    "BY_KEYBOARD", "CARD_GAP", "CENTRED", "ENTER", "LEFT", "RIGHT", "STRETCH", "Avatar", "Badge", "BoundLine",
    "BoundText", "Caption", "Card", "Changed", "Chips", "Choices", "CommandLine", "Dialog", "Editor",
    "ElidedLabel", "EmptyState", "ExplainedNumber", "FlowLayout", "Index", "Item", "LazyPages", "LazyTabs",
    "Legend", "Meter", "NoteField", "OddsBar", "Option", "Page", "Pane", "Pips", "Pool", "Popover", "RecordForm",
    "ReferenceChips", "Row", "SearchBox", "SearchList", "SimpleTable", "Stepper", "TabBar", "Tabs",
    "add_action", "allow", "announce", "attempt", "busy", "button", "check", "clear", "column", "combo",
    "decimal_spin", "divider", "explanation", "fill_combo", "flow", "flush_typing", "format_button",
    "guarded", "has_toast", "holder", "label", "leaves_undo_to_app", "literal", "make_opaque", "make_scroll_bar_opaque",
    "menu_button", "pop_up_menu", "rounded", "row", "scrolled", "scrolled_page",
    "set_role", "set_tip", "show_value", "smooth_painter", "spin", "stack", "tab_through", "text_width",
    "tip_html", "toast", "withdraw_toast", "write",
]  # fmt: skip
