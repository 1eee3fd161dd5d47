load common
load geometry

line() {
    rows 'item x y' 'd 0 0' 'c 3 4' 'b -3 -4' 'a 6 8' >line.tsv
}

# The tree, which answers for all rows, agrees with the plain scan that answers for --item.
tree_is_exact() {
    local items
    mapfile -t items < <(tail -n +2 matrix.tsv | cut -f 1 | sed 's/^/--item=/')
    kin-nearest "$@" matrix.tsv >all.tsv
    kin-nearest "$@" "${items[@]}" matrix.tsv | cmp - all.tsv
}

@test "kin-nearest leaves the item out and breaks ties by name" {
    line
    kin-nearest -n 2 line.tsv | is_rows 'item rank neighbour distance' \
        'd 1 b 5' 'd 2 c 5' 'c 1 a 5' 'c 2 d 5' 'b 1 d 5' 'b 2 c 10' 'a 1 c 5' 'a 2 d 10'
}

@test "kin-nearest gives all other rows if there are too few" {
    line
    [[ $(kin-nearest -n 1000000000 line.tsv | wc -l) == 13 ]]
    rows 'item x' 'a 1' | kin-nearest 2>err | is_rows 'item rank neighbour distance'
    grep -q 'left out 1 item' err
}

@test "kin-nearest --item answers in the order asked, once each, and suggests names" {
    line
    kin-nearest -n 1 --item a --item D --item a line.tsv |
        is_rows 'item rank neighbour distance' 'a 1 c 5' 'd 1 b 5'
    rows 'item x' 'Madonna 1' 'Prince 2' >names.tsv
    refused 1 Madonna kin-nearest --item Madona names.tsv
}

@test "kin-nearest --cosine ignores length" {
    rows 'item x y' 'a 1 0' 'b 0 2' 'c 3 4' 'd 7 0' 'e -1 0' | kin-nearest --cosine --item a >out
    rows 'item rank neighbour distance' 'a 1 d 0' 'a 2 c 0.4' 'a 3 b 1' 'a 4 e 2' >expected
    close_to 1e-15 out expected
    line
    refused 1 'row "d" is all zeros' kin-nearest --cosine line.tsv
}

@test "kin-nearest --cosine keeps its digits for rows that are almost parallel" {
    rows 'item x y' 'a 1 0' 'b 1 1e-9' 'c 1 -2e-9' | kin-nearest --cosine --item a >out
    rows 'item rank neighbour distance' 'a 1 b 5e-19' 'a 2 c 2e-18' >expected
    close_to 1e-30 out expected
}

@test "kin-nearest --same keeps to shared categories and says whom it left out" {
    rows 'item x' 'a 0' 'b 1' 'c 2' 'd 4' 'e 5' 'f 6' >matrix.tsv
    rows 'item category' 'a reel|jig' 'c reel|jig' 'd jig' 'b reel' 'e waltz' >labels.tsv
    kin-nearest --same labels.tsv matrix.tsv 2>err | is_rows 'item rank neighbour distance' \
        'a 1 b 1' 'a 2 c 2' 'a 3 d 4' 'b 1 a 1' 'b 2 c 1' 'c 1 b 1' 'c 2 a 2' 'c 3 d 2' \
        'd 1 c 2' 'd 2 a 4'
    grep -q 'left out 2 items' err
}

@test "kin-nearest agrees with sorting all distances, on a grid full of ties" {
    random_matrix 1 200 5 'int(3 * rand())' >matrix.tsv
    with_distances matrix.tsv matrix.tsv 'END {
        for (i = 1; i <= n; i++) for (j = 1; j <= n; j++)
            if (i != j) printf "%d\tr%d\t%.17g\n", i, j, distance(1, i, j)
    }' | LC_ALL=C sort -k 1,1n -k 3,3n -k 2,2 | awk -v OFS='\t' '
        BEGIN { print "item", "rank", "neighbour", "distance" }
        ++rank[$1] <= 7 { print "r" $1, rank[$1], $2, $3 }' >expected
    kin-nearest -n 7 matrix.tsv >out
    close_to 0 out expected
}

@test "kin-nearest is exact where single precision is not" {
    local cell
    for cell in '0.5 + 1e-9 * rand()' 'rand() / c ^ 2' '(r % 3) + 1e-7 * rand()' \
        'r == 7 ? 1e30 : rand()' '1e300 * rand()' '1e-300 * rand()' 'exp(30 * rand())' \
        '0.1 * int(2 * rand())' 'c == 1 + r % 30' '0.1 * r'; do
        echo "$cell"
        random_matrix 2 700 30 "$cell" >matrix.tsv
        tree_is_exact
    done
}

@test "kin-nearest is exact for any shape and number of neighbours" {
    local shape
    for shape in '49 1' '64 2' '65 3' '129 17' '1500 2' '100 300' '900 100'; do
        echo "$shape"
        random_matrix 3 "${shape% *}" "${shape#* }" '(rand() - 0.3) / c' >matrix.tsv
        tree_is_exact -n 1
        tree_is_exact -n 70
        tree_is_exact --cosine
    done
}

@test "kin-nearest --same is exact with overlapping categories and equal rows" {
    random_matrix 4 900 3 'int(4 * rand())' >matrix.tsv
    random_matrix 5 800 2 'int(6 * rand() ^ 2)' | sed '1s/.*/item\tcategory/; 2,$s/\t/|/2' >labels.tsv
    tree_is_exact --same labels.tsv
}

@test "kin-nearest keeps a tie whose differences lie in other columns" {
    rows 'item a b c d e' 'o 0 0 0 0 0' 'p .1 .2 .3 .7 .9' 'q .9 .7 .3 .2 .1' 'r .3 .9 .1 .2 .7' \
        's .7 .1 .9 .3 .2' | kin-nearest --item o >out
    cut -f 3 out | is_rows neighbour p q r s
    [[ $(tail -n +2 out | cut -f 4 | sort -u | wc -l) == 1 ]]
}

@test "kin-nearest answers for 100,000 equal rows by name" {
    random_matrix 1 100000 2 1 | kin-nearest -n 2 >out
    grep -E '^r(1|10|777)\s' out | is_rows 'r1 1 r10 0' 'r1 2 r100 0' 'r10 1 r1 0' 'r10 2 r100 0' \
        'r777 1 r1 0' 'r777 2 r10 0'
}

@test "kin-nearest gives the same rows for any threads and order" {
    random_matrix 6 3000 8 'int(5 * rand())' >matrix.tsv
    kin-nearest -j 1 matrix.tsv >one
    kin-nearest -j 5 matrix.tsv | cmp - one
    sort_rows -r <matrix.tsv | kin-nearest | sort_rows | cmp - <(sort_rows <one)
}

@test "kin-nearest refuses NA, no input, and more output than its limit" {
    rows 'item x' 'a 1' 'b NA' >na.tsv
    refused 1 NA kin-nearest na.tsv
    refused 1 kin-nearest: kin-nearest /dev/null
    refused 2 number kin-nearest -n 0 na.tsv
    random_matrix 1 15000 1 r >long.tsv
    refused 1 'lower -n' kin-nearest -n 15000 long.tsv
}
