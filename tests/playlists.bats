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

# Twelve films in two genres, of which two share a title; films 1 to 6 have the same fans.
ratings() {
    awk 'BEGIN { srand(1); print "userId,movieId,rating"
        for (user = 1; user <= 120; user++) for (film = 1; film <= 12; film++)
            print user "," film "," (rand() < ((film <= 6) == (user % 2) ? 0.6 : 0.1) ? 5 : 2)
        print "1,13,5" }' >ratings.csv
    awk 'BEGIN { print "movieId,title,genres"; for (film = 1; film <= 13; film++)
        print film ",\"" (film <= 2 ? "Emma" : "Film, No. " film) "\"," (film <= 6 ? 10 : 20) }' >movies.csv
    rows 'id name' '10 Drama' '20 Sci_Fi' >genres.tsv
}

@test "the report's tables are what the filters give" {
    sample
    kin-cooccur playlists.tsv | kin-affinity -l genres.tsv | cmp - report/affinity.tsv
    kin-centrality report/affinity.tsv | cmp - report/centrality.tsv
    kin-correlate report/affinity.tsv | cmp - report/correlation.tsv
    kin-nearest report/affinity.tsv | cmp - report/nearest.tsv
    kin-mds report/affinity.tsv | cmp - report/map.tsv
    kin-bridges -l genres.tsv report/centrality.tsv | cmp - report/bridges.tsv
    kin-top report/centrality.tsv | cmp - <(cut -f 1-4 report/core.tsv)
    kin-cooccur --items playlists.tsv | cmp - <(cut -f 1,3 report/items.tsv)
}

@test "the page has every section, figure and note, and each figure has the caption" {
    sample
    cd report
    grep -o '<h2>[^<]*' index.html | cut -c 5- | diff - <(sed -n 's/^## //p' "$ROOT/pipelines/playlists.page")
    grep -o 'src="[^"]*' index.html | cut -c 6- | sort | diff - <(printf '%s\n' *.svg | sort)
    for figure in map sizes correlation bridges scatter scatter3d comparison {bars,spie,explanation}-{1,2}; do
        grep -q 'Synthetic sample' "$figure.svg"
    done
    grep -q 'of 900 items have a label' index.html
    [[ $(grep -c 'items have a label' ../report.err) == 1 ]]
    run -1 grep -rlF "$BATS_FILE_TMPDIR" .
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
    diff -r -x notes.txt -x index.html report again
    run -1 grep kin- err
}

@test "two items and one category give a report, and so do pairs" {
    tiny
    kin-playlists events.tsv labels.tsv -o out
    is_rows 'item label lists' 'a Rock 1' 'b  1' <out/items.tsv
    grep -q '<h2>Core items' out/index.html
    kin-cooccur events.tsv | kin-playlists --pairs - labels.tsv -o paired
    cmp out/affinity.tsv paired/affinity.tsv
    rmdir tmp
}

@test "a run replaces the last one's results and leaves other files alone" {
    tiny
    kin-playlists events.tsv labels.tsv -o out --format png --item a --item b
    [[ -s out/map.png && -s out/bars-2.svg ]]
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
    refused 2 'missing LABELS' kin-playlists events.tsv -o out
    refused 2 'missing --output' kin-playlists events.tsv labels.tsv
    refused 2 'too many files' kin-playlists events.tsv labels.tsv more -o out
    for mistake in --nothing '--format gif' '--bootstrap x' '--pair A' --pairs=1 '--gaps 99' '--decay 7' \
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
        grep -Fx "$(kin-cooccur --help | grep -F -- '  --top')" text
        grep -A 1 -F -- '  --columns' text | grep -F "the input's columns"
        run -1 bash -c "$program --help >/dev/full"
        [[ $($program --version) == "$program $(kin-top --version | cut -d ' ' -f 2-)" ]]
    done
}

@test "kin-ratings counts the highest rating of films with five fans, unless told otherwise" {
    ratings
    kin-ratings ratings.csv movies.csv -o out
    kin-cooccur --min-rating 5 --min-lists 5 ratings.csv | kin-affinity -l movies.csv | cmp - out/affinity.tsv
    kin-ratings ratings.csv movies.csv --min-lists 1 --min-rating 2 -o out
    kin-cooccur --min-rating 2 ratings.csv | kin-affinity -l movies.csv | cmp - out/affinity.tsv
}

@test "titles stand for ids everywhere, and --item and --pair take either" {
    ratings
    kin-ratings ratings.csv movies.csv --names movies.csv --category-names genres.tsv -o out \
        --item 2 --item 'film, no. 9' --pair 20 Drama
    cut -f 1,3 out/featured.tsv | diff - <(printf 'item\tcategory\nEmma [2]\tDrama\nFilm, No. 9\tSci_Fi\n')
    head -n 1 out/affinity.tsv | is_rows 'item Drama Sci_Fi'
    grep -qF 'Emma [1]' out/explanation-1.svg
    grep -qF 'Sci_Fi' out/scatter.svg
    cut -f 1,3 out/{core,nearest}.tsv >names
    run -1 grep -E '(^|	)[0-9]+(	|$)' names
    refused 1 'no id matches' kin-ratings ratings.csv movies.csv --names genres.tsv --category-names movies.csv \
        --name-columns item=2,title=1 -o out
}

@test "--bootstrap writes intervals, draws them and marks the unstable" {
    ratings
    kin-ratings ratings.csv movies.csv -n 2 -o plain
    kin-ratings ratings.csv movies.csv -n 2 -o out --bootstrap 10
    head -qn 1 out/*-intervals.tsv | is_rows 'item category low high' 'item category low high'
    unstable=$(kin-select -F --by stable --rows no --values out/core.tsv | wc -l)
    [[ $(grep -c 'class="mark"' out/index.html) == "$unstable" ]]
    run -1 cmp -s plain/spie-1.svg out/spie-1.svg
    run -1 cmp -s plain/correlation.svg out/correlation.svg
}

@test "make figures redoes the report only when its files or options change" {
    tiny
    mv events.tsv "it's my #1: 100%.tsv"
    figures() {
        make -C "$ROOT" OUT="$(realpath --relative-to="$ROOT" "$KINDRED_OUT")" FIGURES="$PWD/figures" \
            EVENTS="$PWD/it's my #1: 100%.tsv" LABELS="$PWD/labels.tsv" DATASET= "$@" figures
    }
    figures
    [[ -s figures/map.svg && -z $(find figures -mindepth 1 -type d) ]]
    figures -q
    run -1 figures -q OPTIONS=--baskets
    rows 'b Jazz' >>labels.tsv
    figures OPTIONS="--title 'My \"own\"'"
    grep -F '<h1>My &quot;own&quot;' figures/index.html
    grep -q Jazz figures/affinity.tsv
    figures -q OPTIONS="--title 'My \"own\"'"
    run -2 figures LABELS=
}

@test "real playlists give a report, with genres or with tags as labels" {
    needs_data
    for labels in labels tags; do
        kin-playlists "$KINDRED_DATA"/yes/{events,$labels}.tsv -o out --item Madonna
        [[ $(wc -l <out/map.tsv) == 3275 ]]
        grep -q '<h3>Madonna' out/index.html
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
    grep -o '^<h3>.*' index.html | sed 's/<[^>]*>//g; s/&quot;/"/g; s/&lt;/</; s/&gt;/>/; s/&amp;/\&/' |
        diff - <(printf '%s\n' "${names[@]}")
    [[ $(grep -c 'href="explanations.tsv"' index.html) == 8 && ! -e run ]]
}
