# shellcheck shell=bash
# The Debian and Ubuntu packages that muster needs, and how the missing ones are installed.

build_packages=(gcc make libc6-dev pkg-config libcjson-dev liblua5.4-dev)
picture_packages=(python3 python3-matplotlib python3-jinja2)
# shellcheck disable=SC2034 # read by the scripts that source this one
test_packages=("${build_packages[@]}" "${picture_packages[@]}" libcmocka-dev bats locales jq time
    python3-jsonschema zsh fish man-db gnuplot-nox)

is_installed() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Says nothing unless it fails. sudo asks for its password on the terminal, so that is still seen.
apt_get() {
    local become=() said
    if [[ $(id -u) != 0 ]]; then become=(sudo); fi
    if ! said=$("${become[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -y "$@" 2>&1 </dev/null); then
        echo "$said" >&2
        return 1
    fi
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. There, this needs: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if [[ $(id -u) != 0 ]] && ! command -v sudo >/dev/null; then
        echo "Packages are missing, and there is no sudo. As root, run:" >&2
        echo "  apt-get update && apt-get install ${missing[*]}" >&2
        return 1
    fi
    echo "Installing ${missing[*]}" >&2
    # A fresh machine has no list of packages, and an old list names files that are gone.
    local install=(install --no-install-recommends "${missing[@]}")
    if apt-get --simulate "${install[@]}" >/dev/null 2>&1 && apt_get "${install[@]}" 2>/dev/null; then
        return
    fi
    apt_get update || echo "Some package lists could not be fetched; trying with the rest." >&2
    apt_get "${install[@]}"
}
