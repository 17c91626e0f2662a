"""What is looked after twice a minute: by Celery beat when hosted, and by `serve` on a laptop."""

from league import jobs
from league.celery import app
from league.models import Draw, Import
from league.services.draws import rescue_draws
from league.services.imports import rescue_imports


@app.task(name="league.housekeeping")
def housekeeping() -> None:
    rescue_draws(Draw.objects.all())
    rescue_imports(Import.objects.all())
    jobs.start("league.rebuild_ratings")
    jobs.start("league.back_up")


@app.task(name="league.back_up")
def back_up() -> None:
    from league.files.backups import back_up_if_due

    back_up_if_due()
