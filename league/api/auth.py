"""Who is asking, and whether the route lets them."""

from collections.abc import Callable, Mapping
from typing import Any

from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, MethodNotAllowed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from league.access import Access
from league.http import throttling
from league.models import Account, ApiToken
from league.services.club.accounts import find_token

# One rule for a whole view, or a rule for each action ("list") or method ("get").
Stated = Access | Mapping[str, Access]


def directors_write(readers: Access) -> Stated:
    return {"get": readers, **dict.fromkeys(("post", "put", "patch", "delete"), Access.DIRECTOR)}


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Account, ApiToken] | None:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        if token := throttling.look_up(request, secret.strip(), find_token):
            throttling.TOKEN_REQUESTS.spend(token.pk)
            return token.account, token
        raise AuthenticationFailed("This token is wrong, or has been revoked.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class StatedAccess(BasePermission):
    """Admits by the view's `access`. What states no rule admits nobody."""

    message = "Your account cannot do this."

    def has_permission(self, request: Request, view: Any) -> bool:
        method = request.method or ""
        if method not in view.allowed_methods:
            raise MethodNotAllowed(method)
        access = view_access(view, method)
        if access == Access.DIRECTOR:
            self.message = "Only a director can do this."
        return access is not None and access.admits(request.user)


def view_access(view: Any, method: str) -> Access | None:
    return _rule(getattr(view, "access", {}), getattr(view, "action_map", {}), method.lower())


def route_access(callback: Callable[..., Any]) -> dict[str, Access | None]:
    """The rule for each method that a route answers, from its entry in the URL table."""
    view = getattr(callback, "cls", None)
    if view is None:
        return {"GET": getattr(callback, "access", None)}
    actions = getattr(callback, "actions", {})
    stated = getattr(callback, "initkwargs", {}).get("access", getattr(view, "access", {}))
    methods = actions or [method for method in view.http_method_names if hasattr(view, method)]
    return {
        method.upper(): _rule(stated, actions, method)
        for method in methods
        if method not in ("head", "options")
    }


def _rule(stated: Stated, actions: Mapping[str, str], method: str) -> Access | None:
    if isinstance(stated, Access):
        return stated
    method = "get" if method == "head" else method
    return stated.get(actions.get(method, method)) or stated.get(method)
