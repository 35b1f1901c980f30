#!/bin/sh
# Double-click this on a Mac to start Bloodied, and let phones on your network join.
exec sh "$(dirname "$0")/start.command" serve --lan "$@"
