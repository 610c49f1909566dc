"""A game as plain data, which is what the server stores and what it sends."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.records import Node, Record
from game.records.commands import add_command
from game.records.tree import RESULTS, UNFINISHED
from game.rules import Ending, Move, Outcome, parse_position
from game.server.limits import LONGEST_GUEST_NAME, MOST_PLIES
from game.session.clock import CLOCKS_TAG, CONTROL_TAG, TimeControl, spell_time
from game.session.seats import Seat, write_seats
from game.words import printable

Seconds = Annotated[float, Meta(ge=0, le=1e8)]
_WINNERS = {text: side for side, text in RESULTS.items()}


def clean_name(text: str) -> str:
    """Return a name as one short line that can steer nothing."""
    return printable(" ".join(text.split()))[:LONGEST_GUEST_NAME].rstrip()


class Sheet(Struct, kw_only=True):
    """A score sheet. Each pair is the first side's, then the second's."""

    start: Annotated[str, Meta(max_length=200)]
    date: Annotated[str, Meta(pattern=r"^[0-9]{4}\.[0-9]{2}\.[0-9]{2}\Z")]
    control: Annotated[str, Meta(max_length=20)] | None = None
    """Spelled as in a record."""
    round: Annotated[int, Meta(ge=0, le=10**6)] = 0
    """How many rematches came before."""
    names: tuple[str, str] = ("", "")
    moves: Annotated[tuple[Move, ...], Meta(max_length=MOST_PLIES)] = ()
    times: tuple[Seconds, ...] = ()
    """What the mover had left after each move, if there are clocks."""
    left: tuple[Seconds, Seconds] | None = None
    result: Literal["*", "1-0", "0-1", "1/2-1/2"] = "*"
    ending: Annotated[str, Meta(pattern=rf"^({'|'.join(Ending.__members__)})\Z")] | None = None

    def replayed(self) -> Record:
        """Return the record, or raise `ValueError` if the rules refuse any of it."""
        node = Node(parse_position(self.start))
        record = Record(node, tags={"Date": self.date})
        write_seats(record, [Seat(clean_name(name)) for name in self.names])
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
