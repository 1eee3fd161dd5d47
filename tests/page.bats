# The pipelines' pages: what they say, and how they work in a browser. report.bats has outlines.
load common

@test "the page works in Chromium, by mouse, keys and touch" {
    needs_program chromedriver
    # Debian's Selenium is for Debian's Python.
    local python=/usr/bin/python3
    "$python" -c 'import selenium' || python=python3
    PYTHONPATH=$ROOT/tests/browser "$python" -B -m unittest -v test_page
}

# about METHOD LABELS LISTS ROUNDS: makes the playlists' page of a few tables, and prints its text.
about() {
    rows 'method labels list item category lists rounds' "$1 $2 userId movieId genres $3 $4" >about.tsv
    rows 'item label lists' 'a x 9' 'b y 7' >items.tsv
    [[ $3 != NA ]] || rows 'item label' 'a x' 'b y' >items.tsv
    rows 'item x y' 'a 0.9 0.1' 'b 0.2 0.8' | tee membership.tsv >centrality.tsv
    rows 'category x y' 'x 1 -1' 'y -1 1' >correlation.tsv
    rows 'category rank item value label lists' 'x 1 a 100 x 9' 'y 1 b 100 y 7' >core.tsv
    rows 'category items average_precision auc chance predicted' 'x 30 0.91 0.9 0.4 yes' \
        'y 20 0.33 0.5 0.3 no' >evaluation.tsv
    rows 'item label category centrality label_centrality' 'a x y 90 80' 'b y x 70 60' >bridges.tsv
    kin-report --outline "$ROOT/pipelines/playlists.page" .
    sed -n '/<body>/,/<footer>/p' index.html | sed -E '/^<script/d; s/<[^>]*>//g' >text
}

@test "the first lines say what was found, in the inputs' words" {
    about learned given 1610 0
    grep -Fx 'Films and their genres' text
    grep -F '2 films, placed among 2 genres on the evidence of 1,610 users.' text
    grep -F '1 of 2 genres can be predicted better than by chance, and x best' text
    grep -F 'Bridges between two genres: 2,' text
    grep -F 'y has no core' text
    grep -F 'average precision 0.91; guessing 0.40' text
    run -1 grep -E 'rests on only|found, not given|95%|more central|\[|\{' text
    about paper given NA 0
    grep -F 'A bridge is more central' text
    run -1 grep -E 'NA|rests on only|clearly belongs' text
}

@test "found groups have no scores, and few lists are owned up to" {
    about learned found 20 0
    head -n 8 text | grep -F 'This rests on only 20 users'
    head -n 8 text | grep -F 'The groups were found, not given'
    grep -F 'groups.tsv' text
    run -1 grep -E 'precision|chance|0\.91' text
}

@test "only 39 runs or more give a 95% interval" {
    about learned given 610 38
    grep -F 'rough guide' text
    run -1 grep '95%' text
    about learned given 610 39
    grep '95% interval' text
}
