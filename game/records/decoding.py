"""From a file's bytes to text, whatever wrote it."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from game.i18n import _
from game.records.errors import RecordError

_ENCODINGS = [
    *("utf_8", "cp1252"),
    *("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
]
_LINE_END = re.compile(r"\r\r?\n?(?<!\r\r)|[\x85\u2028\u2029]")
_HEADER = re.compile(rb'(?:^(?:\xef\xbb\xbf)?\[\w++ ".*+\n)++', re.MULTILINE)


def sections(data: bytes) -> Iterator[bytes]:
    """Cut bytes where a game's tags start, since an archive may join files of many authors."""
    later = (header.start() for header in islice(_HEADER.finditer(data), 1, None))
    return (data[start:end] for start, end in pairwise(chain([0], later, [len(data)])))


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from charset_normalizer import from_bytes  # noqa: PLC0415 - the engine reads no records

    # Every byte must decode, but only the first are judged: an odd name is no sign of anything.
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, steps=1, chunk_size=16).best()
    if text is None:
        raise RecordError(_("this is not a text file, or it is cut short"))
    return str(text).rstrip("\0\x1a")


def with_plain_line_ends(text: str) -> str:
    """Turn every kind of line end into LF, and drop byte-order marks."""
    return _LINE_END.sub("\n", text).replace("\ufeff", "")
