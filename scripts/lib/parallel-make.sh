# shellcheck shell=bash
# Runs make on every core, or on those that a make further up is sharing out.
parallel_make() {
    if [[ ${MAKEFLAGS:-} == *--jobserver* ]]; then
        make "$@"
    else
        make -j"$(getconf _NPROCESSORS_ONLN)" "$@"
    fi
}
