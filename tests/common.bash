# Loaded by every test file. Each test runs in an empty folder of its own, with bin/ on PATH.
bats_require_minimum_version 1.5.0

ROOT=$(cd "${BASH_SOURCE[0]%/*}/.." && pwd)
KINDRED_OUT=${KINDRED_OUT:-$ROOT}
PATH=$KINDRED_OUT/bin:$KINDRED_OUT/build/tests/tools:$PATH
# The generators of the synthetic samples.
export SAMPLERS=$KINDRED_OUT/build/datasets/sample

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
}

# Skips a test on real data where there is none.
needs_data() {
    [[ -n ${KINDRED_DATA:-} ]] || skip "KINDRED_DATA is not set"
}

needs_program() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# Prints each argument as a row, with a tab for each space: rows 'list item' 'p a'
rows() {
    printf '%s\n' "$@" | tr ' ' '\t'
}

# Checks that standard input is exactly these rows.
is_rows() {
    diff <(rows "$@") -
}

# refused STATUS TEXT COMMAND...: it exits so, says TEXT on stderr, and prints nothing.
refused() {
    local expected=$1 text=$2 actual=0
    shift 2
    "$@" >refused.out 2>refused.err || actual=$?
    cat refused.err
    [[ $actual == "$expected" && ! -s refused.out ]] && grep -qF -- "$text" refused.err
}

# close_to TOLERANCE A B: two tables have the same shape and text, and numbers this close.
close_to() {
    awk -F '\t' -v tolerance="$1" -v other="$3" '
        function differ(why) { print "line " NR ": " why; failed = 1; exit }
        function is_number(cell) { return cell ~ /^-?[0-9.]+([eE][-+]?[0-9]+)?$/ }
        {
            if ((getline line < other) <= 0 || split(line, cell, "\t") != NF) differ("shapes differ")
            for (i = 1; i <= NF; i++) {
                if (is_number($i) && is_number(cell[i])) {
                    if ($i - cell[i] > tolerance + 0 || cell[i] - $i > tolerance + 0)
                        differ($i " is not " cell[i])
                } else if ($i "" != cell[i] "") differ($i " is not " cell[i])
            }
        }
        END { exit failed || NR == 0 || (getline line < other) > 0 }' "$2"
}
