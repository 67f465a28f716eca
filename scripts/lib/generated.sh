# shellcheck shell=bash
# For scripts that rewrite committed files, or with --check only say which of them are stale.
# Source it from the project's root, with the script's arguments.

case $* in
'') checking=false ;;
--check) checking=true ;;
*)
    echo "usage: $0 [--check]" >&2
    exit 2
    ;;
esac

stale=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
MUSTER=$(realpath -m "${MUSTER:-build/muster}")
if [[ ! -x $MUSTER ]]; then
    echo "$0: there is no $MUSTER. Run make first." >&2
    exit 1
fi

# publish FRESH COMMITTED
publish() {
    if cmp -s "$1" "$2"; then
        return
    elif $checking; then
        diff -uN "$2" "$1" | head -n 20 >&2 || true
        echo "$2 is stale. Run: make results replays" >&2
        stale=1
    else
        mkdir -p "$(dirname "$2")"
        cp "$1" "$2"
        echo "Rewrote $2" >&2
    fi
}

finish() {
    exit "$stale"
}
