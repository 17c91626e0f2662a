"""How fast one address may sign up. The page and the API share the count."""

from django.http import HttpRequest

from league.http.throttling import Rate, address

SIGN_UPS = Rate("sign-ups", 10)


def count_sign_up(request: HttpRequest) -> None:
    SIGN_UPS.spend(address(request))
