#!/usr/bin/env bats
# The commands that the docs show work, and print what the docs say.

load common

# The lines of each block of this language in a page.
blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$PROJECT/$2"
}

skip_if_slow() {
    [[ -z ${SANITIZED:-} ]] || skip "these play millions of games"
}

@test "the output quoted in the README and the guide is real" {
    skip_if_slow
    MUSTER=$MUSTER "$PROJECT/scripts/fill-docs" --check README.md docs/guide.md
}

@test "the README's other commands work" {
    skip_if_slow
    blocks sh README.md | grep '^muster' >commands.sh
    (($(wc -l <commands.sh) >= 7))
    PATH=$(dirname "$MUSTER"):$PATH bash -e commands.sh >/dev/null
    [[ -s curve.png && -s report.html ]]
}

@test "the CSV loads in gnuplot as the docs show" {
    cp "$PROJECT/results/resurrection-curve.csv" curve.csv
    { echo 'set table "points.txt"' && blocks gnuplot docs/results.md; } | gnuplot
    (($(grep -c ' i$' points.txt) == 13))
}

@test "every link between the pages leads somewhere" {
    cd "$PROJECT"
    for page in README.md results/*.md docs/*.md docs/rules/*.md; do
        while read -r link; do
            [[ $link == http* || -e $(dirname "$page")/$link ]] || {
                echo "$page: $link"
                return 1
            }
        done < <(grep -o '\]([^)#][^)#]*' "$page" | cut -c 3-)
    done
}
