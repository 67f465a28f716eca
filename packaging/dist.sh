#!/usr/bin/env bash
# For the Makefile: dist.sh FOLDER/NAME.tar.gz packs the source, which unpacks into NAME/.
set -euo pipefail

name=$(basename "$1" .tar.gz)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

source_files() {
    if [[ -e .git ]]; then
        git ls-files -z
    else
        find . \( -path ./build -o -path './build-*' -o -name node_modules -o -name __pycache__ -o -name .mypy_cache \) \
            -prune -o -type f -print0
    fi
}

mkdir -p "$scratch/$name" "$(dirname "$1")"
source_files | tar -c --null -T - -f - | tar -x -C "$scratch/$name" -f -
tar -c --owner=0 --group=0 --numeric-owner -C "$scratch" -f - "$name" | gzip -9n >"$scratch/packed"
mv "$scratch/packed" "$1"
echo "Made $1"
