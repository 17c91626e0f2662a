"""Fill an empty database, in a process of its own: python -m benchmarks.site.seed TEAMS PAST_EVENTS"""

import json
import sys

import django


def main() -> None:
    django.setup()
    from benchmarks.site.clubs import build_club

    print(json.dumps(build_club(*map(int, sys.argv[1:]))))


if __name__ == "__main__":
    main()
