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
