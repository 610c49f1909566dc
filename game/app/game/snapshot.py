"""A game as plain data, which is what the server stores and what it sends."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.records import Node, Record
from game.records.commands import add_command
from game.records.dates import today
from game.records.identity import ID_TAG, new_id
from game.records.tree import RESULTS, UNFINISHED
from game.rules import Ending, Move, Outcome, Position, Side, parse_position
from game.session.clock import CLOCKS_TAG, CONTROL_TAG, TimeControl, spell_time
from game.session.seats import Seat, write_seats
from game.words import printable

LONGEST_GUEST_NAME = 30
OVERRULED = "followed, and before the ruling the result was"
"""The words of the comment that holds an overruled game's last move."""
_LONGEST_EVENT = 200
MOST_PLIES = 2400
"""No game is longer: Abalone is drawn after 200 plies without an ejection, and 11 end it."""
Seconds = Annotated[float, Meta(ge=0, le=1e8)]
Result = Literal["*", "1-0", "0-1", "1/2-1/2"]
Score = Literal["*", "1-0", "0-1", "1/2-1/2", "0-0"]
"""A result as an event counts it: `0-0` is a double forfeit."""
Termination = Literal["abandoned", "called off", "forfeit", "double forfeit", "adjudication"]
_WINNERS = {text: side for side, text in RESULTS.items()}


def clean_name(text: str) -> str:
    """Return a name as one short line without control characters."""
    return printable(" ".join(text.split()))[:LONGEST_GUEST_NAME].rstrip()


class GameSnapshot(Struct, kw_only=True):
    """One game at one moment. Each pair is the first side's, then the second's."""

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{0,64}\Z")] = ""
    start: Annotated[str, Meta(max_length=200)]
    date: Annotated[str, Meta(pattern=r"^[0-9]{4}\.[0-9]{2}\.[0-9]{2}\Z")]
    control: Annotated[str, Meta(max_length=20)] | None = None
    """Spelled as in a record."""
    round: Annotated[int, Meta(ge=0, le=10**6)] = 0
    """How many games came before it on the same links."""
    names: tuple[str, str] = ("", "")
    ratings: tuple[int, int] = (0, 0)
    """At which our engine plays a side. It is zero for anyone else."""
    event: str = ""
    """The name of the event that the game is part of, if any."""
    event_round: Annotated[int, Meta(ge=0, le=10**6)] = 0
    moves: Annotated[tuple[Move, ...], Meta(max_length=MOST_PLIES)] = ()
    times: tuple[Seconds, ...] = ()
    """What the mover had left after each move, if there are clocks."""
    left: tuple[Seconds, Seconds] | None = None
    result: Result = "*"
    ending: Annotated[str, Meta(pattern=rf"^({'|'.join(Ending.__members__)})\Z")] | None = None
    termination: Termination | None = None
    """Set when the game was claimed, called off with no result, or decided by an organiser."""
    overruled: Score | None = None
    """What an organiser has put in place of a result that the board itself shows."""
    ended: float | None = None
    """When the game ended, in seconds since 1970."""

    @classmethod
    def new(cls, start: Position, control: TimeControl | None) -> Self:
        """Return a game that is about to begin."""
        return cls(id=new_id(), start=start.fen(), date=today(), control=control and str(control))

    @property
    def over(self) -> bool:
        """Whether it has a result or was called off."""
        return self.result != UNFINISHED or self.termination is not None

    @property
    def played(self) -> bool:
        """Whether it has a move or a result, and so must be kept for good."""
        return bool(self.moves) or self.score != UNFINISHED

    @property
    def score(self) -> Score:
        """The result that counts in an event."""
        return self.overruled or ("0-0" if self.termination == "double forfeit" else self.result)

    def ruled(self, score: Score) -> Self:
        """Return the game with an organiser's result. Its board must show none."""
        if score == "0-0":
            return replace(self, result="*", ending=None, termination="double forfeit")
        unplayed = self.result == UNFINISHED or self.termination == "forfeit"
        why: Termination = "forfeit" if unplayed and score != "1/2-1/2" else "adjudication"
        return replace(self, result=score, ending=Ending.DECLARED.name, termination=why)

    def as_ruled(self) -> Record:
        """Return the record to keep, which has the result that counts.

        No record can contradict its board, so an overruled game's last move becomes a comment.
        """
        if not self.overruled:
            return self.replayed()
        shorter = replace(self, moves=self.moves[:-1], times=self.times[:-1], left=None)
        record = shorter.ruled(self.overruled).replayed()
        record.end.comments += (f"{self.moves[-1]} {OVERRULED} {self.result}",)
        return record

    def seats(self) -> list[Seat]:
        """Return who plays each side."""
        # An unnamed person gets a number even against the computer, or would be shown as "You".
        names = (clean_name(self.names[side]) or f"Player {side + 1}" for side in Side)
        return [Seat(n, rating=r or None) for n, r in zip(names, self.ratings, strict=True)]

    def heading(self) -> Record:
        """Return the record without its moves, which is much quicker than replaying them."""
        record = Record(Node(parse_position(self.start)), tags={"Date": self.date})
        write_seats(record, self.seats())
        tags = {
            "Event": printable(self.event[:_LONGEST_EVENT]),
            "Round": str(self.event_round or ""),
            ID_TAG: self.id,
            "Termination": self.termination,
        }
        record.tags |= {name: value for name, value in tags.items() if value}
        return record

    def replayed(self) -> Record:
        """Return the record, or raise `ValueError` if the rules refuse any of it."""
        record = self.heading()
        node = record.root
        for move in self.moves:
            node = node.add(move)
        if control := TimeControl.read(self.control or ""):
            record.tags[CONTROL_TAG] = str(control)
            for step, seconds in zip(node.path()[1:], self.times, strict=True):
                add_command(step, "clk", spell_time(seconds))
        if self.result != UNFINISHED:
            record.finish(Outcome(_WINNERS[self.result], Ending[self.ending or "DECLARED"]))
        elif control and self.left:
            record.tags[CLOCKS_TAG] = "{:.1f} {:.1f}".format(*self.left)
        return record
