load common

# events_are PRINTF_FORMAT [OPTION...]: the text reads as the one list a, b.
events_are() {
    # shellcheck disable=SC2059
    printf "$1" | kin-cooccur --gaps 0 "${@:2}" | is_rows 'item1 item2 d0' 'a b 1'
}

# items_of PRINTF_FORMAT [OPTION...]: the names that the text holds, one a line.
items_of() {
    # shellcheck disable=SC2059
    printf "$1" | kin-cooccur --items "${@:2}" | tail -n +2 | cut -f 1
}

@test "separators, line ends, marks, blanks and quotes give the same events" {
    events_are '\xef\xbb\xbfp\ta\np\tb\n'
    events_are 'list,item\r\np,a\r\np,b'
    events_are 'list;item\rp;a\rp;b\r'
    events_are 'p::a\np::b\n'
    events_are 'list\titem\np\ta\r\n\rp\tb\n'
    events_are '\n\n"list", "item"\n\n " p " ,  a\xc2\xa0\n,\n  \np,"b"\n\n\n'
    events_are 'sep=;\nlist;item;;\np;a;;\np;b;;\n;;;\n'
    events_are 'list,item\np,a,\np,b,,\n'
    events_are 'list\titem\np\ta\n\xef\xbb\xbflist\titem\np\tb\n'
}

@test "empty cells after some rows do not make a comma in names the separator" {
    [[ $(items_of 'p\tDay, A\np\tLee, B\t\n') == $'Day, A\nLee, B' ]]
}

@test "other kinds of compression are named as such" {
    printf '\xfd7zXZ\0' >events.xz
    refused 1 xzcat kin-cooccur events.xz
}

@test "a title above the header is skipped, and said to be" {
    events_are 'My playlists, 2024 export\n\nlist\titem\np\ta\np\tb\n' 2>said
    grep -F "stdin:1: this row is skipped" said
    events_are 'Export,,\nMade,today,\nnote,list,item\nx,p,a\ny,p,b\n'
}

@test "gzip reads as plain text, in one member or several" {
    random-events 1 30000 300 >events
    { head -n 1000 events | gzip && tail -n +1001 events | gzip -1; } >events.gz
    kin-cooccur <events.gz | cmp - <(kin-cooccur events)
}

@test "damaged gzip is an error with no output" {
    random-events 1 30000 300 | gzip -1 >whole.gz
    head -c -5 whole.gz >cut.gz
    refused 1 'truncated' kin-cooccur cut.gz
    { head -c -8 whole.gz && printf 'XXXXXXXX'; } >changed.gz
    refused 1 'corrupt' kin-cooccur changed.gz
    { cat whole.gz && rows 'p a'; } >extended.gz
    refused 1 'corrupt' kin-cooccur extended.gz
}

@test "a large file reads the same in every dialect, quoted line breaks included" {
    random-events 2 20000 300 | grep -v '"' >events
    kin-cooccur events >expected
    sed 's/\t/::/' events | kin-cooccur | cmp - expected
    sed 's/\t/;/; s/$/\r/' events | kin-cooccur | cmp - expected
    sed 's/\t/","/; s/.*/"&"/' events | tr '\n' '\r' | kin-cooccur | cmp - expected
    awk -F '\t' '{ print "\"a\n\"\"note\"\",\n\"," $1 ",\"" $2 "\"" }' events | kin-cooccur -j 3 | cmp - expected
}

@test "an error names the first bad line, however far in" {
    random-events 2 20000 300 | awk 'NR == 150001 || NR == 190000 { print "short"; next } 1' >events
    refused 1 'events:150001: the row has 1 cell where the table has 2' kin-cooccur -j 4 events
    printf 'list,item\r\np,"a\r\nb"\r\n\r\np,c,d\r\n' >long
    refused 1 'long:5: the row has 3 cells' kin-cooccur long
    printf 'item\tx\na\t1\n\t2\n' >blank
    refused 1 "blank:3: column 'item' is empty" kin-centrality blank
}

@test "pairs with CRLF and blank rows read as with LF, and a short row is an error" {
    printf 'a\tb\t2\r\n\r\n\r\n' | kin-cooccur --pairs | is_rows 'item1 item2 count' 'a b 2'
    printf 'a\tb\t2\r\na\tc\r\n' >pairs
    refused 1 'pairs:2:' kin-cooccur --pairs pairs
}

@test "a stray quote is text" {
    [[ $(items_of 'p\t"x\np\ty\n') == $'"""x"\ny' ]]
    [[ $(items_of 'p\t"x\np\ty\np\t7"\n') == $'"""x"\n"7"""\ny' ]]
    [[ $(items_of 'p,7" single\np,"Odd" Trio\n') == $'"""Odd"" Trio"\n"7"" single"' ]]
}

@test "a tab or line break in a quoted cell becomes a space" {
    [[ $(items_of 'list\titem\np\t"a\tb"\np\t"c\r\nd"\n') == $'a b\nc d' ]]
}

@test "what one filter writes, the next reads back unchanged" {
    printf 'p,"""Heroes"""\np,"""x"\np,"7"""\np,Heroes\np,#1 Hits\np,NA\n' | kin-cooccur >pairs
    grep -F '"""Heroes"""' pairs
    kin-cooccur --pairs pairs | cmp - pairs
    rows 'item category' 'Heroes Rock' >labels
    kin-affinity -l labels pairs | kin-centrality | cut -f 1 |
        diff - <(printf '%s\n' item '"""Heroes"""' '"""x"' '#1 Hits' '"7"""' Heroes NA)
}

@test "ids are text" {
    [[ $(items_of 'p\tx9\np\t9000000000000000001\np\t010\np\t10\n') == $'010\n10\n9000000000000000001\nx9' ]]
    events_are '10\ta\n010\tz\n 10 \tb\n'
}

@test "names are compared in NFC" {
    [[ $(items_of 'p\tCafe\xcc\x81\nq\tCaf\xc3\xa9\np\tx\n') == $'Café\nx' ]]
}

@test "text that is not UTF-8 needs --encoding" {
    printf '1::Caf\xe9::Drama\n' >movies
    printf 'item1\titem2\tcount\nCafé\tb\t1\n' >pairs
    refused 1 '--encoding' kin-affinity -l movies --label-columns item=1,category=3 pairs
    kin-affinity -l movies --label-columns item=2,category=3 --encoding latin1 pairs |
        is_rows 'item Drama' 'Café 0.5' 'b 0.5'
    rows 'list item' 'p a' 'p b' | iconv -t UTF-16LE >wide
    refused 1 '--encoding' kin-cooccur wide
    kin-cooccur --gaps 0 --encoding UTF-16LE wide | is_rows 'item1 item2 d0' 'a b 1'
    { random-events 1 9000 50 && printf 'p\tCaf\xe9\n'; } >late
    refused 1 "late:$(wc -l <late): the text is not UTF-8" kin-cooccur late
    refused 1 'is UTF-8, not latin1' kin-cooccur --pairs --encoding latin1 pairs
    refused 2 'iconv -l' kin-cooccur --encoding runes wide
}

@test "columns are found by their usual names" {
    events_are 'Track,Artist Name,user_id,Playlist ID\nx,a,u,p\ny,b,v,p\n'
    events_are 'title,movieId,userId\nx,a,u\ny,b,u\n'
    events_are 'product_id,order_id\na,7\nb,7\n'
}

@test "--columns goes by name or number, and joins" {
    events_are 'who,what,when\np,a,1\np,b,2\n' --columns list=WHO,item=2
    events_are 'x,a,p\ny,b,p\n' --columns list=3,item=2
    events_are 'date,program,artist\n1,23,a\n12,3,z\n1,23,b\n' --columns list=date+program
    rows 'who what' 'p a' >events
    refused 1 "no column 'where'" kin-cooccur --columns list=where events
    refused 2 'the roles list, item' kin-cooccur --columns lists=1 events
}

@test "columns that are not certain are refused" {
    rows 'who what when' 'p a x' 'p b y' >unknown
    refused 1 'give --columns list=COLUMN,item=COLUMN' kin-cooccur unknown
    rows 'artist station' 'a p' 'b p' >reversed
    refused 1 '--columns' kin-cooccur reversed
    rows 'list item item' 'p a b' >twins
    refused 1 "two columns are called 'item'" kin-cooccur twins
    echo 'p a' >spaces
    refused 1 'only one column' kin-cooccur --no-header spaces
}

@test "a title as wide as the table is not taken for its header" {
    events_are 'My playlists, May\nartist,playlist\na,p\nb,p\n'
    printf 'Exported,2024\nartist,playlist\na,p\nb,p\n' >dated
    refused 1 "dated:1: 'Exported,2024' looks like data, but a header follows" kin-cooccur dated
}

@test "a column called order sorts the lists, and is not taken for them" {
    events_are 'station,artist,order\np,b,2\np,a,1\nq,z,1\n'
    events_are 'order,product\n7,a\n7,b\n'
    rows 'who what pos' 'p b 2' 'p c 3' 'p a 1' >events
    kin-cooccur --gaps 0 events | is_rows 'item1 item2 d0' 'a b 1' 'b c 1'
    kin-cooccur --gaps 0 --columns order=none events | is_rows 'item1 item2 d0' 'a c 1' 'b c 1'
}

@test "ratings are known though the first is missing, and can be disowned" {
    printf 'u,z,\nu,a,5\nu,b,5\n' >blank
    refused 1 'holds ratings' kin-cooccur blank
    sed '1s/$/NA/' blank | kin-cooccur --min-rating 5 | is_rows 'item1 item2 count' 'a b 1'
    printf 'User-ID;ISBN;Book-Rating\nu;a;1\nu;b;5\n' >books
    refused 1 '--columns rating=none' kin-cooccur books
    events_are 'list,item,score\np,a,1\np,b,5\n' --columns rating=none
}

@test "the values of pairs are those that are chosen or named" {
    rows 'item1 item2 d0 d1 weight' 'a b 1 2 0.5' >pairs
    kin-cooccur --pairs --columns count=d1 pairs | is_rows 'item1 item2 count' 'a b 2'
    kin-cooccur --pairs --columns weight=weight pairs | is_rows 'item1 item2 weight' 'a b 0.5'
    rows 'x y weight' 'a b 1.5' | kin-cooccur --pairs | is_rows 'item1 item2 weight' 'a b 1.5'
}

@test "an unknown first row is data if it holds a number or a value that recurs" {
    events_are '1\ta\n1\tb\n'
    events_are 'Sender\tBand\np\ta\np\tb\n' 2>said
    grep -F 'is read as the header' said
    events_are 'p\tz\np\ta\np\tb\n' --header
    [[ $(items_of 'p\ta\nq\tb\n' --no-header) == $'a\nb' ]]
}

@test "decimal commas are read, unless they could set off thousands" {
    printf 'user;movie;rating\nu;a;4,5\nu;b;5\nu;c;4,25\n' | kin-cooccur --min-rating 4.5 |
        is_rows 'item1 item2 count' 'a b 1'
    printf 'item1;item2;count\na;b;1.000\n' >counts
    refused 1 "counts:2: '1.000'" kin-cooccur --pairs counts
    printf 'item,x\na,"1,234"\n' >matrix
    refused 1 'thousands' kin-centrality matrix
    rows 'item x' 'a 2,5' 'b 1.234' >mixed
    refused 1 'thousands' kin-centrality mixed
    rows 'item x' '2,5 1' 'b 1.234' | kin-centrality | is_rows 'item x' '2,5 50' 'b 100'
}

@test "labels: several in a cell, any letter case, and none" {
    rows 'item1 item2 count' '7 Abba 1' 'Abba b 2' 'B b 1' >pairs
    printf 'movieId,title,genres\n7,"Pond, The",(no genres listed)\nABBA,x,Rock|pop\nb,y,rock\nb,z,Rock\n' >labels
    kin-affinity -l labels pairs 2>said | sed -n 1p | is_rows 'item Rock pop'
    grep -F '2 of 4 items have a label' said
}

@test "labels without a header are known by their items, and \`piece artist\` by its names" {
    rows 'item1 item2 count' 'a b 1' >pairs
    rows 'a Rock' 'b Pop' >bare
    kin-affinity -l bare pairs | sed -n 1p | is_rows 'item Pop Rock'
    rows 'A Rock' 'b Pop' >capital
    kin-affinity -l capital pairs | sed -n 1p | is_rows 'item Pop Rock'
    rows 'a Rock' 'b nan' 'b null' >missing
    kin-affinity -l missing pairs | sed -n 1p | is_rows 'item Rock'
    rows 'artist piece' 'Queen a' >pieces
    kin-affinity -l pieces pairs | sed -n 1p | is_rows 'item Queen'
}

@test "matrices as R and pandas save them" {
    printf '"x"\t"y"\n"a"\t1\t2\n"b"\t2\tNA\n' | kin-centrality | is_rows 'item x y' 'a 50 100' 'b 100 NA'
    printf ',x\na,1\nb,\n' | kin-centrality | is_rows 'item x' 'a 100' 'b NA'
    rows 'x y' 'a NA 2' 'b 2 1' | kin-centrality | is_rows 'item x y' 'a NA 100' 'b 100 50'
    rows x 'a 2' 'b 1' | kin-centrality | is_rows 'item x' 'a 100' 'b 50'
    rows Sales 'item 2024' 'a 1' | kin-centrality | is_rows 'item 2024' 'a 100'
    rows 'item x' 'a 1' 'a 2' >repeated
    refused 1 "repeated:3: 'a' has a row already" kin-centrality repeated
}

@test "a matrix may have its ids elsewhere, and remarks, but no total and no missing header" {
    printf ',x,name,remarks\n0,1,a,fine\n1,2,b,\n2,2,c,\n' | kin-centrality 2>said |
        is_rows 'name x' 'a 33' 'b 100' 'c 100'
    grep -F "column 'remarks' holds text" said
    rows 'x item' '1 a' '2 10cc' '3 c' | kin-centrality | is_rows 'item x' 'a 33' '10cc 67' 'c 100'
    rows 'item x' 'a 1' 'b oops' >typo
    refused 1 "typo:3: 'oops'" kin-centrality typo
    rows 'film x' 'a 1' 'b 2' 'Total 3' >total
    refused 1 'total of the others' kin-centrality total
    rows 'item x y' 'a 1 1' 'b 2 1' 'Totally 3 1' | kin-centrality | grep Totally
    rows 'a 0.5 1' 'b 0.1 0.2' >bare
    refused 1 'starts with a header' kin-centrality bare
    rows 'a 5 1' 'b 1 2' | kin-centrality 2>said
    grep -F "the row of 'a' is read as the header" said
    rows 'x y' '1 2' '2 3' '3 4' | kin-centrality 2>said
    grep -F "column 'x' is read as the ids" said
    rows 'item 0.5 1.5' 'a 1 2' | kin-centrality | is_rows 'item 0.5 1.5' 'a 100 100'
}

@test "names that differ only in case or punctuation stay apart, with a word on stderr" {
    [[ $(items_of 'p\ta\xc2\xa0b\nq\ta b\n' --no-header) == 'a b' ]]
    printf 'p\tN\xe2\x80\x99Dour\np\tn\x27dour\n' | kin-cooccur 2>said | sed -n 2p | grep -F "n'dour"
    grep -F 'counted apart' said
}

@test "the usual mistakes get a message that solves them" {
    rows 'playlist artist' 'p a' 'p b' >events
    rows 'user movie rating' '1 2 5' '1 3 5' >ratings
    rows 'artist genre' 'x Rock' 'y Pop' >labels
    rows 'item x y' 'a 0.5 0.5' >matrix
    kin-cooccur events >pairs
    refused 1 "such as 'x', the items have names such as 'a'" kin-affinity -l labels pairs
    refused 1 'swapped' kin-cooccur labels
    refused 1 'swapped' kin-affinity -l events pairs
    refused 1 'swapped' kin-affinity -l pairs labels
    refused 1 'looks like a matrix' kin-affinity -l labels matrix
    refused 1 'pairs come from kin-cooccur' kin-affinity -l labels ratings
    refused 1 'kin-affinity first' kin-centrality pairs
    refused 1 'kin-cooccur --pairs' kin-cooccur pairs
}

@test "input past a limit is refused" {
    head -c 17000000 /dev/zero | tr '\0' x >line
    refused 1 'longer than 16 MB' kin-cooccur line
    cat <(random-events 1 9000 50) line >late
    refused 1 'longer than 16 MB' kin-cooccur late
    rows 'list item' "p $(head -c 4097 line)" >name
    refused 1 'name:2: a name' kin-cooccur name
    seq 20001 | awk '{ print $1 "\tx\t1" }' >pairs
    seq 20001 | awk '{ print $1 "\tc" $1 }' >labels
    refused 1 'past the limit of 20000' kin-affinity -l labels --label-columns category=2 pairs
}

@test "out of memory is a clear error" {
    [[ -z ${ASAN_OPTIONS:-} ]] || skip "the sanitizer needs its address space"
    seq 20000 | awk '{ print $1 "\tx\t1" }' >pairs
    seq 20000 | awk '{ print $1 "\tc" $1 }' >labels
    refused 1 'out of memory' bash -c 'ulimit -v 500000 && exec kin-affinity -j 1 -l labels --label-columns category=2 pairs'
}

@test "a closed pipe is silent, and a full disk is an error" {
    random-events 1 20000 900 >events
    { kin-cooccur events 2>said || true; } | head -n 1
    [[ ! -s said ]]
    { (trap '' PIPE && kin-cooccur events 2>said) || true; } | head -n 1
    [[ ! -s said ]]
    refused 1 'No space left' bash -c 'kin-cooccur events >/dev/full'
}

@test "stderr in a file holds no escape codes, even from a slow run or from names" {
    { random-events 1 9000 50 && sleep 1.2 && random-events 2 9000 50 && printf 'z\t\033[31mz\n'; } |
        kin-cooccur 2>said >/dev/null
    grep -F 'in no pair' said
    run -1 grep $'[\033\r]' said
}

@test "a German locale changes no byte" {
    localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 || skip "the locale cannot be built"
    random-events 1 500 50 >events
    rows 'item category' '8 Rock' '16 Pop' >labels
    whole() { kin-cooccur events | kin-affinity -l labels --decay 0.5 | kin-centrality | kin-correlate; }
    [[ $(LOCPATH=$PWD LC_ALL=de_DE.UTF-8 locale decimal_point) == , ]]
    LOCPATH=$PWD LC_ALL=de_DE.UTF-8 whole | cmp - <(LC_ALL=C whole)
}
