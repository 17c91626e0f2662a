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
    *live.urlpatterns,  # Routes are tried in order, and these are polled.
    *setup.urlpatterns,  # Before `public`, where "new" would read as an event's slug.
    *public.urlpatterns,
    *accounts.urlpatterns,
    *backups.urlpatterns,
    *desk.urlpatterns,
    *entry.urlpatterns,
    *formats.urlpatterns,
    *health.urlpatterns,
    *paper.urlpatterns,
    *referee.urlpatterns,
    *roster.urlpatterns,
    *rules.urlpatterns,
    *seasons.urlpatterns,
    *transfer.urlpatterns,
]
