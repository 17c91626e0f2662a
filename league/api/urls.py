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

# In the order of a night, which the browsable docs follow.
urlpatterns = [
    *accounts.urlpatterns,
    *club.urlpatterns,
    *roster.urlpatterns,
    *events.urlpatterns,
    *entrants.urlpatterns,
    *stages.urlpatterns,
    *draws.urlpatterns,
    *rounds.urlpatterns,
    *sheets.urlpatterns,
    *standings.urlpatterns,
    *formats.urlpatterns,
    *live.urlpatterns,
    *rules.urlpatterns,
    *referee.urlpatterns,
    *seasons.urlpatterns,
    *transfer.urlpatterns,
    *backups.urlpatterns,
    *docs.urlpatterns,  # Last, since it catches every address that lacks its closing slash.
]
