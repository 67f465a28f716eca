#!/bin/sh
# For the Makefile: embed-scenarios.sh FOLDER prints the C that builds its scenarios in.
set -eu
export LC_ALL=C

# Bytes, not string literals, which would need escapes and have a limit on their length.
array() {
    echo "static const unsigned char $1[] = {"
    od -An -v -tx1 | sed 's/ *\([0-9a-f][0-9a-f]\)/0x\1,/g'
    echo '0};'
}

names() {
    for file in "$1"/*.json; do
        if [ -f "$file" ]; then basename "$file" .json; fi
    done | sort
}

echo '// Made by scripts/lib/embed-scenarios.sh.'
echo '#include "scenario/builtin.h"'
names "$1" | {
    count=0 entries=
    while IFS= read -r name; do
        count=$((count + 1))
        printf %s "$name" | array "name_$count"
        array "text_$count" <"$1/$name.json"
        entries="$entries{(const char *)name_$count, (const char *)text_$count}, "
    done
    echo "const Builtin builtins[] = {$entries{0, 0}};"
}
