"""Home's ways back to unfinished games: the open rated one, the last one, and the invitations."""

from collections.abc import Callable, Sequence
from functools import partial

from game import words
from game.career import rated
from game.career.rating import Rating
from game.i18n import _
from game.records import Record
from game.session import descriptions
from game.session.seats import lone_player, seats_of
from game.storage.invitations import Invitation
from game.storage.progress import LOSS
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button
from game.ui.widgets.overlays import MenuDialog, resign_dialog

_INVITATIONS_A_PAGE = 8


class Unfinished:
    """Makes the buttons and asks the questions, for the game that home is showing."""

    def __init__(self, screen: Screen, game: str) -> None:
        profile, navigator = screen.services.profile, screen.navigator
        self._screen, self._profile, self._game = screen, profile, game
        self.invitations = profile.invitations.value.invitations
        kept = profile.rated.open_game(game)
        self.rated = kept.record if kept else None
        """The open rated game."""
        path = profile.games.games / kept.file if kept else None
        self.resume_rated = partial(navigator.resume, path)
        self.other: Button | None = None
        """The way back to the last other game."""
        if (last := profile.games.last_unfinished()) and not (kept and kept.file == last[0].name):
            self.other = Button(continuation(last[1]), navigator.resume, icon="history")
        elif self.invitations:
            self.other = self._rejoining(self.invitations[0])._replace(icon="history")

    def ask_resign(self, then: Callable[[], None]) -> None:
        """Ask before resigning the open rated game."""
        profile, record = self._profile, self.rated
        assert record

        def resign() -> None:
            rated.resign(profile, self._game)
            then()

        results = profile.progress.results(self._game)
        lost = Rating.of((*results, rated.result_of(profile, record, LOSS, None)))
        cost = Rating.of(results).value - lost.value
        self._screen.dialog = resign_dialog(rated.opponent_name(record), resign, cost, _("Cancel"))

    def list_invitations(self, new: Button, rest: Sequence[Invitation] = ()) -> None:
        """Offer every unfinished invitation, a page at a time, and a new one."""
        listed = rest or self.invitations
        page, rest = listed[:_INVITATIONS_A_PAGE], listed[_INVITATIONS_A_PAGE:]
        ways = [self._rejoining(invitation) for invitation in page]
        more = Button(_("More"), partial(self.list_invitations, new, rest) if rest else None)
        self._screen.dialog = MenuDialog([*ways, more, new])

    def _rejoining(self, invitation: Invitation) -> Button:
        """Return the way back to a game with a friend. Namesakes are numbered, the latest first."""
        name = words.printable(invitation.guest)
        label = _("Continue with {name}") if name else _("Continue with your friend")
        label = label.format(name=name)
        namesakes = [other for other in self.invitations if other.guest == invitation.guest]
        if place := namesakes.index(invitation):
            label = f"{label} ({place + 1})"
        resume = partial(self._screen.navigator.resume_invitation, invitation)
        return Button(label, resume)


def continuation(record: Record) -> str:
    """Say which game can be continued."""
    side, turn = lone_player(seats_of(record)), record.end.ply // 2 + 1
    if side is None:
        game = words.of(record.game).name()
        return _("Continue {game}, turn {turn}").format(game=game, turn=turn)
    name = descriptions.player_name(record, side.other)
    return _("Continue against {name}, turn {turn}").format(name=name, turn=turn)
