load common

# Prints "FILE INCLUDED" for each include in the library, where X.c and X.h are one file X.
includes() {
    grep -o '^#include "[a-z]*/[a-z_0-9]*' -- */*.[ch] | sed 's/\.[a-z]*:#include "/ /'
}

@test "each folder of the library is in its README, and uses only those above it" {
    cd "$ROOT/filters/lib"
    # shellcheck disable=SC2016 # the backquotes are Markdown
    sed -n 's/^| `\([a-z]*\)` |.*/\1/p' README.md >"$BATS_TEST_TMPDIR/order"
    sort "$BATS_TEST_TMPDIR/order" | diff - <(printf '%s\n' */ | tr -d / | sort)
    includes | awk -F '[/ ]' 'NR == FNR { rank[$1] = NR; next }
            rank[$3] > rank[$1] { print; upward = 1 }
            END { exit upward || NR == FNR }' "$BATS_TEST_TMPDIR/order" -
}

@test "no files include one another in a circle" {
    cd "$ROOT/filters/lib"
    includes | tsort >"$BATS_TEST_TMPDIR/order" 2>"$BATS_TEST_TMPDIR/circles" || true
    diff /dev/null "$BATS_TEST_TMPDIR/circles"
    grep -qx tsv/reader "$BATS_TEST_TMPDIR/order"
}

@test "each source file has its own header, so that no circle hides behind a shared one" {
    cd "$ROOT/filters/lib"
    for source in {tsv,sniff,tables}/*.c; do ls "${source%.c}.h"; done
}

@test "only the filters themselves include cli/" {
    cd "$ROOT/filters/lib"
    diff /dev/null <(includes | grep -v '^cli/' | grep ' cli/')
}

@test "calls that only Linux or glibc has stay behind those of base/" {
    cd "$ROOT/filters"
    run -1 grep -rnE --exclude-dir=base \
        '\b(memfd_create|memrchr|mempcpy|strchrnul|rawmemchr|qsort_r|versionsort|pipe2|sincos)\(|"/proc/' .
}
