load common
load geometry

small_pairs() {
    rows 'item1 item2 count' 'a b 21' 'a c 7' 'b c 7' 'c d 2' >pairs.tsv
}

# The synthetic sample, as pairs over whole lists.
sample_pairs() {
    "$SAMPLERS/playlists" .
    kin-cooccur -q --baskets playlists.tsv >pairs.tsv
}

# neighbours ARGUMENT...: just their names, between semicolons.
neighbours() {
    kin-similar -q "$@" | tail -n +2 | cut -f 3 | paste -sd ';' | tee /dev/stderr
}

@test "kin-similar follows its formula" {
    small_pairs
    kin-similar pairs.tsv >found.tsv
    awk -v OFS='\t' '
        function row(x, rank, y, w,    s) {
            s = w / ((top[x] + 14) ^ 0.4 * (top[y] + 14) ^ 0.6) * w / (w + 7)
            print x, rank, y, -log(s), s, w
        }
        BEGIN {
            top["a"] = top["b"] = 21; top["c"] = 7; top["d"] = 2
            print "item", "rank", "neighbour", "distance", "similarity", "lists"
            row("a", 1, "b", 21); row("a", 2, "c", 7); row("b", 1, "a", 21); row("b", 2, "c", 7)
            row("c", 1, "a", 7); row("c", 1, "b", 7); row("c", 3, "d", 2); row("d", 1, "c", 2)
        }' >expected.tsv
    close_to 0.0001 found.tsv expected.tsv
}

@test "neither one chance meeting nor a hit makes the first neighbour" {
    # Plain cosine would put `rare` first, and plain counts `hit`.
    rows 'item1 item2 count' 'x rare 1' 'x peer 4' 'x hit 6' 'peer other 30' 'hit other 900' >pairs.tsv
    [[ $(neighbours --item x -n 1 pairs.tsv) == peer ]]
}

@test "gaps add up to the lists, and weights have none" {
    rows 'item1 item2 d0 d1 d2' 'a b 1 2 3' | kin-similar --item a | cut -f 6 | is_rows lists 6
    rows 'item1 item2 weight' 'a b 0.5' | kin-similar --item a | cut -f 4- |
        is_rows 'distance similarity lists' '0 1 NA'
}

@test "--item, a lower -n, threads and the order of the pairs change no row" {
    sample_pairs
    kin-suggest -q -l genres.tsv pairs.tsv >membership.tsv
    local options=(-q --matrix membership.tsv -l genres.tsv)
    kin-similar "${options[@]}" -j 1 -n 12 pairs.tsv >all.tsv
    sort_rows -r <pairs.tsv | kin-similar "${options[@]}" -j 5 -n 12 | cmp - all.tsv
    kin-similar "${options[@]}" pairs.tsv | cmp - <(awk -F '\t' 'NR == 1 || $2 <= 5' all.tsv)
    cut -f 1 all.tsv | uniq >items.tsv
    kin-similar "${options[@]}" -n 12 --items items.tsv pairs.tsv | cmp - all.tsv
}

@test "a matrix favours like rows, and labels add to a neighbour's row" {
    rows 'item1 item2 count' 'x a 11' 'x b 10' 'x c 9' >pairs.tsv
    rows 'item rock jazz' 'x 0.9 0.1' 'a 0.1 0.9' 'b 0.8 0.2' 'c 0.8 0.2' >matrix.tsv
    rows 'item category' 'b jazz' 'c rock' >labels.tsv
    [[ $(neighbours --item x pairs.tsv) == 'a;b;c' ]]
    [[ $(neighbours --item x --matrix matrix.tsv pairs.tsv) == 'b;c;a' ]]
    [[ $(neighbours --item x --matrix matrix.tsv -l labels.tsv pairs.tsv) == 'c;b;a' ]]
    head -n 4 matrix.tsv >part.tsv
    kin-similar --matrix part.tsv pairs.tsv 2>&1 >/dev/null | grep -F '1 of 4 items have no row'
}

@test "--together finds what goes with all, and never one of them" {
    rows 'item1 item2 count' 'a b 30' 'a onlya 14' 'b onlyb 14' 'a both 10' 'b both 10' >pairs.tsv
    kin-similar --together --item a --item b --item a pairs.tsv >typed.tsv
    cut -f 1,2,5 typed.tsv | is_rows 'rank item lists' '1 both 20' '2 onlya 14' '2 onlyb 14'
    rows a nobody b >items.txt
    kin-similar --together --items items.txt pairs.tsv 2>notes | cmp - typed.tsv
    grep -F "1 of 3 items that are not in the pairs, such as 'nobody'" notes
    rows 'playlist artist' 'q onlya' 'p a' 'p b' >lists.tsv
    kin-similar --together --items lists.tsv -n 1 pairs.tsv | cut -f 1-3 |
        is_rows 'list rank item' 'q 1 a' 'p 1 both'
    rows 'what whose' 'onlya q' 'a p' 'b p' >lists.tsv
    kin-similar --together --items lists.tsv --item-columns item=what,list=whose -n 1 pairs.tsv | cut -f 1-3 |
        is_rows 'list rank item' 'q 1 a' 'p 1 both'
}

@test "kin-similar and kin-nearest take and show titles" {
    rows 'item1 item2 count' '1 2 5' >pairs.tsv
    rows 'item x' '1 0' '2 1' >matrix.tsv
    printf 'movieId,title\n1,"Matrix, The (1999)"\n2,Heat (1995)\n' >movies.csv
    [[ $(neighbours --names movies.csv --item 'The Matrix' pairs.tsv) == 'Heat (1995)' ]]
    kin-nearest --names movies.csv --item heat matrix.tsv | grep -F $'Heat (1995)\t1\tMatrix, The'
}

@test "kin-similar refuses what makes no sense" {
    small_pairs
    rows 'item x' 'p 1' >matrix.tsv
    rows item p q >items.tsv
    refused 2 '--together needs items' kin-similar --together pairs.tsv
    refused 2 'give --matrix too' kin-similar -l items.tsv pairs.tsv
    refused 2 'either --item or --items' kin-similar --item a --items items.tsv pairs.tsv
    refused 1 nobody kin-similar --item nobody pairs.tsv
    refused 1 'none of its items' kin-similar --items items.tsv pairs.tsv
    refused 1 'no item of the pairs has a row' kin-similar --matrix matrix.tsv pairs.tsv
    seq 6000 | awk -v OFS='\t' 'BEGIN { print "item1", "item2", "count" } { print 0, $1, 1 }' >star.tsv
    refused 1 'lower -n' kin-similar -n 6000 star.tsv
}

# The share of the neighbours on standard input that have their item's label in this file.
share_alike() {
    awk -F '\t' 'NR == FNR { genre[$1] = $2; next }
        FNR > 1 && $1 in genre && $3 in genre { rows++; same += genre[$1] == genre[$3] }
        END { print same / rows }' "$1" -
}

@test "in the sample, neighbours and their map keep to the planted genres" {
    sample_pairs
    holds "$(kin-similar -q pairs.tsv | share_alike genres.tsv) > 0.8"
    holds "$(kin-similar -q -n 30 pairs.tsv | kin-umap | kin-nearest | share_alike genres.tsv) > 0.75"
}

@test "real neighbours are those that a listener or a shopper would name" {
    needs_data
    kin-cooccur -q --baskets "$KINDRED_DATA/yes/events.tsv" >yes.tsv
    [[ $(neighbours --item Metallica yes.tsv) == AC/DC*Godsmack* ]]
    [[ $(neighbours --item 'George Strait' yes.tsv) == *'Alan Jackson'* ]]
    kin-cooccur -q --baskets "$KINDRED_DATA/groceries/events.tsv" >groceries.tsv
    [[ $(neighbours --item flour groceries.tsv) == sugar* ]]
    [[ $(neighbours --item 'whole milk' groceries.tsv) == *yogurt* ]]
}

@test "real films' neighbours are of their kind" {
    needs_data
    local movies=$KINDRED_DATA/movielens/movies.csv
    kin-cooccur -q --partners auto --min-lists 3 "$KINDRED_DATA/movielens/ratings.csv" >pairs.tsv
    [[ $(neighbours --names "$movies" --item Alien pairs.tsv) == Aliens*Terminator* ]]
    kin-suggest -q -l "$movies" pairs.tsv >membership.tsv
    local found
    found=$(neighbours --names "$movies" --matrix membership.tsv -l "$movies" --item 'Toy Story' pairs.tsv)
    [[ $found == *'Toy Story 2'* && $found == *Aladdin* && $found != *'Pulp Fiction'* ]]
}

@test "ties share a rank, and names never part them" {
    rows 'item1 item2 count' 'x best 9' 'x a 5' 'x b 5' 'x worst 2' >pairs.tsv
    kin-similar --item x pairs.tsv | cut -f 2,3 | is_rows 'rank neighbour' '1 best' '2 a' '2 b' '4 worst'
    [[ $(neighbours --item x -n 2 pairs.tsv) == 'best;a;b' ]]
    rows x\ {c..h}\ 5 >>pairs.tsv
    [[ $(neighbours --item x -n 2 pairs.tsv) == best ]]
    rows 'list item' p\ {1..40} | kin-cooccur -q --baskets | kin-similar 2>notes | wc -l | grep -x 1
    grep -F '40 of 40 items get no neighbour' notes
}

@test "--together starts from neither a disliked nor an unplayed item" {
    rows 'item1 item2 count' 'a b 9' 'x y 90' 'x z 90' >pairs.tsv
    local table
    for table in 'rating 5 0.5' 'rating 8 5' 'stars NA 2' 'rating 1 -1' 'plays 1 0'; do
        read -ra table <<<"$table"
        rows "user item ${table[0]}" "me a ${table[1]}" "me x ${table[2]}" >mine.tsv
        kin-similar --together --items mine.tsv pairs.tsv 2>notes | cut -f 3 | is_rows item b
        grep -F 'left out: 1 of 2 rows' notes
    done
    [[ $(neighbours --items mine.tsv pairs.tsv) == 'b;y;z' ]]
}

@test "a list that gets no continuation is counted" {
    small_pairs
    rows 'list item' 'first a' 'second unheard' >asked.tsv
    kin-similar --together --items asked.tsv pairs.tsv 2>notes | cut -f 1 | uniq | is_rows list first
    grep -F "1 of 2 lists get no continuation, such as 'second'" notes
}
