#!/usr/bin/env python3
"""Install what is needed and run `sevenmarks`, with any verb and flags. With no verb, it serves the site."""

import os
import sys

import bootstrap

if __name__ == "__main__":
    bootstrap.install("postgres" if os.environ.get("DATABASE_URL") else "")
    bootstrap.run(str(bootstrap.ROOT / "manage.py"), *sys.argv[1:])
