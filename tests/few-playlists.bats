load common

# Three synthetic playlists: a long one, and two short ones that overlap it and each other.
mine() {
    {
        echo $'playlist\tartist'
        seq -f $'Everything\ta%g' 60
        printf 'Road | Trip\t%s\n' a1 b1 b2 b1 b3
        printf 'Total\t%s\n' c1 b1 a1 c2
    } >mine.tsv
}

@test "a few playlists are the categories, under their own names" {
    mine
    kin-playlists mine.tsv -o out
    diff out/sizes.tsv <(printf '%s\t%s\t%s\t%s\n' category tracks items alone Everything 60 60 59 \
        'Road | Trip' 5 4 2 Total 4 4 2)
    diff out/overlaps.tsv <(printf '%s\t%s\t%s\n' category1 category2 items Everything 'Road | Trip' 1 \
        'Road | Trip' Total 2 Everything Total 1)
    grep ^b1 out/items.tsv | cut -f 3,4 | is_rows '2 3'
    grep ^b1 out/tracks.tsv | cut -f 2- | tr '\t' '\n' | sort | is_rows 0 1 2
    grep -F "holds the playlists" out/index.html
    run -1 grep -E '<h2[^>]*>(Core|Related|Bridges)' out/index.html
    [[ ! -e out/core.tsv && ! -e out/groups.tsv && ! -e out/membership.tsv ]]
}

@test "nearness within a playlist decides the neighbours, and makes no hub" {
    mine
    kin-playlists mine.tsv -o out
    awk -F '\t' '$1 == "a30" && $2 <= 2 { print $3 }' out/nearest.tsv | sort | is_rows a29 a31
    awk -F '\t' 'NR > 1 && $2 <= 5 && ++near[$3] > most { most = near[$3] }
        END { exit most < 2 || most > 12 }' out/nearest.tsv
}

@test "the ids of people reach no result, however few they are" {
    mine
    for people in user customer_id basket session list; do
        sed "1s/playlist/$people/; 2,\$s/^/person-/" mine.tsv >theirs.tsv
        kin-playlists theirs.tsv -o "$people"
        run -1 grep -rlF person- "$people"
    done
    sed '2,$s/^/person-/' mine.tsv | kin-playlists --baskets - -o baskets
    run -1 grep -rlF person- baskets
}

@test "the owners of playlists are left out, and their playlists stay apart" {
    printf '%s\n' user,playlist,artist person-1,'"My ""mix"""',{a,b} person-2,'"My ""mix"""',{b,c} >owned.csv
    kin-playlists owned.csv -o out
    kin-select --values --cols category out/sizes.tsv | diff - <(printf '%s\n' 'My "mix"' 'My "mix" [2]')
    run -1 grep -rlF person- out
}

@test "one playlist, and playlists that share nothing, give a page without warnings" {
    rows 'playlist artist' 'p a' 'p b' 'p c' >one.tsv
    rows 'q d' 'q e' 'r f' | cat one.tsv - >apart.tsv
    for few in one apart; do
        kin-playlists -q "$few.tsv" -o "$few" 2>said
        [[ ! -s said ]]
        run -1 grep -i warning "$few/notes.txt"
        run -1 grep -F 'Where they overlap' "$few/index.html"
    done
    cut -f 1 apart/items.tsv | is_rows item a b c d e f
}

@test "a history with enough sessions gives groups, and each artist's plays" {
    awk 'BEGIN { srand(1); print "session\tartist"
        for (s = 1; s <= 400; s++) for (k = 0; k < 8; k++) print "person-" s "\ta" s % 3 * 20 + int(rand() * 20) }' >history.tsv
    kin-playlists history.tsv -o out
    [[ $(sed 1d out/groups.tsv | cut -f 2 | sort -u | wc -l) == 3 ]]
    kin-select --rows '^a7$' --cols plays --values out/items.tsv | is_rows "$(grep -c 'a7$' history.tsv)"
    run -1 grep -rlF person- out
}

@test "a real account's export names its playlists, and has no hub" {
    needs_data
    kin-import spotify "$KINDRED_DATA/exports/Playlist1.json" | kin-playlists - -o out
    [[ $(wc -l <out/sizes.tsv) == 8 && $(wc -l <out/items.tsv) == 224 ]]
    awk -F '\t' 'NR > 1 && $2 <= 5 && ++near[$3] > most { most = near[$3] }
        END { exit most < 2 || most > 25 }' out/nearest.tsv
}

@test "one long playlist, such as all liked songs, gives a page" {
    { echo $'playlist\tartist' && seq 3000 | awk '{ print "Liked\ta" $1 % 1100 }'; } >liked.tsv
    kin-playlists liked.tsv -o out
    is_rows 'category tracks items alone' 'Liked 3000 1100 1100' <out/sizes.tsv
    [[ $(wc -l <out/map.tsv) == 1101 ]]
}
