#!/usr/bin/env bats
# --points: a table of points, as spreadsheets save it.

load common

sweep_of() {
    muster sweep heliograph --points "$@" --games 50 --quiet --format csv
}

@test "the rows are played in order, with the results that --vary gives" {
    printf 'jocks\n9\n4\n6\n' >p.csv
    sweep_of p.csv >points.out
    muster sweep heliograph --vary jocks=9,4,6 --games 50 --quiet --format csv >vary.out
    [[ $(column jocks <points.out | xargs) == "9 4 6" ]]
    identical points.out vary.out
}

@test "a table gives the same bytes however it was saved" {
    printf 'jocks,shield_chance,return_fire\n8,0.25,true\n12,0.5,false\n' >p.csv
    sweep_of p.csv >plain.out
    [[ $(column shield_chance <plain.out | xargs) == "0.25 0.5" ]]
    printf '\xef\xbb\xbfsep=;\r\nJocks;Shield chance;Return fire;\r\n8;0,25;TRUE;\r\n;;;\r\n12;50%%;FALSE;\r\n' >p.csv
    sweep_of p.csv | identical - plain.out
    printf 'jocks\tshield_chance\treturn_fire\r8\t0,25\tTRUE\r12\t0,5\tFALSE\r' | iconv -t UTF-16 >p.csv
    sweep_of p.csv | identical - plain.out
    printf ',jocks,shield_chance,return_fire\n0,8.0,0.25,True\n1,12.0,0.5,False\n' | sweep_of - | identical - plain.out
}

@test "each row is crossed with --vary" {
    printf 'jocks,shield_chance\n8,0.25\n12,0.5\n' >p.csv
    sweep_of p.csv --vary return_fire=all >out.csv
    [[ $(column jocks <out.csv | xargs) == "8 8 12 12" ]]
    [[ $(column return_fire <out.csv | xargs) == "false true false true" ]]
    refused sweep heliograph --points p.csv --vary jocks=3,4 -- "jocks is varied twice"
}

@test "all the faults of a table are marked before any game is played" {
    printf 'jocks;ammo_points;victroy\n8;1,000;x\n0;9;x\n8\n' >p.csv
    refused sweep heliograph --points p.csv -- 'p.csv:1:19:' 'Did you mean "victory"?' \
        "p.csv:2:3:" "thousands" "p.csv:3:1: jocks is 0" "p.csv:4:2: this row has 1 cell"
    refused sweep heliograph --points missing.csv -- "cannot read missing.csv"
}

@test "a row that contradicts itself is refused with its values" {
    printf 'when_shot.wound_on,when_shot.out_on\n3,5\n6,2\n' >p.csv
    refused sweep heliograph --points p.csv -- "p.csv:1:" "when_shot.wound_on=6, when_shot.out_on=2"
}

@test "a table past the limit of rows is refused in little memory" {
    awk 'BEGIN { print "jocks,shield_chance"; for (i = 0; i <= 1000000; i++) print "8,0.25" }' >p.csv
    refused sweep heliograph --points p.csv -- "p.csv:1000002:1:" "1,000,000"
    skip_if_sanitized
    (($(peak_memory 2 sweep heliograph --points p.csv) < 100000))
}

@test "100,000 rows are played in under 100 MB" {
    skip_if_sanitized
    awk 'BEGIN { print "jocks,shield_chance"; for (i = 0; i < 100000; i++) print 1 + i % 9 "," i / 100000 }' >p.csv
    (($(peak_memory 0 sweep heliograph --points p.csv --games 1 --quiet -o out.csv) < 100000))
    (($(wc -l <out.csv) == 100001))
}
