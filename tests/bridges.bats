load common

tables() {
    rows 'item Rock Jazz Pop' 'loyal 90 10 20' 'tied 50 50 10' 'astray 20 80 30' 'twice 60 95 70' \
        'either 10 20 99' 'bare 1 100 1' 'also 20 80 NA' >c.tsv
    rows 'item genre' 'loyal rock' 'tied rock' 'astray rock' 'twice rock|Pop' 'either Jazz|Pop' \
        'also rock' >labels.tsv
}

@test "a bridge is most central to none of its labels" {
    tables
    kin-bridges -l labels.tsv c.tsv | is_rows 'item label category centrality label_centrality' \
        'twice Pop Jazz 95 70' 'also Rock Jazz 80 20' 'astray Rock Jazz 80 20'
    kin-bridges -l labels.tsv -n 1 c.tsv | cut -f 1 | is_rows item twice
}

@test "--counts has bridges off the diagonal and the rest on it" {
    tables
    kin-bridges -l labels.tsv --counts c.tsv |
        is_rows 'label Rock Jazz Pop' 'Rock 2 3 0' 'Jazz 0 0 0' 'Pop 0 1 1'
}

@test "no bridge gives a header; labels that fit no column are refused" {
    tables
    rows 'item genre' 'loyal Rock' >one.tsv
    kin-bridges -l one.tsv c.tsv | is_rows 'item label category centrality label_centrality'
    rows 'item genre' 'loyal Polka' >other.tsv
    refused 1 "no column is one of the labels, such as 'Polka'" kin-bridges -l other.tsv c.tsv
    refused 1 empty kin-bridges -l labels.tsv /dev/null
}

# Forty sure items in each of Rock, Jazz and Pop, and four of Polka that nothing predicts. Further
# arguments are rows of `item labels Rock Jazz Pop Polka`.
memberships() {
    {
        for i in $(seq 40); do
            rows "r$i Rock 0.9 0.04 0.04 0.02" "j$i Jazz 0.04 0.9 0.04 0.02" "p$i Pop 0.04 0.04 0.9 0.02"
        done
        for i in 1 2 3 4; do rows "k$i Polka 0.33 0.33 0.33 0.01"; done
        rows "$@"
    } >all
    { rows 'item genre' && cut -f 1,2 all; } >labels.tsv
    { rows 'item Rock Jazz Pop Polka' && cut -f 1,3- all; } >m.tsv
}

@test "learned, one label each: a bridge is well inside two categories that are both predicted" {
    memberships 'even Rock 0.48 0.48 0.02 0.02' 'leaning Pop 0.02 0.55 0.41 0.02' \
        'hair Rock 0.33 0.34 0.31 0.02' 'wrong Rock 0.03 0.93 0.02 0.02' \
        'elsewhere Rock 0.02 0.48 0.48 0.02' 'unpredicted Rock 0.48 0.02 0.02 0.48'
    kin-bridges --method learned -l labels.tsv m.tsv >out
    cut -f 1-3,6,7 out | is_rows 'item label category probability label_probability' \
        'even Rock Jazz 0.48 0.48' 'leaning Pop Jazz 0.55 0.41'
    kin-centrality m.tsv | awk '$1 == "even" { print $3 "\t" $2 }' | cmp - <(sed -n 2p out | cut -f 4,5)
}

@test "learned: kin-suggest's evaluation decides which categories are predicted" {
    memberships 'even Rock 0.48 0.48 0.02 0.02' 'leaning Pop 0.02 0.55 0.41 0.02'
    rows 'category predicted' 'Rock no' 'Jazz yes' 'Pop yes' 'Polka no' >verdicts
    kin-bridges --method learned -l labels.tsv --evaluation verdicts m.tsv | cut -f 1 | is_rows item leaning
    refused 2 '--method learned' kin-bridges -l labels.tsv --evaluation verdicts m.tsv
}

@test "learned, several labels: each bridge counts once, and a doubted item not at all" {
    memberships 'reaching Rock|Pop 0.8 0.9 0.7 0.02' 'labelled Rock|Jazz 0.9 0.9 0.02 0.02' \
        'halfway Rock 0.55 0.55 0.02 0.02' 'doubtful Rock|Pop 0.9 0.9 0.02 0.02'
    kin-bridges --method learned -l labels.tsv --save-counts counts m.tsv | cut -f 1-3 |
        is_rows 'item label category' 'reaching Rock Jazz'
    is_rows 'label Rock Jazz Pop Polka' 'Rock 42 1 0 0' 'Jazz 0 40 0 0' 'Pop 0 0 40 0' \
        'Polka 0 0 0 4' <counts
    kin-bridges --method learned -l labels.tsv --counts --save-counts counts m.tsv >out
    cmp out counts
}

@test "learned bridges refuse centralities, and --save-counts spares another table" {
    tables
    refused 1 'not a probability' kin-bridges --method learned -l labels.tsv c.tsv
    rows 'label item' 'Rock loyal' >mine.tsv
    refused 1 'not replaced' kin-bridges -l labels.tsv --save-counts mine.tsv c.tsv
    is_rows 'label item' 'Rock loyal' <mine.tsv
}

@test "learned: a bridge must lead the next category by more, the fewer lists it is in" {
    memberships 'many Rock 0.45 0.42 0.11 0.02' 'few Rock 0.45 0.42 0.11 0.02' \
        'sure Rock 0.49 0.49 0.01 0.01' 'rare Rock 0.4999 0.4999 0.0001 0.0001'
    { rows 'item lists' 'many 25' 'few 15' 'sure 5' 'rare 4'; } >lists
    kin-bridges --method learned -l labels.tsv --lists lists m.tsv | cut -f 1 | is_rows item sure many
}

@test "learned: no bridge joins a category to one that lies inside it" {
    memberships 'reaching Rock 0.9 0.9 0.02 0.02' 'several Rock|Pop 0.9 0.02 0.9 0.02'
    kin-bridges --method learned -l labels.tsv m.tsv | cut -f 1 | is_rows item reaching
    sed 's/^j.*/&|Rock/' labels.tsv >nested.tsv
    awk -v OFS='\t' '/^j/ { $2 = 0.9 } 1' m.tsv | kin-bridges --method learned -l nested.tsv |
        cut -f 1 | is_rows item
}
