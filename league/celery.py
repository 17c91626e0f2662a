"""The Celery app: `celery -A league.celery worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")

app = Celery("sevenmarks")
app.config_from_object("django.conf:settings", namespace="CELERY")
