#!/usr/bin/env bats
# Building and installing from the source, as it reaches people.

load common

@test "the tarball builds without git or OpenMP, honours the flags, and works once it is gone" {
    make_here dist
    tar -xf built/muster-*.tar.gz
    [[ -d $(muster --version | tr ' ' -) ]]
    mkdir bin
    printf '#!/bin/sh\ntouch "%s/used-git"; exit 1\n' "$PWD" >bin/git
    # shellcheck disable=SC2016 # the stand-in expands its own variables
    printf '#!/bin/sh\ncase $* in *-fopenmp*) exit 1 ;; esac\necho "$*" >>"%s/calls"; exec gcc "$@"\n' \
        "$PWD" >bin/plain-cc
    chmod +x bin/*

    PATH=$PWD/bin:$PATH run -2 make -C muster-*/ CC=plain-cc OPENMP=1
    holds "$output" "OpenMP is missing"
    PATH=$PWD/bin:$PATH run -0 make -C muster-*/ -j2 install PREFIX="$PWD/my programs" \
        CC=plain-cc CFLAGS=-O0 CPPFLAGS=-DFROM_CPPFLAGS LDFLAGS=-Wl,-z,now
    holds "$output" "one thread"
    holds "$(grep ' src/main.c' calls)" " -DFROM_CPPFLAGS -O0 "
    holds "$(grep -- '-o build/muster$' calls)" "-O0 -Wl,-z,now "
    make -C muster-*/ PATH="$PWD/bin:$PATH" dist
    diff <(tar -tf built/muster-*.tar.gz | sort) <(tar -tf muster-*/build/muster-*.tar.gz | sort)
    [[ ! -e used-git ]]

    rm -rf muster-*/
    works_from_elsewhere "$PWD/my programs/bin/muster"
}

@test "a clone installs, and works through a link once it is gone" {
    [[ -e $PROJECT/.git ]] || skip "this is not a git checkout"
    git clone --quiet "file://$PROJECT" clone
    # The test above has built these same files from nothing.
    mkdir clone/build
    cp "$MUSTER" clone/build/muster
    make -s -C clone --old-file=build/muster install PREFIX="$PWD/prefix"
    [[ -z $(git -C clone status --porcelain) ]]
    rm -rf clone
    ln -s prefix/bin/muster link
    works_from_elsewhere "$PWD/link"
}

@test "Homebrew's libomp is used where -fopenmp alone is refused" {
    printf '#!/bin/sh\necho /brew/libomp\n' >brew
    # shellcheck disable=SC2016 # the stand-in expands its own variables
    printf '#!/bin/sh\n[ "$1" = -Xpreprocessor ]\n' >apple-cc
    chmod +x brew apple-cc
    PATH=$PWD:$PATH run -0 make_here CC=apple-cc compile-flags
    holds "$output" "-Xpreprocessor -fopenmp -isystem /brew/libomp/include"
    PATH=$PWD:$PATH run -0 make_here CC=apple-cc OPENMP=0 compile-flags
    lacks "$output" openmp
}
