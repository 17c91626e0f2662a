#!/usr/bin/env python3
"""Install what is needed and serve the site. Takes the flags of `sevenmarks serve`."""

import os
import sys

import bootstrap

if __name__ == "__main__":
    bootstrap.install("postgres" if os.environ.get("DATABASE_URL") else "")
    bootstrap.run(str(bootstrap.ROOT / "manage.py"), *sys.argv[1:])
