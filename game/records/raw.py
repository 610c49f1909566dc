"""A game as it was cut from a text: its tags and tokens, not yet checked against any rules."""

from dataclasses import dataclass, field

from game.records.errors import RecordError
from game.records.tokens import Token


@dataclass
class RawGame:
    """One game of a text."""

    text: str
    offset: int
    """Where it starts, with any title above it."""
    line: int
    """The line of that offset."""
    first_offset: int = -1
    """Where its first tag or move is."""
    end: int = -1
    passed: int = 0
    """The offset of `text` in its file."""
    tags: dict[str, str] = field(default_factory=dict)
    tag_offsets: dict[str, int] = field(default_factory=dict)
    """Where each tag is, by its name in lower case."""
    tokens: list[Token] = field(default_factory=list)
    result: str | None = None
    result_offset: int = -1
    error: RecordError | None = None
    doubtful: bool = False
    """Whether cells follow a semicolon that was taken to open a comment."""
    separated: bool = False
    """Whether it is written as if semicolons stood between its moves."""
    encoding: str = ""
    """The encoding that was assumed for its file, if that is not Unicode and the game shows it."""
    date_order: str = ""
    """Whether the dates of its file put the day or the month first, if they agree."""

    def fault(self, reason: str, offset: int | None = None) -> RecordError:
        """Return an error at an offset of the text, by default that of the first tag or move."""
        offset = max(self.offset, self.first_offset if offset is None else offset)
        return RecordError(reason, self.line + self.text.count("\n", self.offset, offset))
