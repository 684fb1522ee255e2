#!/bin/sh
# Runs its arguments with a Python that is new enough: $PYTHON if that is set, else one on PATH.
for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
    python="${PYTHON:-$name}"
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" "$@"
    fi
done
found="$("${PYTHON:-python3}" --version 2>&1)" || found="no Python"
echo "Undercroft needs Python 3.11 or newer, and found $found." >&2
echo "Install one from https://www.python.org/downloads/, or set PYTHON to its path." >&2
exit 1
