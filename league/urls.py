from django.urls import include, path

from league.web import urls as pages

urlpatterns = [
    path("api/v1/", include("league.api.urls")),
    *pages.urlpatterns,
]

handler400 = "league.web.errors.bad_request"
handler403 = "league.web.errors.forbidden"
handler404 = "league.web.errors.not_found"
handler500 = "league.web.errors.server_error"
