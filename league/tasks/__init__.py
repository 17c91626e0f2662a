"""Celery tasks. Each takes ids, is safe to run twice, and leaves the work to a service."""

from league.tasks import events, imports, ratings, upkeep

__all__ = ["events", "imports", "ratings", "upkeep"]
