load common

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    # No test reaches the network: this curl serves the files in web/, by their last names.
    mkdir tools web
    cat >tools/curl <<EOF
#!/usr/bin/env bash
echo "\${!#}" >>${PWD@Q}/requests
cp ${PWD@Q}/web/"\$(basename "\${!#}")" "\${@: -2:1}"
EOF
    chmod +x tools/curl
    PATH=$PWD/tools:$PATH
}

# recipe NAME VARIABLE=VALUE...: fetches, checks and converts, and prints what it would have drawn.
recipe() {
    env MAKE=echo "${@:2}" \
        bash "$ROOT/datasets/recipes/$1.sh" data
}

# figures NAME VARIABLE=VALUE...: the whole way, as a user does it.
figures() {
    needs_program gnuplot
    local out=.
    [[ $KINDRED_OUT == "$ROOT" ]] || out=${KINDRED_OUT#"$ROOT/"}
    MAKEFLAGS='' make -s -C "$ROOT" figures OUT="$out" DATA="$PWD/data" FIGURES="$PWD/figures" \
        DATASET="$1" "${@:2}"
}

# A synthetic folder in the layout of the Yes.com data.
make_yes() {
    mkdir -p "$1"
    printf '%s\t%s\t%s\n' 0 One 'A\/B' 1 Two 'C &amp; D' 2 Three - 3 Four 'A\/B' 4 Five E >"$1/song_hash.txt"
    printf '%s\n' '0, pop' '1, jazz' '2, smooth jazz' '3, awesome' >"$1/tag_hash.txt"
    printf '%s\n' '0 1 2' '0 1' 1 '0 3' '#' >"$1/tags.txt"
    printf '%s\n' '9 9 9 9 9' '1 1 1 1 1' '0 2 1 ' '4 3 ' >"$1/train.txt"
}

@test "yes: an archive gives playlists of artists, and genres by most songs" {
    make_yes dataset/yes_big
    mkdir dataset/yes_small
    touch dataset/yes_small/train.txt
    tar -czf 'my copy.tar.gz' dataset
    recipe yes FROM='my copy.tar.gz' 2>said | grep -q 'Chen, Moore'
    printf '%s\t%s\n' playlist artist 1 A/B 1 'C & D' 2 E 2 A/B | diff - data/playlists.tsv
    printf '%s\t%s\n' artist genre A/B Pop 'C & D' Jazz | diff - data/genres.tsv
    grep -q 'train.txt is not the release' said
    [[ ! -e requests ]]
}

@test "a failed conversion leaves no table" {
    make_yes copy
    echo '0 7 ' >>copy/train.txt
    refused 1 "train.txt:5: '7' is no known id" recipe yes FROM=copy
    [[ ! -e data/playlists.tsv ]]
}

@test "a download that fails, is cut short or is another file is refused" {
    refused 1 'cannot download' recipe yes
    make_yes dataset/yes_big
    tar -cz dataset >whole
    head -c 100 whole >web/dataset.tar.gz
    refused 1 'cannot be unpacked' recipe yes
    cp whole web/dataset.tar.gz
    refused 1 'is not the known file' recipe yes
    recipe yes FROM=data/download
    [[ $(wc -l <requests) == 3 ]]
}

@test "a wrong name or a copy that lacks a file is named" {
    refused 2 'DATASET is one of: ' figures nothing
    refused 1 'holds no ratings.csv' recipe movielens FROM=web
    refused 1 'no such file or folder' recipe movielens FROM=nowhere
    refused 1 'MOVIES=FILE' recipe netflix FROM=web
}

@test "netflix: a synthetic copy is matched, reported and drawn" {
    mkdir -p "it's a copy/training_set"
    awk -v copy="it's a copy" 'BEGIN { srand(1); print "movieId,title,genres" >"movies.csv"
        split("Action Drama Comedy", genres)
        for (film = 1; film <= 30; film++) {
            print film ",1999,The Caf\351 " film >(copy "/movie_titles.txt")
            if (film > 2) print 100 + film ",\"Café " film ", The (1999)\"," genres[1 + film % 3] >"movies.csv"
            file = copy "/training_set/mv_" film ".txt"
            print film ":" >file
            for (user = 1; user <= 90; user++)
                print user "," (rand() < (user % 3 == film % 3 ? 0.8 : 0.1) ? 5 : 2) ",2005-01-01" >file
        } }'
    figures netflix FROM="$PWD/it's a copy" MOVIES="$PWD/movies.csv" OPTIONS="--title 'A title'" 2>said
    grep -q 'matched 28 of 30 films' said
    cut -f 1 data/netflix/unmatched.tsv | is_rows item 1 2
    grep -q 'The Café' figures/core.tsv
    grep -q 'A title' figures/index.html
    grep -q 'Data: the Netflix Prize' figures/map.svg
    grep -q 'Data: the Netflix Prize' figures/musicstrands/map.svg
    grep -q 'The Café' figures/musicstrands/bars.svg
}

@test "make figures gives the paper's figures the report's options, where there are labels" {
    rows 'who what stars' u\ {1,2,3}\ 5 'u 5 1' v\ {3,4}\ 5 'v 1 4' >ratings
    rows 'item category' '1 x' '4 y' >labels
    rows 'item title' '1 One' '2 Two' '3 Three' '4 Four' >titles
    local options="--columns list=who,item=what,rating=stars --min-lists=1 --names '$PWD/titles' --caption --pairs"
    figures '' PIPELINE=kin-ratings EVENTS="$PWD/ratings" OPTIONS="$options"
    [[ -s figures/index.html && ! -e figures/musicstrands ]]
    figures '' PIPELINE=kin-ratings EVENTS="$PWD/ratings" OPTIONS="$options" LABELS="$PWD/labels"
    is_rows 'item1 item2 count' 'Four Three 1' 'One Three 1' 'One Two 1' 'Three Two 1' <figures/musicstrands/pairs.tsv
    grep -q '>--pairs<' figures/musicstrands/spie.svg
}

# The real pairs cannot be had everywhere, so these are made up, between real artists.
make_musicstrands() {
    cp "$KINDRED_DATA"/musicstrands/*.rda web
    # shellcheck disable=SC2016 # R's own $
    Rscript --vanilla -e 'set.seed(1); load("web/mystrandsArtistsGenres.rda")
        ids <- mystrandsArtistsGenres$artistId[order(mystrandsArtistsGenres$genreId)][seq(1, 4000, 8)]
        first <- sample(490, 3000, TRUE)
        pairs <- data.frame(artist1Id = ids[first], artist2Id = ids[first + sample(10, 3000, TRUE)],
                            d0 = 1e5, d1 = rpois(3000, 2), d2 = rpois(3000, 1))
        save(pairs, file = "web/mystrandsArtistsCooccurrences.rda")'
}

@test "musicstrands: its real genres and tags, with made-up pairs" {
    needs_data
    needs_program Rscript
    make_musicstrands
    figures musicstrands 2>said
    [[ $(grep -c 9d27536e435b9a61104f5f2320f0d721fbcff2ff requests) == 4 ]]
    [[ $(wc -l <data/musicstrands/genres.tsv) == 4001 ]]
    [[ $(grep -c $'\trap (22)$' data/musicstrands/genres.tsv) == 243 ]]
    [[ $(cut -f 3 data/musicstrands/pairs.tsv | uniq | xargs) == 'd0 100000' ]]
    grep -q 'Data: MusicStrands' figures/map.svg
    grep -q 'Data: MusicStrands' figures/musicstrands/map.svg

    figures musicstrands-tags FROM="$PWD/web" OPTIONS='--min-size 20'
    [[ $(grep -c $'\theavy metal$' data/musicstrands-tags/tags.tsv) == 206 ]]
    head -1 figures/membership.tsv | grep -q 'heavy metal'
    head -1 figures/musicstrands/affinity.tsv | grep -q 'heavy metal'

    cp web/mystrands{TagsNames,ArtistsCooccurrences}.rda
    refused 1 'with the columns artist1Id' recipe musicstrands FROM=web
}

@test "yes: the real data, through a download" {
    needs_data
    mkdir dataset
    cp -r "$KINDRED_DATA/yes/original" dataset/yes_big
    tar -czf web/dataset.tar.gz dataset
    figures yes
    cut -f 2 "$KINDRED_DATA/yes/events.tsv" | sed 's/&amp;/\&/' | cmp - <(cut -f 2 data/yes/playlists.tsv)
    grep -q 'Data: Yes.com' figures/map.svg

    touch before
    figures yes
    [[ $(wc -l <requests) == 1 && ! figures/index.html -nt before ]]
}

@test "movielens and movietweetings: the real data" {
    needs_data
    figures movielens FROM="$KINDRED_DATA/movielens" 2>said
    grep -q 'Data: MovieLens' figures/map.svg
    grep -q 'Toy Story (1995)' figures/nearest.tsv
    grep -q 'Toy Story (1995)' figures/musicstrands/affinity.tsv
    figures movietweetings FROM="$KINDRED_DATA/tweetings" 2>>said
    grep -q 'Data: MovieTweetings' figures/map.svg
    grep -q 'Django Unchained (2012)' figures/nearest.tsv
    run -1 grep 'not the release' said
}
