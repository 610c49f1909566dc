"""Looks the position on the board up in the library: the moves played there, and the games."""

from game.app.review import captions
from game.app.study.commands import FilterGames, Tab
from game.app.study.state import ExplorerState
from game.coach.commentary import percent
from game.i18n import _
from game.records import Node, Record, dates
from game.rules import Position
from game.storage.library import BackgroundLibrary, GameQuery, Library, LibraryError, Listing
from game.storage.profile import Profile
from game.study.explorer import explore, node_at
from game.words import printable

TABS = "explorer", "games"
_MOST_GAMES = 100


class Explorer:
    """Keeps the player's filter, and asks the library only when the answer may have changed."""

    def __init__(self, profile: Profile, library: Library) -> None:
        self.revision = 0
        """Goes up when the library changes."""
        self.stale = True
        """Whether the next `poll` must look for new files."""
        self._profile, self._library = profile, library
        self._background = library if isinstance(library, BackgroundLibrary) else None
        self._mine, self._player, self._problem = False, "", ""
        self._listings: list[Listing] = []
        self._question: object = None
        self._answer = ExplorerState(self._mine, self._player)

    def filter(self, choice: FilterGames) -> None:
        """Choose whose games count."""
        self._mine = self._mine if choice.mine is None else choice.mine
        self._player = self._player if choice.player is None else choice.player

    def query(self, position: Position | None = None) -> GameQuery:
        """Return the search for the chosen games, or for those of them that reach a position."""
        name = self._profile.settings.value.names[0] * self._mine
        return GameQuery(player=self._player, mine=self._mine, my_name=name, position=position)

    def poll(self) -> None:
        """Follow the library's changes."""
        try:
            if self.stale:
                self.stale, self._problem = False, ""
                self.revision += 1
                self._library.refresh()
            if self._background and not self._problem:
                self.revision += self._background.poll()
        except LibraryError as error:
            self._problem, self.revision = str(error), self.revision + 1

    def state(self, tab: Tab | None, position: Position) -> ExplorerState:
        """Return a tab's rows for a position. Any other tab has none."""
        question = tab, position, self.query(), self.revision, self.stale
        if question != self._question:
            self._question, self._answer = question, ExplorerState(self._mine, self._player)
            if tab in TABS and not self.stale:
                self._fill(self._answer, tab, position)
        return self._answer

    def load(self, row: int, position: Position) -> tuple[Record, Node]:
        """Return a listed game, and where it reaches a position.

        Raises `RecordError` or `LibraryError`.
        """
        record = self._library.load(self._listings[row])
        return record, node_at(record, position)

    def _fill(self, state: ExplorerState, tab: Tab | None, position: Position) -> None:
        """Ask the library, and say why if it has no rows."""
        try:
            if tab == "explorer" and not self._problem:
                state.moves = explore(self._library, position, self.query())
            elif not self._problem:
                self._listings = self._library.find(self.query(position), limit=_MOST_GAMES)
                state.games = [_row(listing, position) for listing in self._listings]
        except LibraryError as error:
            self._problem = str(error)
        empty = _("No game in the library reaches this position")
        if self._background and (job := self._background.job):
            empty = _("Indexing: {share}").format(share=percent(job.share))
        elif tab == "explorer":
            empty = _("No game in the library goes on from here")
        state.message = "" if state.moves or state.games else self._problem or empty


def _row(listing: Listing, position: Position) -> tuple[str, str, str]:
    """Return a game's title, result and date."""
    # Any position of the game serves for a title. Parsing each final one would take a frame.
    header = Record(Node(position), listing.players, listing.result, dict(listing.tags))
    return (
        captions.title(header),
        captions.result(listing.result),
        printable(dates.shown(header.tags)),
    )
