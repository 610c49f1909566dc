"""The report on a player: what it says, and its filling in while games are indexed and reviewed."""

import contextlib
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from msgspec import Struct, structs

from game import words
from game.app import routes
from game.app.background import Subject
from game.coach import findings, practice, report_words
from game.coach.library_review import can_review, findings_file
from game.coach.players import Player, PlayerError, player_among, query_for
from game.coach.report import Example, MotifCost, Opening, PlayerReport, ReportBuilder, chosen
from game.i18n import _
from game.records import Node, Record
from game.rules import GAMES, Side, parse_position
from game.storage.library import BackgroundLibrary, GameQuery, Library, LibraryError, Source
from game.storage.profile import Profile

_STEP_SECONDS = 0.006
"""How long one tick may work, so that a report on thousands of games delays no frame."""
_WATCH_SECONDS = 1


class ChooseGame(Struct, tag="choose-game"):
    """Report on the games of Blocus, or of Abalone."""

    game: str


class ChooseSide(Struct, tag="choose-side"):
    """Report on the games on one side, or on both."""

    side: Side | None


class ChooseMotif(Struct, tag="choose-motif"):
    """List the games in which a motif came up or, with no name, the motifs."""

    name: str = ""


class TakeName(Struct, tag="take-name"):
    """Make this player's name the local player's, and so their games too."""


Command = ChooseGame | ChooseSide | ChooseMotif | TakeName


class ReportState(Struct, kw_only=True):
    """What there is to draw. Without `report`, there is only the message."""

    title: str
    game: str
    side: Side | None
    message: str = ""
    candidates: list[str] = []
    """The players that the text may mean."""
    games: list[str] = []
    """Which of Blocus and Abalone the player has games of."""
    own: bool = False
    may_take_name: bool = False
    """Whether the games are all imported, and the local player has no name yet."""
    coverage: str = ""
    due: practice.Due | None = None
    report: PlayerReport | None = None
    motif: MotifCost | None = None
    """The one whose games are listed."""
    unreviewed: int = 0
    """How many games have yet to be reviewed."""


class ReportController:
    """Reads the library and the findings a little at each tick, and follows their changes."""

    def __init__(self, profile: Profile, library: Library, route: routes.Report) -> None:
        self._profile, self._library = profile, library
        self._background = library if isinstance(library, BackgroundLibrary) else None
        self._text, self._game = route.player, route.game
        self._side: Side | None = None
        self._motif = ""
        self._player: Player | None = None
        self._files: dict[str, findings.FindingsFile] = {}
        self._findings: dict[str, findings.Findings] = {}
        self._state = ReportState(title=_("Report on a player"), game=route.game, side=None)
        self._work: Iterator[None] | None = self._load(refresh=True)
        self._library_changed = False
        self._findings_stamp, self._next_look = 0, 0.0

    @property
    def subject(self) -> Subject | None:
        """The games that should be reviewed while the report is open."""
        return Subject(self._text, self._game) if self._player else None

    @property
    def loading(self) -> bool:
        """Whether the next ticks have work to do."""
        return self._work is not None

    def state(self) -> ReportState:
        """Return what there is to draw."""
        return self._state

    def handle(self, command: Command) -> None:
        """Take a command."""
        match command:
            case ChooseMotif(name):
                self._motif = name
                self._show(self._state)
                return
            case TakeName():
                if self._player and self._state.may_take_name:
                    settings = self._profile.settings
                    settings.change(names=(self._player.name, settings.value.names[1]))
                    self._work = self._load(refresh=False)
                return
            case ChooseGame(game):
                self._game = game
            case ChooseSide(side):
                self._side = side
        self._work = chain(self._work or (), self._describe())

    def resume(self) -> None:
        """Read everything again, on coming back from another screen."""
        self._findings, self._work = {}, self._load(refresh=True)

    def tick(self, now: float) -> bool:
        """Work for a few milliseconds, and say whether the state has changed."""
        before, deadline = self._state, time.monotonic() + _STEP_SECONDS
        try:
            self._work = self._work or self._next_work(now)
            for _step in self._work or ():
                if time.monotonic() > deadline:
                    break
            else:
                self._work = None
        except (LibraryError, PlayerError) as error:
            self._fail(error)
        return self._state is not before

    def example(self, example: Example) -> tuple[Record, Node]:
        """Return an example's game and move. Raises `RecordError` or `LibraryError`."""
        record = self._library.load(self._library.listing(example.id))
        return record, record.end.path()[: example.ply + 1][-1]

    def games_of(self, opening: Opening) -> GameQuery:
        """Return the search that lists the player's games of an opening."""
        query = query_for(self._text, self._my_name)
        return replace(query, side=self._side, position=parse_position(opening.position))

    @property
    def _my_name(self) -> str:
        """The name in the settings."""
        return self._profile.settings.value.names[0]

    def _next_work(self, now: float) -> Iterator[None] | None:
        """Return the work that a change in the library or a new review calls for."""
        self._library_changed |= bool(self._background and self._background.poll())
        if now < self._next_look:
            return None
        self._next_look = now + _WATCH_SECONDS
        if self._library_changed:
            return self._load(refresh=False)
        return self._read_findings() if self._stamp() != self._findings_stamp else None

    def _load(self, *, refresh: bool) -> Iterator[None]:
        """Find the player's games, then their findings."""
        if refresh:
            self._library.refresh()
        if self._background:
            self._background.poll()
        self._library_changed, listings = False, []
        for listing in self._library.every(query_for(self._text, self._my_name)):
            listings.append(listing)
            yield
        player = player_among(listings, self._text, self._my_name)
        if player.local and self._text:
            self._text = ""
            yield from self._load(refresh=False)
            return
        counts = Counter(game.listing.game for game in player.games)
        if counts and self._game not in counts:
            self._game = counts.most_common(1)[0][0]
        self._player, self._files = player, {}
        for game in player.games:
            self._files[game.listing.id] = findings_file(self._library.folder, game.listing)
            yield
        yield from self._read_findings()

    def _read_findings(self) -> Iterator[None]:
        """Read the findings that are new."""
        self._findings_stamp = self._stamp()
        for key in self._files.keys() - self._findings.keys():
            if found := self._files[key].read():
                self._findings[key] = found
            yield
        yield from self._describe()

    def _stamp(self) -> int:
        """Return a number that changes whenever findings are stored."""
        with contextlib.suppress(OSError):
            return (self._library.folder / findings.FOLDER).stat().st_mtime_ns
        return 0

    def _fail(self, error: LibraryError | PlayerError) -> None:
        """Say why there is no report."""
        self._work = self._player = None
        candidates = list(error.candidates) if isinstance(error, PlayerError) else []
        message = _("Which player?") if candidates else self._indexing() or str(error)
        if (message, candidates) != (self._state.message, self._state.candidates):
            self._state = ReportState(
                title=_("Report on a player"),
                game=self._game,
                side=None,
                message=message,
                candidates=candidates,
            )

    def _indexing(self) -> str:
        """Say that games may still come, if the library is busy."""
        return _("Indexing") if self._background and self._background.job else ""

    def _describe(self) -> Iterator[None]:
        """Make the state from the games and the findings that have been read."""
        if not (player := self._player):
            return
        played = {game.listing.game for game in player.games}
        imported = all(game.listing.source is Source.IMPORTED for game in player.games)
        self._game = self._game or self._profile.settings.value.menu.game
        title = _("Your {game}") if player.local else _("{name} at {game}")
        state = ReportState(
            title=title.format(name=player.name, game=words.of(self._game).name()),
            game=self._game,
            side=self._side,
            games=[game for game in GAMES if game in played],
            own=player.local,
            may_take_name=imported and not (player.local or self._my_name),
        )
        if player.games:
            builder = ReportBuilder()
            for game in chosen(player.games, state.game, state.side):
                builder.add(game, found := self._findings.get(game.listing.id))
                state.unreviewed += not found and can_review(game.listing)
                yield
            state.report = builder.report()
            state.coverage = report_words.coverage(state.report, player.left_out(state.game))
            yield
            state.due = practice.due(self._profile, state.game) if player.local else None
        else:
            state.message = self._indexing() or report_words.no_games(player)
        self._show(state)

    def _show(self, state: ReportState) -> None:
        """Make a state the present one, with the chosen motif if it has it."""
        motifs = state.report.motifs if state.report else []
        motif = next((each for each in motifs if each.motif == self._motif), None)
        self._state, self._motif = structs.replace(state, motif=motif), motif.motif if motif else ""
