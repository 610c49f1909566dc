"""Where a player can go next, as plain data. The window's router opens a screen for each route."""

from msgspec import Struct

from game.career.game_config import GameConfig
from game.career.ladder import ladder
from game.career.puzzles.themes import Theme
from game.rules import parse_position
from game.session.setup import Setup
from game.storage.invitations import Invitation
from game.storage.profile import Profile


class Route(Struct, tag=True):
    """A tool's command that is for the router, not for the controller."""


class GoBack(Route):
    """The screen that this one was opened from."""


class LadderGame(Route):
    """A new game against an opponent of the ladder, numbered from 1."""

    fen: str
    opponent: int

    def config(self, profile: Profile) -> GameConfig:
        """Seat the player on the side that can earn the next star."""
        start = parse_position(self.fen)
        opponents = ladder(start.game, profile.progress.results(start.game))
        return GameConfig.against(opponents[self.opponent - 1], start, profile.settings.value)


class NewGame(Route):
    """A new game that is not on the ladder."""

    setup: Setup


class Continue(Route):
    """A saved game to play on, by default the last unfinished one."""

    path: str = ""


class Replay(Route):
    """A saved game to look through."""

    path: str


class Analysis(Route):
    """A position in the study, with the engine on."""

    fen: str


class Invite(Route):
    """A new invitation for a friend."""

    setup: Setup


class Rejoin(Route):
    """An unfinished game with a friend."""

    invitation: Invitation


class Lessons(Route):
    """A game's lessons. They lead to its first opponent, from the position given."""

    fen: str


class LessonList(Route):
    """The choice among a game's lessons, under what there is to practise."""

    game: str


class MotifLesson(Route):
    """The lesson on one kind of mistake, by the motif's name."""

    game: str
    name: str


class Practice(Route):
    """The positions to practise today or, if there are none, the list of lessons."""

    game: str


class Report(Route):
    """The report on a player's games, by default on the local player's."""

    game: str
    """If the player has no such game, or it is empty, the one that they play most."""
    player: str = ""


class PuzzleOverview(Route):
    """The choice among a game's puzzles."""

    game: str


class Puzzles(Route):
    """Puzzles at the player's level, perhaps of one theme. The first may be a given one."""

    game: str
    theme: Theme | None = None
    fen: str = ""
    daily: bool = False


class Rush(Route):
    """Puzzles against the clock."""

    game: str
