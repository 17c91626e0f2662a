"""The `sevenmarks` command: manage.py by another name."""

import os
import sys
from importlib import import_module


def main() -> None:
    arguments = with_verb(sys.argv[1:])
    if arguments in (["--version"], ["version"]):
        from importlib.metadata import version

        print(f"Seven Marks {version('sevenmarks')}")
        return

    os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
    if arguments[0] == "serve" and "--demo" in arguments:
        os.environ["SEVENMARKS_DEMO"] = "1"  # Settings choose the database before any command is parsed.

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        _load_settings()
        execute_from_command_line(["sevenmarks", *arguments])
    except ImproperlyConfigured as error:
        if "psycopg" in str(error):
            sys.exit('DATABASE_URL needs the PostgreSQL driver. Install it: pip install "psycopg[binary]"')
        sys.exit(f"Seven Marks is not set up properly. {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _load_settings() -> None:
    try:
        import_module("league.settings")
    except ValueError:  # Its text could quote a password.
        sys.exit(
            "DATABASE_URL or SEVENMARKS_URL is not a well-formed address. Check its port, and write "
            "any / ? # [ or ] in a password as a percent code, such as %2F for /."
        )


def with_verb(arguments: list[str]) -> list[str]:
    """With no verb, the verb is `serve`."""
    if arguments and (not arguments[0].startswith("-") or arguments[0] in ("-h", "--help", "--version")):
        return arguments
    return ["serve", *arguments]
