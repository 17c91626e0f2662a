"""Who is asking, and whether the route lets them."""

from collections.abc import Mapping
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
    """The rule that a view states for this method, by its action's name or else the method's own."""
    stated: Stated = getattr(view, "access", {})
    if isinstance(stated, Access):
        return stated
    method = "get" if method == "HEAD" else method.lower()
    return stated.get(getattr(view, "action_map", {}).get(method, method)) or stated.get(method)
