#!/usr/bin/env python3
"""The `sevenmarks` command, for use inside a checkout."""

from league.cli import main

if __name__ == "__main__":
    main()
