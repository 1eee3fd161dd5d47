# Events, pairs and matrices in the shapes that public files and other programs give them.
load common

# pairs_of PRINTF_FORMAT [OPTION...]: the pairs of that text, as "a b 1/a c 2".
pairs_of() {
    # shellcheck disable=SC2059
    printf "$1" | kin-cooccur "${@:2}" | tail -n +2 | tr '\t' ' ' | paste -sd /
}

baskets_of() {
    pairs_of "$1" --baskets "${@:2}"
}

@test "a row without a list or an item is left out, and counted" {
    [[ $(baskets_of 'list,item\n1,a\n1,\n,z\n1,b\n' 2>said) == 'a b 1' ]]
    grep -F 'left out: 2 rows without a list or an item' said
    [[ $(pairs_of 'list,item,pos\n1,b,2\n,,\n,z,\n1, ,\n1,a,1\n' --gaps 0) == 'a b 1' ]]
    [[ $(pairs_of 'user,item,rating\n1,a,5\n,z,5\n1,,5\n1,c,2\n1,b,5\n' --min-rating 5 2>said) == 'a b 1' ]]
    grep -F 'left out: 1 row rated below 5' said
    printf 'list,item\nNA,a\nNA,b\n' >none
    refused 1 'no row has both a list and an item' kin-cooccur none
}

@test "rows whose list is NA, NULL or the like are not one list" {
    for missing in NA NaN nan NULL null None '<NA>' '#N/A' '\\N' '""'; do
        [[ $(baskets_of "customer,product\n7,a\n7,b\n$missing,c\n$missing,d\n") == 'a b 1' ]]
    done
    [[ $(baskets_of 'user,item\nNan,a\nNan,b\n') == 'a b 1' ]]
    [[ $(baskets_of 'day,show,item\n1,x,a\n1,x,b\n1,,c\n1,,d\n' --columns list=day+show) == 'a b 1' ]]
}

@test "missing ids far into a large file are left out on any number of threads" {
    random-events 1 20000 300 >clean
    awk 'NR % 997 == 0 { print "NA\tz"; print "p1\t" } 1' clean >holed
    kin-cooccur -j 3 holed | cmp - <(kin-cooccur -j 1 clean)
}

@test "an item called NA counts, with a word on stderr" {
    [[ $(baskets_of 'list,item\n1,NA\n1,b\n' 2>said) == 'NA b 1' ]]
    grep -F "'NA' is counted as an item" said
}

@test "two people's playlists of one name stay two" {
    events='user_id,artistname,playlistname\nu1,a,Starred\nu1,b,Starred\nu2,c,Starred\nu2,d,Starred\n'
    [[ $(baskets_of "$events" 2>said) == 'a b 1/c d 1' ]]
    grep -F -- '--columns list=3' said
    [[ $(baskets_of "$events" --columns list=3) == 'a b 1/a c 1/a d 1/b c 1/b d 1/c d 1' ]]
    [[ $(baskets_of 'owner,playlist,track\nu,Mix,a\nv,Mix,c\nu,Mix,b\nu,Gym,d\n') == 'a b 1' ]]
}

@test "sessions that are numbered for each user stay apart, and an id needs no owner" {
    [[ $(baskets_of 'user,session,item\nu,1,a\nu,1,b\nv,1,c\nv,1,d\n') == 'a b 1/c d 1' ]]
    [[ $(baskets_of 'user,playlist_id,item\nu,x,a\nv,x,b\n') == 'a b 1' ]]
    [[ $(baskets_of 'InvoiceNo,item,CustomerID\n1,a,\n1,b,\n2,c,7\n2,d,7\n') == 'a b 1/c d 1' ]]
}

@test "a basket's items in one cell" {
    expected='a b 2/a c 1/b c 1'
    [[ $(baskets_of 'basket,items\n1,"a,b"\n2,"a,b,c"\n3,c\n' 2>said) == "$expected" ]]
    grep -F -- '--split none' said
    [[ $(baskets_of 'basket\titem\n1\ta; b\n2\tb; c; a\n3\t\n') == "$expected" ]]
    [[ $(baskets_of 'basket,item\n1,a|b\n2,a|b|c\n') == "$expected" ]]
    [[ $(baskets_of "basket\titem\n1\t['a', 'b']\n2\t['a', 'b', 'c']\n3\t[]\n") == "$expected" ]]
    [[ $(baskets_of 'customer,products\n1,"b,a"\n2,"a,b"\n2,"c,a"\n') == "$expected" ]]
    [[ $(baskets_of 'basket,items\n1,"a, b"\n2,"a, c"\n') == 'a b 1/a c 1' ]]
    [[ $(baskets_of 'basket,item\n1,a/b\n2,a/b/c\n' --split /) == "$expected" ]]
    [[ $(baskets_of 'basket,item\n1,7 8\n2,8 9\n') == '7 8 1/8 9 1' ]]
    [[ $(pairs_of 'playlist,tracks\np,"c,a,b"\n' --gaps 0) == 'a b 1/a c 1' ]]
}

@test "names that hold commas and bars stay whole" {
    [[ $(baskets_of 'list,item\n1,"a,b"\n1,"b,a"\n') == 'a,b b,a 1' ]]
    [[ $(baskets_of 'list\titem\n1\tx | live\n1\ty | live\n') == 'x | live y | live 1' ]]
    [[ $(baskets_of 'list,items\n1,"a,b"\n1,"b,a"\n' --split none) == 'a,b b,a 1' ]]
    # Sorted by item, the first rows have a list each.
    seq 3000 | awk 'BEGIN { print "user\tmovie" } { print $1 "\tFace|Off" } END { print "1\tUp" }' |
        kin-cooccur --baskets | is_rows 'item1 item2 count' 'Face|Off Up 1'
}

@test "RecBole's typed headers" {
    [[ $(pairs_of 'item_id:token\trating:float\tuser_id:token\na\t5\tu\nb\t5\tu\nc\t1\tu\n' --min-rating 5) == 'a b 1' ]]
    [[ $(baskets_of 'session_id:token\titem_id:token_seq\n1\ta b\n1\tc\n') == 'a b 1/a c 1/b c 1' ]]
    [[ $(baskets_of 'x:token\ty:token\na\tu\nb\tu\n' --columns list=y,item=x) == 'a b 1' ]]
}

@test "play counts are no playlist, unless that is overruled" {
    for name in plays weight count Quantity play_count; do
        printf 'user,artist,%s\nu,a,90\nu,b,40\nu,c,3\n' "$name" >counts
        refused 1 --baskets kin-cooccur counts
    done
    kin-cooccur --baskets counts | is_rows 'item1 item2 count' 'a b 1' 'a c 1' 'b c 1'
    kin-cooccur --gaps 0 --columns count=none counts | is_rows 'item1 item2 d0' 'a b 1' 'b c 1'
    kin-cooccur --min-rating 10 --columns rating=3 counts | is_rows 'item1 item2 count' 'a b 1'
    [[ $(pairs_of 'playlist,artist,plays\np,a,9\np,b,1\n' --gaps 0) == 'a b 1' ]]
}

@test "--describe tells each file's kind and names from its head" {
    printf 'userId,movieId,rating\n1,2,5\n' >rated
    printf 'user:token\tartist:token\tweight:float\nu\ta\t9\n' >counted
    printf 'user,playlist,track,plays,position\nu,Mix,a,9,1\n' >ordered
    { rows '1 a' && seq 100000 | sed 's/$/\ta/' && echo broken; } >bare
    kin-cooccur --describe rated counted ordered bare |
        is_rows 'kind list item' 'rated userId movieId' 'counted user artist' 'ordered playlist track' 'ordered  '
    rows 'who what when' 'p a x' >unknown
    refused 1 --columns kin-cooccur --describe rated unknown
}

@test "track_position is an order" {
    for name in track_position 'Playlist Position' add_to_cart_order; do
        [[ $(pairs_of "playlist,$name,artist\np,3,c\np,1,a\np,2,b\n" --gaps 0) == 'a b 1/b c 1' ]]
    done
}

@test "12 and 12.0 are one id among whole numbers, and two among other names" {
    [[ $(baskets_of 'list,item\n1,12\n1.0,13\n2,12.0\n2,13.00\n' 2>said) == '12 13 2' ]]
    grep -F "are read without their .0" said
    [[ $(baskets_of 'list,item\n1234567890.0,1234567890.0\n1234567890,1\n') == '1 1234567890 1' ]]
    [[ $(pairs_of 'source,target\n1,2.0\n2,1.0\n' --pairs) == '1 2 2' ]]
    [[ $(baskets_of 'list,item\n1,2\n1,2.0\n1,x\n') == '2 2.0 1/2 x 1/2.0 x 1' ]]
    [[ $(baskets_of 'list,item\n1,2.0\n1,2.5\n') == '2.0 2.5 1' ]]
    [[ $(pairs_of 'item1\titem2\tcount\n2\t2.0\t1\n' --pairs) == '2 2.0 1' ]]
}

@test "a table between bars, or what --separator names" {
    [[ $(baskets_of 'user|item\n1|a\n1|b, c\n') == 'a b, c 1' ]]
    [[ $(baskets_of '1,a|b\n1,c|d\n') == 'a|b c|d 1' ]]
    [[ $(baskets_of 'user^item\n1^a\n1^b\n' --separator '^') == 'a b 1' ]]
    [[ $(baskets_of '1 "a z"\n1 b\n' --separator ' ') == 'a z b 1' ]]
    [[ $(baskets_of '1|a,x\n1|b,y\n' --separator '|') == 'a,x b,y 1' ]]
    printf 'Lied\nx, y\nz, w\n' | kin-select --separator tab | diff - <(printf 'Lied\nx, y\nz, w\n')
    refused 2 --separator kin-cooccur --separator ab /dev/null
}

@test "quotes behind backslashes" {
    [[ $(baskets_of 'list,item\n1,"7\\" single"\n1,"say \\"hi\\", \\\\o"\n') == '"7"" single" "say ""hi"", \o" 1' ]]
    [[ $(baskets_of '"list";"item"\n"1";"12\\"; red"\n"1";"7\\""\n') == '"12""; red" "7""" 1' ]]
    [[ $(baskets_of 'item,list\n"C:\\",1\n"a\\""b",1\n') == 'C:\ "a\""b" 1' ]]
}

@test "edges without a weight count once each" {
    rows 'item genre' 'a X' 'b X' 'c Y' 'd Y' >labels
    printf 'item1,item2,count\na,b,2\nb,c,1\nc,d,1\n' | kin-affinity -l labels >expected
    printf 'Source,Target\na,b\nb,c\nc,d\nb,a\n' | kin-affinity -l labels 2>said | cmp - expected
    grep -F 'each row counts once' said
    [[ $(pairs_of 'Source,Target,Type,Id\na,b,Undirected,0\nb,a,Undirected,7\nb,c,Undirected,8\n' --pairs) == 'a b 2/b c 1' ]]
    [[ $(pairs_of 'from,to,km\na,b,7\n' --pairs --columns count=none) == 'a b 1' ]]
    rows '1 2' '2 3' >bare
    refused 1 count=none kin-cooccur --pairs bare
    kin-cooccur --pairs --columns count=none bare | is_rows 'item1 item2 count' '1 2 1' '2 3 1'
}

@test "a pair without an item is left out, and counted" {
    [[ $(pairs_of 'source,target,count\na,b,1\n,b,2\nz,,3\n,,4\nc,c,5\n' --pairs 2>said) == 'a b 1' ]]
    grep -F 'left out: 3 rows without an item' said
    grep -F 'left out: 1 row with the same item twice' said
    rows 'item genre' 'a X' >labels
    printf 'source,target,count\na,b,1\n,y,2\nz,,3\n' | kin-affinity -l labels | cut -f 1 | is_rows item a b
}

@test "a byte order mark is enough, whatever is said of the other files" {
    for encoding in UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE; do
        printf '\xef\xbb\xbflist\titem\r\n1\tZoë\r\n1\tb\r\n' | iconv -f UTF-8 -t "$encoding" >marked
        gzip <marked | kin-cooccur --baskets | is_rows 'item1 item2 count' 'Zoë b 1'
        printf 'list,item\n2,Zo\xeb\n2,b\n' | kin-cooccur --baskets --encoding cp1252 - marked |
            is_rows 'item1 item2 count' 'Zoë b 2'
    done
}

@test "the advice for a Windows file gives the right text" {
    printf 'list,item\n1,D\x92Arcy\n1,b\n' >windows
    refused 1 '--encoding cp1252' kin-cooccur windows
    kin-cooccur --baskets --encoding cp1252 windows | is_rows 'item1 item2 count' "D’Arcy b 1"
}

@test "one column whose names hold commas" {
    for header in item Song; do
        printf '%s\nStop, Look\nWait, Wait\n' "$header" >names
        kin-select names | cmp - names
    done
    printf 'Lied\nHelp\nHello, Goodbye\nYesterday\n' >names
    kin-select names | cmp - names
    rows item a item | kin-select | is_rows item a item
}

@test "a film named Total is no row of totals" {
    for header in item film; do
        printf '%s\tx\ty\nAlien\t1\t2\nBig\t2\t1\nTotal Recall\t3\t3\n' "$header" | kin-centrality | grep Recall
    done
    rows 'item x' 'a 1' 'b 2' 'Total 3' | kin-centrality 2>said | grep Total
    grep -F 'is read as an item' said
    printf 'item,x\na,1\nb,2\nTotal (all),3\n' >sheet
    refused 1 'total of the others' kin-centrality sheet
}

@test "pairs or a matrix without a last line end may have been cut" {
    printf 'item1\titem2\tcount\na\tb\t1' | kin-cooccur --pairs 2>said
    grep -F 'stdin:2: the last row has no line end' said
    printf 'item\tx\na\t1\nb\t0.2' | kin-centrality 2>said
    grep -F 'stdin:3: the last row has no line end' said
    rows 'item x' 'a 1' | kin-centrality 2>said
    printf 'list\titem\n1\ta\n1\tb' | kin-cooccur 2>>said
    run -1 grep 'line end' said
}

@test "an option's value may look like an option" {
    rows 'item x' 'a-ha 1' 'b--version 2' >matrix
    kin-select --rows -h matrix | is_rows 'item x' 'a-ha 1'
    kin-select -q --rows --version matrix | is_rows 'item x' 'b--version 2'
    kin-select --rows=a -h | grep -i usage
}

@test "gzip padded with zeros, as tar and tapes leave it" {
    random-events 1 3000 300 >events
    kin-cooccur events >expected
    for zeros in 1 7 512 200000; do
        { gzip <events && head -c "$zeros" /dev/zero; } | kin-cooccur | cmp - expected
    done
    { head -n 9 events | gzip && head -c 512 /dev/zero && gzip </dev/null && tail -n +10 events | gzip; } |
        kin-cooccur | cmp - expected
}

@test "names with quotes are written as in CSV, and stored tables with bare ones still open" {
    [[ $(baskets_of 'list\titem\n1\t"Odd" Trio\n1\t7" single\n') == '"""Odd"" Trio" "7"" single" 1' ]]
    [[ $(pairs_of 'item1\titem2\tcount\n"Heroes\t7"\t1\n"a\\" b"\tc\t2\n' --pairs) == '"""Heroes" "7""" 1/"""a\"" b""" c 2' ]]
}

# Writes matrix.tsv twice, with names that are all numbers and with awkward ones, and each time runs
# the command, which must print the names and then 10 times the sum of the column x.
reads_unchanged() {
    local names
    for names in $'010\n1e3\n7' $'NA\n"Heroes\n"Odd" Trio\n7" single\n#1\nnull\nTRUE\nIt\'s\nZoë\nC:\\'; do
        awk 'BEGIN { print "item\tx\tR&B" } { print $0 "\t" (NR == 1 ? "NA" : NR <= 3 ? NR / 10 : 0) "\t1" }' \
            <<<"$names" | kin-select >matrix.tsv
        "$@" | diff - <(printf '%s\n' "$names" 5 'R&B')
    done
}

# The line that the manual gives for this program.
line_for() {
    sed -n "/^# $1\$/{n;p;}" "$ROOT/docs/tables.md" | grep .
}

# python_reads MODULE NAME CODE: the code gets the manual's `m`, and makes it a dict of columns.
python_reads() {
    "${PYTHON:-python3}" -c "import $1" 2>/dev/null || skip "PYTHON has no $1"
    reads_unchanged "${PYTHON:-python3}" -c "import $1; $(line_for "$2"); m = $3
print(*m['item'], round(10 * sum(m['x'][1:])), list(m)[2], sep='\n')"
}

@test "R reads a table unchanged with the manual's line" {
    needs_program Rscript
    LC_ALL=C.UTF-8 reads_unchanged Rscript -e "$(line_for R)" -e 'stopifnot(!anyNA(m[["item"]]))' \
        -e 'writeLines(c(m[["item"]], 10 * sum(m[["x"]][-1]), names(m)[3]))'
}

@test "pandas reads a table unchanged with the manual's line" {
    python_reads pandas pandas 'm.to_dict("list")'
}

@test "Polars reads a table unchanged with the manual's line" {
    python_reads polars Polars 'm.to_dict(as_series=False)'
}

@test "DuckDB reads a table unchanged with the manual's line" {
    python_reads duckdb DuckDB 'dict(zip(m.columns, zip(*m.fetchall())))'
}

@test "the columns of anime, board-game and retail tables are known" {
    [[ $(baskets_of 'user_id,anime_id,rating,status\n1,a,9,2\n1,b,8,2\n') == 'a b 1' ]]
    [[ $(baskets_of 'BGGId,Rating,Username\n7,9,x\n8,9,x\n') == '7 8 1' ]]
    [[ $(baskets_of 'InvoiceNo,StockCode,Description,Quantity\n1,7,a,2\n1,8,b,1\n') == 'a b 1' ]]
}

@test "an empty first cell does not make a column of words ratings" {
    printf 'u\t2009-05-04\t\ta\nu\t2009-05-05\tf1b1\tb\n' >listens
    refused 1 --columns kin-cooccur --baskets listens
}

@test "the examples in the manual's pages on tables and labels print what they show" {
    for page in tables labels; do
        # shellcheck disable=SC2016 # the backquotes are Markdown
        sed -n '/^```sh$/,/^```$/p' "$ROOT/docs/$page.md" | grep -v '^```' >script
        sed -n 's/^# //p' script | sed 's/   */\t/g' >shown
        bash -e -o pipefail script 2>/dev/null | sed 's/\t$//' | diff shown -
    done
}
