#!/usr/bin/env bats

@test "every link between the pages leads somewhere" {
    cd "$BATS_TEST_DIRNAME/../.."
    links=$(grep -o '\]([^)#][^)#]*' README.md results/*.md docs/*.md docs/*/*.md)
    while IFS= read -r line; do
        page=${line%%:*} link=${line#*](}
        [[ $link == http* || -e $(dirname "$page")/$link ]] || {
            echo "$page: $link"
            return 1
        }
    done <<<"$links"
}
