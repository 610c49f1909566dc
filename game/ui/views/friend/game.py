"""The screen of a game on a server, whether this window hosts it or has joined it."""

from collections.abc import Callable
from functools import partial

from game.app.game.friend import FriendSource
from game.app.game.state import Event, Finale, NewGame
from game.app.story.controller import StoryController
from game.i18n import _
from game.net.client.host import Host
from game.net.client.remote_game import RemoteGame
from game.ui.art import theme
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import confetti
from game.ui.views.friend.links import Links
from game.ui.views.friend.name import name_field
from game.ui.views.game import ROW, GameView
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button, button_row
from game.ui.widgets.overlays import Dialog
from game.ui.widgets.text_field import TITLED_HEIGHT


def file_trouble(host: Host) -> Dialog:
    """Return a dialog for the oldest of a host's notices, and remove that."""
    close = Button(_("Close"), None, primary=True)
    return Dialog(_("A problem with a file"), host.notices.popleft(), [close])


class FriendView(GameView):
    """Adds the links, the other side's offers and the player's name. The result stays here."""

    def __init__(
        self, services: Services, navigator: Navigator, remote: RemoteGame, host: Host | None
    ) -> None:
        super().__init__(services, navigator, FriendSource(remote, hosted=bool(host)))
        self.remote, self.host = remote, host
        self._links = Links(self, host) if host else None
        you, names = remote.state.you, remote.state.names
        unnamed = you is not None and not (names[you] or services.settings.names[0])
        self._name = name_field(services, lambda: remote) if unnamed else None
        self._won_at: float | None = None
        self._abandoned = self._kept = False

    def enter(self, after: Screen | None) -> None:
        super().enter(after)
        self._kept = False
        self._won_at = None
        self.navigator.keep_room(None)

    def on_hide_view(self) -> None:
        if not self._kept:
            self.disconnect()

    def tick_behind(self, seconds: float) -> None:
        """Announce an offer of a rematch, and come back as soon as a game begins."""
        asked = self.state.question
        self.tick(seconds)
        if not self.state.over:
            self.navigator.go(self)
        elif (question := self.state.question) and question != asked:
            self.navigator.announce(_("{offer}: go back to answer").format(offer=question.title))

    def disconnect(self) -> None:
        """Leave the server, or stop it if it is this window's."""
        if self.host:
            self.host.close(end=self._abandoned)
        else:
            self.remote.close()

    def tick(self, seconds: float) -> bool:
        if host := self.host:
            host.poll()
            if host.notices and not self.dialog:
                self.dialog = file_trouble(host)
        asked, changed = self.state.question, super().tick(seconds)
        if self.state.question not in (None, asked):
            self.services.sound(Sound.SOLVED)
        return changed or self._festive(seconds)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self._festive() and self._won_at is not None:
            confetti(canvas, canvas.bounds, self.age - self._won_at)

    def paint_over_bar(self, canvas: Canvas, column: Box) -> Box:
        state = self.state
        main = [self.button(tool) for tool in state.tools if tool.place == "main"]
        if main and not (state.countdown.seconds if state.countdown else state.question):
            place, column = column.cut_bottom(theme.BIG_BUTTON_HEIGHT, gap=12)
            button(self.controls, place, main[0]._replace(primary=True, captioned=True))
        elif question := state.question:
            row, column = column.cut_bottom(ROW, gap=8)
            bubble, column = column.cut_bottom(54, gap=12)
            _paint_question(canvas, bubble, question.title)
            no, yes = map(self.button, question.answers)
            answers = [no._replace(shortcut="n"), yes._replace(lit=True, shortcut="y")]
            button_row(self.controls, row, answers)
        if self._name and self.remote.state.may_call_off and not self.remote.state.round:
            place, column = column.cut_bottom(TITLED_HEIGHT, gap=12)
            self._name.paint_titled(self.controls, place, _("Your name"))
        return column

    def bar(self) -> list[Button]:
        if self.state.over:
            told = self.state.plies and self.controller.source.outcome
            return [
                Button(_("Key moments"), self._open_story if told else None),
                Button(_("Review"), self._open_review if self.state.plies else None),
                self.home_button(),
            ]
        *icons, more = super().bar()
        if self._links:
            show = partial(setattr, self, "dialog", self._links)
            icons.append(Button(_("Show the links"), show, icon="qr-code", shortcut="l"))
        return [*icons, more]

    def confirm_leaving(self, leave: Callable[[], None]) -> None:
        def go() -> None:
            self._abandoned = not self.state.plies
            leave()

        super().confirm_leaving(go)

    def play_event(self, event: Event) -> None:
        super().play_event(event)
        if isinstance(event, NewGame | Finale):
            won = event == Finale("win") and self.state.you is not None
            self._won_at = self.age if won else None

    def _open_story(self) -> None:
        """Show the game's key moments."""
        services = self.services
        story = StoryController(services.profile, self.record, services.hint_queue, self.state.you)
        self.navigator.open_story(story, self._keep_open())

    def _open_review(self) -> None:
        """Show the game in the study."""
        self.navigator.open_review(self.record, self._keep_open())

    def _keep_open(self) -> Back:
        """Stay connected behind the next screen, and return the way back."""
        self._kept = True
        self.navigator.keep_room(self)
        return partial(self.navigator.go, self)

    def _festive(self, ago: float = 0) -> bool:
        """Say whether confetti was falling a moment ago."""
        if self._won_at is None:
            return False
        return self.services.animation_age(self.age - ago - self._won_at) < theme.CONFETTI_FALL


def _paint_question(canvas: Canvas, box: Box, text: str) -> None:
    """Paint an offer, on one line or two."""
    canvas.card(box, gradient=theme.ACCENT)
    lines = len(canvas.wrap(text, box.width - 16, theme.LABEL, most=2))
    place = Box.around(box.centre, box.width - 16, lines * theme.LABEL.size * theme.LEADING)
    canvas.paragraph(text, place, theme.LABEL, theme.ACCENT, "centre")
