from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("league.api.urls")),
    path("", include("league.web.urls")),
]

handler400 = "league.web.errors.bad_request"
handler403 = "league.web.errors.forbidden"
handler404 = "league.web.errors.not_found"
handler500 = "league.web.errors.server_error"
