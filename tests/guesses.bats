# Rows that are no events, and cells that are no items. All rows are made up.
load common

# baskets ROW... [-- OPTION...]: the pairs of those rows, as "a b 1/a c 2".
baskets() {
    : >given
    while (($#)) && [[ $1 != -- ]]; do
        printf '%s\n' "$1" >>given
        shift
    done
    kin-cooccur --baskets "${@:2}" given 2>said | tail -n +2 | tr '\t' ' ' | paste -sd /
}

# stops TEXT ROW...: those rows are refused with this text.
stops() {
    printf '%s\n' "${@:2}" >given
    refused 1 "$1" kin-cooccur --baskets given
}

# melted HEADER ZERO: a row for each of 300 lists and 200 items. The true events go to `clean`.
melted() {
    awk -v header="$1" -v zero="$2" 'BEGIN { srand(1); print header; print "list,item" >"clean"
        for (list = 1; list <= 300; list++) for (item = 1; item <= 200; item++) {
            has = rand() < 0.05
            print list ",i" item "," (has ? 1 + int(5 * rand()) : zero)
            if (has) print list ",i" item >"clean"
        } }'
}

@test "a count of zero or less is no event, however it is written" {
    for none in 0 0.0 -1 −1 -2.5 '"0,0"' ' 0' '(2)' - FALSE; do
        [[ $(baskets user,artist,plays 1,a,3 1,b,0.5 "1,c,$none" 2,a,2 "2,d,$none") == 'a b 1' ]]
        grep -F 'left out: 2 rows with no, 0 or less in column 3' said
    done
    [[ $(baskets 'Invoice,Description,Lineitem quantity' 1,a,6 1,b,1 C2,a,-1 C2,c,-2) == 'a b 1' ]]
    [[ $(baskets user,artist,plays 1,a,3 1,b, 2,c,1) == 'a b 1' ]]
    [[ $(baskets user,artist,plays 1,a,3 1,b,0 -- --columns count=none) == 'a b 1' ]]
    [[ $(baskets user,item,rating,plays 1,a,5,1 1,b,5,2 1,c,5,0 1,d,1,9 -- --min-rating 5) == 'a b 1' ]]
    stops count=none user,artist,plays 1,a,0 1,b,0
}

@test "a track that was never played is still in its playlist" {
    [[ $(baskets playlist,artist,plays p,a,0 p,b,4 q,c,0) == 'a b 1' ]]
}

@test "a table filled with zeros gives the pairs of its events, in either order of its rows" {
    for header in user,item,plays user,item,rating list,item,value Var1,Var2,Freq playlist,track,count; do
        for zero in 0 ''; do
            melted "$header" "$zero" >by-list
            { echo "$header" && sed 1d by-list | sort -t , -k 2,2 -s; } >by-item
            kin-cooccur --baskets clean >expected
            kin-cooccur --baskets -j 3 by-list | cmp - expected
            kin-cooccur --baskets by-item | cmp - expected
        done
    done
    melted list,item,value 0 >given
    refused 1 --baskets kin-cooccur given
}

@test "a table filled with zeros is asked about if it has further columns" {
    for header in user,game,hours basket,product,spent; do
        melted "$header" 0 | sed '1s/$/,shop/; 1!s/$/,web/' >given
        refused 1 'every list has every item; give --columns count=3' kin-cooccur --baskets given
        kin-cooccur --baskets --columns count=3 given | cmp - <(kin-cooccur --baskets clean)
    done
    # One item fills the head, so each list there has each item.
    { echo user,item,shop,votes && seq 60000 | sed 's/.*/&,a,web,0/' && echo 1,b,web,0; } |
        kin-cooccur --baskets | is_rows 'item1 item2 count' 'a b 1'
}

@test "a bare id that repeats within a customer is an order" {
    for id in id 'orders[].id'; do
        [[ $(baskets "$id,customer.id,sku" 7,1,a 7,1,b 8,1,c 8,1,a) == 'a b 1/a c 1' ]]
        grep -F -- '--columns list=2' said
    done
    [[ $(baskets id,customer,sku 7,1,a 7,1,b 8,1,c -- --columns list=2) == 'a b 1/a c 1/b c 1' ]]
    # These number the rows, and the products.
    [[ $(baskets id,customer,sku 1,1,a 2,1,b 3,2,a) == 'a b 1' ]]
    [[ $(baskets id,customer,sku 7,1,a 8,1,b 7,2,a) == 'a b 1' ]]
    [[ $(baskets id,customer,sku 7,1,a 8,1,b 7,1,a 9,2,c 10,2,d) == 'a b 1/c d 1' ]]
}

@test "on a scale, 0 and -1 are ratings like any other" {
    [[ $(baskets user,movie,rating 1,a,0 1,b,10 2,a,7 2,b,9) == 'a b 2' ]]
    [[ $(baskets user,book,rating 1,a,0 1,b,0 2,c,0 3,d,8) == 'a b 1' ]]
    [[ $(baskets user,anime,rating 1,a,-1 1,b,8) == 'a b 1' ]]
    [[ $(baskets user,item,rating 1,a,0 1,b,1 -- --min-rating 0) == 'a b 1' ]]
}

@test "a column of yes and no under any name says which rows count" {
    for words in 1/0 1.0/0.0 True/False yes/no 1/-1; do
        yes=${words%/*} no=${words#*/}
        for header in user,item,watched user,item,rating session_id,item_id,label; do
            [[ $(baskets "$header" "1,a,$yes" "1,b,$yes" "1,c,$no" "2,a,$yes" "2,d,$no") == 'a b 1' ]]
        done
    done
    [[ $(baskets 1,a,1 1,b,1 1,c,0) == 'a b 1' ]]
    [[ $(baskets who,what,clicked 1,a,1 1,b,1 1,c,0) == 'a b 1' ]]
    [[ $(baskets user,item,timestamp,click 1,a,77,1 1,b,78,1 1,c,79,0) == 'a b 1' ]]
    [[ $(baskets basket,product,bought 1,a,x 1,b,x 1,c, 2,a,x 2,b, 2,c,) == 'a b 1' ]]
}

@test "the rows with no may all come after the head" {
    { echo user,item,label && seq 60000 | sed 's/.*/&,a,1\n&,b,1/' && echo 1,c,0; } |
        kin-cooccur --baskets | is_rows 'item1 item2 count' 'a b 60000'
}

@test "a column of yes and no that may mean something else is asked about" {
    stops "'skipped' says yes or no" user,track,skipped 1,a,0 1,b,0 1,c,1
    stops 'count=3' order_id,product_id,reordered 1,a,0 1,b,1 2,a,1
    stops 'count=4' user,item,device,clicked 1,a,tv,1 1,b,tv,1 1,c,tv,0
    kin-cooccur --baskets --columns count=4 given | is_rows 'item1 item2 count' 'a b 1'
    kin-cooccur --baskets --columns count=none given | grep -F c
}

@test "a column of yes and no that tells of something else drops no row" {
    [[ $(baskets order_id,product_id,add_to_cart_order,reordered 1,a,1,0 1,b,2,1 2,c,1,0) == 'a b 1' ]]
    [[ $(baskets invoice,product,price,on_sale 1,a,2.5,0 1,b,3,1 2,c,1,0) == 'a b 1' ]]
    [[ $(baskets ,list,item 0,p,a 1,p,b) == 'a b 1' ]]
    [[ $(baskets user,track,explicit {1..9}",a,0" {1..9}",b,1") == 'a b 9' ]]
    [[ $(baskets user,track,premium {1..9}",a,0" {1..9}",b,0" {11..19}",a,1" {11..19}",b,1") == 'a b 18' ]]
}

@test "lists in cells are split though a list's name comes twice" {
    [[ $(baskets title,cast "Dawn,\"['a', 'b']\"" "Noon,\"['a', 'c']\"" "Dawn,['d']" \
        -- --columns list=title,item=cast) == 'a b 1/a c 1/a d 1/b d 1' ]]
    [[ $(baskets show,actor 'Dawn,a|b' 'Noon,a|b|c' 'Dawn,b|a') == 'a b 2/a c 1/b c 1' ]]
    [[ $(baskets show,actor "f"{1..40}',"a, b, c"' "f"{1..3}',"b, a"') == 'a b 40/a c 40/b c 40' ]]
    [[ $(baskets user,item '1,"[7, 8]"' '1,"[8]"' '1,[]' '1,"[7, 8]"') == '7 8 1' ]]
    [[ $(baskets basket,item '1,"c(""a"", ""b"")"' 2,a '3,character(0)' '4,"c(""b"", ""a"")"') == 'a b 2' ]]
}

@test "NumPy's arrays and Python's tuples of numbers are lists, unless they are cut short or places" {
    [ "$(baskets user,items 'u,[ 1  2 10]' 'v,[2 10]' 'w,[7]')" = '1 10 1/1 2 1/10 2 2' ]
    [ "$(baskets user,items 'u,"(1, 2, 3)"' 'v,"(2, 3)"' 'v,"(4,)"')" = '1 2 1/1 3 1/2 3 2/2 4 1/3 4 1' ]
    [ "$(baskets user,item 'u,"(1, 2)"' 'u,"(2, 3)"')" = '(1, 2) (2, 3) 1' ]
    stops "given:3: the list '[2 3 ... 8 9]' is broken" user,items 'u,[1 2 3]' 'v,[2 3 ... 8 9]'
    stops 'given:3: the list' user,items "u,['a' 'b']" "v,['a' ... 'z']"
}

@test "cells that may be lists or names are asked about" {
    stops "give --split ','" customer,item '1,"a, b, c"' '1,"b, a"' '1,"c, a"' '2,"a, b"' 2,c
    [[ $(baskets customer,item '1,"a, b, c"' '1,"b, a"' -- --split none) == 'a, b, c b, a 1' ]]
}

@test "pieces of JSON are no items" {
    stops 'without a "name"' order_id,items '1,"[{""sku"":""a"",""n"":1},{""sku"":""b"",""n"":2}]"' \
        '2,"[{""sku"":""b"",""n"":1},{""sku"":""c"",""n"":2}]"'
    stops 'pieces of JSON' list,item '1,"{""sku"":""a"""' '1,"""n"":1}"' '1,"""sku"":""b"""' '1,"""n"":2}"'
    [[ $(baskets list,item '1,[unknown]' '1,[Dunkel]' '1,"""Heroes"""' | tr -cd /) == // ]]
}

@test "one value throughout, counts and places are no items" {
    stops "every item is 'Tube'" user,title,product 1,One,Tube 1,Two,Tube 2,One,Tube
    stops "'items' seems to hold counts" order_id,items,description 1,2,a 1,2,b 2,1,a
    stops "'Track' seems to hold counts" Playlist,Track,Title p,1,a p,2,b q,1,b q,2,c
    stops "'plays' seems to hold counts" who,plays u,3 u,4 v,3
    [[ $(baskets user,movie,title 1,1,a 1,2,b 2,1,a 2,2,b) == '1 2 2' ]]
    [[ $(baskets order_id,items,description 1,2,a 1,3,b 2,2,c -- --columns item=items) == '2 3 1' ]]
}

@test "the header of a second table is no row" {
    stops 'given:5: this is the header of a second table' list,item 1,a 1,b '' user,product 2,c
    stops 'given:5: this is the header of a second table' user,item 1,a 1,b '' artist,genre a,Rock
    stops 'given:4: this is the header of a second table' user,item 1,a 1,b Item,User c,2
    [[ $(baskets list,item 1,a '' list,item 1,b) == 'a b 1' ]]
    [[ $(baskets 'An export' owner,playlist,song u,Mix,z '' playlist,position,artist p,1,a p,2,b) == 'a b 1' ]]
    grep -F 'given:5: the table starts here' said
}

@test "remarks are passed over and counted, but a name may start with #" {
    [[ $(baskets '# Made in May, by hand, twice' '# rows: 2' list,item ----- 1,a '# lost' 1,b '(2 rows)') == 'a b 1' ]]
    grep -F 'left out: 5 lines of remarks' said
    [[ $(baskets "# Line "{1..30} $'1\ta' $'1\tb') == 'a b 1' ]]
    [[ $(baskets list,item '#1 Hits,a' '#1 Hits,#b' '# chill,a' '# chill,#b') == '#b a 2' ]]
    [[ $(baskets '#,playlist,artist' 1,p,a 2,p,b) == 'a b 1' ]]
    stops 'given:3: the row has 3 cells' list,item 1,a '#1 Hits,b,c'
}

@test "a row may lack last cells that are not needed" {
    [[ $(baskets list,item,set 1,a,I 1,b 2,a,I 2,b,I) == 'a b 2' ]]
    grep -F 'the last cells of 1 row are missing' said
    [[ $(baskets list,item,note,more 1,a 1,b 2,a,x 2,b) == 'a b 2' ]]
    [[ $(baskets user,item,rating 1,a,5 1,b,5 1,c -- --min-rating 5) == 'a b 1' ]]
    stops 'given:3: the row has 2 cells' list,set,item 1,I,a 1,b
}

@test "a refusal shows the columns that could matter, and a shop's orders are not labels" {
    stops "17 'Lineitem title'" "Name,$(seq -s , -f 'Field %g' 14),Tags,Lineitem title,Total,Goods" \
        '#1,,,,,,,,,,,,,,,x,Tea,1.5,t' '#1,,,,,,,,,,,,,,,,Mug,2.5,m' '#2,,,,,,,,,,,,,,,,Tea,1.5,t'
    grep -F "19 'Goods'" refused.err
    run -1 grep -e swapped -e "'Field" -e Total refused.err
    stops 'cannot tell which columns' Ref,Product,Category 1,a,X 1,b,Y
}

@test "a binary file is told to be saved as CSV" {
    printf 'PAR1\x15\x04\x15\xd0\x00\x00PAR1' >table.parquet
    printf 'SQLite format 3\0\x10\0' >table.db
    printf 'ARROW1\0\0\xff\xff\n' | gzip >table.arrow
    for file in table.*; do
        refused 1 'as CSV' kin-cooccur "$file"
        refused 1 'as CSV' kin-cooccur --encoding latin1 "$file"
        refused 1 'as CSV' kin-import lines "$file"
    done
}

@test "one odd row does not turn a guess about a column" {
    [[ $(baskets user,item,watched {1..9}",a,1" {1..9}",b,1" {1..9}",c,0" 10,c,1 10,a,0 11,d,later) == 'a b 9' ]]
    { echo basket,item && seq 40 | sed 's/.*/&,0 &/' && echo 41,unknown; } | kin-cooccur --baskets | grep -x $'0\t40\t1'
    { seq -f '%g,tea,jam' 40 && echo Total,40; } >numbered
    refused 1 "numbered:41: 'Total' is no number" kin-import lines numbered
    { echo a,b,c && seq 40 | sed 's/.*/True,False,True/' && echo True,False; } >flags
    refused 1 'flags:42: 2 cells' kin-import lines flags
}

@test "the one other column of a table may hold amounts under any plural" {
    for header in user,game,hours user,game,playtime_forever invoice,product,amount list,item,clicks; do
        [[ $(baskets "$header" 1,a,2.5 1,b,30 1,c,0 2,d,-4 2,e,7) == 'a b 1' ]]
    done
    for header in user,track,hour user,track,status user,track,skips playlist,track,likes; do
        [[ $(baskets "$header" 1,a,2 1,b,0 2,c,7) == 'a b 1' ]]
    done
}

@test "a few remakes do not keep casts from being split, though no actor comes twice" {
    seq 200 | awk 'BEGIN { print "title,cast" } { print "f" $1 % 196 ",\"A " $1 ", B " $1 ", C " $1 "\"" }' >films
    kin-cooccur --items --columns list=title,item=cast films | wc -l | grep -x 601
    seq 200 | awk 'BEGIN { print "user,author" } { print $1 % 196 ",\"Smith " $1 ", John\"" }' >books
    kin-cooccur --items books | wc -l | grep -x 201
}
