load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    "$SAMPLERS/playlists" .
    kin-playlists playlists.tsv genres.tsv --caption 'Synthetic sample' -o report 2>report.err
}

sample() {
    cp -r "$BATS_FILE_TMPDIR"/* .
}

# The smallest input that has a result.
tiny() {
    rows 'list item' 'p a' 'p b' >events.tsv
    rows 'item category' 'a Rock' >labels.tsv
    mkdir tmp
    export TMPDIR=$PWD/tmp
}

# 24 films in two genres, of which two share a title; films 1 to 6 and 19 to 24 have the same fans.
ratings() {
    awk 'BEGIN { srand(1); print "userId,movieId,rating"
        for (user = 1; user <= 120; user++) for (film = 1; film <= 24; film++)
            print user "," film "," (rand() < ((film <= 6 || film > 18) == (user % 2) ? 0.6 : 0.1) ? 5 : 2)
        print "1,25,5" }' >ratings.csv
    awk 'BEGIN { print "movieId,title,genres"; for (film = 1; film <= 25; film++)
        print film ",\"" (film <= 2 ? "Emma" : "Film, No. " film) "\"," (film <= 6 || film > 18 ? 10 : 20) }' >movies.csv
    rows 'id name' '10 Drama' '20 Sci_Fi' >genres.tsv
}

@test "the learned report's tables are what the filters give" {
    sample
    [[ ! -e report/affinity.tsv && ! -e report/stress.tsv && ! -e report/least-stress.svg ]]
    kin-cooccur --partners auto playlists.tsv >pairs.tsv
    kin-suggest -l genres.tsv --revised revised.tsv --lists report/items.tsv pairs.tsv | cmp - report/membership.tsv
    kin-centrality report/membership.tsv | cmp - report/centrality.tsv
    kin-correlate --method learned report/membership.tsv | cmp - report/correlation.tsv
    kin-similar --matrix report/membership.tsv -l genres.tsv pairs.tsv | cmp - report/nearest.tsv
    kin-bridges --method learned -l genres.tsv --lists report/items.tsv report/membership.tsv | cmp - report/bridges.tsv
    kin-top -l revised.tsv --lists report/items.tsv report/centrality.tsv | cmp - <(cut -f 1-4 report/core.tsv)
    kin-cooccur --items playlists.tsv | cmp - <(cut -f 1,3 report/items.tsv)
}

@test "the paper's report's tables are what its filters give" {
    sample
    kin-playlists --method paper playlists.tsv genres.tsv -o paper
    kin-cooccur playlists.tsv | kin-affinity -l genres.tsv | cmp - paper/affinity.tsv
    kin-centrality paper/affinity.tsv | cmp - paper/centrality.tsv
    kin-correlate paper/affinity.tsv | cmp - paper/correlation.tsv
    kin-nearest paper/affinity.tsv | cmp - paper/nearest.tsv
    kin-mds paper/affinity.tsv | cmp - paper/map.tsv
    kin-bridges -l genres.tsv paper/centrality.tsv | cmp - paper/bridges.tsv
    kin-top paper/centrality.tsv | cmp - <(cut -f 1-4 paper/core.tsv)
    cmp paper/items.tsv report/items.tsv
    [[ ! -e paper/membership.tsv && ! -e paper/suggestions.tsv ]]
}

@test "each figure has the caption, each note is said once, and no file tells where the inputs lay" {
    mkdir private && cp "$BATS_FILE_TMPDIR"/*.tsv private
    kin-playlists private/playlists.tsv "$PWD/private/genres.tsv" --caption 'Synthetic sample' -o out 2>said
    for figure in map sizes correlation bridges scatter scatter3d comparison \
        {bars,spie,explanation}-{1,2}; do
        grep -q 'Synthetic sample' "out/$figure.svg"
    done
    grep -q 'Bridges to' out/bridges.svg
    grep -q 'of 900 items have a label' out/index.html
    [[ $(grep -c 'items have a label' said) == 1 ]]
    grep -v 'wrote out/' said | cmp - out/notes.txt
    run -1 grep -rlF -e private -e "$BATS_TEST_TMPDIR" out
}

@test "the sample's related genres are found" {
    sample
    sed -n 2,5p report/related.tsv | cut -f 2,3 | sort |
        is_rows 'Blues Jazz' 'Country Folk' 'Hip-Hop R&B' 'Metal Rock'
}

@test "pipes, one thread, another locale and -q change no byte" {
    sample
    gzip <playlists.tsv | LC_ALL=de_DE.UTF-8 kin-playlists -qj1 --output=again - <(cat genres.tsv) \
        --caption='Synthetic sample' 2>err
    diff -r -x notes.txt -x index.html -x .results report again
    run -1 grep kin- err
}

@test "two items and one category give a report, and so do pairs" {
    tiny
    kin-playlists events.tsv labels.tsv -o out
    is_rows 'item label lists' 'a Rock 1' 'b  1' <out/items.tsv
    [[ -s out/index.html ]]
    kin-cooccur --baskets events.tsv | kin-playlists --pairs - labels.tsv -o paired
    cmp out/membership.tsv paired/membership.tsv
    rmdir tmp
}

@test "a run replaces the last one's results and leaves other files alone" {
    tiny
    kin-playlists events.tsv labels.tsv -o out --format png --item a --item b
    [[ -s out/map.png && -s out/bars-2.svg ]]
    kin-report out
    echo mine >out/mine.svg
    kin-playlists events.tsv labels.tsv -o out --item b
    [[ ! -e out/map.png && ! -e out/bars-2.svg && -s out/mine.svg ]]
    cut -f 1 out/featured.tsv | is_rows item b
}

@test "a run that fails changes nothing and leaves nothing" {
    tiny
    kin-playlists events.tsv labels.tsv -o out
    cp -r out before
    refused 1 "there is no item 'c'" kin-playlists events.tsv labels.tsv -o out --item c
    refused 1 'kin-cooccur: labels.tsv' kin-playlists -q labels.tsv events.tsv -o out
    refused 1 'in the way' kin-playlists events.tsv out/items.tsv -o out
    diff -r before out
    refused 1 empty kin-playlists - labels.tsv -o new </dev/null
    refused 1 'none.tsv: no such file' kin-playlists events.tsv none.tsv -o new
    refused 1 'not a folder' kin-playlists events.tsv labels.tsv -o events.tsv/out
    [[ ! -e new ]]
    rmdir tmp
}

@test "a run that is told to stop leaves nothing" {
    tiny
    mkfifo slow
    kin-playlists slow labels.tsv -o out 3>&- &
    { kill -TERM $! && cat events.tsv; } >slow
    status=0
    wait $! || status=$?
    [[ $status == 143 && ! -e out ]]
    rmdir tmp
}

@test "usage errors exit with 2, the filters' too" {
    tiny
    refused 2 'missing EVENTS' kin-playlists -o out
    refused 2 'missing --output' kin-playlists events.tsv labels.tsv
    refused 2 'too many files' kin-playlists events.tsv labels.tsv more -o out
    for mistake in --nothing '--format gif' '--method mine' '--bootstrap x' '--pair A' --pairs=1 '--gaps 99' '--decay 7' \
        '--pairs --bootstrap 9' '-j 0'; do
        # shellcheck disable=SC2086 # an option and its value
        refused 2 kin- kin-playlists events.tsv labels.tsv -o out $mistake
    done
    refused 2 'only one file' kin-ratings - - -o out <events.tsv
}

@test "--help and --version have the filters' form" {
    for program in kin-playlists kin-ratings; do
        $program --help >text
        grep -oE "^($program - |Usage:|Reads:|Writes:|Options:|Example:)" text |
            diff - <(printf '%s\n' "$program - " Usage: Reads: Writes: Options: Example:)
        grep -E -- '^ +--top N +keep' text
        run -1 bash -c "$program --help >/dev/full"
        [[ $($program --version) == "$program $(kin-top --version | cut -d ' ' -f 2-)" ]]
    done
}

@test "the paper counts the highest rating of films with five fans, unless told otherwise" {
    ratings
    kin-ratings --method paper ratings.csv movies.csv -o out
    kin-cooccur --min-rating 5 --min-lists 5 ratings.csv | kin-affinity -l movies.csv | cmp - out/affinity.tsv
    kin-ratings --method paper ratings.csv movies.csv --min-lists 1 --min-rating 2 -o out
    kin-cooccur --min-rating 2 ratings.csv | kin-affinity -l movies.csv | cmp - out/affinity.tsv
}

@test "titles stand for ids everywhere, and --item and --pair take either" {
    ratings
    kin-ratings ratings.csv movies.csv --names movies.csv --category-names genres.tsv -o out \
        --item 2 --item 'film, no. 9' --pair 20 Drama
    cut -f 1,3 out/featured.tsv | diff - <(printf 'item\tcategory\nEmma [2]\tDrama\nFilm, No. 9\tSci_Fi\n')
    head -n 1 out/membership.tsv | is_rows 'item Drama Sci_Fi'
    grep -qF 'Emma [1]' out/explanation-1.svg
    grep -qF 'Sci_Fi' out/scatter.svg
    cut -f 1,3 out/{core,nearest}.tsv >names
    run -1 grep -E '(^|	)[0-9]+(	|$)' names
    refused 1 'no id matches' kin-ratings ratings.csv movies.csv --names genres.tsv --category-names movies.csv \
        --name-columns item=2,title=1 -o out
}

@test "--bootstrap writes intervals, which hold the values, and draws them" {
    ratings
    kin-ratings ratings.csv movies.csv -n 2 -o plain
    kin-ratings ratings.csv movies.csv -n 2 -o out --bootstrap 10
    kin-ratings ratings.csv movies.csv -n 2 -o paper --bootstrap 10 --method paper
    grep -q 'runs are few' out/notes.txt
    run -1 cmp -s plain/spie-1.svg out/spie-1.svg
    run -1 cmp -s plain/correlation.svg out/correlation.svg
    for intervals in out/{centrality,correlation,membership}-intervals.tsv paper/{centrality,correlation}-intervals.tsv; do
        awk -F '\t' 'NR == FNR { for (i = 2; i <= NF; i++) if (NR == 1) name[i] = $i; else value[$1, name[i]] = $i; next }
            FNR > 1 && !($3 <= value[$1, $2] && value[$1, $2] <= $4) { print; outside = 1 }
            END { exit outside || FNR < 2 }' "${intervals/-intervals/}" "$intervals"
    done
    head -qn 1 {out,paper}/core.tsv | uniq | is_rows 'category rank item value low high kept stable label lists'
}

@test "make figures redoes the report only when its files or options change" {
    tiny
    mv events.tsv "it's my #1: 100%.tsv"
    figures() {
        make -C "$ROOT" OUT="$(realpath --relative-to="$ROOT" "$KINDRED_OUT")" FIGURES="$PWD/figures" \
            EVENTS="$PWD/it's my #1: 100%.tsv" LABELS="$PWD/labels.tsv" DATASET= "$@" figures
    }
    figures
    [[ -s figures/map.svg && $(find figures -mindepth 1 -type d) == figures/musicstrands ]]
    figures -q
    run -1 figures -q OPTIONS=--baskets
    rows 'b Jazz' >>labels.tsv
    figures OPTIONS="--title 'My \"own\"'"
    grep -F '<h1>My &quot;own&quot;' figures/index.html
    grep -q Jazz figures/membership.tsv
    figures -q OPTIONS="--title 'My \"own\"'"
    run -2 figures EVENTS=
}

@test "real playlists give a report, with genres or with tags as labels" {
    needs_data
    for labels in labels tags; do
        kin-playlists "$KINDRED_DATA"/yes/{events,$labels}.tsv -o out --item Madonna
        [[ $(wc -l <out/map.tsv) == 3275 ]]
        cut -f 1 out/featured.tsv | is_rows item Madonna
    done
}

@test "odd names stay as they are, from the lists to the page" {
    # shellcheck disable=SC2016 # a name, not a command
    local names=('"Heroes"' '-n' '$(touch run) `touch run`' "it's 7\" & <b>" 'Pond, The' '*' '{item}' NA)
    local genres=(label 'R&B') i j
    {
        echo $'playlist\tartist'
        for i in {0..7}; do for j in {0..2}; do
            printf 'p%s\t"%s"\n' "$i" "${names[(i + j * j) % 8]//\"/\"\"}"
        done; done
    } >events.tsv
    for i in {0..6}; do printf '"%s"\t%s\n' "${names[i]//\"/\"\"}" "${genres[i / 4]}"; done >labels.tsv
    kin-playlists events.tsv labels.tsv -o '-an output' "${names[@]/#/--item=}"
    cd './-an output'
    kin-select --values --cols item featured.tsv | diff - <(printf '%s\n' "${names[@]}")
    [[ ! -e run ]]
    kin-select --values --cols explained explanations.tsv | uniq | diff - <(printf '%s\n' "${names[@]}")
}

@test "without labels, groups are found, and can be renamed for another run" {
    sample
    kin-playlists playlists.tsv -o found
    kin-select -F --cols labels --values found/about.tsv | is_rows found
    kin-cooccur --partners auto playlists.tsv | kin-cluster --events playlists.tsv - | cmp - found/groups.tsv
    group=$(sed -n 2p found/groups.tsv | cut -f 2)
    awk -F '\t' -v OFS='\t' -v group="$group" '$2 == group { $2 = "Mine" } 1' found/groups.tsv >edited
    cat edited >found/groups.tsv
    refused 1 'groups.tsv is in the way' kin-playlists playlists.tsv -o found
    kin-playlists playlists.tsv found/groups.tsv -o found
    cmp edited found/groups.tsv
    [[ $(grep -c '^Mine' found/core.tsv) == 5 ]]
    diff <(head -n 1 found/membership.tsv | cut -f 2- | tr '\t' '\n' | sort) <(sed 1d edited | cut -f 2 | sort -u)
    kin-playlists --method paper playlists.tsv -o paper
}

@test "a category that the lists do not predict gets no core" {
    sample
    awk -F '\t' 'NR > 1 && NR % 12 == 0 { print $1 "\tChance" } { print }' genres.tsv >more.tsv
    kin-playlists playlists.tsv more.tsv -o out
    grep $'\tno$' out/evaluation.tsv | cut -f 1 | is_rows Chance
    [[ $(cut -f 1 out/core.tsv | sed 1d | uniq | grep -cv Chance) == 10 ]]
    run -1 grep ^Chance out/core.tsv
}

@test "play counts are counted as baskets" {
    sample
    awk -F '\t' 'NR == 1 { print "user,artist,plays"; next } !seen[$0]++ { print $1 ",\"" $2 "\"," NR % 90 + 1 }' \
        playlists.tsv >plays.csv
    for program in kin-playlists kin-ratings; do
        $program --method paper plays.csv genres.tsv -o out --min-lists 1
        kin-cooccur --baskets playlists.tsv | kin-affinity -l genres.tsv | cmp - out/affinity.tsv
    done
    cut -f 3-5 out/about.tsv | is_rows 'list item category' 'user artist genre'
}

@test "every input's columns are checked before the counting" {
    tiny
    rows 'x y z w' 'a b c d' >vague.tsv
    for bad in vague.tsv 'labels.tsv --names vague.tsv' 'labels.tsv --category-names vague.tsv'; do
        # shellcheck disable=SC2086 # a file and its option
        refused 1 vague.tsv kin-playlists events.tsv $bad -o out
        run -1 grep kin-cooccur refused.err
    done
}

@test "each file can have its own encoding" {
    tiny
    rows 'list item' 'p é' 'p b' >events.tsv
    rows 'item category' 'é Café' | iconv -t cp1252 >labels.tsv
    rows 'id title' 'é Él' 'b B' | iconv -t cp850 >names.tsv
    kin-playlists events.tsv labels.tsv --label-encoding cp1252 --names names.tsv --name-encoding cp850 -o out
    is_rows 'item label lists' 'B  1' 'Él Café 1' <out/items.tsv
}

@test "a user's file under the name of any result stops the run before it starts" {
    sample
    kin-playlists playlists.tsv -o whole --bootstrap 2 --format png
    : >empty
    for result in whole/*; do
        mkdir site && echo mine >"site/${result##*/}"
        refused 1 "${result##*/} is in the way" kin-playlists empty -o site --bootstrap 2 --format png
        [[ $(cat site/*) == mine ]]
        rm -r site
    done
}

@test "a folder that version 0.1.0 wrote is replaced" {
    tiny
    mkdir out
    echo old | tee out/{index.html,map.tsv,gone.svg} >out/mine.txt
    printf '%s\n' index.html map.tsv gone.svg >out/.results
    touch -d '1 hour' out/map.tsv # edited since
    refused 1 'map.tsv is in the way' kin-playlists events.tsv labels.tsv -o out
    touch -r out/.results out/map.tsv
    kin-playlists events.tsv labels.tsv -o out
    grep -rlx old out | is_rows out/mine.txt
    [[ ! -e out/gone.svg ]]
    echo mine.txt >out/.results
    refused 1 '.results is in the way' kin-playlists events.tsv labels.tsv -o out
}

@test "runs into one folder leave one of them whole" {
    tiny
    rows 'item category' 'b Jazz' >other.tsv
    kin-playlists events.tsv labels.tsv -o first
    kin-playlists events.tsv other.tsv -o second --format png
    mkdir -p out/.lock
    kin-playlists events.tsv labels.tsv -o out 3>&- &
    runs=($!)
    kin-playlists events.tsv other.tsv -o out --format png 3>&- &
    runs+=($!)
    # Both are then ready to publish at the same moment.
    until (($(compgen -G 'out/.incoming.*/.results' | wc -l) == 2)); do sleep 0.05; done
    rmdir out/.lock
    for run in "${runs[@]}"; do wait "$run"; done
    diff -r first out || diff -r second out
}

@test "a failure in a stage that runs beside the others stops the run" {
    tiny
    mkdir -p broken/bin
    ln -s "$KINDRED_OUT"/bin/* broken/bin
    ln -s "$ROOT/pipelines" "$ROOT/plots" broken
    cp --remove-destination "$KINDRED_OUT/bin/kin-playlists" broken/bin
    for filter in similar umap plot; do
        mv "broken/bin/kin-$filter" kept
        printf '#!/bin/sh\necho "kin-%s: broken" >&2; exit 1\n' "$filter" >"broken/bin/kin-$filter"
        chmod +x "broken/bin/kin-$filter"
        refused 1 "kin-$filter: broken" broken/bin/kin-playlists events.tsv labels.tsv -o out
        mv kept "broken/bin/kin-$filter"
    done
    [[ ! -e out ]]
    rmdir tmp
}

# cores_with_own_label FOLDER: the percentage.
cores_with_own_label() {
    awk -F '\t' 'NR > 1 { own += index("|" $5 "|", "|" $1 "|") > 0 } END { print int(100 * own / (NR - 1)) }' "$1/core.tsv"
}

@test "the sample's cores are of their genre, and rest on five lists" {
    sample
    awk -F '\t' 'NR > 1 && (($5 != $1 && $5 != "") || $6 < 5) { bad++ } END { exit bad > 2 || NR != 51 }' report/core.tsv
}

@test "MovieLens gives answers that a film lover would" {
    needs_data
    films=$KINDRED_DATA/movielens
    kin-ratings "$films"/{ratings,movies}.csv --names "$films/movies.csv" -o out
    (($(cores_with_own_label out) >= 80))
    [[ $(grep -c $'^Animation\t.*\t.*Animation' out/core.tsv) == 5 ]]
    awk -F '\t' 'NR > 1 && $6 < 5 { few = 1 } END { exit few || NR < 50 }' out/core.tsv
    grep -F $'Alien (1979)\t1\tAliens (1986)' out/nearest.tsv
    sed -n 2,4p out/related.tsv | grep $'Animation\tChildren'
    kin-select -F --rows Romance --cols War --values out/correlation.tsv | awk '/^-?0\./ && $1 <= 0.4 { low++ } END { exit low != 1 }'
    (($(wc -l <out/bridges.tsv) < $(wc -l <out/items.tsv) / 10))
}

@test "the groceries' cores do not rest on a basket or two" {
    needs_data
    kin-playlists --baskets "$KINDRED_DATA"/groceries/{events,labels}.tsv -o out
    run -1 grep 'baby food' out/core.tsv
    (($(cores_with_own_label out) > 50)) # chance is 10
}

@test "ratings where none are expected, and the reverse, are refused before the counting" {
    ratings
    refused 1 'use kin-ratings' kin-playlists ratings.csv -o out
    [ "$(wc -l <refused.err)" = 1 ]
    cut -d , -f 1,2 ratings.csv >seen.csv
    refused 1 'use kin-playlists' kin-ratings seen.csv -o out
}

@test "a message about an encoding names that file's option" {
    ratings
    printf 'id,name\n10,Com\xe9die\n20,Drame\n' >genres.csv
    sed -i 's/Emma/Amélie/' movies.csv
    refused 1 '--label-encoding cp1252' kin-ratings ratings.csv genres.csv -o out
    set -- kin-ratings ratings.csv movies.csv --names movies.csv --category-names genres.csv -o out
    refused 1 '--category-encoding cp1252' "$@"
    "$@" --category-encoding cp1252
    grep 'Amélie.*Comédie' out/items.tsv
}

@test "titles of departments choose the column of departments" {
    tiny
    printf '%s\n' product_id,aisle_id,department_id a,1,2 b,2,1 >products.csv
    printf '%s\n' department_id,department 1,frozen 2,bakery >departments.csv
    kin-playlists events.tsv products.csv --category-names departments.csv -o out
    cut -f 1,2 out/items.tsv | is_rows 'item label' 'a bakery' 'b frozen'
}

@test "--split-items parts the items of a cell, and a title may be 'item' or in quotes" {
    rows 'list item' 'p 1+2+3' 'q 2+3' >events.tsv
    rows 'id title' '1 item' '2 """Heroes"""' '3 Heroes' >titles.tsv
    rows 'item genre' '1 A' '2 B' '3 B' >labels.tsv
    kin-playlists events.tsv labels.tsv --split-items + --names titles.tsv --item item --item '"Heroes"' -o out
    cut -f 1 out/featured.tsv | is_rows item item '"""Heroes"""'
}

@test "--min-rating chooses the rows of the learned method too" {
    ratings
    kin-ratings ratings.csv movies.csv --min-rating 2 --min-lists 1 -o out
    kin-cooccur --partners auto --min-rating 2 ratings.csv | kin-suggest -l movies.csv | cmp - out/membership.tsv
    refused 2 --decay kin-ratings ratings.csv movies.csv --decay x -o out
    refused 2 --min-rating kin-ratings ratings.csv movies.csv --min-rating x -o out
}

@test "a failure ends with its cause, not with the stages that missed their input" {
    tiny
    refused 1 'too few to resample' kin-playlists events.tsv labels.tsv --bootstrap 2 -o out
    tail -n 1 refused.err | grep -F 'too few to resample'
}

@test "the learned method's scores do not vouch for the paper's cores" {
    ratings
    kin-ratings ratings.csv movies.csv -o learned
    grep -q 'apart, most clearly' learned/index.html
    kin-ratings ratings.csv movies.csv --method paper -o paper
    run -1 grep -qi 'average precision' paper/index.html
}

@test "an edited page is not replaced" {
    tiny
    kin-playlists events.tsv labels.tsv -o out
    echo '<p>mine</p>' >>out/index.html
    refused 1 'index.html is in the way' kin-playlists events.tsv labels.tsv -o out
    grep -q '<p>mine' out/index.html
}

@test "a private result stays private, and a new one is as private as the page" {
    tiny
    umask 022
    kin-playlists events.tsv labels.tsv -o out
    chmod 600 out/*
    chmod 640 out/map.tsv
    kin-playlists events.tsv labels.tsv -o out --method paper
    find out -type f -name '[!.]*' -perm /077 -printf '%m\t%f\n' | is_rows '640 map.tsv'
}

@test "a result that is also an input is not deleted, however it is passed" {
    sample
    kin-playlists playlists.tsv -o found
    cp -r found piped && cp found/groups.tsv before
    # shellcheck disable=SC2094 # that is the mishap
    kin-playlists playlists.tsv - -o found <found/groups.tsv
    kin-playlists playlists.tsv <(cat piped/groups.tsv) -o piped
    cmp before found/groups.tsv
    cmp before piped/groups.tsv
}

@test "a title is only text" {
    ratings
    for title in 'Home | Garden' None drama '(rest)'; do
        printf 'id\tname\n10\tDrama\n20\t%s\n' "$title" >genres.tsv
        printf 'id\ttitle\n7\t%s\n' "$title" >titles.tsv
        kin-ratings ratings.csv movies.csv --names titles.tsv --category-names genres.tsv --item 7 --item 8 -o out
        cut -f 1,3 out/featured.tsv | diff - <(printf '%s\t%s\n' item category "$title" "$title" 8 "$title")
        grep -qF "$title" out/map.svg
    done
}

@test "the events are read once, and only by one method" {
    sample
    mkdir -p spied/bin
    ln -s "$KINDRED_OUT"/bin/* spied/bin
    ln -s "$ROOT/pipelines" "$ROOT/plots" spied
    cp --remove-destination "$KINDRED_OUT/bin/kin-playlists" spied/bin
    for filter in cooccur affinity suggest; do
        rm "spied/bin/kin-$filter"
        # shellcheck disable=SC2016 # for the script to expand
        printf '#!/bin/sh\ncase "$*" in *--describe*) ;; *) echo %s >>"%s" ;; esac\nexec "%s" "$@"\n' \
            "$filter" "$PWD/calls" "$KINDRED_OUT/bin/kin-$filter" >"spied/bin/kin-$filter"
        chmod +x "spied/bin/kin-$filter"
    done
    spied/bin/kin-playlists playlists.tsv genres.tsv -o learned
    spied/bin/kin-playlists playlists.tsv genres.tsv -o paper --method paper
    is_rows cooccur suggest cooccur affinity <calls
}

@test "a report keeps --memory, or says what it needs before it learns anything" {
    sample
    refused 1 'this report needs about' kin-playlists playlists.tsv genres.tsv --memory 20MB -o out
    need=$(grep -o '[0-9]*M; raise' refused.err)
    kin-playlists playlists.tsv genres.tsv --memory "${need%;*}" -o out
    cmp out/membership.tsv report/membership.tsv
}

@test "one very long basket does not end a report, and its id stays out of it" {
    sample
    { cat playlists.tsv && seq 50001 | sed 's/^/customer-4711\tx/'; } >long.tsv
    for method in learned paper; do
        kin-playlists --baskets --method "$method" long.tsv genres.tsv -o out
        [[ $(cut -f 1 out/core.tsv | uniq | wc -l) == 11 ]]
        run -1 grep -rl customer-4711 out
    done
}
