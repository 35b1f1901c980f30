#!/bin/sh
# Double-click this on a Mac to start Bloodied.
if ! python3 -c "" 2>/dev/null; then
    echo "Bloodied needs Python. Install it from https://www.python.org/downloads/, and try again." >&2
    exit 1
fi
exec python3 "$(dirname "$0")/start.py" "$@"
