#!/usr/bin/env bats
# The project's own scripts, each run in a small stand-in for the project.

load ../cli/old_bats

setup() {
    cp -R "$BATS_TEST_DIRNAME/../../scripts" "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p bin scenarios examples docs/games src/base src/games/chess
    stand_in muster 'echo "said $*"'
    export MUSTER=$PWD/bin/muster
}

stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

@test "fill-docs finds a stale page, and fills it" {
    printf '%s\n' before '<!-- begin: muster list -->' old '<!-- end -->' \
        '<!-- begin: muster list --markdown -->' '<!-- end -->' after >docs/games/page.md
    run scripts/fill-docs --check
    [ "$status" -eq 1 ]
    grep -qx old docs/games/page.md

    scripts/fill-docs
    printf '%s\n' before '<!-- begin: muster list -->' '```console' '$ muster list' 'said list' \
        '```' '<!-- end -->' '<!-- begin: muster list --markdown -->' 'said list --markdown' \
        '<!-- end -->' after | diff - docs/games/page.md
    scripts/fill-docs --check
}

@test "fill-docs gives a page's commands the files that the page lists" {
    printf '%s\n' '<!-- file: a.lua -->' '```lua' old '```' '<!-- file: a.lua -->' '```lua' one two '```' \
        '<!-- file: a.lua -->' '```diff' -one +three '' ' two' +four '```' \
        '<!-- begin: xargs <a.lua -->' '<!-- end -->' >README.md
    scripts/fill-docs
    grep -qx 'three two four' README.md
    sed -i s/^-one/-five/ README.md
    run ! scripts/fill-docs
}

@test "fill-docs leaves a page alone if a command fails or a block has no end" {
    for page in '<!-- begin: false | cat -->\nprecious\n<!-- end -->' '<!-- begin: true -->\nprecious'; do
        printf '%b\n' "$page" >README.md
        run scripts/fill-docs
        [ "$status" -eq 1 ]
        [[ $output == README.md:* ]]
        grep -qx precious README.md
    done
}

@test "a rule set without a recording fails the check" {
    run scripts/record-replays --check
    [ "$status" -eq 1 ]
    [[ $output == *tests/replays/chess.txt* ]]
}

@test "check-includes refuses an include that runs upward or into a rule set" {
    printf '#include "%s"\n' base/text.h games/chess/board.h >src/games/chess/play.c
    scripts/check-includes
    for fault in base/a.c:dice/rng.h base/a.c:../dice/rng.h games/a.c:games/chess/board.h; do
        echo "#include \"${fault#*:}\"" >"src/${fault%:*}"
        run scripts/check-includes
        [ "$status" -eq 1 ]
        [[ $output == "src/${fault%:*}:1:"* ]]
        rm "src/${fault%:*}"
    done
}

@test "check-includes refuses files that include each other, even by way of a third" {
    echo '#include "base/b.h"' >src/base/a.h
    echo '#include "base/c.h"' >src/base/b.c
    echo '#include "base/c.h"' >src/base/c.c
    scripts/check-includes
    echo '#include "base/a.h"' >>src/base/c.c
    run scripts/check-includes
    [ "$status" -eq 1 ]
    [[ $output == *"include each other"*base/b* ]]
}

# Runs install_missing as user $1, on a pretended machine that has only gcc and no package lists.
# shellcheck disable=SC2016 # the stand-ins expand their own variables
install_as() {
    stand_in id "echo $1"
    stand_in dpkg-query 'case $* in *gcc) echo installed ;; *) echo not-installed ;; esac'
    stand_in sudo 'printf "sudo " >>log; exec "$@"'
    stand_in apt-get '[ "$1" != --simulate ] || exit 100; echo "$*" >>log'
    PATH=$PWD/bin:$PATH bash -ec 'source scripts/lib/packages.sh; install_missing "$@"' - "${@:2}"
}

@test "only missing packages are installed, with sudo only for those who need it" {
    install_as 1000 gcc
    [ ! -e log ]
    install_as 0 gcc bats
    install_as 1000 gcc bats
    printf '%s\n' {,'sudo '}'-qq -y '{update,'install --no-install-recommends bats'} | diff - log
}

@test "make names the package that it lacks" {
    stand_in pkg-config 'exit 1'
    run make -C "$BATS_TEST_DIRNAME/../.." BUILD="$PWD/build" PKG_CONFIG="$PWD/bin/pkg-config"
    [ "$status" -ne 0 ]
    [[ $output == *"install the package libcjson-dev"* ]]
}

# Runs quickstart on a pretended machine with no packages, whose apt-get talks and ends with status $1.
quickstart_with_apt() {
    stand_in id 'echo 0'
    stand_in dpkg-query 'echo not-installed'
    stand_in apt-get "echo Unpacking gcc; echo 'debconf: a remark' >&2; exit $1"
    stand_in make 'touch built'
    cp bin/muster scripts/results
    echo '{"ruleset": "chess"}' >scenarios/chess.json
    PATH=$PWD/bin:$PATH BUILD=bin run scripts/quickstart
}

@test "quickstart names the packages that it installs, and hides what apt-get says" {
    quickstart_with_apt 0
    [ "$status" -eq 0 ]
    [[ $output == "Installing gcc "*"said run chess"* ]]
    [[ $output != *Unpacking* && $output != *debconf* ]]
}

@test "quickstart shows what apt-get said if it fails, and stops" {
    quickstart_with_apt 100
    [ "$status" -eq 1 ]
    [[ $output == *"Unpacking gcc"*"debconf: a remark" ]]
    [ ! -e built ]
}
