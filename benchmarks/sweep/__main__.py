"""Find the slowest and the hungriest routes and commands: python -m benchmarks.sweep

Times are processor time, from one run each, so a figure says where to look and no more.
"""

import argparse
import shutil
from collections.abc import Mapping

from benchmarks.seasons import scratch_site

SMALL, GROWTH = 4, 10
_NOISE = 20  # Growth that ends below this many milliseconds or megabytes is not listed.

Figures = dict[str, dict[str, float]]  # By what is measured, and then by route or command.


def report(small: Figures, large: Figures, rows: int) -> None:
    for measure, after in large.items():
        before = small[measure]
        worst = sorted(after.keys() & before.keys(), key=lambda name: -after[name])
        _table(measure, worst[:rows], before, after)
        if steep := [name for name in worst if after[name] > max(GROWTH * before[name], _NOISE)]:
            _table(f"{measure}: over {GROWTH} times as much", steep, before, after)


def _table(title: str, names: list[str], small: Mapping[str, float], large: Mapping[str, float]) -> None:
    print(f"\n{title:<70}{'Small':>9}{'Large':>9}")
    for name in names:
        print(f"  {name:<68}{small[name]:>9.1f}{large[name]:>9.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=15, help="how many of the worst to list")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the routes and commands to measure")
    options = parser.parse_args()
    with scratch_site() as folder:
        from django.db import connection

        from benchmarks.sweep import club, commands, routes
        from league import jobs

        found = []
        for size in (SMALL, SMALL * GROWTH):
            with jobs.inline():
                sample = club.build(size)
                figures, left_out = routes.sweep(sample, options.only)
                found.append(figures | commands.sweep(sample, options.only))
            connection.close()
            shutil.rmtree(folder)
    report(found[0], found[1], options.rows)
    for reason, names in (left_out | {"Commands": [*commands.LEFT_OUT]}).items():
        print(f"\nLeft out. {reason} ({len(names)}): {', '.join(sorted(names))}")


if __name__ == "__main__":
    main()
