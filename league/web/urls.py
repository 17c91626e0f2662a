"""Each subject lists its own routes beside its views."""

from league.web import backups, formats, health, live, paper, referee, rules, seasons, transfer

urlpatterns = [
    *backups.urlpatterns,
    *formats.urlpatterns,
    *health.urlpatterns,
    *live.urlpatterns,
    *paper.urlpatterns,
    *referee.urlpatterns,
    *rules.urlpatterns,
    *seasons.urlpatterns,
    *transfer.urlpatterns,
]
