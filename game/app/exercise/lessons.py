"""What the player can choose among a game's lessons, under what there is to practise."""

from dataclasses import replace
from typing import Self

from msgspec import Struct

from game.app import routes
from game.app.interface import Tool
from game.career.curriculum import lessons_of, with_defaults
from game.coach import practice
from game.coach.lessons import motif_lessons
from game.i18n import _
from game.storage.profile import Profile


class LessonList(Struct, kw_only=True):
    """The state of the lessons' screen. It has no commands, only routes."""

    game: str
    due: practice.Due
    practise: Tool
    lessons: list[tuple[Tool, str]]
    """The way to each lesson, with its first position. The rules come first."""

    @classmethod
    def of(cls, profile: Profile, game: str) -> Self:
        """Read the player's files again, and list a game's lessons."""
        due = practice.due(profile, game)
        start = with_defaults(replace(profile.settings.value.menu, game=game)).start
        rules = Tool("lessons", _("How to play"), routes.Lessons(start.fen()))
        practise = routes.Practice(game) if due.total else None
        lessons = [(rules, lessons_of(game)[-1].start.position.fen())]
        for name, (title, exercises) in motif_lessons(game).items():
            tool = Tool("lesson", title, routes.MotifLesson(game, name))
            lessons.append((tool, exercises[0].start.position.fen()))
        return cls(
            game=game,
            due=due,
            practise=Tool("practise", _("Practise"), practise, "main"),
            lessons=lessons,
        )
