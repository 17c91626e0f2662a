"""The routes for the referee."""

from django.urls import path

from league.web.referee import attached, quick, replaying

_HAND = "events/<slug:slug>/matches/<int:match_id>/games/<int:game>/hands/<int:hand>/replay/"

urlpatterns = [
    path(_HAND, attached.hand_replay, name="hand-replay"),
    path(f"{_HAND}attach/", attached.attach, name="attach-replay"),
    path(f"{_HAND}remove/", attached.remove, name="remove-replay"),
    path("referee/", quick.trick, name="referee"),
    path("referee/pile/", quick.pile, name="referee-pile"),
    path("referee/replay/", replaying.replay, name="referee-replay"),
]
