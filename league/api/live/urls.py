from django.urls import path

from league.api.live import links, pads, room
from league.api.views import routes

urlpatterns = [
    path("events/<slug:slug>/links/", links.Codes.as_view({"get": "links"}), name="api-links"),
    path(
        "events/<slug:slug>/links/revoke/", links.Codes.as_view({"post": "revoke"}), name="api-revoke-links"
    ),
    path(
        "events/<slug:slug>/table-cards.pdf",
        links.Codes.as_view({"get": "table_cards"}),
        name="api-table-cards-pdf",
    ),
    path("poster.pdf", links.Codes.as_view({"get": "poster"}), name="api-poster-pdf"),
    *routes("pads", pads.Pads, "pad"),
    *[
        path(f"events/<slug:slug>/{address}/", room.TheRoom.as_view({method: action}), name=f"api-{action}")
        for address, method, action in (
            ("live", "get", "live"),
            ("seats", "get", "seats"),
            ("announcement", "put", "announcement"),
            ("clock", "post", "clock"),
            ("matches/<int:match_id>/collect", "post", "collect"),
        )
    ],
]
