"""Each subject lists its own routes beside its views."""

from league.api import backups, docs, entrants, formats, live, referee, rules, seasons, transfer

urlpatterns = [
    *backups.urlpatterns,
    *entrants.urlpatterns,
    *formats.urlpatterns,
    *live.urlpatterns,
    *referee.urlpatterns,
    *rules.urlpatterns,
    *seasons.urlpatterns,
    *transfer.urlpatterns,
    *docs.urlpatterns,
]
