"""The library's screen. It also lists a file that was opened, without importing it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from arcade import key

from game.app import routes
from game.i18n import _, ngettext
from game.records import RecordError
from game.storage.library import GameQuery, LibraryError, LibraryJob, Preview
from game.study.explorer import node_at
from game.ui.art import theme
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.library import filters
from game.ui.views.library.banner import BANNER_HEIGHT, Banner
from game.ui.views.library.dialogs import RenameDialog, ReportDialog
from game.ui.views.library.results import GameRow, Results
from game.ui.views.library.rows import ROW_HEIGHT, paint_row
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.file_chooser import FileChooser
from game.ui.widgets.overlays import MenuDialog
from game.ui.widgets.scroller import BAR_WIDTH, Scroller
from game.words import printable

_WIDEST = 1300


class LibraryView(Screen):
    """The list of games. It fetches only those that are in view."""

    def __init__(
        self,
        services: Services,
        navigator: Navigator,
        query: GameQuery | None,
        back: Back,
        preview: Preview | None = None,
    ) -> None:
        super().__init__(services, navigator)
        self.preview = preview
        self.scroller = Scroller(ROW_HEIGHT)
        self._library = preview or services.profile.library
        self._back = back
        my_name = services.settings.names[0]
        self._filters = filters.Filters(query or GameQuery(), my_name, of_file=bool(preview))
        self._results: Results | None = None
        self._shown: dict[str, GameRow] = {}
        self._deleted: list[tuple[str, Path]] = []
        self._has_trash = False

    def enter(self, after: Screen | None) -> None:
        super().enter(after)
        self._attempt(self._library.refresh)

    def dropped(self, paths: Sequence[Path]) -> bool:
        if not self.preview:
            self._library.add(paths)
            self.services.repaint()
        return not self.preview

    def tick(self, seconds: float) -> bool:
        try:
            changed = self._library.poll()
        except LibraryError as error:
            if not (self._results and self._results.error):
                self.say(str(error), seconds=theme.NOTICE)
            return False
        if changed:
            self._search(again=True)
        return changed

    def escape(self) -> None:
        if self.preview:
            self.preview.close()
        self._back()

    def on_text(self, text: str) -> None:
        """Search for whatever is typed, wherever the keyboard is."""
        if not (self.controls.typing or self.dialog) and self.settled and text.strip():
            self._filters.search.focus(self.controls)
        super().on_text(text)

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        focused = self.focus.control_in(self.controls.all)
        row = self._shown.get(focused.name) if focused and not self.preview else None
        if symbol in (key.HOME, key.END):
            self.scroller.first = self._search().count if symbol == key.END else 0
        elif symbol == key.F and modifiers & key.MOD_ACCEL:
            self._filters.search.focus(self.controls)
        elif symbol == key.Z and modifiers & key.MOD_ACCEL and self._has_trash:
            self._undo()
        elif symbol == key.DELETE and row:
            self._delete(row)
        elif symbol == key.F2 and row and not row.listing.damaged:
            self._ask_title(row)
        else:
            return False
        return True

    def paint(self, canvas: Canvas) -> None:
        bounds, results = canvas.bounds.inset(theme.MARGIN, 22), self._search()
        page = Box.around(bounds.centre, min(bounds.width, _WIDEST), bounds.height)
        header, page = page.cut_top(46, gap=14)
        side, page = page.cut_left(filters.WIDTH, gap=14)
        bar, page = page.cut_top(theme.BUTTON_HEIGHT, gap=12)
        self._filters.paint_bar(self.controls, bar)
        strip = page
        if banner := self._banner():
            strip, page = page.cut_bottom(BANNER_HEIGHT, gap=2)
        self._paint_list(
            page._replace(width=page.width + BAR_WIDTH, height=page.height + 6), results
        )
        if banner:
            banner.paint(self.controls, strip)
        self._filters.paint_dialog_box(self.controls, side)
        self._paint_header(header, results)

    def _paint_header(self, box: Box, results: Results) -> None:
        """Paint the title, the count, and the buttons that open or import games."""
        canvas, navigator = self.controls.canvas, self.navigator
        back, rest = box.cut_left(box.height, gap=16)
        button(self.controls, back, Button(_("Back"), self.escape, icon="arrow-left"))
        main = Button(_("Import"), self._choose_file, icon="import", captioned=True)
        if self.preview:
            main = Button(
                _("Add to the library"), self._import_preview, True, "import", captioned=True
            )
        specs = [
            Button(_("Paste a game"), navigator.paste, icon="clipboard-paste"),
            Button(_("Open"), navigator.ask_for_file, icon="folder-open"),
            main,
        ]
        if not self.preview:
            player = results.searched_name()
            label = _("Report on this player") if player else _("Your report")
            report = partial(self._report_on, routes.Report(self._filters.query.game, player))
            specs.insert(-1, Button(label, report, icon="trending-up", captioned=True))
        if self._has_trash:
            specs.insert(
                0, Button(_("Bring back the last deleted game"), self._undo, icon="undo-2")
            )
        widths = [
            canvas.text_width(spec.label, theme.STRONG) + 72 if spec.captioned else box.height
            for spec in specs
        ]
        strip, rest = rest.cut_right(sum(widths) + 8 * (len(specs) - 1))
        for width, spec in zip(widths, specs, strict=True):
            place, strip = strip.cut_left(width, gap=8)
            button(self.controls, place, spec)
        title, caption = rest.cut_top(27, gap=0)
        name = printable(self.preview.path.name) if self.preview else _("Library")
        canvas.text(name, title, theme.HEADING)
        count = ngettext("{count} game", "{count} games", results.count)
        canvas.text(count, caption, theme.SMALL, theme.MUTED)

    def _paint_list(self, box: Box, results: Results) -> None:
        """Paint the games in view, or why there are none."""
        self._shown = {}
        for index, place in self.scroller.rows(self.controls, box, results.count):
            if row := results.row(index):
                self._shown[name := f"game {index}"] = row
                click, inside = partial(self._open, row), place.cut_bottom(0, gap=6)[1]
                paint_row(self.controls, inside, name, row, click, self._actions(row))
        if self._shown or (self._library.job and not results.error):
            return
        icon, title, text = "search", _("No game matches"), _("Try fewer words, or fewer filters")
        if results.error:
            icon, title, text = "triangle-alert", "", results.error
        elif self.preview and self._filters.query == GameQuery():
            icon, title, text = "triangle-alert", _("This game cannot be read"), ""
        elif self._filters.query == GameQuery():
            icon, title = "library", _("The games that you play will be here")
            text = _("So will your studies, and any archive that you import or drop on this window")
        canvas, middle = self.controls.canvas, Box.around(box.centre, 460, 220)
        picture, middle = middle.cut_top(56)
        heading, middle = middle.cut_top(28, gap=4)
        canvas.icon(icon, picture.centre, 44, theme.TILE_LIT)
        canvas.text(title, heading, theme.HEADING, align="centre")
        canvas.paragraph(text, middle, align="centre")

    def _actions(self, row: GameRow) -> list[Button]:
        """Return what can be done with a game."""
        if self.preview:
            return []
        resume = partial(self.navigator.resume, row.listing.path) if row.resumable else None
        rename = None if row.listing.damaged else partial(self._ask_title, row)
        report = partial(self._ask_player, row) if row.reports else None
        return [
            *([Button(_("Continue"), resume, primary=True, icon="play")] if resume else []),
            Button(_("Report on a player"), report, icon="trending-up"),
            Button(_("Rename"), rename, icon="pencil"),
            Button(_("Delete"), partial(self._delete, row), icon="trash-2"),
        ]

    def _banner(self) -> Banner | None:
        """Return the banner for the latest deletion or job."""
        if self._deleted:
            close = Button(_("Close"), self._deleted.clear, icon="x")
            buttons = [Button(_("Undo"), self._undo), close]
            return Banner("trash-2", theme.DANGER, _("Deleted"), self._deleted[-1][0], buttons)
        if (job := self._library.job) and not job.paths and job.share:
            return Banner("refresh-cw", theme.SKY, _("Indexing"), "", [], job.share)
        if job and job.paths:
            title = _("Reading {file}") if self.preview else _("Importing {file}")
            text = "" if self.preview else str(job.report)
            buttons = [Button(_("Cancel"), job.cancel)]
            return Banner("import", theme.ACCENT, _named(title, job), text, buttons, job.share)
        return next((self._outcome(job) for job in self._library.imports if job.done), None)

    def _outcome(self, job: LibraryJob) -> Banner | None:
        """Return the banner for a finished import. A preview without problems has none."""
        report, stopped = job.report, job.cancelled or bool(job.error)
        problems = len(report.faults) + len(report.warnings)
        if self.preview and not (stopped or problems):
            return None
        buttons = [Button(_("Close"), partial(self._library.imports.remove, job), icon="x")]
        if problems:
            buttons.insert(0, Button(_("Report"), partial(self._show_report, job)))
        if stopped and not self.preview:
            buttons.insert(0, Button(_("Finish the import"), partial(self._resume_import, job)))
        title = _named(_("Stopped reading {file}") if stopped else "{file}", job)
        text = job.error or (report.remarks if self.preview else str(report))
        if stopped or problems:
            return Banner("triangle-alert", theme.WARNING, title, text, buttons)
        return Banner("circle-check", theme.GOOD, title, text, buttons)

    def _search(self, *, again: bool = False) -> Results:
        """Return the games that the filters ask for, from the top if they have changed."""
        chosen, old = self._filters, self._results
        request = chosen.query, chosen.order, chosen.reverse
        if old and old.request != request:
            self.scroller.first = 0
        elif old and not again:
            return old
        self._results = Results(self._library, *request[:2], reverse=chosen.reverse)
        return self._results

    def _attempt(self, change: Callable[[], object]) -> None:
        """Change the library, or say why that fails."""
        try:
            change()
            self._has_trash = self._library.has_trash()
        except (LibraryError, RecordError) as error:
            self.say(str(error), seconds=theme.NOTICE)
        self._search(again=True)

    def _open(self, row: GameRow) -> None:
        """Study a game, from the position that was searched for."""
        back, position = partial(self.navigator.go, self), self._filters.query.position
        try:
            record = self._library.load(row.listing)
        except RecordError as error:
            self.navigator.open_replay(error)
        except LibraryError as error:
            self.say(str(error), seconds=theme.NOTICE)
        else:
            self.navigator.open_replay(
                record, back, node_at(record, position) if position else None
            )

    def _ask_player(self, row: GameRow) -> None:
        """Ask which of a game's players to report on."""
        options = [Button(label, partial(self._report_on, route)) for label, route in row.reports]
        self.dialog = MenuDialog(options)

    def _report_on(self, route: routes.Report) -> None:
        """Open a player's report."""
        self.navigator.open(route, partial(self.navigator.go, self))

    def _ask_title(self, row: GameRow) -> None:
        """Ask what to call a game."""

        def rename(title: str) -> None:
            self._attempt(partial(self._library.rename, row.listing, title))

        self.dialog = RenameDialog(row.listing.title, row.players, rename)

    def _delete(self, row: GameRow) -> None:
        """Move a game to the trash."""
        self._attempt(lambda: self._deleted.append((row.name, self._library.delete(row.listing))))

    def _undo(self) -> None:
        """Bring the last game back, even one that was deleted on an earlier visit."""
        kept = self._deleted.pop()[1] if self._deleted else None
        self._attempt(partial(self._library.restore, kept))

    def _choose_file(self) -> None:
        """Ask for a file to import."""
        recent_work = self.services.profile.recent_work

        def add(path: Path) -> None:
            recent_work.add_file(path)
            self._library.add([path])

        self.dialog = FileChooser(_("Import"), add, recent_work.folder)

    def _import_preview(self) -> None:
        """Import the file that is listed, and go to the library."""
        assert self.preview
        self.preview.close()
        self.services.profile.library.add([self.preview.path], self.preview.hints)
        self.navigator.open_library(back=self._back)

    def _resume_import(self, job: LibraryJob) -> None:
        """Run an import again. What it has already added is skipped."""
        self._library.imports.remove(job)
        self._library.add(job.paths, job.hints)

    def _show_report(self, job: LibraryJob) -> None:
        """List an import's errors and warnings."""
        self.dialog = ReportDialog(job, self.services.copy)


def _named(text: str, job: LibraryJob) -> str:
    """Put the names of a job's files in a text."""
    return text.format(file=printable(", ".join(path.name for path in job.paths)))
