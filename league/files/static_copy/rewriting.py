"""Making one page stand without a server."""

from collections.abc import Callable
from html import escape
from html.parser import HTMLParser

# Gives the address to use in place of a link's own, or None if it leads to something that is not copied.
Relink = Callable[[str], str | None]
_Attributes = list[tuple[str, str | None]]

# A template marks with this whatever else makes sense only on the running site.
NEEDS_SERVER = "data-needs-server"
_DROPPED = ("script", "form", "button")
_VOID = ("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")
_MENUS = ("nav", "footer")


def rewrite(page: str, relink: Relink) -> str:
    """A link that is not copied goes if it is a button or in a menu. In a sentence, its words stay."""
    rewriter = _Rewriter(relink)
    rewriter.feed(page)
    rewriter.close()
    return "".join(rewriter.parts)


class _Rewriter(HTMLParser):
    def __init__(self, relink: Relink) -> None:
        super().__init__(convert_charrefs=False)
        self.parts: list[str] = []
        self._relink = relink
        self._dropping: list[str] = []  # The element being left out, once for each of its kind that is open.
        self._menus = 0
        self._unlinked = False

    def handle_starttag(self, tag: str, attrs: _Attributes) -> None:
        self._open(tag, attrs, closed=tag in _VOID)

    def handle_startendtag(self, tag: str, attrs: _Attributes) -> None:
        self._open(tag, attrs, closed=True)

    def handle_endtag(self, tag: str) -> None:
        if self._dropping:
            if tag == self._dropping[-1]:
                self._dropping.pop()
        elif tag == "a" and self._unlinked:
            self._unlinked = False
        else:
            self._menus -= tag in _MENUS
            self.parts.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if not self._dropping:
            self.parts.append(data)

    def handle_entityref(self, name: str) -> None:
        self.handle_data(f"&{name};")

    def handle_charref(self, name: str) -> None:
        self.handle_data(f"&#{name};")

    def handle_decl(self, decl: str) -> None:
        self.handle_data(f"<!{decl}>")

    def _open(self, tag: str, attrs: _Attributes, *, closed: bool) -> None:
        given = dict(attrs)
        if self._dropping:
            self._dropping += [tag] * (tag == self._dropping[-1] and not closed)
            return
        if tag in _DROPPED or NEEDS_SERVER in given:
            self._dropping += [tag] * (not closed)
            return
        self._menus += tag in _MENUS and not closed
        written = self.get_starttag_text() or ""
        links = {name: self._relink(given[name] or "") for name in ("href", "src") if name in given}
        if None not in links.values():
            self.parts.append(_tag(tag, given | links, written.endswith("/>")) if links else written)
        elif tag == "a" and not self._menus and "button" not in (given.get("class") or "").split():
            self._unlinked = not closed
        else:
            self._dropping += [tag] * (not closed)


def _tag(name: str, attributes: dict[str, str | None], closed: bool) -> str:
    parts = (key if value is None else f'{key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{' '.join([name, *parts])}{'/' * closed}>"
