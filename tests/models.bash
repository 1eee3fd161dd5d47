# What the tests of the models share.
FIXTURES=$BATS_TEST_DIRNAME/fixtures/models
export FIXTURES

# cell ROW COLUMN: that cell of the matrix on standard input.
cell() {
    awk -F '\t' -v row="$1" -v column="$2" '
        NR == 1 { for (i = 2; i <= NF; i++) if ($i == column) at = i }
        NR > 1 && $1 == row && at { print $at; found = 1 }
        END { exit !found }'
}

# between LOW HIGH: standard input is one number in that range.
between() {
    awk -v low="$1" -v high="$2" '
        { print; ok = $0 ~ /^-?[0-9]/ && $0 >= low + 0 && $0 <= high + 0 }
        END { exit !(ok && NR == 1) }'
}

# random_table SEED ROWS COLUMNS SIGNAL [COMMON]: x.tsv, and in y.tsv the labels A and B by turns. A's rows
# are higher by SIGNAL in the first three columns, and all columns share a common part of that size.
random_table() {
    awk -v state="$1" -v rows="$2" -v columns="$3" -v signal="$4" -v shared="${5:-1}" '
        function draw() { return (state = (state * 16807 + 12345) % 2147483647) / 2147483647 }
        BEGIN {
            printf "item" >"x.tsv"
            for (j = 1; j <= columns; j++) printf "\tf%d", j >"x.tsv"
            print "item\tcategory" >"y.tsv"
            for (i = 1; i <= rows; i++) {
                printf "\nr%d", i >"x.tsv"
                common = shared * draw()
                for (j = 1; j <= columns; j++)
                    printf "\t%.4f", common + draw() + (j <= 3) * (i % 2) * signal >"x.tsv"
                print "r" i "\t" (i % 2 ? "A" : "B") >"y.tsv"
            }
            print "" >"x.tsv"
        }'
}

# shuffled SEED FILE: a table of labels with its categories dealt anew.
shuffled() {
    awk -F '\t' -v state="$1" '
        NR == 1 { print; next }
        { item[++n] = $1; label[n] = $2 }
        END {
            for (i = n; i > 0; i--) {
                j = 1 + (state = (state * 16807 + 12345) % 2147483647) % i
                print item[i] "\t" label[j]
                label[j] = label[i]
            }
        }' "$2"
}
