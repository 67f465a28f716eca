#!/bin/sh
# For the Makefile: prints -liconv where $CC needs it, as on macOS. glibc and musl have iconv built in.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cat >"$scratch/probe.c" <<'END'
#include <iconv.h>
int main(void) { return iconv_close(iconv_open("UTF-8", "UTF-16LE")); }
END

links() {
    $CC "$scratch/probe.c" "$@" -o "$scratch/probe" >/dev/null 2>&1
}

if ! links && links -liconv; then
    echo -liconv
fi
