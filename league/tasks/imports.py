from league.celery import app
from league.files import imports
from league.services.imports import TASK


@app.task(name=TASK)
def run_import(upload_id: int) -> None:
    imports.run_import(upload_id)
