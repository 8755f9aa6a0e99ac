from PySide6.QtWidgets import QDialog, QFileDialog

from cran_desktop.views.kit.file_dialogs import ask_to_save


def test_a_dialog_saves_in_the_folder_that_its_window_used_last(window, monkeypatch, tmp_path):
    offered = []

    def answer(parent, title, path, kinds):
        offered.append(path)
        return str(tmp_path / "Notes.md"), kinds

    monkeypatch.setattr(QFileDialog, "getSaveFileName", answer)
    ask_to_save(window, "Save", "Log", ".md", "Markdown")
    ask_to_save(QDialog(window), "Save", "Sheets", ".pdf", "PDF")
    assert offered[-1] == str(tmp_path / "Sheets.pdf")
