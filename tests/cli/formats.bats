#!/usr/bin/env bats
# The keys and columns that scripts rely on.

load common

@test "the summary's columns" {
    run -0 muster run heliograph --games 9 -q --format csv
    holds "${lines[0]}" "scenario,ruleset,changes,seed,games,complete,win_a,win_a_low,win_a_high,win_b," \
        ",draw_high,unfinished,unfinished_low,unfinished_high,casualties_a_mean,casualties_a_low," \
        "casualties_a_high,casualties_a_sd,casualties_a_p5,casualties_a_median,casualties_a_p95," \
        ",confidence,side_a,side_b,title,caveats"
    ((${#lines[@]} == 2))
}

@test "a result's keys" {
    muster run heliograph --games 99 -q --format json | json_is '
        .format == 1 and .command == "run" and .confidence == 0.95 and (.version | length > 0) and
        (.results[0] | .scenario == "heliograph" and .sides == ["Jocks", "Pathans"] and .seed == "1" and
            .complete and .stopped_by == "games" and .point == {} and (.caveats | length > 0) and
            (.outcomes | keys_unsorted == ["win_a", "win_b", "draw", "unfinished"] and
                ([.[].count] | add == 99) and (.win_a | keys == ["count", "high", "low", "rate"])) and
            (.metrics.casualties_a | .mean_given.win_b == 4 and .mean_given.draw == null and
                ([.histogram[][1]] | add == 99) and
                keys == ["high", "histogram", "low", "max", "mean", "mean_given", "median", "min", "p5", "p95", "sd"]))'
}

@test "the three tables of one run agree" {
    muster run heliograph --games 1000 -q -o s.csv -o histogram:h.csv -o games:g.csv
    [[ $(column game <g.csv | sed -n '1p;$p' | xargs) == "1 1000" ]]
    wins=$(column outcome <g.csv | grep -c win_a)
    [[ $(column win_a <s.csv) == $(awk "BEGIN { print $wins / 1000 }") ]]
    [[ $(grep -E '^scenario|,casualties_a,4,' h.csv | column count) == $((1000 - wins)) ]]
    [[ $(grep -E '^scenario|,casualties_a,0,' h.csv | column at_least) == 1 ]]
    [[ $(grep -E '^scenario|,casualties_a,4,' h.csv | column at_least) == $(column win_b <s.csv) ]]
}

@test "the dialects differ only in their marks" {
    for dialect in standard excel excel-eu; do
        muster run heliograph --games 99 -q --table histogram --csv $dialect -o $dialect.csv
    done
    [[ $(head -c 3 excel.csv | od -An -tx1) == " ef bb bf" ]]
    tail -c +4 excel.csv | identical - standard.csv
    tail -c +4 excel-eu.csv | tr ',;' '.,' | identical - standard.csv
}

@test "one game has no spread to report" {
    muster run heliograph --games 1 -q --format json | json_is '.results[0].metrics.turns | .sd == null and .low == null'
    spread=$(muster run heliograph --games 1 -q --format csv | column turns_sd)
    [[ -z $spread ]]
}

@test "--details shows every metric" {
    run -0 muster run heliograph --games 99 -q --details
    holds "$output" "Messages" "9 games in 10"
}
