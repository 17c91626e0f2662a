"""Turn the bytes of a text file into text, whichever program saved it."""

import codecs
import re

from league.errors import Unreadable

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel writes for "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
_WESTERN = ("cp1252", "mac_roman", "cp850")
_SAMPLE = 64 * 1024

_UTF8_ACCENT = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_OTHER_ALPHABET = re.compile(rb"[\xa1-\xff]{4}")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_USUAL_LETTERS = frozenset("áàâäãåçéèêëíîïñóôöõøúùûüßšž")
_USUAL_SIGNS = frozenset("\xa0‘’“”–—…°½€£•")

_NOT_TEXT = "This is not a table of text. Save it from your spreadsheet as CSV, xlsx or ods."


def decode(data: bytes) -> str:
    if data.startswith(b"%PDF-"):
        raise Unreadable(_NOT_TEXT)
    try:
        text = data.decode(_unicode_encoding(data))
    except UnicodeDecodeError:
        if b"\0" in data:
            raise Unreadable(_NOT_TEXT) from None
        text = _decode_legacy(data.removeprefix(codecs.BOM_UTF8))
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")  # Old programs pad a file, or end it with Ctrl-Z.
    if found := _CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Unreadable(f"Line {line} has a control character (code {ord(found[0])}). {_NOT_TEXT}")
    return text


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by a zero beside each plain letter.
    start = data[:200]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _decode_legacy(data: bytes) -> str:
    if _OTHER_ALPHABET.search(data):
        from charset_normalizer import from_bytes

        # Statistics tell alphabets apart well, but on a few Western names they turn Peña into Peńa.
        if guess := from_bytes(data).best():
            return str(guess)
    encoding = _western_encoding(data)
    return "".join(_decode_line(line, encoding) for line in data.splitlines(keepends=True))


def _decode_line(line: bytes, encoding: str) -> str:
    """Files joined from two sources can be UTF-8 in part."""
    if _UTF8_ACCENT.search(line):
        try:
            return line.decode("utf-8")
        except UnicodeDecodeError:
            pass
    return line.decode(encoding, errors="replace")


def _western_encoding(data: bytes) -> str:
    accented = (line for line in data.splitlines() if not line.isascii())
    sample = b"\n".join(accented)[:_SAMPLE]
    readings = {
        encoding: "\n".join(_decode_line(line, encoding) for line in sample.splitlines())
        for encoding in _WESTERN
    }
    return min(_WESTERN, key=lambda encoding: _oddities(f" {readings[encoding]} "))


def _oddities(text: str) -> int:
    """Count what a wrong encoding leaves in names, such as JosŽ and OíNeil."""
    count = 0
    for found in _BEYOND_ASCII.finditer(text):
        before, character, after = text[found.start() - 1], found[0], text[found.end()]
        if character.lower() in _USUAL_LETTERS:
            count += (before.islower() and character.isupper()) or (character.islower() and after.isupper())
        elif character in _USUAL_SIGNS:
            count += before.isalpha() and after.islower() and character not in "’\xa0"
        else:
            count += 1
    return count
