"""Error pages. Under /api/ they take the API's one error shape."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template import loader


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The request was too large, or could not be read. Nothing was changed."
    return _page(request, 400, "bad_request", "That could not be read", message, plain=True)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = str(exception) or "Your account cannot do this."
    return _page(request, 403, "permission_denied", "Not your turn", message)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "Nothing was changed. Go back, reload the page, and try again. This site needs cookies."
    return _page(request, 403, "permission_denied", "That page had been open too long", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is nothing at this address, or it is not public."
    return _page(request, 404, "not_found", "Not in this set", message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Something went wrong on our side, and nothing was half saved. Go back and try again."
    return _page(request, 500, "server_error", "We got set", message, plain=True)


def _page(
    request: HttpRequest, status: int, code: str, title: str, message: str, *, plain: bool = False
) -> HttpResponse:
    """A `plain` page reads neither the session nor the database, which may be what failed."""
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message, "fields": {}, "findings": []}, status=status)
    context = {"title": title, "message": message, "status": status}
    if plain:
        return HttpResponse(
            loader.render_to_string("errors/error.html", {**context, "plain": True}), status=status
        )
    return render(request, "errors/error.html", context, status=status)
