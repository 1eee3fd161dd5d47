load common

# Checks standard input against rows whose cells are separated by |.
is_table() {
    diff <(printf '%s\n' "$@" | tr '|' '\t') -
}

@test "line ends and line numbers hold across the blocks of a large file" {
    # Rows of five bytes put every place in a row, the middle of CRLF too, on some block's edge.
    awk 'BEGIN { for (i = 0; i < 300000; i++) printf "a,b\r\n" }' >in
    tr -d '\r' <in | kin-import lines >expected
    [[ $(tail -n 1 expected) == $'300000\tb' ]]
    kin-import lines -j 3 in | cmp - expected
    tr -d '\n' <in | head -c -1 | kin-import lines | cmp - expected
    printf 'caf\xe9,b\r\n' >>in
    refused 1 'in:300001: the text is not UTF-8' kin-import lines in
    head -c 17000000 /dev/zero | tr '\0' a >long
    refused 1 'long:1: the line is longer' kin-import lines long
}

@test "netflix: one film may span many blocks" {
    (echo 7: && seq -f '%g,4,2005-01-01' 60000) | kin-import netflix -j 3 | sed 1d |
        cmp - <(seq -f $'%g\t7\t4' 60000)
    echo 5,3,2005-01-01 >headless
    refused 1 'headless:1: ratings come before' kin-import netflix headless
}

@test "a folder is read in natural order, without hidden files or repeats" {
    mkdir -p in/sub
    echo 'a,b' >in/10.txt
    echo 'c,d' | gzip >in/2.txt.gz
    echo 'e,f' >in/sub/2.txt
    printf '\xff' >in/._2.txt
    ln -s .. in/sub/loop
    kin-import lines in in/10.txt 2>said |
        is_table 'list|item' '2:1|c' '2:1|d' '10:1|a' '10:1|b' '2 #2:1|e' '2 #2:1|f'
    grep -q '10.txt: named twice' said
    refused 1 'has no file named *.m3u' kin-import m3u in
}

@test "netflix: files, combined files and folders give the same ratings" {
    mkdir prize
    printf '1:\n1488844,3,2005-09-06\n6,5,2005-05-13\n' >prize/mv_0000001.txt
    printf '17770:\r\n6,5,2004-01-01\r\n\r\n' >prize/mv_0017770.txt
    echo 'not ratings' >prize/probe.txt
    kin-import netflix prize >events.tsv
    is_rows 'user movie rating' '1488844 1 3' '6 1 5' '6 17770 5' <events.tsv
    cat prize/mv_* | kin-import netflix | cmp - events.tsv
    kin-cooccur --min-rating max events.tsv | is_rows 'item1 item2 count' '1 17770 1'
    cat prize/mv_* >prize/combined_data_1.txt
    refused 1 'film 1 comes twice' kin-import netflix prize
}

@test "netflix: a bad line anywhere leaves no table" {
    printf '1:\n5,3,2005-09-06\n' >good
    for line in '5,6,2005-09-06' '5,3,2005-0' '5,2005-09-06' 5 '05,3,2005-09-06' '123456789,3' ':'; do
        printf '2:\n%s\n' "$line" >bad
        refused 1 'bad:2:' kin-import netflix good bad
    done
    echo '1,2003,A Title' >titles
    refused 1 'use netflix-titles' kin-import netflix titles
}

@test "netflix: random ratings match awk's, on any number of threads" {
    awk 'BEGIN { srand(2); print "user\tmovie\trating" >"expected"
        for (film = 1; film <= 300; film++) {
            file = "mv_" int((film + 9) / 10) ".txt"
            print film ":" >file
            for (n = int(400 * rand()); n > 0; n--) {
                user = int(10 ^ (7 * rand())); stars = 1 + int(5 * rand())
                print user "," stars ",2005-01-01" >file
                print user "\t" film "\t" stars >"expected"
            }
        } }'
    for threads in 1 3; do kin-import netflix -j "$threads" . | cmp - expected; done
}

@test "netflix titles keep their commas, and Latin-1 is asked about" {
    printf '3,NULL,Up, Down\n4,1999,Caf\xe9\n5,2001,"Odd" One\n' >movie_titles.txt
    refused 1 --encoding kin-import netflix-titles movie_titles.txt
    kin-import netflix-titles --encoding latin1 movie_titles.txt |
        is_table 'item|title|year' '3|Up, Down|' '4|Café|1999' '5|"""Odd"" One"|2001'
}

@test "netflix titles take genres from MovieLens by title and year" {
    printf '%s\n' 'movieId,title,genres' '1,"Matrix, The (1999)",Action' \
        '2,"Pond, The (Étang, L'\'') (1990)",Drama' '3,Cats & Hats (a.k.a. Hats) (2001),Comedy' \
        '4,Twin (2000),Drama' '5,Twin (2000),Horror' '6,Hats (2001),War' \
        '7,Blank (2002),(no genres listed)' '8,No Year,Drama' >movies.csv
    printf '%b\n' '1,1999,The Matrix' '2,2003,The Matrix' "3,1990,L'\\xe9tang" '4,1990,Pond' \
        '5,2001,Cats and hats!' '6,2000,Twin' '7,2001,Hats' '8,2002,Blank' '9,NULL,No Year' >titles
    kin-import netflix-titles --encoding latin1 -l movies.csv titles 2>said | cut -f 1,4 |
        is_table 'item|category' '1|Action' '2|' '3|Drama' '4|Drama' '5|Comedy' '6|' '7|War' '8|' '9|'
    grep -q 'matched 5 of 9 films.* 4 unmatched' said
}

@test "m3u: artists come from descriptions, or else from file names" {
    cat >mix.m3u8 <<'EOF'
#EXTM3U
#EXTINF:205 group="a, b",Earth, Wind - Song - Live
x.mp3
C:\Music\03 - 50 Cats - Tune.mp3
#EXTINF:-1,A Station
file:///stream
file:///music/07%20Zo%C3%AB%20-%20Air.flac
#EXTART:Trio
#EXTINF:1,Only a Title
y.mp3
311 - Down.ogg
05 - Untitled.ogg
EOF
    kin-import m3u mix.m3u8 2>said |
        is_table 'playlist|artist' 'mix|Earth, Wind' 'mix|50 Cats' 'mix|Zoë' 'mix|Trio' 'mix|311'
    grep -q 'mix.m3u8:6: left out 2 entries' said
    kin-import m3u --tracks mix.m3u8 | sed -n 2p | is_table 'mix|Earth, Wind - Song - Live'
}

@test "m3u: Apple Music's 'Title - Artist' is told from the folders" {
    printf '%s\r' '#EXTINF:1,Blue - Live - Ann' '/Music/Ann/Blue/01 Blue.m4a' \
        '#EXTINF:1,Red - Bob' '/Music/Compilations/Hits/02 Red.m4a' >a.m3u
    kin-import m3u a.m3u | is_rows 'playlist artist' 'a Ann' 'a Bob'
}

@test "m3u: --encoding leaves .m3u8 files alone" {
    printf '#EXTINF:1,Zo\xeb - T\nx.mp3\n' >old.m3u
    printf '#EXTINF:1,Zoë - T\nx.mp3\n' >new.m3u8
    kin-import m3u --encoding cp1252 . | is_rows 'playlist artist' 'new Zoë' 'old Zoë'
}

@test "m3u: bare paths are refused with a pattern that reads them" {
    printf '%s\n' '/m/Ann/Blue/01 Blue.mp3' '/m/Bob/Hits/02 Red.mp3' >a.m3u
    refused 1 'kin-import regex' kin-import m3u a.m3u
    kin-import regex "$(grep -o '(?<artist>.*[$]' refused.err)" a.m3u | is_rows 'list artist' 'a Ann' 'a Bob'
}

@test "csv: Exportify's playlists and genres feed kin-affinity" {
    mkdir in
    printf '\xef\xbb\xbf' >in/one.csv
    printf '%s\n' 'Track URI,Track Name,Album Name,Artist Name(s),Genres' \
        'u,T1,A,Ann;Bob,"folk,rap"' 'u,T2,A,"Earth, Wind","soul,funk"' 'u,Talk,A,,' \
        'u,T3,A,Ann,folk' 'u,T4,A,Cy;Bob,rap' >>in/one.csv
    printf '%s\n' '"Track Name","Artist URI(s)","Artist Name(s)","Artist Genres"' \
        '"T","u, v","Earth\, Wind, Bob",""' '"T","u","Cy",""' >in/two.csv
    kin-import csv in 2>said >events.tsv
    is_table 'playlist|artist' 'one|Ann' 'one|Earth, Wind' 'one|Ann' 'one|Cy' 'two|Earth, Wind' 'two|Cy' <events.tsv
    grep -q 'left out 1 entry' said
    kin-import csv --genres in >labels.tsv
    is_table 'item|genre' 'Earth, Wind|soul' 'Earth, Wind|funk' 'Ann|folk' 'Cy|rap' <labels.tsv
    kin-cooccur events.tsv | kin-affinity -l labels.tsv | sed -n 1p | is_rows 'item folk funk rap soul'
}

# The items that kin-import csv takes from these lines, between bars.
artists() {
    printf '%s\n' "$@" | kin-import csv 2>said | sed 1d | cut -f 2 | paste -sd '|'
}

@test "csv: each way in which Exportify has joined artists" {
    local header='Track ID,Track Name,Album Name,Artist Name(s)'
    [ "$(artists "$header" 'u,T,A,"Ann,Bob"' 'u,T,A,"Tyler, The Tester,Bob"' 'u,T,A,"10,000 Cats"' 'u,T,A,"Sum 4,21 Cats"')" = \
        'Ann|Tyler, The Tester|10,000 Cats|Sum 4' ]
    [ "$(artists "$header" 'u,T,A,Ann;Bob' 'u,T,A,"here,there"')" = 'Ann|here,there' ]
    [ "$(artists 'Track URI,Track Name,Artist URI(s),Artist Name(s)' 'u,T,"a, b","Ann, Bob"' 'u,T,a,"Earth, Wind"')" = \
        'Ann|Earth, Wind' ]
    [ "$(artists 'Spotify URI,Track Name,Artist Name,Album Name' 'u,T,"Ann, Bob",A' 'u,T,Cy,A')" = 'Ann|Cy' ]
    grep -q 'first comma in 1 row' said
}

@test "csv: Exportify's translated headers" {
    for header in 'Track-URI,Track-Name,Künstler-URI(s),Künstlername(n),Hinzugefügt am,Künstler-Genres,Energie' \
        'トラック,トラック名,アーティスト,アーティスト名,追加日,ジャンル,エネルギー' 'a,b,URI,Artista,e,f,g'; do
        printf '%s\n' "$header" 'spotify:track:1,T,"spotify:artist:a, spotify:artist:b","Ann, Bob",2024-01-01T08:00:00Z,"dub,ska",0.5' \
            'spotify:track:2,U,spotify:artist:c,"Earth\, Wind",2024-01-01T08:00:00Z,soul,0.7' >mix.csv
        kin-import csv --tracks mix.csv | is_table 'playlist|track' 'mix|Ann - T' 'mix|Earth, Wind - U'
        kin-import csv --genres mix.csv | is_table 'item|genre' 'Earth, Wind|soul' 'Ann|dub' 'Ann|ska'
        sed -e 2d -e 's/"Earth.*"/Cy/' mix.csv | cut -d , -f 1-5,7 >plain.csv
        refused 1 'no genre column' kin-import csv --genres plain.csv
    done
}

@test "csv: Apple Music leaves off a row's empty last cells" {
    printf 'Name\tArtist\tGenre\tComments\rOne\ta\tDub\rTwo\tb\tDub\tgood\rThree\rFour\tc\r' >mix.txt
    kin-import csv mix.txt | is_rows 'playlist artist' 'mix a' 'mix b' 'mix c'
}

@test "csv: Apple Music's UTF-16 with CR line ends" {
    printf 'Name\tArtist\tComposer\tGenre\tTime\rT1\tA; B\t\tFolk, World\t1\rT2\tZoë\t\tPop\t2\r' |
        iconv -t UTF-16 >list.txt
    kin-import csv --tracks list.txt | is_table 'playlist|track' 'list|A; B - T1' 'list|Zoë - T2'
    kin-import csv --encoding UTF-16 --genres list.txt | is_table 'item|genre' 'A; B|Folk, World' 'Zoë|Pop'
}

@test "csv: a stray text or a file in another encoding is not taken for a playlist" {
    mkdir exports
    rows 'Name Artist' 'T1 A' 'T2 Bo' >exports/mix.txt
    rows 'Name Artist' >exports/empty.txt
    kin-import csv exports | is_table 'playlist|artist' 'mix|A' 'mix|Bo'
    printf '%s\n' 'My exports' 'Saved in March' >exports/readme.txt
    refused 1 'readme.txt: there is no artist column' kin-import csv exports
    iconv -t UTF-16 exports/mix.txt >wide.txt
    printf 'Name\tArtist\rT1\tAb\r' >narrow.txt
    refused 1 'another encoding' kin-import csv --encoding UTF-16 wide.txt narrow.txt
}

@test "csv: a playlist column names the lists, and --genres needs its column" {
    printf '%s\n' 'Track name,Artist name,Playlist name' 'T,Ann,p' 'T,Bob,q' >all.csv
    kin-import csv all.csv | is_rows 'playlist artist' 'p Ann' 'q Bob'
    refused 1 genre kin-import csv --genres all.csv
}

@test "spotify: slices and account exports" {
    mkdir in
    printf '%s' '{"info": {}, "playlists": [{"pid": 0, "name": "x", "tracks": [
        {"pos": 1, "artist_name": "AC\\DC", "track_name": "t"},
        {"pos": 0, "artist_name": "a\tb", "track_name": "t"}]}]}' | gzip >in/mpd.json.gz
    echo '{"playlists": [
        {"name": "Mix", "items": [{"track": null}, {"track": {"artistName": "Ann", "trackName": "t"}}]},
        {"name": "Mix", "items": [{"track": {"artistName": "\"Q\"", "trackName": "t"}}, {"track": null}]},
        {"name": "Empty", "items": []}]}' >in/Playlist1.json
    echo '[{"searchQuery": "x"}]' >in/Search.json
    kin-import spotify in 2>said | is_table 'playlist|artist' 'Mix|Ann' 'Mix #2|"""Q"""' '0|a b' '0|AC\DC'
    grep -q 'Playlist1.json: left out 2 entries' said
    grep -q 'Search.json: passed over' said
}

@test "spotify: broken JSON and other encodings are errors" {
    echo '{"playlists": [{"name": "p", "items": [{"track": {"artistName": "é"}}]}]}' >good.json
    head -c 40 good.json | cat good.json - >cut.json
    refused 1 'cut.json:2: the JSON stops short' kin-import spotify good.json cut.json
    echo '{"playlists": [7]}' | cat - good.json >odd.json
    refused 1 'odd.json:1: this is not a playlist' kin-import spotify odd.json
    iconv -f UTF-8 -t latin1 good.json >latin.json
    refused 1 --encoding kin-import spotify latin.json
    kin-import spotify --encoding latin1 latin.json | is_rows 'playlist artist' 'p é'
    printf 'PK\3\4' >my_spotify_data.zip
    refused 1 'unpack it' kin-import spotify my_spotify_data.zip
}

@test "spotify: indented slices give the same lists, joined or apart, on any threads" {
    awk 'BEGIN { srand(5); print "playlist\tartist" >"expected"
        for (pid = 0; pid < 1500; pid++) {
            file = "slice" int(pid / 300) ".json"
            printf "%s", pid % 300 ? "," : "{\r\n    \"playlists\": [" >file
            printf "\r\n        {\r\n            \"tracks\": [" >file
            for (pos = n = int(9 * rand()); pos >= 0; pos--) {
                artist[pos] = "} { " int(1000 * rand())
                printf "\r\n%*s{\"pos\": %d,\r\n\"artist_name\": \"%s\"}%s", 40 * rand(), "", pos, artist[pos], pos ? "," : "" >file
            }
            for (pos = 0; pos <= n; pos++) print pid "\t" artist[pos] >"expected"
            printf "], \"pid\": %d }%s", pid, pid % 300 == 299 ? "\r\n    ]\r\n}" : "" >file
        } }'
    for threads in 1 3; do kin-import spotify -j "$threads" . | cmp - expected; done
    cat slice*.json | kin-import spotify | cmp - expected
}

@test "Unknown Artist is no artist" {
    echo '[{"endTime": "2024-01-01 08:00", "artistName": "a", "trackName": "t"},
        {"endTime": "2024-01-01 08:04", "artistName": "Unknown Artist", "trackName": "Unknown Track"}]' >plays.json
    kin-import spotify-history plays.json 2>said | is_rows 'session artist' '2024-01-01T08:00:00Z a'
    grep -q 'left out 1 entry' said
    kin-import json plays.json | kin-import log | is_rows 'session artist' '2024-01-01T08:00:00Z a'
}

@test "json: lines and arrays of objects become a table" {
    printf '{"user": "u", "item": "a"}\n{"item": "b", "user": "u"}\n' >in.jsonl
    kin-import json in.jsonl | kin-cooccur --baskets | is_rows 'item1 item2 count' 'a b 1'
    printf '\xef\xbb\xbf[\n  {"user": "u", "item": "a"},\n  {\n"item": "b", "user": "u"}\n]' |
        kin-import json | is_rows 'user item' 'u a' 'u b'
}

@test "json: keys that come late or differ between files, and every kind of value" {
    printf '%s\n' '{"id": 12345678901234567890, "x": null}' '' '{"by": {"n\u0061me": " \u00e9\n\"q\" "}, "x": NaN}' >1.jsonl
    printf '%s\n' '{"x": -1.50e3 , "tags": ["a", "b"], "id": true}' >2.jsonl
    kin-import json . | is_table 'id|x|by.name|tags' '12345678901234567890|||' '||"é ""q"""|' \
        'true|-1.50e3||"[""a"", ""b""]"'
}

@test "json: a large file gives the same on any threads, and its faults keep their lines" {
    awk 'BEGIN { print "n\ttext\tlate" >"expected"
        for (n = 1; n <= 90000; n++) {
            for (text = "}" n; n == 70000 && length(text) < 2500000;) text = text text
            late = n % 40000 ? "" : "x"
            printf "{\"n\": %d,%s\"text\": \"%s\"%s}\r\n", n, n % 7 ? " " : "\n  ", text, late ? ", \"late\": \"x\"" : ""
            print n "\t" text "\t" late >"expected"
        } }' >in.json
    for threads in 1 3; do kin-import json -j "$threads" <in.json | cmp - expected; done
    sed '60000s/": /": ?/' in.json >bad.json
    refused 1 'bad.json:60000: ' kin-import json -j 3 bad.json
}

@test "json: a fault is found at its line" {
    for line in '{"a": 1,}' '{"a" 1}' '{"a": one}' '{"a": "b}' '{"a": 1' '{"a": {}' '{"a": 1}}' '{"a": "b": 1}}' '{"c": {"a": "b": [1]}}}' '[1]' '{"a": "\q"}'; do
        printf '%s\n' '{"a": 1}' '{"a": 2}' "$line" >in.jsonl
        refused 1 'in.jsonl:3: ' kin-import json in.jsonl
    done
    echo 'user,item' >table.csv
    refused 1 'not a JSON object' kin-import json table.csv
    seq -f '{"key%g": 1}' 1001 >keyed.jsonl
    refused 1 'keyed.jsonl:1001: the objects have more than 1000' kin-import json keyed.jsonl
    awk 'BEGIN { for (i = 0; i < 99999; i++) printf "{\"a\":"; printf "1"; while (i--) printf "}" }' >deep.json
    refused 1 'deep' kin-import json deep.json
}

@test "listenbrainz and spotify-history cut plays into the same lists" {
    printf '{"listened_at": %s, "track_metadata": {"artist_name": "%s", "track_name": "t"}}\n' \
        1704103200 c 1704096060 b 1704096000 a >listens.jsonl
    kin-import listenbrainz listens.jsonl >expected 2>said
    [[ $(cat said) == 'kin-import: cut 3 plays into 2 lists' ]]
    is_rows 'session artist' '2024-01-01T08:00:00Z a' '2024-01-01T08:00:00Z b' '2024-01-01T10:00:00Z c' <expected
    echo "[$(paste -sd , listens.jsonl)]" | kin-import listenbrainz | cmp - expected
    echo "{\"payload\": {\"listens\": [$(paste -sd , listens.jsonl)]}}" | kin-import listenbrainz | cmp - expected
    echo '[{"endTime": "2024-01-01 08:00", "artistName": "a", "trackName": "t"},
        {"ts": "2024-01-01T08:01:00Z", "master_metadata_album_artist_name": "b"},
        {"ts": "2024-01-01T09:00:00Z", "master_metadata_album_artist_name": null},
        {"endTime": "2024-01-01 10:00", "artistName": "c"}]' | kin-import spotify-history | cmp - expected
}

@test "regex: named groups become columns, and misses are counted" {
    printf '%s\n' 'head' 'u1 played "Zoë" (x)' '' 'noise' 'u2 played "a	b"' >in
    kin-import regex --skip 1 '^(?<list>\S+) (played) "(?<item>.*)"(?: \((?<note>.)\))?' in 2>said |
        is_table 'list|item|note' 'u1|Zoë|x' 'u2|a b|'
    grep -q 'in:4: left out 1 line' said
    refused 1 'no line matches' kin-import regex '(?<item>zzz)' in
    refused 2 'no named group' kin-import regex '(.)' in
    refused 2 pattern kin-import regex '(?<item>' in
    refused 2 'needs a pattern' kin-import regex
}

@test "log: each listener's plays are cut at pauses" {
    printf '%s\n' 'user,artist,time' 'v,x,2024-01-01 08:10' 'u,a,2024-01-01 08:00' \
        'u,c,2024-01-01 09:00:01' 'u,,2024-01-01 08:45' 'u,b,2024-01-01 08:30' >in.csv
    kin-import log in.csv 2>said | is_table 'session|artist' 'u 2024-01-01T08:00:00Z|a' \
        'u 2024-01-01T08:00:00Z|b' 'u 2024-01-01T09:00:01Z|c' 'v 2024-01-01T08:10:00Z|x'
    grep -q 'left out 1 entry' said
    kin-import log --split-after 1h in.csv | kin-cooccur |
        is_rows 'item1 item2 d0 d1 d2' 'a b 1 0 0' 'a c 0 1 0' 'b c 1 0 0'
}

@test "log: Last.fm's CSV has no header, and some plays no time" {
    printf '%s\n' 'Ann,,Now,' 'Bob,Hits,B,23 Feb 2016 17:59' 'Cy,,C,23 Feb 2016 17:55' 'Di,,D,01 Jan 1970 00:00' >me.csv
    kin-import log --tracks me.csv 2>said >expected
    is_table 'session|track' '2016-02-23T17:55:00Z|Cy - C' '2016-02-23T17:55:00Z|Bob - B' <expected
    grep -q 'left out 2 plays with no time' said
    sed -e 1d -e 's/$/\r/' me.csv | kin-import log --tracks | cmp - expected
    { echo artist,album,name,date && cat me.csv; } | kin-import log | cut -f 2 | is_rows artist Cy Bob
}

@test "log: a station that never pauses needs --split-every" {
    awk 'BEGIN { print "time,artist"; for (i = 0; i < 600; i++) print 1704067200 + 300 * i ",a" i }' >in.csv
    refused 1 '--split-every 1h' kin-import log in.csv
    kin-import log --split-every 1h in.csv | sed 1d | cut -f 1 | uniq -c >lists
    [[ $(wc -l <lists) == 50 && $(grep -c '^ *12 2024-01-0.T..:00:00Z$' lists) == 50 ]]
}

@test "log: files without a listener column are not shuffled together" {
    rows 'time artist' '1704067200 a' '1704067300 b' >north.tsv
    rows 'time artist' '1704067250 x' >south.tsv
    kin-import log . | is_table 'session|artist' 'north 2024-01-01T00:00:00Z|a' \
        'north 2024-01-01T00:00:00Z|b' 'south 2024-01-01T00:00:50Z|x'
}

time_of() {
    rows 'artist time' | cat - <(printf 'a\t%s\n' "$1") | kin-import log -q "${@:2}" | sed 1d | cut -f 1
}

@test "log: one time in many spellings" {
    for time in 2024-02-29T21:05:00Z '2024-02-29 21:05' 20240229T210500Z 2024-03-01T02:35:00.25+05:30 \
        '2024-02-29 16:05:00 -0500' '2024/2/29 9:05 PM' '2024-02-29 21:05:00 UTC' '29.02.2024 21:05' \
        '29 Feb 2024, 21:05' 'February 29, 2024 9:05 pm' 'Thu, 29 Feb 2024 21:05:00 GMT' \
        1709240700 1709240700.5 1709240700000 1709240700000000; do
        [[ $(TZ=Asia/Tokyo time_of "$time") == 2024-02-29T21:05:00Z ]]
    done
    [[ $(time_of '02/03/2024 21:05' --time-format '%d/%m/%Y %H:%M') == 2024-03-02T21:05:00Z ]]
    [[ $(time_of '02/03/24 21:05 +0100' --time-format '%m/%d/%y %H:%M %z') == 2024-02-03T20:05:00Z ]]
    for day in 2024-02-29 20240229; do [[ $(time_of "$day") == 2024-02-29T00:00:00Z ]]; done
    [[ $(time_of '1969-12-31 23:59:59.5') == 1969-12-31T23:59:59Z ]]
}

@test "log: doubtful and impossible times are refused at their line" {
    for time in '02/03/2024 21:05' 2023-02-29 '2024-01-01 25:00' '2024-01-01 13:00 PM' 202401010800 \
        45293.4375 1.7E+09 '2024-01-01 08:00 CET' 08:00; do
        printf 'time\tartist\n1704067200\ta\n%s\tb\n' "$time" >in.tsv
        refused 1 'in.tsv:3:' kin-import log in.tsv
        grep -q -- --time-format refused.err
    done
}

@test "log: random times agree with date(1)" {
    awk 'BEGIN { srand(3); for (i = 0; i < 2000; i++) printf "@%.0f\n", i * 2000000 + int(rand() * 1e6) }' >stamps
    date -u -f stamps +%FT%TZ >expected
    (echo time,artist && TZ=XYZ+3:30 date -f stamps '+%F %T%z,a') | kin-import log | sed 1d | cut -f 1 | cmp - expected
}

@test "log: dates and times in two columns, tracks, and --columns" {
    printf '%s\n' 'Date;Time;Artist;Title' '01.01.2024;23:55;Ann;T' '02.01.2024;00:05;Bob;U' >in.csv
    kin-import log --tracks in.csv |
        is_table 'session|track' '2024-01-01T23:55:00Z|Ann - T' '2024-01-01T23:55:00Z|Bob - U'
    printf '%s\n' 'Ann,Album,T,01 Jan 2024 08:00' | kin-import log --no-header --columns item=1,time=4 |
        is_rows 'session item' '2024-01-01T08:00:00Z Ann'
}

@test "log: newest first gives what oldest first does, with tied times, on any threads" {
    awk 'BEGIN { srand(4); time = 1704067200
        for (i = 0; i < 90000; i++) { time += 60 * int(2 * rand()); print "u" int(20 * rand()) ",a" i "," time } }' >rows.csv
    (echo user,artist,time && cat rows.csv) | kin-import log -j 1 >expected
    (echo user,artist,time && tac rows.csv) | kin-import log -j 3 | cmp - expected
    sed 1d expected | cut -f 2 | cmp - <(LC_ALL=C sort -s -t , -k 1,1 rows.csv | cut -d , -f 2)
}

# The items that an import gives, in order and between slashes. What it says goes to `said`.
items() {
    kin-import "$@" 2>said | sed 1d | cut -f 2 | paste -sd /
}

# The items of an M3U file with these descriptions, and paths that tell nothing.
described() {
    printf '#EXTINF:9,%s\nx.mp3\n' "$@" | items m3u
}

@test "m3u: a position before the name is none of it, and a name's own number stays" {
    [ "$(described ' 1. Ann - Air' ' 7. 50 Ways; Bo - Jig' '03 Bo - Reel' '4) Cy - Air' '12 - Di - Air')" = 'Ann/50 Ways/Bo/Cy/Di' ]
    [ "$(described '9 Ann - Air' '10 Bo - Jig' '11 50 Ways - Reel')" = 'Ann/Bo/50 Ways' ]
    [ "$(described '50 Ways - Air' '070 Cats - Jig' '311 - Air - Live' '2 Dogs - Air' '10,000 Cats - Air')" = \
        '50 Ways/070 Cats/311/2 Dogs/10,000 Cats' ]
}

@test "m3u: a record's side, a word or a bracket may come before a position that counts up" {
    [ "$(described 'A1 - Ann - Air' 'A2 - Bo - Jig' 'A3 Cy - Air' 'A4. Di - Air' 'B1 - Ed - Air')" = Ann/Bo/Cy/Di/Ed ]
    [ "$(described '[01] Ann - Air' '(2) Bo - Jig' '#3 Cy - Air')" = Ann/Bo/Cy ]
    [ "$(described 'U2 - Air' 'B12 - Jig' 'Sum 41 - Air' 'Ann - Air 1' 'Ann - Air 2')" = 'U2/B12/Sum 41/Ann/Ann' ]
    printf 'Ann/Airs/Track 0%s - Air.mp3\n' 1 2 3 >in.m3u
    refused 1 'kin-import regex' kin-import m3u in.m3u
}

@test "m3u: among bare titles, what stands before a dash is no artist" {
    printf '#EXTINF:9,%s\n%s\n' Air '1 Air.mp3' Jig '2 Jig.mp3' Reel '3 Reel.mp3' 'Waltz - Live' '4 Waltz - Live.mp3' \
        'Ann - Air' 'Ann/Airs/5 Air.mp3' >in.m3u
    [ "$(items m3u in.m3u)" = Ann ]
    grep -q 'left out 4 entries' said
}

@test "m3u: a disc's number is a position, and a stand-in no artist" {
    [ "$(printf '%s.mp3\n' '1-03 Cy - Jig' '1-07 - Jig' '01.Ann - Air' '2.5 Dogs - Air' '<unknown> - Air' \
        'Various Artists - Air' 'Unknown artist - Air' | items m3u)" = 'Cy/Ann/2.5 Dogs' ]
    grep -q 'left out 4 entries' said
}

@test "log: Last.fm's plays without a time have a uts near 0" {
    [ "$(printf '%s\n' uts,artist 1704067200,Ann 1,Bo 0,Cy | items log)" = Ann ]
    grep -q 'left out 2 plays with no time' said
}

@test "m3u: 'Title - Artist' on compilations, and under changed folder names" {
    local entry
    for entry in 'Air - Ann Lee|/Music/Compilations/Hits/1-01 Air.m4a|Ann Lee' 'Jig - B/C|/Music/B_C/Jig/track.m4a|B/C' \
        'Why? - Di|C:\Music\Various Artists\Hits\12 Why_.mp3|Di' '22 - Ann|/Music/Ann/Red/06 22.m4a|Ann' \
        'Ann - Air|/Music/Compilations/Air/01 Air.m4a|Ann' 'B/C - Jig|/Music/B_C/Jig/02 Jig.m4a|B/C'; do
        IFS='|' read -r caption path artist <<<"$entry"
        [ "$(printf '#EXTM3U\r#EXTINF:9,%s\r%s\r' "$caption" "$path" | items m3u)" = "$artist" ]
    done
}

@test "m3u: other kinds of playlist are not read line by line" {
    printf '%s\n' '[playlist]' 'File1=/m/Ann Lee - Air.mp3' 'Title1=Ann Lee - Air' 'NumberOfEntries=1' >a.pls
    printf '%s\n' '<?xml version="1.0"?>' '<title>Ann Lee - Air</title>' >a.xspf
    printf '%s\n' 'REM GENRE Folk' 'FILE "Ann Lee - Airs.flac" WAVE' >a.cue
    sed 1d a.cue >b.cue
    (echo && cat a.pls) >b.pls
    for file in a.xspf a.cue b.cue b.pls a.pls; do refused 1 'no M3U playlist' kin-import m3u "$file"; done
    [ "$(items regex "$(sed -n "s/.*PLS with '\(.*\)'/\1/p" refused.err)" a.pls)" = 'Ann Lee' ]
}

@test "one artist's albums are told of --tracks" {
    printf 'Ann - %s.mp3\n' Air Jig Reel | tee one.m3u >two.m3u
    [ "$(items m3u .)" = Ann/Ann/Ann/Ann/Ann/Ann ]
    grep -q -- --tracks said
    [ "$(items m3u --tracks one.m3u)" = 'Ann - Air/Ann - Jig/Ann - Reel' ]
    [ ! -s said ]
    [ "$(described 'Ann - Air' 'Ann - Jig' 'Bo - Air' 'Ann - Reel')" = Ann/Ann/Bo/Ann ]
    [ ! -s said ]
}

@test "csv: Exportify's row for a track that is gone" {
    [ "$(artists 'Track URI,Track Name,Artist Name(s)' 'u,One,Ann Lee' ',"undefined","undefined"')" = 'Ann Lee' ]
    grep -q 'left out 1 entry' said
}

@test "spotify: a local track's artist is in its URI" {
    printf '{"playlists": [{"name": "p", "items": [%s]}]}' "$(printf '{"track": null, "localTrack": {"uri": "%s"}}\n' \
        'spotify:local:Zo%C3%AB+%2B+Bo:Hits:Air%3A+Live:215' 'spotify:local:::untagged:9' 'spotify:local' | paste -sd ,)" >in.json
    [ "$(items spotify in.json)" = 'Zoë + Bo' ]
    grep -q 'left out 2 entries' said
    [ "$(items spotify --tracks in.json)" = 'Zoë + Bo - Air: Live' ]
}

@test "half an emoji is replaced, and a whole one kept" {
    printf '%s\n' '{"playlists":[{"name":"Summer \ud83d","items":[{"track":{"artistName":"Ann"}}]}]}' |
        kin-import spotify | is_table 'playlist|artist' 'Summer �|Ann'
    printf '%s\n' '{"\uDE00": "\ud83d\ud83d\ude00\ude00 \\ud83d \ud83d\u00e9"}' | kin-import json |
        is_table '�' '�😀� \ud83d �é'
}

# extended TIME ARTIST [MILLISECONDS], and the same for the plain history: one of Spotify's plays.
extended() {
    printf '{"ts":"2021-01-01T%sZ","master_metadata_album_artist_name":"%s","ms_played":%s}' "$1" "$2" "${3:-200000}"
}

plain() {
    printf '{"endTime":"2021-01-01 %s","artistName":"%s","msPlayed":%s}' "$1" "$2" "${3:-200000}"
}

@test "a skipped track is no play" {
    echo "[$(extended 10:00:00 A),$(extended 10:01:00 B 29999),$(plain 10:02 C 30000),$(plain 10:03 D 0)]" >in.json
    [ "$(items spotify-history in.json)" = A/C ]
    grep -q 'left out 2 plays shorter than --min-play' said
    [ "$(items spotify-history --min-play 0s in.json)" = A/B/C/D ]
    [ "$(items spotify-history --min-play 1m in.json)" = A ]
    [ "$(printf '%s\n' ts,artist_name,ms_played 1609495200,A,90000 1609495300,B,2500 | items log)" = A ]
}

@test "log: a quantity of zero or less is no event" {
    [ "$(printf '%s\n' user,product,time,quantity u,a,1609495200,2 u,b,1609495201,0 u,c,1609495202,-1 u,d,1609495203, | items log)" = a/d ]
    grep -q 'left out 2 plays with a quantity' said
}

@test "a play that two files hold counts once, and a repeat within one file twice" {
    mkdir in
    echo "[$(extended 10:00:05 A),$(extended 10:00:50 A),$(extended 10:04:59 B)]" | tee in/1.json >in/2.json
    [ "$(items spotify-history in)" = A/A/B ]
    grep -q 'left out 3 plays that another file holds' said
    echo "[$(plain 10:00 A),$(plain 10:00 A),$(plain 10:04 B),$(plain 10:08 C)]" >in/0.json
    [ "$(items spotify-history in)" = A/A/B/C ]
    printf '%s\n' user,artist,time u,A,1609495200 v,A,1609495200 u,B,1609495300 >old.csv
    printf '%s\n' user,artist,time u,B,1609495300 u,B,1609495310 w,A,1609495200 >new.csv
    [ "$(items log old.csv new.csv)" = A/B/B/A/A ]
}

@test "log: exports that overlap are one listener's, and files that meet by chance are not" {
    printf '%s,,T,01 Jan 2021 %s\n' C 10:08 B 10:04 A 10:00 >old.csv
    printf '%s,,T,01 Jan 2021 %s\n' E 10:16 D 10:12 C 10:08 B 10:04 >new.csv
    printf '%s,,T,01 Jan 2021 %s\n' X 10:12 C 10:08 Y 10:04 >other.csv
    [ "$(items log old.csv new.csv other.csv)" = A/B/C/D/E/Y/C/X ]
    grep -q 'into 2 lists' said
}

@test "spotify-history: old plain histories hold podcasts, which are told by their length" {
    echo "[$(plain 10:00 A),$(plain 11:00 Talk 3400000),$(plain 11:05 Talk),$(plain 11:30 A 1400000),$(plain 11:34 A)]" |
        tee StreamingHistory0.json >StreamingHistory_music_0.json
    [ "$(items spotify-history StreamingHistory0.json)" = A/A/A ]
    grep -q "left out 2 plays of podcasts such as 'Talk'" said
    [ "$(items spotify-history StreamingHistory_music_0.json)" = A/Talk/Talk/A/A ]
}

@test "listenbrainz: the first artist of a joint credit, and the dumps' key for the time" {
    printf '{"user_name":"u","timestamp":1704096300,"track_metadata":{"artist_name":"%s",%s}}\n' \
        'Ann, Bo' '"additional_info":{"artist_names":["Ann","Bo"]}' \
        'Cy feat. Di' '"mbid_mapping":{"artists":[{"artist_credit_name":"Cy"},{"artist_credit_name":"Di"}]}' \
        'Earth, Wind' '"additional_info":{"artist_names":[]},"mbid_mapping":null' \
        'Flo & Gus' '"mbid_mapping":{"artists":[{"artist_credit_name":"Other"}]}' >1.listens
    [ "$(items listenbrainz 1.listens)" = 'Ann/Cy/Earth, Wind/Flo & Gus' ]
}

@test "log: a column with one value, or with lists, holds no items" {
    printf '%s\n' title,time,products One,1704067200,Tube Two,1704067300,Tube Six,1704067400,Tube >in.csv
    refused 1 "every item is 'Tube'; name the right column with --columns" kin-import log in.csv
    [ "$(items log --columns item=title in.csv)" = One/Two/Six ]
    printf '{"title": "One", "time": 1704067200, "products": ["%s"]}\n' Tube Music | kin-import json >in.tsv
    refused 1 --columns kin-import log in.tsv
}

@test "json: an order's line items are rows" {
    printf '%s\n' '{"order_id":1,"items":[{"sku":"a","qty":1},{"sku":"b","qty":2}]}' '{"order_id":2,"items":[ ]}' \
        '{"items":[{"sku":"b","qty":1},{"sku":"c","qty":2}],"order_id":3}' | kin-import json >orders.tsv
    is_table 'order_id|sku|qty' '1|a|1' '1|b|2' '2||' '3|b|1' '3|c|2' <orders.tsv
    kin-cooccur --baskets orders.tsv | is_rows 'item1 item2 count' 'a b 1' 'b c 1'
    echo '{"orders": [{"id": 1, "lines": [{"id": 7, "of": {"sku": "a"}}], "by": "u"}, {"id": 2}], "page": 5}' | kin-import json |
        is_table 'orders[].id|orders[].lines[].id|of.sku|by|page' '1|7|a|u|5' '2||||5'
}

@test "json: an inner array repeats an item only for another list or category" {
    printf '{"playlist": 1, "images": [{"px": 64}, {"px": 300}], "artist": "%s"}\n' a b c | kin-import json >plays.tsv
    head -n 3 plays.tsv | is_table 'playlist|px|artist' '1|64|a' '1|300|'
    kin-cooccur plays.tsv | is_rows 'item1 item2 d0 d1 d2' 'a b 1 0 0' 'a c 0 1 0' 'b c 1 0 0'
    echo '{"product": "a", "reviews": [{"user": "u"}, {"user": "v"}]}' | kin-import json |
        is_table 'product|user' 'a|u' 'a|v'
    echo '{"product": "a", "reviews": [{"by": "u"}, {"by": "v"}]}' | kin-import json | is_table 'product|by' 'a|u' 'a|v'
    echo '{"user": "u", "track": "a", "tags": [{"name": "dub"}, {"name": "ska"}]}' | kin-import json |
        is_table 'user|track|name' 'u|a|dub' 'u|a|ska'
}

# What a report calls the lists and items of this import.
words() {
    kin-import -q "$@" | kin-cooccur --describe | sed 1d | cut -f 2,3 | tr '\t' ' '
}

@test "the header says what lists and items are, and only playlists are called so" {
    printf '%s\n' user,artist,title,time u,Ann,T,1704067200 >in.csv
    [ "$(words csv in.csv)" = 'playlist artist' ]
    [ "$(words csv --tracks in.csv)" = 'playlist track' ]
    [ "$(words csv --columns list=user in.csv)" = 'list item' ]
    [ "$(words csv --columns item=title in.csv)" = 'list item' ]
    [ "$(words log in.csv)" = 'session artist' ]
    [ "$(words log --tracks in.csv)" = 'session track' ]
    [ "$(words log --columns item=title in.csv)" = 'session item' ]
    [ "$(printf '1:\n5,3\n' | words netflix)" = 'user movie' ]
}

@test "the manual's examples print what it shows, and its line for one year keeps that year" {
    awk '/^```/ { kind = kind ? "" : $1; next } kind == "```sh" { print >"examples.sh" } kind == "```text"' \
        "$ROOT/docs/import.md" >shown
    bash -e -o pipefail examples.sh | diff shown -
    is_rows 'session artist' '2024-03-09T08:00:00Z Ann' '2024-03-09T08:00:00Z Cy' <2024.tsv
}

@test "the manual's line makes a report of artists with an export's own genres" {
    mkdir exports
    awk 'BEGIN { srand(6); split("Hip-Hop/Rap|R&B/Soul|Folk, World", genres, "|")
        for (list = 0; list < 150; list++) {
            file = "exports/" list ".txt"
            printf "Name\tArtist\tGenre\r" >file
            for (n = 0; n < 8; n++) printf "T\ta%d\t%s\r", list % 3 * 15 + int(15 * rand()), genres[1 + list % 3] >file
            close(file)
        } }'
    bash -o pipefail -c "$(grep -F '<(kin-import csv --genres' "$ROOT/docs/import.md")"
    sed 1d report/members.tsv | cut -f 2 | LC_ALL=C sort -u | is_table 'Folk, World' Hip-Hop/Rap 'R&B/Soul'
    grep -qi '<title>artists' report/index.html
}

@test "log: lastfmstats' header, which holds the user's name" {
    printf '\xef\xbb\xbf%s\n' 'Artist;Album;AlbumId;Track;Date#some_user' >in.csv
    printf '"%s";"Hits";"";"Air";"%s"\n' Ann 1704067200000 Bo 1704067400000 >>in.csv
    kin-import log in.csv | is_rows 'session artist' '2024-01-01T00:00:00Z Ann' '2024-01-01T00:00:00Z Bo'
}

@test "csv: a second table's header is no item" {
    printf '%s\n' 'Some list export v7' 'Date,Name,Tags,URL' '2024-01-01,Rainy days,,u' '' 'Position,Name,Year,URL' \
        '1,North,2001,u' '2,South,2002,u' >rainy.csv
    [ "$(items csv --columns item=Name rainy.csv)" = North/South ]
}

@test "every format refuses empty input" {
    : >empty
    for format in lines m3u csv json spotify spotify-history listenbrainz log netflix netflix-titles; do
        refused 1 'kin-import: ' kin-import "$format" empty
    done
}

@test "usage errors, and a full disk" {
    refused 2 'not a format' kin-import pls
    refused 2 'does not apply to m3u' kin-import m3u --split-after 5m
    refused 2 'a number and a unit' kin-import log --split-after 30
    run -1 bash -c 'echo a,b | kin-import lines >/dev/full'
}

@test "real exports" {
    needs_data
    exports=$KINDRED_DATA/exports
    kin-import m3u "$exports" | sed 1d | uniq -c | sed 's/^ *//' |
        is_table "$(grep -c EXTINF "$exports/Buffett.m3u") Buffett|Jimmy Buffett"
    kin-import spotify "$exports/Playlist1.json" >events.tsv
    [[ $(wc -l <events.tsv) == 258 && $(cut -f 1 events.tsv | uniq | wc -l) == 8 ]]
    kin-import listenbrainz "$exports/listenbrainz_listens.jsonl" |
        is_table 'session|artist' '2025-06-03T15:22:47Z|The Stranglers' '2025-06-03T16:25:54Z|The Mamas & The Papas'
}

@test "log: a row that says it was skipped, or not played, is no play" {
    for column in skipped:False:True played:1:0; do
        IFS=: read -r name kept left <<<"$column"
        printf '%s\n' "user,artist,timestamp,$name" "u,A,1700000000,$kept" "u,B,1700000100,$left" "u,C,1700000200,$kept" >log.csv
        kin-import log log.csv 2>said | cut -f 2 | is_rows artist A C
        grep 'left out' said
    done
}
