#!/bin/sh
# Double-click this on macOS. It installs what is needed, and opens the Seven Marks window.
cd "$(dirname "$0")" && python3 scripts/start.py launch "$@" && exit
printf '\nSeven Marks could not start, for the reason above. It needs Python from python.org. Press Enter. '
read -r _
exit 1
