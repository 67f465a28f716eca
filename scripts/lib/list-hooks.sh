#!/bin/sh
# For the Makefile: list-hooks.sh FILE... prints the C that lists the GameTestHooks in these files.
set -eu

names=$(sed -n 's/^const GameTestHooks \([a-z0-9_]*\) .*/\1/p' /dev/null "$@")
echo '// Made by scripts/lib/list-hooks.sh.'
echo '#include "support/hooks.h"'
for name in $names; do echo "extern const GameTestHooks $name;"; done
echo 'const GameTestHooks *const all_hooks[] = {'
for name in $names; do echo "    &$name,"; done
echo '    NULL};'
