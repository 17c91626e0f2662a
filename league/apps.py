from importlib import import_module

from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        import_module("league.hosting.checks")  # Importing registers them.
