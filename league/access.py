"""The rules that a page or an API route can state about who may use it."""

from enum import StrEnum

from django.contrib.auth.models import AnonymousUser

from league.models import Account


class Access(StrEnum):
    PUBLIC = "public"
    # Anyone may ask, and the view itself checks a secret in the address.
    LINK = "link"
    SCORER = "scorer"
    DIRECTOR = "director"

    def admits(self, viewer: Account | AnonymousUser) -> bool:
        if self in (Access.PUBLIC, Access.LINK):
            return True
        return isinstance(viewer, Account) and (self == Access.SCORER or viewer.is_director)
