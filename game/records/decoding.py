"""From a file's bytes to text, whatever wrote it, a block at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise
from typing import BinaryIO

from game.i18n import _
from game.records.errors import MAX_BYTES, RecordError, too_big

BLOCK = 1 << 18

_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_LINE_END = re.compile(r"\r\r?\n?(?<!\r\r)|[\x85\u2028\u2029]")
_HEADER = re.compile(rb'(?:^(?:\xef\xbb\xbf)?\[\w++ ".*+\n)++', re.MULTILINE)


def sections(data: bytes) -> Iterator[bytes]:
    """Cut bytes where a game's tags start, since an archive may join files of many authors."""
    later = (header.start() for header in islice(_HEADER.finditer(data), 1, None))
    return (data[start:end] for start, end in pairwise(chain([0], later, [len(data)])))


def decode(file: BinaryIO) -> Iterator[str]:
    """Yield the text of UTF-8, UTF-16, UTF-32 or Windows-1252. Raises `RecordError`."""
    blocks = _blocks(file)
    first = next(blocks, b"")
    encoding = _encoding(next(sections(first)), _NARROW + _WIDE)
    if (not encoding and not _HEADER.match(first)) or (first and not first.strip(b"\0")):
        raise RecordError(_("this is not a text file, or it is cut short"))
    blocks = chain([first], blocks)
    if encoding in _WIDE:
        pieces = codecs.iterdecode(blocks, encoding, "replace")
    else:
        pieces = (piece for block in blocks for piece in _narrow(block))
    return (piece.rstrip("\0\x1a") for piece in pieces)


def with_plain_line_ends(pieces: Iterable[str]) -> Iterator[str]:
    """Turn every kind of line end into LF, and drop byte-order marks."""
    held = ""
    for piece in pieces:
        text = held + piece
        held = "\r" * min(2, len(text) - len(text.rstrip("\r")))
        if "\r" in text or not text.isascii():
            text = _LINE_END.sub("\n", text[: len(text) - len(held)]).replace("\ufeff", "")
        yield text
    yield _LINE_END.sub("\n", held)


def _narrow(block: bytes) -> Iterator[str]:
    """Decode a block, each section by itself unless it is ASCII."""
    for is_ascii, run in groupby([block] if block.isascii() else sections(block), bytes.isascii):
        for part in [b"".join(run)] if is_ascii else run:
            yield part.decode(_encoding(part, _NARROW) or _NARROW[0], "replace")


def _encoding(data: bytes, among: list[str]) -> str | None:
    """Name the encoding of some bytes."""
    from charset_normalizer import from_bytes  # noqa: PLC0415 - the engine reads no records

    # Every byte must decode, but only the first are judged: an odd name is no sign of anything.
    found = from_bytes(data, cp_isolation=among, threshold=1.0, steps=1, chunk_size=16).best()
    return None if found is None else found.encoding


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """Yield a file in blocks that end between two characters, whatever the encoding."""
    read = 0
    while block := bytearray(file.read(BLOCK)):
        while len(block) < 2 * BLOCK and not block[-4:].isascii() and (more := file.read(4)):
            block += more
        if (read := read + len(block)) > MAX_BYTES:
            raise RecordError(too_big())
        yield bytes(block)
