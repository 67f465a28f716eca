#!/usr/bin/env bats
# What is installed where, and that it all goes again.

load common

@test "everything goes under DESTDIR and PREFIX, readable by all, and uninstall leaves nothing" {
    (umask 077 && make_here install DESTDIR="$PWD/stage" PREFIX=/opt/games)
    local share=stage/opt/games/share
    muster manual | identical - $share/man/man1/muster.1
    muster schema | identical - $share/muster/scenario.schema.json
    muster completion bash | identical - $share/bash-completion/completions/muster
    muster completion zsh | identical - $share/zsh/site-functions/_muster
    muster completion fish | identical - $share/fish/vendor_completions.d/muster.fish
    identical "$PROJECT/LICENSE" $share/doc/muster/LICENSE
    diff -r "$PROJECT/scenarios" $share/muster/scenarios
    diff -r "$PROJECT/examples" $share/muster/examples
    diff -r -x __pycache__ "$PROJECT/scripts/muster_figures" $share/muster/muster_figures
    [[ -z $(find stage ! -perm -o=r) ]]

    mkdir $share/muster/muster_figures/__pycache__
    touch $share/muster/muster_figures/__pycache__/left.pyc
    make_here uninstall DESTDIR="$PWD/stage" PREFIX=/opt/games
    [[ -z $(everything_in stage/opt/games) ]]
}

@test "uninstall spares what was there before and what others added, even after two installations" {
    mkdir -p prefix/bin prefix/share/man
    make_here install PREFIX="$PWD/prefix"
    make_here install PREFIX="$PWD/prefix"
    touch prefix/share/muster/scenarios/mine.json
    make_here uninstall PREFIX="$PWD/prefix"
    printf './%s\n' bin share share/{man,muster{,/scenarios{,/mine.json}}} | diff - <(everything_in prefix)

    run -2 make_here uninstall PREFIX="$PWD/prefix"
    holds "$output" "not installed in $PWD/prefix"
}

@test "a tilde in PREFIX is the home folder" {
    # shellcheck disable=SC2088 # as a shell that leaves it alone would pass it
    HOME=/home/player make_here install DESTDIR="$PWD/stage" 'PREFIX=~/.local'
    [[ -x stage/home/player/.local/bin/muster ]]
}

@test "the Debian package names what it needs, and works when unpacked" {
    make_here deb MAINTAINER='A test <test@example.invalid>'
    holds "$(dpkg-deb --field built/*.deb Depends)" libc6 libcjson1 liblua5.4 omp
    holds "$(dpkg-deb --field built/*.deb Recommends)" python3-matplotlib python3-jinja2
    [[ "muster $(dpkg-deb --field built/*.deb Version)" == "$(muster --version)" ]]
    [[ $(dpkg-deb --contents built/*.deb | awk '{ print $2 }' | sort -u) == root/root ]]
    lintian --fail-on error built/*.deb
    dpkg-deb --extract built/*.deb unpacked
    rm -rf built
    ls unpacked/usr/share/{doc/muster/copyright,man/man1/muster.1.gz,zsh/vendor-completions/_muster}
    works_from_elsewhere "$PWD/unpacked/usr/bin/muster"
}

@test "no maintainer is made up for a package" {
    mkdir bin
    printf '#!/bin/sh\nexit 1\n' >bin/git
    chmod +x bin/git
    PATH=$PWD/bin:$PATH run -2 make_here deb
    holds "$output" "make deb MAINTAINER="
}
