# kin-import lines: one list a line. All rows are made up.
load common

is_table() {
    diff <(printf '%s\n' "$@" | tr '|' '\t') -
}

@test "any usual separator gives the same events" {
    for mark in ' ' $'\t' ',' ';' '|' ', '; do
        printf '\xef\xbb\xbfa%sb\r\n\r\nc%sa%s\r\n' "$mark" "$mark" "$mark" | kin-import lines |
            is_rows 'list item' '1 a' '1 b' '3 c' '3 a'
    done
}

@test "quotes hold separators, and stray ones are text" {
    printf '%s\n' '"Earth, Wind & Fire",7" single,"x' '"""Heroes""", whole milk ,"",' |
        kin-import lines |
        is_table 'list|item' '1|Earth, Wind & Fire' '1|"7"" single"' '1|"""x"' '2|"""Heroes"""' '2|whole milk'
}

@test "a doubtful separator is asked for" {
    echo 'Earth, Wind & Fire;Abba' >in
    refused 1 'give --separator' kin-import lines in
    kin-import lines --separator ';' in | is_table 'list|item' '1|Earth, Wind & Fire' '1|Abba'
    printf 'title\na::b c\n' | kin-import lines --skip 1 --separator :: | is_table 'list|item' '2|a' '2|b c'
}

# The lists of these lines, as "a b/c".
baskets() {
    printf '%b' "$1" | kin-import lines "${@:2}" 2>said |
        awk -F '\t' 'NR > 1 { printf "%s%s", NR == 2 ? "" : $1 == list ? " " : "/", $2; list = $1 }'
}

@test "nan that pads short baskets is no item" {
    [ "$(baskets 'a,b,c\na,b,nan\nc,nan,nan\n')" = 'a b c/a b/c' ]
    grep -q 'left out 3 cells' said
    [ "$(baskets '"a";"b"\r\n"c";NA\r\nd;None\r\n')" = 'a b/c/d' ]
    [ "$(baskets 'rice,dal,nan\nnan\n')" = 'rice dal nan/nan' ]
}

@test "row numbers before each basket are no items" {
    [ "$(baskets '1,tea,jam\n2,tea,jam,rye\n3,jam,rye\n4,tea,rye\n')" = 'tea jam/tea jam rye/jam rye/tea rye' ]
    grep -q -- '--first-cell item' said
    [ "$(baskets 'order,items\n536365,tea,jam\n536370,rye\n')" = 'tea jam/rye' ]
    [ "$(baskets ',0,1,2\n0,tea,jam,\n1,rye,nan,nan\n')" = 'tea jam/rye' ]
    [ "$(baskets 'Item(s),Item 1,Item 2\n2,tea,jam\n1,rye,\n')" = 'tea jam/rye' ]
    [ "$(baskets '0,1,2\ntea,jam,\nrye,,\n')" = 'tea jam/rye' ]
    [ "$(baskets "$(seq -f '%g 70 80' 10)")" = "$(yes '70 80' | head -n 10 | paste -sd /)" ]
    [ "$(baskets 'T1,a\nT2,b\n' --first-cell id)" = a/b ]
    [ "$(baskets '311,Abba\n112,Cher\n' --first-cell item)" = '311 Abba/112 Cher' ]
    { seq -f '%g,a,b' 50000 && echo c,d; } >in
    refused 1 "in:50001: 'c' is no number" kin-import lines in
}

@test "items that only look like numbering or flags stay" {
    [ "$(baskets '1 2 3\n2 3\n3 4 5\n')" = '1 2 3/2 3/3 4 5' ]
    [ "$(baskets 'i1,i2,i3\ni2,i4,i5\n')" = 'i1 i2 i3/i2 i4 i5' ]
    [ "$(baskets '5,6,7\n1,8,9\n0,3,4\n')" = '5 6 7/1 8 9/0 3 4' ]
    [ "$(baskets '311,Abba\nCher,Abba\n')" = '311 Abba/Cher Abba' ]
    [ "$(baskets 'Abba,Cher\nRush,Yes\n')" = 'Abba Cher/Rush Yes' ]
}

@test "a column of True and False for each item" {
    for table in 'a,b,c\nTrue,True,False\nFalse,False,False\nTrue,False,True\n' 'a b c\n1 1 0\n1 0 1\n' \
        ',a,b,c\n0,True,True,False\n1,True,False,True\n' 'id;a;b;c\r\nT1;TRUE;TRUE;FALSE\r\nT2;TRUE;FALSE;TRUE\r\n' \
        'a,b,c\nt,t,?\nt,?,t\n' 'a\tb\tc\n1.0\t1.0\t\n1.0\t\t1.0\n' 'invoice,a,b,c\n7,6,12,0\n9,1,0,1\n'; do
        [ "$(baskets "$table")" = 'a b/a c' ]
    done
    [ "$(baskets '10,20,30\n1,1,0\n1,0,1\n')" = '10 20/10 30' ]
    { echo a,b && yes 1,0 | head -n 99999 || true; } >flags
    cat flags <(echo 1,maybe) >in
    refused 1 "in:100001: 'maybe' is not True" kin-import lines in
    cat flags <(echo 1) >in
    refused 1 'in:100001: 1 cell' kin-import lines in
}

@test "random lists come back as they were, past the sample too" {
    awk 'BEGIN { srand(1); print "list\titem" >"expected"
        for (list = 1; list <= 40000; list++) {
            line = ""
            for (n = 1 + int(9 * rand()); n > 0; n--) {
                item = "é " int(1000 * rand())
                line = line item (n > 1 ? "," : "")
                print list "\t" item >"expected"
            }
            print line
        } }' | gzip >in.gz
    kin-import lines <in.gz | cmp - expected
}


@test "it takes what the reader of tables takes" {
    [ "$(baskets 'sep=;\ntea;jam\nrye, dark;jam\n')" = 'tea jam/rye, dark jam' ]
    [ "$(baskets '"sep=,"\r\n1,tea,jam\r\n2,rye\r\n')" = 'tea jam/rye' ]
    [ "$(baskets '"7\\" single",a\nb,c,d\n')" = '"7"" single" a/b c d' ]
    [ "$(baskets '# Sales; May\ntea,jam\n# closed, twice\n#1,rye,jam\n')" = 'tea jam/#1 rye jam' ]
    grep -F 'left out: 2 lines of remarks' said
}

@test "a list may be one cell" {
    for file in '"","itemList"\n"1","tea,jam"\n"2","tea,rye"\n"3","rye"\n' '"tea,jam"\n"tea,rye"\nrye\n' \
        'id,items\nT1,"tea,jam"\nT2,"tea,rye"\nT3,rye\n' '1\ttea, jam\n2\ttea, rye\n3\trye\n' \
        "['tea', 'jam']\n['tea', 'rye']\n[]\n['rye']\n" '{tea,jam}\n{tea,rye}\n{rye}\n' \
        'Products\n"tea, jam"\n"tea, rye"\nrye\n' "0,\"['tea', 'jam']\"\n1,\"['tea', 'rye']\"\n2,['rye']\n"; do
        [ "$(baskets "$file")" = 'tea jam/tea rye/rye' ]
    done
    [ "$(baskets 'a - b\nc-d - e\n' --separator ' - ')" = 'a b/c-d e' ]
}

@test "names that hold commas are not a list in one cell" {
    [ "$(baskets 'Abba\tEarth, Wind\nCher\tCrosby, Stills\n')" = 'Abba Earth, Wind/Cher Crosby, Stills' ]
}

@test "pieces of JSON are no items" {
    printf '%s\n' '{"id":1,"items":["a","b"]}' '{"id":2,"items":["a","c"]}' >in
    refused 1 'kin-import json' kin-import lines in
}

@test "zero and negative quantities are no items" {
    [ "$(baskets 'id,a,b,c\nx,2,1,0\ny,3,-1,4\nz,0,0,0\n')" = 'a b/a c' ]
}

@test "a wider table with a column of lists is sent to kin-cooccur" {
    printf '%s\n' Member,Date,itemList '7,2015-03-15,"tea,jam"' '8,2015-03-16,"tea,rye"' >in
    refused 1 'item=3' kin-import lines in
}
