# The pipelines' pages: what they say, and how they work in a browser. report.bats has outlines.
load common

@test "the page works in Chromium, by mouse, keys and touch" {
    needs_program chromedriver
    # Debian's Selenium is for Debian's Python.
    local python=/usr/bin/python3
    "$python" -c 'import selenium' || python=python3
    PYTHONPATH=$ROOT/tests/browser "$python" -B -m unittest -v test_map test_details test_page
}

# The browser's tests hold the page's search box to the same table.
@test "filters find each name of the table as it is typed, or suggest it first" {
    local typed name how names=$ROOT/tests/browser/names.tsv
    awk -F '\t' 'NR == 1 { print "item\tx" } NR > 1 && !seen[$2]++ { print $2 "\t" NR }' "$names" >m.tsv
    while IFS=$'\t' read -r typed name how; do
        case $how in
        find) kin-top --item "$typed" m.tsv | grep -F $'\t'"$name"$'\t' ;;
        suggest) refused 1 "did you mean '$name'" kin-top --item "$typed" m.tsv ;;
        esac
    done <"$names"
}

# about KIND LISTS ROUNDS: makes a report's page of a few tables, and leaves its text in `text`.
about() {
    local labels=given
    mkdir -p "$BATS_TEST_TMPDIR/results" && cd "$BATS_TEST_TMPDIR/results" || return
    [[ $1 != groups ]] || labels=found
    rows 'method labels list item category lists rounds' "- $labels userId movieId genres $2 $3" >about.tsv
    rows 'item label lists' 'a x 9' 'b y 7' >items.tsv
    rows 'item category' 'a x' 'b y' >members.tsv
    rows 'item x y' 'a 0.9 0.1' 'b 0.2 0.8' | tee membership.tsv >centrality.tsv
    rows 'category x y' 'x 1 -1' 'y -1 1' >correlation.tsv
    rows 'category rank item value label lists' 'x 1 a 100 x 9' 'x 2 c 90 x 7' >core.tsv
    rows 'category items average_precision auc chance predicted' "x 30 0.91 0.9 0.4 ${predicted:-yes}" \
        'y 20 0.33 0.5 0.3 no' >evaluation.tsv
    rows 'item label category centrality label_centrality' 'a x y 90 80' 'b y x 70 60' >bridges.tsv
    cp bridges.tsv claimed-bridges.tsv
    echo 'kin-cooccur: read 5 rows' >notes.txt
    kin-report --outline "$ROOT/pipelines/$1.page" .
    sed -n '/<body>/,/<footer>/p' index.html | sed -E '/^<script/d; s/<[^>]*>//g' >text
}

@test "the first lines say what was found, with names and in the inputs' words" {
    about labels 1610 0
    grep -Fx 'Films and their genres' text
    grep -F 'What 1,610 users say about 2 films and the 2 genres that they were given.' text
    grep -F 'tell 1 of the 2 genres apart, most clearly x.' text
    grep -F 'Most typical of x: a and c.' text
    grep -F 'a is given as x, and is watched like y too.' text
    grep -F 'Genres without a core: 1. The users tell y apart' text
    run -1 grep -E 'rests on only|claims no|more central|\[|\{' text
    about paper NA 0
    grep -F 'a is in x, but is more central to y.' text
    run -1 grep -E 'NA|rests on only|\[|\{' text
}

@test "scores and the filters' messages are only in the folded part" {
    about labels 1610 0
    sed -n '/<details>/,/<\/details>/p' index.html >folded
    grep AUC folded
    grep 'read 5 rows' folded
    sed '/<details>/,/<\/details>/d; /<footer>/,$d; /^<script/d' index.html >rest
    run -1 grep -E 'AUC|precision|read 5 rows' rest
}

@test "where no category is predicted, the page says so first" {
    predicted=no about labels 1610 0
    head -n 4 text | grep -F 'tell no genre apart better than chance'
}

@test "found groups have no scores and are not called labels, and few lists are owned up to" {
    about groups 20 0
    head -n 8 text | grep -F 'This rests on only 20 users'
    head -n 8 text | grep -F 'The groups were found, not given'
    grep -F 'groups.tsv' text
    run -1 grep -iE 'label|precision|0\.91' text
}
