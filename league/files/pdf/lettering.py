"""The typeface, and making any name fit its place."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from threading import Lock
from typing import Any, NamedTuple

LEADING = 1.15
_SMALLEST = 7.0
_loading = Lock()


class Fitted(NamedTuple):
    size: float
    lines: tuple[str, ...]

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING


def font(*, bold: bool = False) -> Any:
    """The typeface: Source Sans, which covers Latin, Greek, Cyrillic and Vietnamese."""
    with _loading:
        return _load("SourceSansPro-Bold" if bold else "SourceSansPro-Regular")


@cache
def _load(name: str) -> Any:
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    loaded = TTFont(name, str(files("font_source_sans_pro") / "files" / f"{name}.ttf"))
    registerFont(loaded)
    return loaded


def printable(text: str) -> str:
    """Text that the typeface can print. A letter it lacks loses its accent, or becomes a question mark."""
    glyphs = font().face.charToGlyph

    def stand_in(letter: str) -> str:
        if unicodedata.category(letter) in ("Cc", "Cf", "Mn"):
            return ""
        return "".join(part for part in unicodedata.normalize("NFKD", letter) if ord(part) in glyphs) or "?"

    letters = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(letter if ord(letter) in glyphs else stand_in(letter) for letter in letters)


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    return float(font(bold=bold).stringWidth(text, size))


def wrap(text: str, width: float, size: float, *, bold: bool = False) -> list[str]:
    """Text in lines, broken inside a word only when that is longer than a line."""
    lines: list[str] = []
    for word in printable(text).split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold=bold) <= width:
            lines[-1] += f" {word}"
        elif text_width(word, size, bold=bold) <= width:
            lines.append(word)
        else:
            lines.append(word[0])
            for letter in word[1:]:
                if text_width(lines[-1] + letter, size, bold=bold) > width:
                    lines.append("")
                lines[-1] += letter
    return lines


@lru_cache(maxsize=2048)
def fit(text: str, width: float, height: float, size: float, *, bold: bool = False) -> Fitted:
    """The largest type, up to `size`, in which the text fits the box. Cutting it short is the last resort."""
    while True:
        lines = wrap(text, width, size, bold=bold)
        room = max(1, int(height / (size * LEADING) + 0.01))
        words_are_whole = " ".join(lines) == printable(text)
        if len(lines) <= room and (words_are_whole or size <= _SMALLEST):
            return Fitted(size, tuple(lines))
        if size <= _SMALLEST:
            return Fitted(size, (*lines[: room - 1], f"{lines[room - 1][:-2]}…"))
        size = max(_SMALLEST, size * 0.92)
