"""The routes that the browser edition can open. The page keeps one in each entry of its history."""

from game.app import routes
from game.app.routes import Route


class Home(Route):
    """The home screen."""


class Settings(Route):
    """The settings, with the backup."""


class GameList(Route):
    """The player's saved games."""


class SavedGame(Route):
    """A game by its id, which outlasts its file's name: to play on, or else its result."""

    game_id: str


class Story(Route):
    """The coach's moments in a finished game."""

    game_id: str


class SavedReplay(Route):
    """A saved game to step through."""

    game_id: str


class LessonStep(Route):
    """A lesson, at one of its exercises."""

    lesson: routes.Lessons | routes.MotifLesson
    index: int


class Link(Route):
    """What a shared link carries, by the part of its address after `#`."""

    fragment: str


class PlayFrom(Route):
    """A new game from a position: against our engine at full strength, or for two players."""

    fen: str
    computer: bool


class PlayAgain(Route):
    """A saved game's players and start again, with the sides swapped."""

    game_id: str


NewGameRoute = routes.LadderGame | routes.NewGame | PlayFrom | PlayAgain
_SavedGameRoute = SavedGame | SavedReplay | Story | routes.Continue | routes.Replay
_ListRoute = GameList | routes.PuzzleOverview | routes.LessonList
_ExerciseRoute = (
    LessonStep
    | routes.Lessons
    | routes.MotifLesson
    | routes.Practice
    | routes.Puzzles
    | routes.Rush
)
AnyRoute = Home | Settings | Link | NewGameRoute | _SavedGameRoute | _ListRoute | _ExerciseRoute
