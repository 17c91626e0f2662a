"""Each subject lists its own routes beside its views."""

from league.web import (
    accounts,
    backups,
    desk,
    entry,
    formats,
    health,
    live,
    paper,
    public,
    referee,
    roster,
    rules,
    seasons,
    setup,
    transfer,
)

urlpatterns = [
    *setup.urlpatterns,  # Before `public`, where "new" would read as an event's slug.
    *accounts.urlpatterns,
    *backups.urlpatterns,
    *desk.urlpatterns,
    *entry.urlpatterns,
    *formats.urlpatterns,
    *health.urlpatterns,
    *live.urlpatterns,
    *paper.urlpatterns,
    *public.urlpatterns,
    *referee.urlpatterns,
    *roster.urlpatterns,
    *rules.urlpatterns,
    *seasons.urlpatterns,
    *transfer.urlpatterns,
]
