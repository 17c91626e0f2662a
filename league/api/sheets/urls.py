from django.urls import path

from league.api.sheets import photos, views
from league.api.views import routes

_GAMES = "events/<slug:slug>/matches/<int:match_id>/games"

urlpatterns = [
    *routes(_GAMES, views.Games, "game"),
    *routes(f"{_GAMES}/<int:game>/versions", views.Versions, "version"),
    *routes("events/<slug:slug>/photo-files", photos.PhotoFiles, "photo-file"),
    *routes("events/<slug:slug>/photos", photos.Photos, "photo"),
    *routes("links/<slug:token>/photos", photos.LinkPhotos, "link-photo"),
    path("sheets/check/", views.LooseSheets.as_view({"post": "check"}), name="api-sheet-check"),
]
