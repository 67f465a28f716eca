#!/bin/sh
# For the Makefile: list-kits.sh FILE... prints the C that lists the Kits defined in these files.
set -eu

kits=$(sed -n 's/^const Kit \([a-z0-9_]*\) .*/\1/p' /dev/null "$@")
echo '// Made by scripts/lib/list-kits.sh.'
echo '#include "support/kit.h"'
for kit in $kits; do echo "extern const Kit $kit;"; done
echo 'const Kit *const kits[] = {'
for kit in $kits; do echo "    &$kit,"; done
echo '    NULL};'
