"""Walking the site from its front page, as somebody who is not signed in."""

import mimetypes
import posixpath
import re
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode, urljoin, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.handlers.base import BaseHandler
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.text import slugify

from league.access import Access
from league.errors import Refused
from league.files.static_copy.call_stack import with_stack_room
from league.files.static_copy.editions import Editions, Scope, scope_of
from league.files.static_copy.rewriting import rewrite
from league.hosting.serving.priority import give_way

# Open to the public, but of no use without a server. By the name of their route.
LIVE_ONLY = (
    "sign-in",
    "sign-out",
    "sign-up",
    "healthz",
    "help",
    "wall",
    "my-seat",
    "referee",
    "referee-pile",
    "referee-replay",
    "embed-code",
    "season-embed-code",
)
MAX_FILES = 200_000
PACKED = (".pdf", ".png", ".woff2", ".xlsx")  # Compressing these again gains little.
_STYLE_LINK = re.compile(r'url\("([^"]+)"\)')
_CALENDAR_LINK = re.compile(rb"^URL[:;].*\n(?: .*\n)*", re.MULTILINE)

File = tuple[str, bytes]


class Page(NamedTuple):
    scope: Scope
    links: tuple[str, ...]  # The addresses that it links to, whether or not they are copied.


@dataclass
class Index:
    """What a copy holds, and what that depended on."""

    names: dict[str, str | None] = field(default_factory=dict)  # By address. None is not copied.
    pages: dict[str, Page] = field(default_factory=dict)  # By address, those that have a scope.
    editions: Mapping[Scope, str | None] = field(default_factory=dict)


class _Handler(BaseHandler):
    """Django's own, for requests whose routes have been found already."""

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        return request.resolver_match or super().resolve_request(request)


class Crawl:
    """One copy. It takes what it can from an earlier one, whose files `read` gives by name."""

    def __init__(self, editions: Editions, earlier: Index, read: Callable[[str], bytes | None]) -> None:
        self.index = Index(editions=editions.known)
        self._editions, self._earlier, self._read = editions, earlier, read
        self._site = urlsplit(settings.SITE_URL or "http://localhost")
        self._handler = _Handler()
        self._handler.load_middleware()
        # A link is fetched when it is met, since only the answer shows whether it has a file. So that a
        # big club's pages need not all be held at once, they wait packed and the newest goes first.
        # One that the earlier copy has waits with no content.
        self._waiting: list[tuple[str, str, Scope | None, bytes | None]] = []

    def files(self) -> Iterator[File]:
        """Yield each file's path in the copy, and its content. It starts with index.html."""
        self._copy("/")
        while self._waiting:
            give_way()
            address, name, scope, packed = self._waiting.pop()
            links: dict[str, None] = {}
            if packed is not None:
                content = self._standing_alone(address, name, zlib.decompress(packed), links)
                if scope:
                    self.index.pages[address] = Page(scope, tuple(links))
                yield name, content
            elif (kept := self._reused(address, name)) is not None:
                yield name, kept
            else:
                self._fetch(address)

    def _reused(self, address: str, name: str) -> bytes | None:
        """Return a page from the earlier copy, if each of its links still leads where it did."""
        page = self._earlier.pages[address]
        if any(self._copy(link) != self._earlier.names[link] for link in page.links):
            return None
        self.index.pages[address] = page
        return self._read(name)

    def _standing_alone(self, address: str, name: str, content: bytes, links: dict[str, None]) -> bytes:
        relink = cache(partial(self._relink, address, name, links))
        if name.endswith(".html"):
            return rewrite(content.decode(), relink).encode()
        if name.endswith(".css"):
            for link in _STYLE_LINK.findall(content.decode()):  # Relative, so only the file is needed.
                relink(link)
        elif name.endswith(".ics") and not settings.SITE_URL:
            return _CALENDAR_LINK.sub(b"", content)  # A laptop has no address to send anyone to.
        return content

    def _relink(self, address: str, name: str, links: dict[str, None], link: str) -> str | None:
        if link.startswith(("#", "data:")):
            return link
        target = urlsplit(link if link.startswith("/") else urljoin(address, link))
        if target.netloc != self._site.netloc and (target.scheme or target.netloc):
            return link
        if target.scheme not in ("", "http", "https"):
            return None  # A subscription to a feed, which a file cannot keep current.
        query = target.query and urlencode(
            sorted(one for one in parse_qsl(target.query) if one != ("page", "1"))
        )
        wanted = sys.intern(f"{target.path}?{query}" if query else target.path)
        links[wanted] = None
        if (found := self._copy(wanted)) is None:
            return None
        return quote(_path_from(name, found)) + (f"#{target.fragment}" if target.fragment else "")

    def _copy(self, address: str) -> str | None:
        """Return the name of the file that stands for an address."""
        names = self.index.names
        if address not in names:
            if len(names) >= MAX_FILES:
                raise Refused(
                    f"The site has more than {MAX_FILES:,} pages. Take old events off the public pages."
                )
            names[address] = None  # Until it is known, which also ends a ring of redirects.
            names[address] = self._unchanged(address) or self._fetch(address)
        return names[address]

    def _unchanged(self, address: str) -> str | None:
        """Return the name that an address had in the earlier copy, if its page cannot have changed."""
        page, name = self._earlier.pages.get(address), self._earlier.names.get(address)
        if not (page and name and (edition := self._editions.of(page.scope))):
            return None
        if edition != self._earlier.editions[page.scope]:
            return None
        self._waiting.append((address, name, page.scope, None))
        return name

    def _fetch(self, address: str) -> str | None:
        path, _, query = address.partition("?")
        if path.startswith(settings.STATIC_URL):
            found = finders.find(unquote(path.removeprefix(settings.STATIC_URL)))
            return self._keep(address, unquote(path[1:]), None, Path(found).read_bytes()) if found else None
        if not (route := _copied_route(unquote(path))):
            return None
        if scope := scope_of(route, query):
            self._editions.of(scope)
        give_way()
        response = self._get(path, query, route)
        if response.status_code >= 500:
            raise Refused(
                f"The page {address} failed, so the copy was stopped. The server’s log has the cause."
            )
        if "Location" in response.headers:
            moved = urlsplit(urljoin(address, response["Location"]))
            return self._copy(f"{moved.path}?{moved.query}" if moved.query else moved.path)
        if response.status_code != 200:
            return None
        name = _file_name(unquote(path), query, response["Content-Type"].partition(";")[0])
        return self._keep(address, name, scope, b"".join(response))

    def _keep(self, address: str, name: str, scope: Scope | None, content: bytes) -> str:
        self._waiting.append(
            (address, name, scope, zlib.compress(content, 0 if name.endswith(PACKED) else 1))
        )
        return name

    def _get(self, path: str, query: str, route: ResolverMatch) -> HttpResponseBase:
        """Fetch a page through all the middleware, with no cookie, just as a stranger would."""
        environ = {
            "REQUEST_METHOD": "GET",
            "PATH_INFO": unquote(path, "iso-8859-1"),
            "QUERY_STRING": query,
            "HTTP_HOST": self._site.netloc,
            "REMOTE_ADDR": "127.0.0.1",
            "wsgi.url_scheme": self._site.scheme,
            "wsgi.input": BytesIO(),
        }
        request = WSGIRequest(environ)
        request.resolver_match = route
        return with_stack_room(partial(self._handler.get_response, request))


def _copied_route(path: str) -> ResolverMatch | None:
    try:
        route = resolve(path)
    except Resolver404:
        return None
    public = getattr(route.func, "access", None) == Access.PUBLIC
    return route if public and route.url_name not in LIVE_ONLY and not path.startswith("/api/") else None


def _path_from(page: str, file: str) -> str:
    """Return the way from a page of the copy to a file of it. `posixpath.relpath` takes ten times as long."""
    folder, up = page[: page.rfind("/") + 1], ""
    while not file.startswith(folder):
        folder, up = folder[: folder.rfind("/", 0, -1) + 1], f"{up}../"
    return up + file.removeprefix(folder)


def _file_name(path: str, query: str, media_type: str) -> str:
    """An address's file name, which holds its query and index since a folder has neither."""
    if path.endswith("/"):
        path += "index" + (
            mimetypes.guess_extension(media_type) or "" if media_type != "text/html" else ".html"
        )
    stem, suffix = posixpath.splitext(path[1:])
    if query.startswith("page=") and query[5:].isdecimal():
        return f"{stem}-page-{query[5:]}{suffix}"
    if query:
        words = slugify(query.replace("=", " ").replace("&", " "))[:30]
        return f"{stem}-{words}-{sha256(query.encode()).hexdigest()[:8]}{suffix}"
    return stem + suffix
