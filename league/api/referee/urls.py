from django.urls import path

from league.api.referee import replays, rulings

urlpatterns = [
    path(
        "events/<slug:slug>/matches/<int:match_id>/games/<int:game>/hands/<int:hand>/replay/",
        replays.Replays.as_view({"get": "retrieve", "put": "update", "delete": "destroy"}),
        name="api-hand-replay",
    ),
    *[
        path(
            f"referee/{question}/",
            rulings.Referee.as_view({"post": question}),
            name=f"api-referee-{question}",
        )
        for question in ("trick", "pile", "replay")
    ],
]
