# Loaded by the tests of maps and neighbours.

# random_matrix SEED ROWS COLUMNS EXPRESSION: the awk expression gives the cell in row r, column c.
random_matrix() {
    awk -v seed="$1" -v rows="$2" -v columns="$3" 'BEGIN {
        srand(seed)
        printf "item"
        for (c = 1; c <= columns; c++) printf "\tc%d", c
        for (r = 1; r <= rows; r++) {
            printf "\nr%d", r
            for (c = 1; c <= columns; c++) printf "\t%.17g", ('"$4"')
        }
        print ""
    }'
}

# Sorts the rows below the header, with any options of sort.
sort_rows() {
    IFS= read -r header
    printf '%s\n' "$header"
    LC_ALL=C sort "$@"
}

# with_distances MATRIX MAP PROGRAM: an awk program that has n, and distance(table, i, j) between
# two of the rows 1 to n, where table 1 is the matrix and 2 the map.
with_distances() {
    awk -F '\t' '
        function distance(table, i, j,    c, sum) {
            for (c = 2; c <= width[table]; c++) sum += (cell[table, i, c] - cell[table, j, c]) ^ 2
            return sqrt(sum)
        }
        FNR == 1 { width[++tables] = NF; next }
        { n = FNR - 1; for (c = 2; c <= NF; c++) cell[tables, n, c] = $c }
    '"$3" "$1" "$2"
}

# holds CONDITION: an awk condition on numbers.
holds() {
    echo "checking $1"
    [[ ! $1 =~ NA|nan|inf ]] && awk "BEGIN { exit !($1) }" # awk would take those words for 0
}
