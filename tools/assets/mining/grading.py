"""Gives a puzzle its themes and its rating, from its solution and the rules alone."""

import math
from collections.abc import Iterator
from dataclasses import replace

from game.career.puzzles.puzzle import Objective, Puzzle
from game.career.puzzles.themes import Theme
from game.rules import Move, Position
from game.rules.abalone import AbalonePosition
from game.rules.blocus import BlocusPosition
from game.study.insight.blocus import FEW_EXITS, rooms
from tools.assets.mining.marbles import ejections

LONG_TURNS = 4
_BASE = 100
_FOR_A_PLY = 170
_FOR_TWICE_THE_CHOICE = 70
_FOR_A_THEME = {Theme.QUIET: 180, Theme.BROADSIDE: 120, Theme.ESCAPE: 60}


def graded(puzzle: Puzzle) -> Puzzle:
    """Return a puzzle with its themes and its rating."""
    position = puzzle.position
    ideas = _blocus_themes if isinstance(position, BlocusPosition) else _abalone_themes
    themes = tuple(theme for theme, shown in ideas(puzzle) if shown)
    plies = 2 * puzzle.turns - (puzzle.objective is not Objective.SAVE)
    choice = len(position.legal_moves()) / len(puzzle.solution)
    rating = _BASE + _FOR_A_PLY * plies + _FOR_TWICE_THE_CHOICE * math.log2(choice)
    rating += sum(_FOR_A_THEME.get(theme, 0) for theme in themes)
    return replace(puzzle, themes=themes, rating=10 * round(rating / 10))


def _abalone_themes(puzzle: Puzzle) -> Iterator[tuple[Theme, bool]]:
    """Yield Abalone's themes, each with whether a puzzle shows it."""
    position, attack = puzzle.position, puzzle.objective is not Objective.SAVE
    pushes = all(_pushes(position, move) for move in puzzle.solution)
    threats = [_threats(*ply) for ply in [*puzzle.main_line()][:-1:2]]
    yield Theme.GAIN, puzzle.objective is Objective.GAIN
    yield Theme.SAVE, puzzle.objective is Objective.SAVE
    yield Theme.SIXTH, puzzle.objective is Objective.GAME
    yield Theme.FORK, any(count > 1 for count in threats)
    yield Theme.DRIVE, bool(threats) and pushes
    yield Theme.BROADSIDE, all(len(move) == len("a1a2b1") for move in puzzle.solution)
    yield Theme.COUNTER, not attack and pushes
    yield Theme.QUIET, bool(threats) and not any(_threats(position, m) for m in puzzle.solution)


def _pushes(position: Position, move: Move) -> bool:
    """Say whether a move shifts an enemy marble."""
    return any(slide.side != position.side for slide in position.effects(move).slides)


def _threats(position: Position, move: Move) -> int:
    """Count the marbles that the mover could eject next."""
    after = position.play(move)
    assert isinstance(after, AbalonePosition)
    return len({cell for _move, cell in ejections(after, position.side)})


def _blocus_themes(puzzle: Puzzle) -> Iterator[tuple[Theme, bool]]:
    """Yield Blocus's themes, each with whether a puzzle shows it."""
    side, line = puzzle.position.side, [*puzzle.main_line()]
    reached = [p for before, move in line if isinstance(p := before.play(move), BlocusPosition)]
    end, last = reached[-1], line[-1][0]
    trapped = end.pawn(side.other)
    assert trapped
    edges = sum(coordinate in (0, end.size - 1) for coordinate in trapped)
    walled = (rooms(position, side) for position in reached[:-1:2])
    yield Theme.ONCE, puzzle.turns == 1
    yield Theme.SHORT, puzzle.turns == 2
    yield Theme.CORNER, edges == 2
    yield Theme.OPEN, edges == 0
    yield Theme.BLOCK, (last.standing(side.other) or 0) > 1  # One condemned cell is one exit.
    yield Theme.WALL, any(sizes and sizes[1] > 1 for sizes in walled)
    yield Theme.ESCAPE, (puzzle.position.standing(side) or 0) <= FEW_EXITS and puzzle.turns > 1
    yield Theme.LONG, puzzle.turns >= LONG_TURNS
