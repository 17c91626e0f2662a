from django.utils import timezone

from league.files import backups
from league.files.backups.restoring import restore
from league.models import Event, Match
from league.services.rounds.stamps import changes_since


def test_a_program_that_keeps_a_copy_is_given_every_match_after_a_restore(director, night):
    last_asked = changes_since(Event.objects.get(), timezone.now()).as_of

    restore(backups.make_backup(director))

    changed = changes_since(Event.objects.get(), last_asked).changed
    assert sorted(changed) == sorted(Match.objects.values_list("pk", flat=True)) != []
