load common
load geometry

@test "kin-mean averages each category, largest first, without unlabelled items" {
    rows 'item p q' 'a 1 10' 'b 2 20' 'c 6 60' 'd 99 99' >matrix.tsv
    rows 'item category' 'a rock|pop' 'b rock' 'c rock' 'c jazz' 'b pop' 'z folk' >labels.tsv
    kin-mean -l labels.tsv matrix.tsv | is_rows 'category p q' 'rock 3 30' 'pop 1.5 15' 'jazz 6 60'
    kin-mean -l labels.tsv --min-size 3 matrix.tsv | is_rows 'category p q' 'rock 3 30'
}

@test "kin-mean passes over NA, keeps equal values and does not overflow" {
    rows 'item p q r s' 'a 1 NA 0.7 1e308' 'b NA NA 0.7 1e308' 'c 2 NA 0.7 1e308' >matrix.tsv
    rows 'item category' 'a g' 'b g' 'c g' >labels.tsv
    kin-mean -l labels.tsv matrix.tsv >means.tsv
    close_to 0 means.tsv <(rows 'category p q r s' 'g 1.5 NA 0.7 1e308')
}

@test "kin-mean takes any number of groups" {
    random_matrix 1 50000 1 r >matrix.tsv
    random_matrix 1 50000 1 'int((r + 1) / 2)' | sed '1s/c1/category/' >labels.tsv
    kin-mean -l labels.tsv matrix.tsv >means.tsv
    [[ $(wc -l <means.tsv) == 25001 ]]
    grep '^25000' means.tsv | is_rows '25000 49999.5'
}

@test "kin-mean needs labels that match, and input" {
    rows 'item p' 'a 1' >matrix.tsv
    rows 'item category' 'z g' >labels.tsv
    refused 2 labels kin-mean matrix.tsv
    refused 1 labels.tsv kin-mean -l labels.tsv matrix.tsv
    refused 1 kin-mean: kin-mean -l labels.tsv /dev/null
}
