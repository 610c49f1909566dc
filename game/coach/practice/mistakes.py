"""Stores the player's mistakes, and brings each back turned or mirrored."""

from collections.abc import Iterable

from game.coach.mistake_exercise import MistakeExercise
from game.coach.practice.schedule import card_id
from game.engine.ugi.query import Answer, legal_part
from game.i18n import _
from game.records import Node, Record
from game.records.dates import game_dates
from game.rules import GAMES, Position, PositionError, Side, parse_position
from game.rules.cell import cells_in
from game.rules.symmetry import Symmetry
from game.storage.practice import Mistake, PracticeLog
from game.storage.profile import Profile
from game.study.analysis_queue import Job
from game.study.judgement import Grade, Judgement
from game.study.review import Review, best_move, weigh

MOST_FROM_A_GAME = 3


def add_review(profile: Profile, review: Review, side: Side) -> set[str]:
    """Add a side's costliest mistakes in a game to practice, and return their cards."""
    bad = (j for j in review.mistakes((side,)) if j.grade is not Grade.INACCURACY)
    worst = sorted(bad, key=lambda j: -j.loss)[:MOST_FROM_A_GAME]
    return add_mistakes(profile, review.record, worst)


def add_mistakes(profile: Profile, record: Record, judgements: Iterable[Judgement]) -> set[str]:
    """Add some bad moves to practice unless their positions are in it, and return their cards.

    A move whose fault is a draw is left out: a position without its history does not show that.
    """
    found, date = {}, max(game_dates(record.tags), default="")
    for each in judgements:
        assert each.node.parent
        position = each.node.parent.position
        if each.grade and not any(each.draws):
            card, loss = card_id(position.key()), round(each.loss, 3)
            searches = each.best.info, each.played.info
            same = each.same_step.info if each.same_step else ""
            found[card] = Mistake(card, position.game, position.fen(), *searches, loss, date, same)
    new = found.keys() - profile.practice.value.cards
    profile.practice.merge(PracticeLog(mistakes=frozenset(found[card] for card in new)))
    return set(found)


def restored(mistake: Mistake, times_seen: int) -> Judgement | None:
    """Return a stored mistake, in another image of its position each time. None if damaged."""
    try:
        position = parse_position(mistake.fen)
    except PositionError:
        return None
    others = [each for each in position.symmetries if position.image(each) != position]
    others = others or list(position.symmetries)
    symmetry = others[(position.key() + times_seen) % len(others)]
    searches = mistake.best, mistake.played, mistake.same_step
    best, played, same_step = (_image(info, position, symmetry) for info in searches)
    if not (best and played):
        return None
    judgement = Judgement(Node(position.image(symmetry)).add(played.move), best, played, same_step)
    return judgement if judgement.grade else None


class PracticeExercise(MistakeExercise):
    """A position in which the player once went wrong. The old move is not named."""

    def __init__(self, mistake: Judgement) -> None:
        super().__init__(mistake, 0)

    def title(self) -> str:
        return _("From one of your games")

    def instruction(self, node: Node) -> str:
        return _("You once went wrong here. The board is turned or mirrored: find a good move.")

    def weigh(self, attempt: Node) -> Job[Judgement]:
        if attempt.move in (self._mistake.best.move, self._mistake.played.move):
            return (yield from super().weigh(attempt))
        # The stored score may be a stronger engine's, which no try could match.
        return (yield from weigh(attempt, (yield from best_move(self.start))))


def _image(info: str, position: Position, symmetry: Symmetry) -> Answer | None:
    """Read a search of a position, and return it for an image of that position."""
    if not (answer := Answer.read(info)):
        return None
    image, line = position.image(symmetry), []
    for move in legal_part(position, answer.line):
        cells = [symmetry[cell] for cell in cells_in(move)]
        line.append(image.read_move(cells, GAMES[image.game].notations[0]))
        image = image.play(line[-1])
    return answer._replace(line=tuple(line)) if line else None
