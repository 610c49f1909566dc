#!/bin/sh
# Prints a Python that the project supports: the one given as an argument, or the first found.
[ $# -gt 0 ] || set -- python3 python3.13 python3.12 python3.11 python
for python in "$@"; do
    if "$python" -c 'import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null; then
        echo "$python"
        exit 0
    fi
done
echo "Blocus needs Python 3.11, 3.12 or 3.13 with its venv module (python3-venv on Debian)." >&2
echo "Install one, or name it: make PYTHON=/path/to/python" >&2
exit 1
