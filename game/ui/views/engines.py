"""The screen that lists the player's UGI engines, and tries a new one."""

from collections.abc import Callable
from functools import partial

from game import words
from game.career.game_config import GameConfig
from game.engine.levels import FULL_STRENGTH
from game.engine.ugi.trial import Trial
from game.i18n import _
from game.session.seats import UNNAMED_ENGINE, Seat, write_seats
from game.storage.settings import ListedEngine
from game.ui.art import theme
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button, button_row
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.text_field import FIELD_HEIGHT, TITLED_HEIGHT, TextField

_LONGEST_COMMAND = 1000


class EnginesView(Screen):
    """Adds an engine once it has played a test move. Given a game, it fills its vacant seat."""

    def __init__(
        self,
        services: Services,
        navigator: Navigator,
        back: Callable[[], None],
        config: GameConfig | None = None,
    ) -> None:
        super().__init__(services, navigator)
        self.trial: Trial | None = None
        self._back = back
        self._config = config
        self._command = TextField("", entered=self._try_typed, limit=_LONGEST_COMMAND)
        self._scroller = Scroller(row_height=74)

    def on_hide_view(self) -> None:
        if self.trial:
            self.trial.client.close()
        self.trial = None

    def escape(self) -> None:
        self._back()

    def scrolled(self, rows: float) -> None:
        self._scroller.scroll(rows)

    def tick(self, seconds: float) -> bool:
        if not (trial := self.trial) or trial.over:
            return False
        trial.poll()
        if trial.over and trial.moves:
            listed = ListedEngine(trial.client.name or UNNAMED_ENGINE, trial.command)
            self.services.change_settings(engines=self.services.settings.engines_with(listed))
            self._scroller.reveal(len(self.services.settings.engines) - 1)
            if self._command.text.strip() == trial.command:
                self._command.text = ""
        return trial.over

    def paint(self, canvas: Canvas) -> None:
        title, page = Box.around(canvas.bounds.centre, 800, 640).cut_top(40, gap=4)
        canvas.text(_("Engines"), title, theme.TITLE)
        purpose, page = page.cut_top(44, gap=8)
        canvas.paragraph(self._purpose(), purpose)
        entry, page = page.cut_top(TITLED_HEIGHT, gap=10)
        place, entry = entry.cut_right(170)
        example = _("For example: python bot.py")
        self._command.paint_titled(self.controls, entry, _("The command that starts it"), example)
        add = Button(_("Try and add"), self._try_typed if self._command.text.strip() else None)
        button(self.controls, place.cut_bottom(FIELD_HEIGHT)[0], add)
        report, page = page.cut_top(84, gap=8)
        self._paint_trial(canvas, report)
        foot, page = page.cut_bottom(48)
        engines = self.services.settings.engines
        if not engines:
            canvas.text(_("No engine has been added yet"), page, theme.BODY, theme.MUTED, "centre")
        for index, row in self._scroller.rows(self.controls, page, len(engines)):
            self._paint_engine(canvas, row.cut_bottom(0, gap=8)[1], engines[index])
        ours = Button(
            _("Let Blocus play instead"), partial(self._fill_seat, Seat(level=FULL_STRENGTH))
        )
        buttons = [ours, Button(_("Back"), self._back)]
        done = [Button(_("Done"), self._back, primary=True)]
        button_row(self.controls, foot, buttons if self._config else done)

    def _purpose(self) -> str:
        """Say what the list is for, or which engine the game lacks."""
        if self._config and (side := self._config.vacant) is not None:
            text = _("This game was played with {name}. Add it, or choose another for its seat.")
            return text.format(name=words.printable(self._config.seats[side].engine or ""))
        return _("Any program that speaks UGI can play you, play another engine, or analyse.")

    def _paint_trial(self, canvas: Canvas, box: Box) -> None:
        """Paint the last trial's result: for each game, the engine's move or its error."""
        if not (trial := self.trial):
            return
        if not trial.over:
            canvas.text(_("Trying the engine"), box.cut_top(22)[0], theme.SMALL, theme.MUTED)
            return
        played = _("{name} played {move}")
        name = trial.client.name or _("Engine")
        reports = {game: played.format(name=name, move=move) for game, move in trial.moves.items()}
        for game, text in (reports | {game: str(e) for game, e in trial.errors.items()}).items():
            row, box = box.cut_top(42, gap=0)
            colour = theme.GOOD if game in trial.moves else theme.DANGER
            if len(trial.moves) + len(trial.errors) > 1:
                label, row = row.cut_left(80)
                canvas.text(words.of(game).name(), label.cut_top(20)[0], theme.LABEL, colour)
            canvas.paragraph(text, row, theme.SMALL, colour)

    def _paint_engine(self, canvas: Canvas, box: Box, engine: ListedEngine) -> None:
        """Paint an engine's name, its command, and what can be done with it."""
        settings = self.services.settings
        canvas.panel(box, theme.PANEL)
        buttons, text = box.inset(16, 12).cut_right(390)
        name, command = text.cut_top(23, gap=0)
        canvas.text(words.printable(engine.name), name, theme.STRONG)
        canvas.text(words.printable(engine.command), command, theme.SMALL, theme.MUTED)
        analyses = settings.analyst == engine.name
        choose = partial(self.services.change_settings, analyst="" if analyses else engine.name)
        use = Button(_("Use for analysis"), choose, lit=analyses)
        if self._config:
            seat = Seat(engine=engine.name, command=engine.command)
            use = Button(_("Take the seat"), partial(self._fill_seat, seat))
        others = tuple(other for other in settings.engines if other != engine)
        remove = Button(_("Remove"), partial(self._remove, engine, others), icon="trash-2")
        button_row(
            self.controls,
            buttons,
            [use, Button(_("Try"), partial(self._try, engine.command)), remove],
        )

    def _remove(self, engine: ListedEngine, others: tuple[ListedEngine, ...]) -> None:
        """Remove an engine. Its command is put in the field, so that it can be added again."""
        self.services.change_settings(engines=others)
        self._command.text = engine.command

    def _try_typed(self) -> None:
        """Try the command in the field."""
        if command := self._command.text.strip():
            self._try(command)

    def _try(self, command: str) -> None:
        """Start a trial, in place of any other."""
        self.on_hide_view()
        self.trial = Trial(command)

    def _fill_seat(self, seat: Seat) -> None:
        """Put a player in the game's vacant seat, and open the game."""
        assert self._config
        assert self._config.vacant is not None
        config = self._config.with_seat(self._config.vacant, seat)
        write_seats(config.record, config.seats)
        self.navigator.open_game(config)
