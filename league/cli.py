"""The `sevenmarks` command: manage.py by another name."""

import os
import sys


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
    from django.core.management import execute_from_command_line

    execute_from_command_line(["sevenmarks", *sys.argv[1:]])
