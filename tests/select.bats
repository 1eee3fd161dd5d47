load common

matrix() {
    rows 'item Rock Pop R&B' 'abba 1 2 0.50000000000000011' 'ABBA 4 5 6' 'a+b 7 8 9' 'Élan 010 NA 1e-3'
}

@test "patterns choose rows and columns, and cells pass unchanged" {
    matrix | kin-select --rows '^a' --cols 'B$' --cols '^R' |
        is_rows 'item R&B Rock' 'abba 0.50000000000000011 1' 'a+b 9 7'
    matrix | kin-select --rows '(?i)^é\w+$' | is_rows 'item Rock Pop R&B' 'Élan 010 NA 1e-3'
    matrix | kin-select -v --rows '(?i)^a' --cols Pop | is_rows 'item Pop' 'Élan NA'
    matrix | kin-select | diff - <(matrix)
}

@test "-F takes whole names, in another case only where that is unambiguous" {
    matrix | kin-select -F --rows a+b --rows ABBA --cols pop | is_rows 'item Pop' 'ABBA 5' 'a+b 8'
    matrix | kin-select -F --rows $'e\xcc\x81lan' --cols Pop | is_rows 'item Pop' 'Élan NA'
    matrix | kin-select -F -v --rows abba --cols Pop | is_rows 'item Pop' 'ABBA 5' 'a+b 8' 'Élan NA'
    matrix | refused 1 "did you mean" kin-select -F --rows Abba
}

@test "any table is chosen from by its item column, or by --by" {
    rows 'category rank item' 'Rock 1 x' 'Rock 2 y' 'Pop 1 x' ' 3 z' >top.tsv
    kin-select -F --rows x top.tsv | is_rows 'category rank item' 'Rock 1 x' 'Pop 1 x'
    kin-select --by category --rows '^(Pop|)$' top.tsv | is_rows 'category rank item' 'Pop 1 x' ' 3 z'
    refused 1 "did you mean 'category'" kin-select --by categry --rows x top.tsv
}

@test "CSV comes out as TSV, and --values without header or quotes" {
    printf 'item,n\r\n"Pond, The",1\r\n"""Heroes""",2\r\n"a\nb",3\r\n' >t.csv
    kin-select t.csv | diff - <(printf 'item\tn\nPond, The\t1\n"""Heroes"""\t2\na b\t3\n')
    kin-select --values --cols item t.csv | diff - <(printf '%s\n' 'Pond, The' '"Heroes"' 'a b')
}

@test "a pattern that misses, or is none, is refused with advice" {
    matrix | refused 1 "no row matches 'Elam'; did you mean" kin-select --rows abba --rows Elam
    rows 'item n' 'a+c 1' | refused 1 "-F takes it as an exact name" kin-select --rows a+c
    matrix | refused 1 "no column matches 'Rok'; did you mean 'Rock'" kin-select --cols Rok
    matrix | refused 2 "pattern '('" kin-select --rows '('
    refused 1 empty kin-select /dev/null
}

@test "a bad row late in the input leaves no output" {
    { echo $'item\tn' && seq 100000 | sed 's/$/\t1/' && echo $'a\tb\tc'; } >t.tsv
    refused 1 't.tsv:100002:' kin-select --rows 1 t.tsv
}

@test "decimal commas beside semicolons become points, except in ids" {
    printf '%s\n' 'track;a;b' '1,5;0,125;x,y' | kin-select | is_rows 'track a b' '1,5 0.125 x,y'
    printf '%s\n' 'track;a' 'x;0,5' 'y;1.234' | refused 1 thousands kin-select
}

@test "cells come out in normal form, and text that is not UTF-8 is refused" {
    rows 'item n' $'\xc3\xa9e\xcc\x81 \xc3\xa9' | kin-select | is_rows 'item n' 'éé é'
    rows 'item n' $'a caf\xc3' | refused 1 --encoding kin-select
}

@test "a row of control characters is blank, not a row that the next filter would drop" {
    printf 'a\tb\n\x13\t\x13\nc\td\n' | kin-select | is_rows 'a b' 'c d'
}

@test "--rename takes the old names, so that two can be swapped" {
    rows 'item x y=1' 'a 1 2' >table
    kin-select -F --cols x --rename item=tune --rename x=z table | is_rows 'tune z' 'a 1'
    kin-select --rename x=item --rename item=x --rename y=1=y table | is_rows 'x item y' 'a 1 2'
    rows 'item x' | kin-select --rename x=z | is_rows 'item z'
    refused 1 'empty' kin-select --rename x=z </dev/null
    refused 1 "no column 'w'" kin-select --rename w=z table
    refused 2 'OLD=NEW' kin-select --rename x= table
}
