load common

@test "each folder of the library is in its README, and uses only those above it" {
    cd "$ROOT/filters/lib"
    # shellcheck disable=SC2016 # the backquotes are Markdown
    sed -n 's/^| `\([a-z]*\)` |.*/\1/p' README.md >"$BATS_TEST_TMPDIR/order"
    sort "$BATS_TEST_TMPDIR/order" | diff - <(printf '%s\n' */ | tr -d / | sort)
    grep -o '^#include "[a-z]*/' -- */*.[ch] |
        awk -F '[/"]' 'NR == FNR { rank[$1] = NR; next }
            rank[$3] > rank[$1] { print; upward = 1 }
            END { exit upward || NR == FNR }' "$BATS_TEST_TMPDIR/order" -
}
