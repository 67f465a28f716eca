#!/bin/sh
# For the Makefile: embed.sh NAME FOLDER EXTENSION prints the C that builds those files in.
set -eu
export LC_ALL=C

# Bytes, not string literals, which would need escapes and have a limit on their length.
array() {
    echo "static const unsigned char $1[] = {"
    od -An -v -tx1 | sed 's/ *\([0-9a-f][0-9a-f]\)/0x\1,/g'
    echo '0};'
}

# Each file's name, a tab, and its path.
files() {
    find "$1" -type f -name "*.$2" ! -name '.*' | while IFS= read -r file; do
        printf '%s\t%s\n' "$(basename "$file" ".$2")" "$file"
    done | sort
}

echo '// Made by scripts/lib/embed.sh.'
echo '#include "base/embedded.h"'
files "$2" "$3" | {
    count=0 entries=
    while IFS=$(printf '\t') read -r name file; do
        count=$((count + 1))
        printf %s "$name" | array "name_$count"
        array "text_$count" <"$file"
        entries="$entries{(const char *)name_$count, (const char *)text_$count}, "
    done
    echo "const Embedded $1[] = {$entries{0, 0}};"
}
