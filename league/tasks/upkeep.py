from league.celery import app
from league.models import Draw
from league.services.draws import rescue_draws


@app.task(name="league.housekeeping")
def housekeeping() -> None:
    rescue_draws(Draw.objects.all())
