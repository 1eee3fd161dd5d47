load common

# Every page starts from the samples and the result of `make figures`.
setup_file() {
    local start=$BATS_FILE_TMPDIR/start
    mkdir "$start"
    make -s -C "$ROOT" OUT="$(realpath --relative-to="$ROOT" "$KINDRED_OUT")" \
        FIGURES="$start/figures" EVENTS= LABELS= OPTIONS= DATASET= samples figures
    cp -r "$KINDRED_OUT/build/sample" "$start"
    cp "$start"/sample/playlists/*.tsv "$start"
}

# The page's ```sh blocks as one script, in which each line keeps its number.
script_of() {
    awk '/^ *```/ { inside = !inside && $1 == "```sh"; print ""; next } { print inside ? $0 : "" }' "$1"
}

# Stops at the first command or stage that fails, unless `head` has only cut it short.
run_page() {
    local folder
    folder=$(mktemp -d -p "$BATS_TEST_TMPDIR")
    cp -r "$BATS_FILE_TMPDIR"/start/. "$folder"
    # shellcheck disable=SC2016 # for the script to expand
    printf '%s' 'check() { for s in "${@:2}"; do ((s == 0 || s == 141)) || { echo "line $1"; exit 1; }; done; }; ' \
        "trap 'check \$LINENO \"\${PIPESTATUS[@]}\"' ERR; set -E -o pipefail; " >"$folder.sh"
    { script_of "$1" && echo true; } >>"$folder.sh" # the trap judges the last command too
    (cd "$folder" && bash "$folder.sh") </dev/null >"$folder.log" 2>&1 && return
    echo "$1 failed:"
    tail -n 5 "$folder.log"
    return 1
}

@test "a recipe that fails is noticed, at its line" {
    # shellcheck disable=SC2016 # the backquotes are Markdown
    printf '%s\n' '```console' false '```' '```sh' 'yes | head -n 1' 'kin-top none.tsv | cat' true '```' >page.md
    run -1 run_page page.md
    [[ ${lines[-1]} == 'line 6' ]]
}

@test "every recipe in the README and the manual runs" {
    local page failures=0
    for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
        run_page "$page" || ((++failures))
    done
    ((failures == 0))
}

@test "the recipes about lists give sensible answers" {
    cp "$BATS_FILE_TMPDIR"/start/*.tsv .
    sed -n '/^## About lists/,/^## Films/p' "$ROOT/docs/questions.md" >page.md
    bash -e -o pipefail <(script_of page.md)
    # Most playlists lean to a genre that at least two of their entries are labelled with.
    awk -F '\t' 'FILENAME == "genres.tsv" { genre[$1] = $2 } FILENAME == "playlists.tsv" { has[$1, genre[$2]]++ }
        FILENAME == "leanings.tsv" && $2 == 1 { lists++; right += has[$1, $3] >= 2 }
        END { exit !(lists == 12000 && right > 0.9 * lists) }' genres.tsv playlists.tsv leanings.tsv
    head -qn 1 edges.tsv nodes.tsv | is_rows 'Source Target Weight' 'Id category'
    cut -f 1,2 edges.tsv | sed 1d | tr '\t' '\n' | sort -u | diff - <(cut -f 1 nodes.tsv | sed 1d | sort)
    # Two halves of one population agree.
    kin-join after.tsv before.tsv | kin-correlate | awk 'NR == 2 { r = $3 + 0 } END { exit !(r >= 0.9) }'
    awk '{ bar = $1 } END { exit !(NR == 1 && bar > 0 && bar < 1) }' chance.txt
}
