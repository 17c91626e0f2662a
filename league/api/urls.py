"""Each subject lists its own routes beside its views."""

from league.api import (
    accounts,
    backups,
    club,
    docs,
    draws,
    entrants,
    events,
    formats,
    live,
    referee,
    roster,
    rounds,
    rules,
    seasons,
    sheets,
    stages,
    standings,
    transfer,
)

urlpatterns = [
    *live.urlpatterns,  # Routes are tried in order, and these are polled.
    *accounts.urlpatterns,
    *backups.urlpatterns,
    *club.urlpatterns,
    *draws.urlpatterns,
    *entrants.urlpatterns,
    *events.urlpatterns,
    *formats.urlpatterns,
    *referee.urlpatterns,
    *roster.urlpatterns,
    *rounds.urlpatterns,
    *rules.urlpatterns,
    *seasons.urlpatterns,
    *sheets.urlpatterns,
    *stages.urlpatterns,
    *standings.urlpatterns,
    *transfer.urlpatterns,
    *docs.urlpatterns,  # Last, since it catches every address that lacks its closing slash.
]
