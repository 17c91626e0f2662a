from league.celery import app
from league.services.ratings import rebuild_when_rested


@app.task(name="league.rebuild_ratings")
def rebuild_ratings() -> None:
    rebuild_when_rested()
