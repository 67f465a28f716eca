#!/usr/bin/env bats
# A figure is the same in every format, and by every command that gives it.
# shellcheck disable=SC2016 # jq has variables of its own

load common

# same_column NAME FILTER: that column of out.csv holds what the jq filter finds in out.json.
same_column() {
    column "$1" <out.csv | jq --raw-input 'tonumber? // .' >found.json
    json_is --slurpfile found found.json "[$2 | tostring | tonumber? // .] == \$found" <out.json ||
        fail "The column $1 differs."
}

@test "--details gives each metric's median, percentiles and range" {
    muster run heliograph --games 500 --details -q -o out.json >out.txt
    jq -r '.results[0].metrics[] | "\(.median) \(.p5) to \(.p95) \(.min) to \(.max)"' out.json |
        identical - <(grep -Eo '[0-9]+( +[0-9]+ to [0-9]+){2}$' out.txt | tr -s ' ')
}

@test "an audit's CSV has the figures of its JSON" {
    muster audit heliograph --kind tactic --games 200 -q -o out.json -o out.csv
    for name in path value from kind difference low high verdict win_a games; do
        same_column $name ".audit.changes[].$name"
    done
    same_column base_win_a '.results[0].outcomes.win_a.rate as $base | .audit.changes[] | $base'
}

@test "a comparison's CSV has the figures of its JSON" {
    muster compare heliograph --with jocks=2 --games 200 -q -o out.json -o out.csv
    for name in difference low high; do
        same_column $name ".compare[].$name"
    done
    same_column first '.results[0] | .outcomes[].rate, .metrics[].mean'
    same_column second '.results[1] | .outcomes[].rate, .metrics[].mean'
}

@test "an audit measures each change as compare does, against the scenario as it stands" {
    muster audit heliograph --kind supplied --kind tactic --games 200 -q -o audit.json
    changes=$(jq -r '.audit.changes[] | "\(.path)=\(.value)"' audit.json)
    # compare has one interval to hold, so it is given the confidence of each of the audit's.
    confidence=$(jq '1 - 0.05 / (.audit.changes | length)' audit.json)
    while read -r change; do
        muster compare heliograph --with "$change" --games 200 --confidence "$confidence" -q --format json
    done <<<"$changes" >pairs.json
    json_is --slurpfile pairs pairs.json '[.audit.changes, [$pairs[].compare.win_a]] | transpose[] |
        ("difference", "low", "high") as $name | (.[0][$name] - .[1][$name] | fabs) < 1e-9' <audit.json
}
