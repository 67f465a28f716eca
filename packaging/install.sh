#!/bin/sh
# For the Makefile: install.sh PROGRAM ROOT puts muster under ROOT, and lists for uninstall.sh each
# file and folder that it makes.
set -eu
umask 022

program=$1 root=$2
list=$root/share/muster/installed.txt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

make_folder() {
    [ ! -d "$root/$1" ] || return 0
    make_folder "$(dirname "$1")"
    mkdir "$root/$1"
    echo "$1/" >>"$made"
}

# put FILE PLACE [MODE]
put() {
    make_folder "$(dirname "$2")"
    install -m "${3:-644}" "$1" "$root/$2"
    echo "$2" >>"$made"
}

# put_each PLACE FOLDER TEST...: the files of FOLDER that pass these tests of find's.
put_each() {
    place=$1 folder=$2
    shift 2
    find "$folder" -type f "$@" | while IFS= read -r file; do
        put "$file" "$place/${file#"$folder"/}"
    done
}

"$program" manual >"$scratch/manual"
"$program" schema >"$scratch/schema"
for shell in bash zsh fish; do
    "$program" completion $shell >"$scratch/$shell"
done

# An earlier version may have had files that this one lacks.
[ ! -f "$list" ] || sh packaging/uninstall.sh "$root"

# The list is kept as the work goes, so that even half an installation can be removed.
mkdir -p "$root"
made=$scratch/made
make_folder share/muster
touch "$made"
cat "$made" >"$list"
made=$list

put "$program" bin/muster 755
put scripts/figures.py share/muster/figures.py
put_each share/muster/muster_figures scripts/muster_figures ! -path '*/__pycache__/*'
put_each share/muster/scenarios scenarios
put_each share/muster/examples examples
put "$scratch/schema" share/muster/scenario.schema.json
put "$scratch/manual" share/man/man1/muster.1
put "$scratch/bash" share/bash-completion/completions/muster
put "$scratch/zsh" "share/zsh/${ZSH_FOLDER:-site-functions}/_muster"
put "$scratch/fish" share/fish/vendor_completions.d/muster.fish
put LICENSE share/doc/muster/LICENSE
put_each share/doc/muster docs
