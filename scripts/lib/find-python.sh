#!/bin/sh
# find-python.sh MODULE... prints the first python3 that has them all. The first on the PATH is often
# a private one, which cannot see the system's packages.
set -euf

IFS=:
for folder in $PATH /usr/bin; do
    if [ -x "$folder/python3" ] && "$folder/python3" -c '
import importlib.util, sys
sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))' "$@" 2>/dev/null; then
        echo "$folder/python3"
        exit
    fi
done
for module; do
    echo "On Debian and Ubuntu, the module $module is in the package python3-$module." >&2
done
echo "No python3 has all of these. scripts/test installs whatever is missing." >&2
exit 1
