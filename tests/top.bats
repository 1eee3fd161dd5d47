load common

matrix() {
    rows 'item Rock Jazz' 'c 3 NA' 'b 5 1' 'a 3 2' 'd -1 2'
}

@test "kin-top lists each column's highest, ties by name, without NA" {
    matrix | kin-top | is_rows 'category rank item value' \
        'Rock 1 b 5' 'Rock 2 a 3' 'Rock 3 c 3' 'Rock 4 d -1' 'Jazz 1 a 2' 'Jazz 2 d 2' 'Jazz 3 b 1'
    matrix | kin-top -n 2 --category rock | is_rows 'category rank item value' 'Rock 1 b 5' 'Rock 2 a 3'
}

@test "kin-top --per item keeps the rows' order, or the order asked for" {
    matrix | kin-top --per item -n 1 | is_rows 'item rank category value' \
        'c 1 Rock 3' 'b 1 Rock 5' 'a 1 Rock 3' 'd 1 Jazz 2'
    matrix | kin-top --per item --item d --item c --item d | is_rows 'item rank category value' \
        'd 1 Jazz 2' 'd 2 Rock -1' 'c 1 Rock 3'
    rows 'item z y' 'a 0 0' | kin-top --per item --lowest |
        is_rows 'item rank category value' 'a 1 y 0' 'a 2 z 0'
}

@test "kin-top --per pair lists each pair once, without the diagonal" {
    rows 'category z y x' 'z 1 0.5 -0.25' 'y 0.5 1 NA' 'x -0.25 NA 1' >r.tsv
    kin-top --per pair r.tsv | is_rows 'rank category1 category2 value' '1 y z 0.5' '2 x z -0.25'
    kin-top --per pair --lowest -n 1 r.tsv | is_rows 'rank category1 category2 value' '1 x z -0.25'
    matrix | refused 1 'kin-correlate' kin-top --per pair
}

@test "kin-top agrees with sort on seeded matrices full of ties, at any thread count" {
    for seed in 1 2 3; do
        awk -v seed=$seed 'BEGIN { srand(seed); print "item\tg"
            for (i = 3000; i; i--) print "i" i "\t" int(rand() * 200) - 100 }' >m.tsv
        tail -n +2 m.tsv | LC_ALL=C sort -t $'\t' -k2,2nr -k1,1 >sorted.tsv
        for n in 1 37 5000; do
            kin-top -j "$seed" -n $n m.tsv | tail -n +2 | cut -f 3,4 | diff - <(head -n $n sorted.tsv)
        done
    done
}

@test "kin-top refuses empty input, unknown names and -n 0" {
    refused 1 empty kin-top /dev/null
    matrix | refused 1 "did you mean 'Jazz'" kin-top --category Jaz
    matrix | refused 2 number kin-top -n 0
}

@test "--lists passes over rare items, and lowers the bar only where too few would be left" {
    rows 'item label lists' 'a X 5' 'b X 4' 'c X 9' 'd X 1' >items.tsv
    matrix | kin-top -n 2 --category Rock --lists items.tsv 2>said |
        is_rows 'category rank item value' 'Rock 1 a 3' 'Rock 2 c 3'
    [ ! -s said ]
    rows 'item lists' 'a 1' 'b 2' 'c 3' 'd 3' >items.tsv
    matrix | kin-top --category Rock --lists items.tsv 2>said |
        is_rows 'category rank item value' 'Rock 1 c 3' 'Rock 2 d -1'
    grep -F 'as few as 3' said
}

@test "-l lists an item only under its categories, and --evaluation only predicted ones" {
    rows 'item Rock Jazz Pop' 'a 9 8 1' 'b 5 4 2' 'c 7 6 3' >m.tsv
    rows 'item category' 'a Rock' 'b Rock' 'b Jazz' >labels.tsv
    kin-top -l labels.tsv m.tsv | cut -f 1,3 | is_rows 'category item' 'Rock a' 'Rock b' 'Jazz b'
    rows 'category predicted' 'Rock no' 'Jazz yes' 'Pop yes' >evaluation
    kin-top -n 1 --evaluation evaluation m.tsv | cut -f 1,3 | is_rows 'category item' 'Jazz a' 'Pop c'
    kin-correlate m.tsv | kin-top --per pair --evaluation evaluation | cut -f 2,3 |
        is_rows 'category1 category2' 'Jazz Pop'
    refused 1 predicted kin-top --evaluation labels.tsv m.tsv
}
