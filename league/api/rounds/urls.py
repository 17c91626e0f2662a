from django.urls import path

from league.api.rounds import brackets, draws, matches, rounds
from league.api.views import routes

urlpatterns = [
    path("events/<slug:slug>/brackets/", brackets.Brackets.as_view({"get": "list"}), name="api-brackets"),
    *routes("events/<slug:slug>/draws", draws.Draws, "draw"),
    *routes("events/<slug:slug>/rounds", rounds.Rounds, "round"),
    *routes("events/<slug:slug>/matches", matches.Matches, "match"),
]
