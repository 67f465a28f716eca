#!/usr/bin/env bats

@test "every rule set has a recorded replay, and still tells it word for word" {
    "$BATS_TEST_DIRNAME/../../scripts/record-replays" --check
}
