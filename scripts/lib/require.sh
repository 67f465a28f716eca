#!/bin/sh
# For the Makefile: require.sh NEED... fails, naming the package, if one of them is not met.
set -eu

lacks() {
    echo "$1 is missing. On Debian and Ubuntu, install the package $2," >&2
    echo "or run $3, which installs whatever is missing." >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

builds() {
    scratch=$(mktemp -d)
    printf '#include <%s>\nint main(void) { return %s; }\n' "$1" "$2" >"$scratch/probe.c"
    shift 2
    status=0
    $CC "$@" "$scratch/probe.c" -o "$scratch/probe" || status=1
    rm -rf "$scratch"
    return $status
}

library() {
    has "$PKG_CONFIG" || lacks pkg-config pkg-config "$4"
    "$PKG_CONFIG" --exists "$2" || lacks "$1" "$3" "$4"
}

for need; do
    case $need in
    compiler)
        builds stdlib.h EXIT_SUCCESS ||
            lacks "A C compiler that works with these flags" build-essential scripts/quickstart
        ;;
    no-openmp) lacks OpenMP "libomp-dev (for clang) or gcc" scripts/quickstart ;;
    one-thread)
        echo "This compiler has no OpenMP, so muster will play on one thread, with the same results." >&2
        echo "To use every core, see docs/install.md." >&2
        ;;
    cjson) library cJSON libcjson libcjson-dev scripts/quickstart ;;
    lua) library "Lua 5.4" "$LUA_PACKAGE" liblua5.4-dev scripts/quickstart ;;
    cmocka) library cmocka cmocka libcmocka-dev scripts/test ;;
    bats) has bats || lacks bats bats scripts/test ;;
    locales) [ -f /usr/share/i18n/locales/de_DE ] || lacks "The German locale" locales scripts/test ;;
    *)
        echo "require.sh: unknown need $need" >&2
        exit 2
        ;;
    esac
done
