# Labels and titles in the layouts of public tables. All rows are made up.
load common

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    rows item a b c d >items.tsv
    rows 'item1 item2 count' 'a b 1' 'a c 1' 'a d 1' 'b c 2' 'b d 1' 'c d 1' >pairs.tsv
}

# The labels on stdin, as "a's/b's/c's/d's". What was said is in the file `said`.
labels() {
    cat >given
    kin-join -l given "$@" items.tsv 2>said | kin-select --values --cols category | paste -sd /
}

lines() {
    printf '%s\n' "$@"
}

# What kin-top finds for a typed name among the names that follow.
found() {
    local typed=$1
    shift
    printf '%s\t1\n' item "$@" | kin-top --item "$typed" | kin-select --values --cols item
}

@test "a typed name may differ in case, accents, punctuation, article and year" {
    local names=('Pond, The (1999)' 'Pond (1993)' 'Amélia (Long Way, The) (2001)' 'Boot, Das (1981)'
        'Salt & Søn' R.A.M. 'Die Softly' 0042 '!!!' C C++ 1.5)
    while IFS='=' read -r typed name; do
        [ "$(found "$typed" "${names[@]}")" = "$name" ]
    done <<'END'
The Pond=Pond, The (1999)
the pond (1999)=Pond, The (1999)
Pond=Pond (1993)
Pond (1999)=Pond, The (1999)
amelia=Amélia (Long Way, The) (2001)
Das Boot=Boot, Das (1981)
salt and son=Salt & Søn
ram=R.A.M.
42.0=0042
c++=C++
END
    for typed in 'Pond (2005)' 'A Pond (1999)' Softly 15 'C#' '???'; do
        refused 1 "there is no item '$typed'" found "$typed" "${names[@]}"
    done
    refused 1 "did you mean 'Amélia (Long" found amalia "${names[@]}"
    refused 1 'there is no item' found ハン バン
}

@test "of two names that fit equally, none is taken" {
    refused 1 "did you mean 'Ema (1996)' or 'Ema (2009)'" found Ema 'Ema (1996)' 'Ema (2009)'
    refused 1 'more than one item' found Ema 'Ema (1996) [1]' 'Ema (1996) [2]' 'Ema (2009)'
    rows item Ema 'Zoë' >items.tsv
    [ "$(lines item,genre 'Ema (1996),X' 'Ema (2009),Y' 'Zoe (2001),Z' | labels)" = /Z ]
    grep -F "1 name matches in another spelling, as 'Zoe (2001)' does 'Zoë'" said
    [ "$(lines item,genre 'Ema (1996),X' Ema,Y | labels)" = Y/ ]
}

@test "joins match as labels do" {
    lines item 'The Ponds' 007 >items.tsv
    lines artist,year '"Ponds, The",1970' 7,1980 >facts.csv
    [ "$(kin-join facts.csv items.tsv | cut -f 2 | paste -sd ' ')" = 'year 1970 1980' ]
    [ "$(kin-select -F --values --rows 'ponds, the' items.tsv)" = 'The Ponds' ]
}

@test "--names takes an item by title or id, and says when both fit" {
    lines movieId,title '1,"Pond, The (1999)"' '2,300 (2007)' 300,Quiz >movies.csv
    rows 'item x' '1 1' '2 2' '300 3' '4 4' >m.tsv
    titles_of() { kin-top --names movies.csv "$@" m.tsv 2>said | tail -n +2 | cut -f 3 | paste -sd /; }
    [ "$(titles_of)" = '4/Quiz/300 (2007)/Pond, The (1999)' ]
    [ "$(titles_of --item 'The Pond' --item 2 --item 4)" = '4/300 (2007)/Pond, The (1999)' ]
    [ "$(titles_of --item 300)" = Quiz ]
    grep -F "for '300 (2007)', type that" said
}

@test "every filter that takes --item takes --names" {
    for program in kin-top kin-nearest kin-similar kin-plot kin-explain kin-cluster; do
        "$program" --help | grep -e '--names FILE'
    done
}

@test "lists between commas and semicolons are split, and that is said" {
    [ "$(lines item,genre 'a,"Folk, Soul"' b,Soul 'c,"Dub, Folk"' 'd,"Dub, Soul"' | labels)" = \
        'Soul|Folk/Soul/Dub|Folk/Soul|Dub' ]
    grep -F "cells such as 'Folk, Soul' are read as lists" said
    printf '%s\n' item,genre 'a,[]' 'b,"Drum, Bass"' c,Rock | kin-join -l - <(rows item a b c) 2>said
    grep -F "'Drum, Bass' is read as one category" said
    [ "$(printf 'item\ttags\na\tFolk; Soul\nc\tDub;Ska\n' | labels)" = 'Folk|Soul//Dub|Ska/' ]
    [ "$(rows 'tconst isAdult genres' 'a 0 Crime,Drama' 'b 1 \N' 'c 0 War' | labels)" = \
        'Crime|Drama//War/' ]
}

@test "marks that belong to a name stay in it" {
    [ "$(lines item,genre 'a,"Physics, Applied"' 'b,"Physics, Nuclear"' 'c,"Botany, Applied"' \
        d,Botany | labels)" = 'Physics, Applied/Physics, Nuclear/Botany, Applied/Botany' ]
    grep -F "'Physics, Applied' is read as one category; if it is a list, give --split ','" said
    [ "$(printf 'item\tsubject\na\tPhysics, Applied; Optics\nb\tOptics\n' | labels)" = \
        'Optics|Physics, Applied/Optics//' ]
    [ "$(printf 'item\tgenre\na\tR&amp;B, Jazz (bop, cool)\nb\tJazz (bop, cool)\n' | labels)" = \
        'Jazz (bop, cool)|R&amp;B/Jazz (bop, cool)//' ]
    [ "$(lines item,genre 'a,"Folk, Rock|Pop"' b,Folk c,Rock 'd,[unknown]' | labels)" = \
        'Folk, Rock|Pop/Folk/Rock/[unknown]' ]
}

@test "under genres it is enough that parts recur, and surnames do not make lists of authors" {
    [ "$(lines item,genres 'a,"Dub, Pop"' 'b,"Dub, Ska"' | labels)" = 'Dub|Pop/Dub|Ska//' ]
    [ "$(lines item,genre 'a,"Dub, Pop, Ska"' 'b,"Dub, Ska"' | labels)" = 'Dub|Ska|Pop/Dub|Ska//' ]
    {
        lines book,author 'a,"Jo, El"'
        for i in {1..30}; do echo "x$i,\"Smith $i, Jo\""; done
    } >books.csv
    [ "$(labels <books.csv)" = 'Jo, El///' ]
}

@test "parts that never stand apart in many lists are one name" {
    {
        lines game,category 'a,"Dice, Deck, Bag, and Pool"' b,Dice
        for i in {1..8}; do echo "x$i,\"Deck, Bag, and Pool, Dice, Other $i\""; done
    } >games.csv
    [ "$(labels <games.csv)" = 'Dice|Deck, Bag, and Pool/Dice//' ]
}

@test "--split decides" {
    [ "$(lines item,genre 'a,"Folk, Soul"' b,Soul | labels --split none)" = 'Folk, Soul/Soul//' ]
    [ "$(lines item,genre 'a,"Physics, Applied"' | labels --split ,)" = 'Applied|Physics///' ]
    [ "$(lines item,genre 'a,Pop / R/B' | labels --split ' / ')" = 'Pop|R/B///' ]
    refused 2 --split kin-join -l given --split '' items.tsv
}

@test "lists as Python, NumPy, R, PostgreSQL and JSON write them" {
    while read -r cell; do
        [ "$(printf 'item\tgenres\na\t%s\nb\t[]\n' "$cell" | labels)" = "Dub, Old|Kid's é🎵///" ]
    done <<'END'
['Dub, Old', "Kid's é🎵"]
[u'Dub, Old', u'Kid\'s \xe9\U0001f3b5', None]
['Dub, Old' "Kid's é🎵"]
('Dub, Old', "Kid's é🎵")
c("Dub, Old", "Kid's é🎵")
{"Dub, Old",Kid's é🎵}
[["Dub, Old"], ["Kid's \u00e9\ud83c\udfb5", null]]
[{"id": 1, "name": "Dub, Old"}, {"name": "Kid's é🎵", "also": {"name": "no", "ids": [1, 2]}}]
[{'id': 1, 'name': 'Dub, Old'}, {'id': 2, 'name': "Kid's é🎵"}]
END
    [ "$(lines id,genre_ids 'a,"[28, 12]"' 'b,[12]' | labels)" = '12|28/12//' ]
    for cell in "['Dub', 'Fo" '[{"id": 1}]' '["\ud83c"]' '[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]'; do
        printf 'item\tgenres\na\t["Dub"]\nb\t%s\n' "$cell" >given
        refused 1 "the list '${cell:0:9}" kin-join -l given items.tsv
    done
}

@test "RecBole's sequences are split at spaces, unless they have commas" {
    [ "$(printf 'item_id:token\tclass:token_seq\na\tDub Folk\nb\tFolk\n' | labels)" = 'Folk|Dub/Folk//' ]
    [ "$(printf 'item_id:token\tclass:token\na\tDub Folk\n' | labels)" = 'Dub Folk///' ]
    [ "$(printf 'item_id:token\tcategories:token_seq\na\tBars, Fast Food\nb\tFast Food\n' | labels)" = \
        'Fast Food|Bars/Fast Food//' ]
}

@test "a column of flags for each category" {
    [ "$(lines item,Dub,Folk,Soul a,1,0,1 b,0,1,0 c,1,1,0 d,0,0,0 | labels)" = 'Dub|Soul/Folk/Dub|Folk/' ]
    grep -F 'columns 2 to 4 are read as flags' said
    [ "$(lines 'id;title;Dub;Folk;Ska' 'a;One;x;;' 'b;Two;X;x;' | labels)" = 'Dub/Dub|Folk//' ]
    [ "$(lines item,Dub,Folk a,True,False b,FALSE,TRUE | labels)" = 'Dub/Folk//' ]
    [ "$(lines film,1980,b a,1,0 b,0,1 c,1,1 | labels)" = '1980/b/1980|b/' ]
    [ "$(lines item,hit a,1 b,0 | labels)" = 1/0// ]
    [ "$(lines item,new,live,genre a,1,0,X b,0,1,Y | labels)" = X/Y// ]
    lines item,Dub,Folk a,1,0 b,0,1 c,1,7 d,0,0 >given
    refused 1 "given:4: '7' in column 3 is neither 0 nor 1" kin-join -l given items.tsv
    lines item,x,y a,5,p b,6,q >given
    refused 1 --label-columns kin-join -l given items.tsv
}

@test "MovieLens 100K's u.item gives labels and titles" {
    rows item 1 2 3 >items.tsv
    lines '1|Pond, The (1995)|01-Jan-1995||http://x|0|0|0|1|1|0|0|0|0|0|0|0|0|0|0|0|0|0|0' \
        '2|Ema (1996)|01-Jan-1996||http://y|0|1|0|0|0|0|0|0|0|0|0|0|0|0|0|0|0|0|1' \
        '3|unknown||||1|0|0|0|0|0|0|0|0|0|0|0|0|0|0|0|0|0|0' >u.item
    [ "$(labels <u.item)" = "Animation|Children's/Action|Western/" ]
    [ "$(kin-join --names u.item items.tsv | paste -sd /)" = 'item/Pond, The (1995)/Ema (1996)/unknown' ]
}

@test "the names of groups are never split, even after a spreadsheet" {
    printf 'item\tcategory\na\tAnn, Bo\nb\tBo, Cy …\nc\tBo\n' >groups.tsv
    [ "$(labels <groups.tsv)" = 'Ann, Bo/Bo, Cy …/Bo/' ]
    [ "$(printf '\xef\xbb\xbfitem,category\r\na,"Ann, Bo"\r\nb,"Bo, Cy …"\r\nc,Bo\r\n' | labels)" = \
        'Ann, Bo/Bo, Cy …/Bo/' ]
    [ "$(printf 'item\tlabel\na\tAnn, Bo\nc\tBo\n' | labels)" = 'Ann, Bo//Bo/' ]
    [ "$(printf 'item\tcategory\na\tAnn, Bo\nc\tBo\n' | labels)" = 'Bo|Ann//Bo/' ]
    [ "$(lines Artist,Group 'a,"Ann, Bo"' 'b,"Bo, Cy …"' | labels)" = 'Ann, Bo/Bo, Cy …//' ]
    [ "$(lines item,category 'a,"Ann, Bo"' c,Bo | labels)" = 'Bo|Ann//Bo/' ]
}

@test "labels that kin-join has read once give the same affinities, without a word" {
    lines item,tag,count "a,\"['Dub, Old', 'Dub', 'x|y']\",5" "b,\"['Dub', 'Old']\",3" \
        "c,\"['Old', 'Dub, Old']\",9" "d,\"['Ska']\",1" >tags.csv
    for options in '' '--min-votes 4' '--top-categories 2' '--split none' '--min-size 2'; do
        read -ra words <<<"$options"
        kin-join -l tags.csv "${words[@]}" items.tsv | kin-select --rename category=label >own.tsv
        kin-affinity -l own.tsv pairs.tsv >again.tsv 2>said
        kin-affinity -l tags.csv "${words[@]}" pairs.tsv | cmp - again.tsv
        [ ! -s said ]
    done
}

@test "the items' column is the one that holds them" {
    [ "$(lines anime_id,name,genre a,b,X b,c,X c,North,Y d,South,Y | labels)" = X/X/Y/Y ]
    [ "$(lines id,followers,genres,name "7x,5.0,['dub'],a" '8y,1.0,[],b' | labels)" = dub/// ]
    lines tconst,titleType,primaryTitle,originalTitle,genres a,movie,One,Un,X b,short,Two,Deux,Y >imdb.csv
    [ "$(kin-join --names imdb.csv items.tsv | paste -sd /)" = item/One/Two/c/d ]
    lines MAL_ID,Name,Score,Type,Source a,One,7.5,TV,Manga b,Two,8.1,Movie,Game >anime.csv
    [ "$(kin-join --names anime.csv items.tsv | paste -sd /)" = item/One/Two/c/d ]
}

@test "Instacart's aisles.csv names the categories" {
    lines product_id,product_name,aisle_id,department_id a,A,1,9 b,B,1,9 c,C,2,9 d,D,2,9 >products.csv
    lines aisle_id,aisle 1,tea 2,jam >aisles.csv
    kin-affinity -l products.csv pairs.tsv | kin-join --category-names aisles.csv | sed -n 1p |
        is_rows 'item tea jam'
}

@test "a row without an id is left out, and that is said" {
    [ "$(lines item,genre a,X ,Z c,Y | labels)" = X//Y/ ]
    grep -F 'left out 1 row without an item' said
    lines id,title a,One ,Two >titles.csv
    kin-join --names titles.csv items.tsv 2>said | is_rows item One b c d
    grep -F 'left out 1 row without an id' said
}

@test "where few labels match, both sides are shown" {
    lines item,genre a,X b, tt1,X tt2,Y | labels
    grep -F '1 of 4 items have a label, in 1 category; 2 names in the labels match no item' said
    grep -F "look like 'tt1', 'tt2'; unlisted items like 'c', 'd'" said
    lines item,genre a,NA b, z,X >given
    refused 1 'it lists 2 of the 4 items, but none with a category' kin-join -l given items.tsv
}

@test "a tune may have a title that elsewhere means no category" {
    rows 'piece tune type' 'a NA reel' 'b null NA' 'c Up|Down jig' 'd NA jig' >pieces.tsv
    rows 'item x' 'a 1' 'b 2' 'c 3' 'd 5' >m.tsv
    kin-mean -l pieces.tsv --label-columns item=piece,category=tune m.tsv |
        is_rows 'category x' 'NA 3' 'Up|Down 3' 'null 2'
    kin-mean -l pieces.tsv --label-columns item=piece,category=type m.tsv |
        is_rows 'category x' 'jig 4' 'reel 1'
}

@test "--min-votes counts a column of votes, or else rows" {
    [ "$(lines artist,tag,count a,Dub,9 a,Ska,2 b,Ska,2 b,ska,1 c,Dub,NA | labels --min-votes 3)" = Dub/Ska// ]
    grep -F '2 of 4 labels have at least 3 votes' said
    [ "$(lines userId,movieId,tag,timestamp 1,a,Dub,5 2,a,dub,6 2,a,Ska,7 3,b,Dub,8 |
        labels --min-votes 2)" = Dub/// ]
    refused 1 'no label has 3 votes, as the most is 2' kin-join -l given --min-votes 3 items.tsv
    lines 'artist;tag;count' 'a;Dub;1.200' >given
    refused 1 thousands kin-join -l given --min-votes 3 items.tsv
}

@test "of a raw dump of tags the commonest are kept, and a large scheme stays whole" {
    tags() { seq "$1" | awk 'BEGIN { print "item,tag" } { print "a,t" $1 } $1 % 20 == 0 { print "b,t" $1 }'; }
    width() { kin-affinity -l given "$@" pairs.tsv 2>said | awk -F '\t' 'NR == 1 { print NF - 1 }'; }
    tags 1000 >given
    [ "$(width)" = 1000 ]
    tags 2000 >given
    [ "$(width --top-categories 1500)" = 1500 ]
    [ "$(width)" = 100 ]
    grep -F "kept the 100 largest of 2000 categories, from 't100' (2) to 't980' (2 items)" said
    rows 'item x' 'a 1' | kin-mean -l given | wc -l | grep -x 2001
}

@test "--describe checks labels and titles alone, and names their column" {
    lines anime_id,name,genres 1,One,X >anime.csv
    kin-join --describe -l anime.csv | is_rows category genres
    kin-join --describe --names anime.csv | is_rows title name
    lines x,y,z 1,2,3 >bad.csv
    refused 1 --label-columns kin-join --describe -l bad.csv
    refused 1 --name-columns kin-join --describe --names bad.csv
}

@test "a pair is selected by either of its items" {
    kin-select -F --rows c pairs.tsv | is_rows 'item1 item2 count' 'a c 1' 'b c 2' 'c d 1'
    kin-select -v --rows '[cd]' pairs.tsv | is_rows 'item1 item2 count' 'a b 1'
    kin-select --by item1 --rows c pairs.tsv | is_rows 'item1 item2 count' 'c d 1'
}

@test "labels pass the check alone, though their ids have no usual name" {
    rows 'tconst titleType primaryTitle genres' 'tt1 movie One Drama' >imdb.tsv
    kin-join --describe -l imdb.tsv | is_rows category genres
}

@test "a compound of genre beats a musical mode, and a doubtful column is named" {
    lines track_id,mode,playlist_genre a,1,pop b,0,rap >songs.csv
    rows item a b | kin-join -l songs.csv 2>said | is_rows 'item category' 'a pop' 'b rap'
    run -1 grep -F 'taken from' said
    lines ISBN,Book-Title,Book-Author a,One,Poe b,Two,Eco >books.csv
    rows item a b | kin-join -l books.csv 2>said | is_rows 'item category' 'a Poe' 'b Eco'
    grep -F 'taken from column 3, Book-Author' said
    lines appid,name,categories,genres a,One,Co-op,Action b,Two,Solo,Indie >steam.csv
    rows item a b | kin-join -l steam.csv 2>&1 | grep -F 'taken from column 3, categories'
    lines id,type,genre_1,genre_2 a,TV,Drama,War b,TV,Comedy, >shows.csv
    rows item a b | kin-join -l shows.csv 2>&1 | grep -F 'taken from column 3, genre_1'
}

@test "without a header, labels are in the column of lists" {
    lines '1::One (1995)::Drama|War' '2::Two: Again (1996)::War' >movies.dat
    rows item 1 2 | kin-join -l movies.dat | is_rows 'item category' '1 War|Drama' '2 War'
}

@test "labels between spaced slashes, unless the parts never move" {
    [ "$(lines item,genre 'a,Rock / Pop' 'b,Pop / R/B' c,Rock | labels)" = 'Pop|Rock/Pop|R/B/Rock/' ]
    [ "$(lines item,genre 'a,Funk / Soul' b,Jazz | labels)" = 'Funk / Soul/Jazz//' ]
    grep -F "'Funk / Soul' is read as one category; if it is a list, give --split ' / '" said
    [ "$(lines item,genre 'a,"Funk / Soul, Jazz"' 'b,"Jazz, Funk / Soul"' | labels)" = \
        'Funk / Soul|Jazz/Funk / Soul|Jazz//' ]
}

@test "an empty list is no category, however a program writes it" {
    for empty in 'character(0)' 'logical(0)' 'list()' 'c()' 'set()' 'frozenset()' '()' '{}' '[]' "['']" \
        '[nan]' 'array([], dtype=object)' NULL; do
        for cell in 'c("dub", "pop")' "frozenset({'dub', 'pop'})" "array(['dub', 'pop'], dtype=object)" \
            'list("dub", "pop")'; do
            [ "$(printf 'item\tgenre\na\t%s\nb\tdub\nc\t%s\n' "$cell" "$empty" | labels)" = 'dub|pop/dub//' ]
        done
    done
    [ "$(lines item,genre 'a,dub|pop' 'b,character(0)' 'c,pop(ish)' | labels)" = 'dub|pop//pop(ish)/' ]
}

@test "among many single labels from R, the one vector is still a list" {
    [ "$({ printf 'item\tgenre\na\tc("g1", "g2")\n' && seq 40 | awk '{ print "x" $1 "\tg" $1 % 9 }'; } |
        labels)" = 'g1|g2///' ]
}

@test "a category that is kept whole is named, however rare" {
    { lines item,genre 'a,"Drum, Bass"' && seq 60 | awk '{ print "x" $1 ",g" $1 % 20 }'; } | labels
    grep -F "'Drum, Bass' is read as one category" said
    { lines item,genre a,Dub && seq 8 | sed 's/.*/x&,"Drum, Bass, Dub, g&"\ny&,"g&, Dub"/'; } | labels
    grep -F "'Drum, Bass' is read as one category" said
}

@test "where no category comes twice, they are probably titles" {
    lines id,title a,One b,Two c,Three >given
    refused 1 --names kin-join -l given items.tsv
    { rows 'a Remake' 'b Remake' && seq -f $'%g\tFilm' 50 | sed 's/\(.*\)\tFilm/& \1/'; } >given
    refused 1 'may be titles' kin-affinity -l given pairs.tsv
    kin-affinity -l given --label-columns category=2 pairs.tsv | sed -n 1p | is_rows 'item Remake'
}

@test "labels may have remarks, and lack last cells" {
    [ "$(lines '# from the shop' item,genre,note a,X,new b,Y '# to do' c,X | labels)" = X/Y/X/ ]
    [ "$(lines item,Dub,Folk,Ska a,x b,,x c,x,,x | labels)" = 'Dub/Folk/Dub|Ska/' ]
}

@test "a label with no votes is none" {
    [ "$(lines item,tag,weight a,Dub,0.5 a,Ska,0 b,Dub,-1 b,Ska,2 c,Ska, | labels)" = Dub/Ska/Ska/ ]
    grep -F 'left out 2 rows with no votes' said
    [ "$(lines item,tag,count a,Dub,0 | labels --label-columns votes=none)" = Dub/// ]
}
