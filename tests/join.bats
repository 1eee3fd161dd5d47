load common

titles() {
    printf '%s\n' movieId,title,genres '1,"Pond, The",Drama' 2,Emma,Drama 03,Emma,Comedy >movies.csv
}

@test "columns are added by id: NA for a miss, A|B for several rows" {
    rows 'artist year genre' 'b 1990 Pop' 'a 1970 Rock' 'a 1970 Jazz' 'z 1 x' >facts.tsv
    rows 'rank item year' '1 a 5' '2 c 6' '3 b 7' | kin-join facts.tsv 2>err |
        is_rows 'rank item year year_2 genre' '1 a 5 1970 Rock|Jazz' '2 c 6 NA NA' '3 b 7 1990 Pop'
    grep -F 'facts.tsv: 1 of 3 ids are not listed' err
    rows 'item neighbour' 'a b' | kin-join --by neighbour facts.tsv |
        is_rows 'item neighbour year genre' 'a b 1990 Pop'
}

@test "-l adds labels as the other filters read them" {
    rows 'A Rock' 'a Pop|rock' 'b Rock' | sed 2s/a/A/ >labels.tsv
    rows 'item x' 'a 1' 'b 2' 'c 3' | kin-join -l labels.tsv |
        is_rows 'item x category' 'a 1 Rock|Pop' 'b 2 Rock' 'c 3 '
    rows 'category item' 'Jazz a' 'Jazz b' | kin-join -l labels.tsv --min-size 2 |
        is_rows 'category item label' 'Jazz a Rock' 'Jazz b Rock'
}

@test "--names keeps shared titles apart, and --ids undoes it" {
    titles
    rows 'item g' '1 0.5' '2 0.25' '03 1' '3 2' >m.tsv
    kin-join --names movies.csv m.tsv >titled.tsv
    diff titled.tsv <(printf 'item\tg\nPond, The\t0.5\nEmma [2]\t0.25\nEmma [03]\t1\n3\t2\n')
    kin-centrality titled.tsv
    kin-join movies.csv --names --ids titled.tsv | diff - m.tsv
}

@test "--names swaps every column of items, and no other" {
    titles
    rows 'item rank neighbour' '2 1 03' | kin-join --names movies.csv |
        diff - <(printf 'item\trank\tneighbour\nEmma [2]\t1\tEmma [03]\n')
    rows 'category 1' '1 1' | kin-join --names movies.csv | is_rows 'category 1' '1 1'
}

@test "--category-names swaps a matrix's header and cells of categories" {
    rows 'tagId tagName' '1 loud' '2 soft' >tags.tsv
    rows 'item 1 2' '1 2 1' | kin-join --category-names tags.tsv | is_rows 'item loud soft' '1 2 1'
    rows 'item label 1' '1 2|1|7 2' | kin-join --category-names tags.tsv |
        is_rows 'item label 1' '1 soft|loud|7 2'
}

@test "titles come from files without a header, in any encoding" {
    printf '3,NULL,Up, Down\n4,1999,Caf\xe9\n5,2001,Five\n' >titles.txt
    rows 'item g' '3 1' '4 2' >m.tsv
    refused 1 --name-columns kin-join --names titles.txt --encoding latin1 m.tsv
    refused 1 --encoding kin-join --names titles.txt --name-columns item=1,title=3 m.tsv
    kin-join --names titles.txt --name-columns item=1,title=3 --encoding latin1 m.tsv |
        diff - <(printf 'item\tg\nUp, Down\t1\nCafé\t2\n')
}

@test "a join that would mislead is refused" {
    titles
    rows 'item g' 'x 1' >m.tsv
    refused 1 "here they look like '1', in the input like 'x'" kin-join movies.csv m.tsv
    refused 1 'no id matches' kin-join --names movies.csv m.tsv
    kin-join --names movies.csv --may-miss m.tsv | diff - m.tsv
    rows 'x 5' 'y 6' >bare.tsv
    refused 1 'no header' kin-join bare.tsv m.tsv
    rows 'id title' 'x A' 'x B' >twice.tsv
    refused 1 "twice.tsv:3: 'x' already has the title 'A'" kin-join --names twice.tsv m.tsv
    rows 'id title' '7 300' >film.tsv
    rows 'item g' '7 1' '300 2' | refused 1 "'300' is not listed" kin-join --names film.tsv
    refused 1 empty kin-join movies.csv /dev/null
    refused 2 TABLE kin-join
}

@test "--fill stands for the rows that the table lacks, and not for its own NA" {
    rows 'item x y' 'a 1 NA' >table
    rows item a b | kin-join --fill 0 table | is_rows 'item x y' 'a 1 NA' 'b 0 0'
    rows item a | kin-join --may-miss <(rows 'item x') | is_rows 'item x' 'a NA'
}

@test "--long writes labels that are read back exactly, whatever their titles" {
    rows item a b c d >items.tsv
    rows 'item genre' 'a 1|2' 'b 2' 'c 3|4' 'z 1' >labels.tsv
    rows 'id title' '1 Home|Garden' '2 None' '3 toys' '4 Toys' >titles.tsv
    kin-join --long -l labels.tsv items.tsv | kin-join --category-names titles.tsv >exact.tsv
    is_rows 'item category provenance' 'a None given' 'a Home|Garden given' 'b None given' \
        'c toys given' 'c Toys given' <exact.tsv
    kin-join --long -l exact.tsv items.tsv 2>said | sort | diff - <(sort exact.tsv)
    [[ ! -s said ]]
}

@test "found groups stay found when a spreadsheet has saved them" {
    printf '%s\r\n' item,category,provenance 'a,"Jazz, old",found' >groups.csv
    rows item a | kin-join --long -l groups.csv | tail -n 1 | diff - <(printf 'a\tJazz, old\tfound\n')
}

@test "the groups of 0.2.0 are known as found by their names, but one name cut short is no group" {
    printf '%s\r\n' item,category 'a,Mine' 'b,"Bo, Cy …"' >groups.csv
    rows item a | kin-join --long -l groups.csv | is_rows 'item category provenance' 'a Mine found'
    printf '%s\n' item,category a,Pop b,Rock c,Jazz d,Folk 'e,Songs of …' >labels.csv
    rows item a | kin-join --long -l labels.csv | is_rows 'item category provenance' 'a Pop given'
}
