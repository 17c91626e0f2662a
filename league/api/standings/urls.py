from django.urls import path

from league.api.standings import event, players, seasons
from league.api.views import routes

urlpatterns = [
    path(
        "events/<slug:slug>/standings/",
        event.EventStandings.as_view({"get": "retrieve"}),
        name="api-standings",
    ),
    *routes("events/<slug:slug>/tie-rulings", event.TieRulings, "tie-ruling"),
    *routes("figures/players", players.PlayerFigures, "player-figures"),
    *routes("figures/teams", players.TeamFigures, "team-figures"),
    *routes("ratings", players.Ratings, "rating"),
    *routes("seasons", seasons.Seasons, "season"),
]
