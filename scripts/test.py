#!/usr/bin/env python3
"""Install what is needed and run the tests. Takes pytest's arguments."""

import os
import sys

import bootstrap

if __name__ == "__main__":
    bootstrap.install("dev")
    os.chdir(bootstrap.ROOT)
    bootstrap.run("-m", "pytest", *sys.argv[1:])
