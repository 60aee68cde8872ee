"""Works the window by what it shows: button texts and field names."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QPlainTextEdit, QTabWidget, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.widgets import theme

PATIENCE_MS = 300_000


class Analyst:
    def __init__(self, qtbot, window, folder):
        self.qtbot = qtbot
        self.window = window
        self.session = window.session
        self.folder = folder
        self.paths = []  # the answers to the next file dialogs
        self.answers = []  # to the next questions about unsaved work
        self.refusals = []  # that no form or page took
        self.crashes = []
        self.session.jobs.failed.connect(self._note_error)

    def _note_error(self, error):
        errors = self.refusals if isinstance(error, Refusal) else self.crashes
        errors.append(str(error))

    @property
    def workspace(self):
        return self.session.workspace

    @property
    def page(self):
        return self.window.page

    @property
    def top(self):
        return QApplication.activeModalWidget() or self.window

    @property
    def status(self):
        return self.window.status_bar.currentMessage()

    def wait(self, milliseconds=1):
        for _ in range(2):  # one job's end may start the next
            self.qtbot.wait(milliseconds)
            self.qtbot.waitUntil(lambda: self.session.jobs.idle, timeout=PATIENCE_MS)
        assert self.crashes == []

    def wait_for(self, condition):
        self.qtbot.waitUntil(condition, timeout=PATIENCE_MS)

    def open(self, lab, page=None):
        """Opens a copy of a prepared workspace, and gives its path."""
        path = self.folder / "Labor Müller.epiage"
        path.write_bytes(lab)
        self.drop(path)
        assert self.workspace.path == path
        if page:
            self.go(page)
        return path

    def go(self, page):
        self.session.go_to(page)
        self.wait()
        return self.page

    def drop(self, *paths):
        self.window.receive_files(list(paths))
        self.wait()

    def dialog(self):
        self.wait()
        assert isinstance(self.top, QDialog), f"no dialog is open; refused: {self.refusals}"
        return self.top

    def close_dialogs(self):
        while self.top is not self.window:
            self.top.close()

    def take_refusal(self):
        """The one refusal that was shown in a message box."""
        [refusal] = self.refusals
        self.refusals.clear()
        assert refusal.lower() == self.dialog().text().lower()
        self.close_dialogs()
        return refusal

    def menu_actions(self):
        actions = {}
        for title in self.window.menuBar().actions():
            for action in title.menu().actions():
                actions[_plain(action.text())] = action
        return actions

    def menu(self, text, *paths):
        self.paths += paths
        self.menu_actions()[text].trigger()
        self.wait()

    def tab(self, text):
        for tabs in self.top.findChildren(QTabWidget):
            titles = [tabs.tabText(number) for number in range(tabs.count())]
            if tabs.isVisible() and text in titles:
                tabs.setCurrentIndex(titles.index(text))
                self.wait()
                return
        raise AssertionError(f"no tab {text} is on show")

    def find(self, name):
        """The visible widget with that accessible name."""
        visible = [widget for widget in self.top.findChildren(QWidget) if widget.isVisible()]
        return next(widget for widget in visible if widget.accessibleName() == name)

    def button(self, text):
        visible = [button for button in self.top.findChildren(QAbstractButton) if button.isVisible()]
        return next(button for button in visible if _plain(button.text()).startswith(text))

    def click(self, text, *paths):
        """`paths` are the answers to the file dialogs that it opens."""
        self.paths += paths
        assert self.button(text).isEnabled(), f"{text} is disabled"
        self.button(text).click()
        self.wait()

    def click_in_menu(self, button_text, text, *paths):
        self.paths += paths
        assert self.button(button_text).isEnabled(), f"{button_text} is disabled"
        actions = self.button(button_text).menu().actions()
        next(action for action in actions if action.text().startswith(text)).trigger()
        self.wait()

    def type(self, **texts):
        """An underscore is a space in a field's name."""
        for name, text in texts.items():
            field = self.find(name.replace("_", " "))
            if isinstance(field, QComboBox):
                field.setCurrentText(text)
                assert field.currentText() == text
            elif isinstance(field, QPlainTextEdit):
                field.setPlainText(text)
            else:
                field.setText(text)
        self.wait()

    def choose_in_cell(self, entries, row, column, text):
        index = entries.grid.model().index(row, column)
        entries.grid.clicked.emit(index)
        choice = entries.grid.indexWidget(index)
        choice.setCurrentText(text)
        choice.activated.emit(choice.currentIndex())
        assert entries.grid.item(row, column).text() == text
        self.wait()

    def fill(self, confirm, **texts):
        """Completes the open form. Gives its complaint if it stays open."""
        dialog = self.dialog()
        self.type(**texts)
        self.click(confirm)
        if self.top is not dialog:
            return ""
        return dialog.banner.text() or "The form stayed open, and said nothing."

    def save_report(self, button, name):
        """Saves the report that is being previewed, closes it, and gives the file's bytes."""
        self.click(button, self.folder / name)
        self.click("Close")
        return (self.folder / name).read_bytes()

    def show_every_exhibit(self, gallery):
        """Gives the titles of those that showed a picture or a table."""
        shown = []
        for number in range(gallery.titles.count()):
            gallery.titles.setCurrentRow(number)
            self.wait()
            has_picture = gallery.figure.isVisible() and not gallery.figure.pixmap.isNull()
            has_table = gallery.table.isVisible() and bool(gallery.table.table.columns)
            if has_picture or has_table:
                shown.append(gallery.titles.item(number).text())
        return shown


def _plain(text):
    return text.replace("&", "").strip()


def column(view, title):
    number = [heading.title for heading in view.table.columns].index(title)
    return [row[number] for row in view.table.rows]


def coloured_cells(view):
    """The column's title, the text and the tone of each kind of cell that has a colour."""
    tones = {theme.colour(tone).name(): tone for tone in theme.TONES}
    cells = set()
    for row in range(view.model.rowCount()):
        for number, heading in enumerate(view.table.columns):
            index = view.model.index(row, number)
            if colour := index.data(Qt.ItemDataRole.ForegroundRole):
                cells.add((heading.title, index.data(), tones[colour.name()]))
    return cells
