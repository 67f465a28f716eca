#!/bin/sh
# For the Makefile: uninstall.sh ROOT removes what install.sh made there, and nothing else.
set -eu

root=$1
list=$root/share/muster/installed.txt
if [ ! -f "$list" ]; then
    echo "muster is not installed in $root. Give the PREFIX that \`make install\` had." >&2
    exit 1
fi

find "$root/share/muster" -name __pycache__ -prune -exec rm -rf {} +
deepest_first=$(LC_ALL=C sort -r "$list")
rm "$list"
echo "$deepest_first" | while IFS= read -r made; do
    case $made in
    '') ;;
    */) rmdir "$root/$made" 2>/dev/null || true ;; # it may hold others' files by now
    *) rm -f "$root/$made" ;;
    esac
done
