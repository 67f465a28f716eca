#!/usr/bin/env bats
# The commands that the docs show work, and print what the docs say.

load common

# The lines of each block of this language in a page.
blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$PROJECT/$2"
}

@test "the output quoted in the README is real" { # `make check-results` has the other pages
    skip_if_slow
    MUSTER=$MUSTER "$PROJECT/scripts/fill-docs" --check README.md
}

@test "the README's other commands work" {
    skip_if_slow
    blocks sh README.md | grep '^muster' >commands.sh
    (($(wc -l <commands.sh) >= 7))
    PATH=$(dirname "$MUSTER"):$PATH bash -e commands.sh >/dev/null
    [[ -s curve.png && -s report.html ]]
}

@test "the CSV loads in gnuplot as the docs show" {
    muster sweep rorkes-drift-1970 --vary zulus=120,160 --vary resurrections=0..12 --games 50 -q -o curve.csv
    { echo 'set table "points.txt"' && blocks gnuplot docs/results.md; } | gnuplot
    (($(grep -c ' i$' points.txt) == 13))
    awk '/ i$/ { print $1 }' points.txt | identical - <(seq 0 12)
}
