from django.urls import path

from league.api.referee import replays, rulings

urlpatterns = [
    path(
        "events/<slug:slug>/matches/<int:match_id>/games/<int:game>/hands/<int:hand>/replay/",
        replays.Replays.as_view({"get": "retrieve", "put": "update", "delete": "destroy"}),
        name="api-hand-replay",
    ),
    path("referee/trick/", rulings.Referee.as_view({"post": "trick"}), name="api-referee-trick"),
    path("referee/pile/", rulings.Referee.as_view({"post": "pile"}), name="api-referee-pile"),
    path("referee/replay/", rulings.Referee.as_view({"post": "replay"}), name="api-referee-replay"),
]
