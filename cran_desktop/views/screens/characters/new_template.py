"""The dialog that makes a template from a sheet."""

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.viewmodels.characters.new_template import NewTemplate
from cran_desktop.views.kit import Dialog, column, label, literal, scrolled, toast
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.characters.preview import PreviewPane


class NewTemplateDialog(Dialog):
    """A name and a description, over what a player would get."""

    def __init__(self, parent: QWidget, model: NewTemplate) -> None:
        super().__init__(parent, model.title)
        self._model = model
        self._screen = parent
        self._name = QLineEdit(model.name)
        self._name.setAccessibleName("Name of the template")
        self._description = QLineEdit(" ".join(model.description.split()))
        self._description.setAccessibleName("What players read of it")
        self._description.setCursorPosition(0)
        self._note = label(role="warn", wrap=True)
        preview = PreviewPane()
        preview.show_state(model.preview())
        for field in (self._name, self._description):
            self.body.addLayout(column(label(field.accessibleName(), "muted"), field, spacing=2))
        self.body.addWidget(self._note)
        self.body.addWidget(scrolled(preview), 1)
        self.add_buttons("", self._save)
        self._name.textChanged.connect(self._named)
        self._named(model.name)
        self.resize(scaled(620), min(scaled(600), parent.window().height()))
        self._name.setFocus()
        self._name.selectAll()

    def _named(self, name: str) -> None:
        naming = self._model.naming(name)
        self._note.setText(naming.note)
        self._note.setVisible(bool(naming.note))
        self.ok.setText(literal(naming.ok_text))

    def _save(self) -> None:
        toast(self._screen, self._model.save(self._name.text(), self._description.text()), "good")
