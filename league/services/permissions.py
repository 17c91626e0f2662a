"""Who may write what."""

from league.errors import Forbidden
from league.models import Account


def require_scorer(by: Account) -> None:
    if not (by.is_authenticated and by.is_active):
        raise Forbidden("Sign in to do this.")


def require_director(by: Account, what: str = "do this") -> None:
    require_scorer(by)
    if not by.is_director:
        raise Forbidden(f"Only a director can {what}.")
