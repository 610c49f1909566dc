"""From a file's bytes to text, whatever wrote it."""

import codecs
import re

from game.i18n import _
from game.records.errors import RecordError

# UTF-32's little-endian mark starts with UTF-16's, so it must come first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile(r"\r\r?\n?(?<!\r\r)|[\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252."""
    if encoding := _wide_encoding(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            raise RecordError(_("this is not a text file, or it is cut short")) from error
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            # Files joined end to end can mix the two, so each line is judged alone.
            text = "".join(map(_decode_line, data.splitlines(keepends=True)))
    return text.rstrip("\0\x1a")


def with_plain_line_ends(text: str) -> str:
    """Turn every kind of line end into LF, and drop byte-order marks."""
    return _LINE_END.sub("\n", text).replace("\ufeff", "")


def _wide_encoding(data: bytes) -> str | None:
    """Recognise UTF-16 or UTF-32, by its mark or by where its zero bytes fall."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return None


def _decode_line(line: bytes) -> str:
    """Read one line as UTF-8, or failing that as Windows-1252."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
