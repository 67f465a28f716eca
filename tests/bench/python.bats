#!/usr/bin/env bats

@test "the benchmark's Python game has Heliograph's odds" {
    python3 -B "$BATS_TEST_DIRNAME/heliograph.py" 20000 | awk '{ exit !($2 > 0.828 && $2 < 0.852) }'
}
