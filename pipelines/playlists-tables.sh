# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with kin-playlists
# The tables of kin-playlists. What is in $work has ids; the results have titles.

# Makes $pairs and, from events, each item's number of lists and the number of all lists.
count_pairs() {
    if [[ $from_pairs ]]; then
        kin-cooccur "$@" >"$pairs"
    else
        kin-cooccur --lists "$work/lists.tsv" --list-ids "$work/list-ids.txt" "$@" >"$pairs"
        lists=$(($(wc -l <"$work/list-ids.txt")))
        rm "$work/list-ids.txt"
    fi
}

# What people chose to rate tells more than how they rated it, unless they had no choice.
count_whole_lists() {
    count_pairs "${whole[@]}"
    [[ $min_rating && $lists != NA ]] || return 0
    if awk -F '\t' -v lists="$lists" '{ rows += $2 } END { exit 3 * rows < lists * (NR - 1) }' \
        "$work/lists.tsv"; then
        note 'users rate over a third of the items, so only the ratings of --min-rating count'
        whole+=(--min-rating "$min_rating")
        count_pairs "${whole[@]}"
    else
        note 'every rating counts, high or low; --min-rating is for affinity.tsv'
    fi
}

find_groups() {
    kin-cluster ${names:+--names "${item_titles[@]}"} "$pairs" >groups.tsv
}

# entitle TABLE...: from $work into the results.
entitle() {
    local table
    for table; do
        if [[ $names$category_names ]]; then titled <"$work/$table" >"$table"; else ln "$work/$table" .; fi
    done
}

# The paper's matrix, from pairs on standard input.
find_affinity() {
    kin-affinity "${labels[@]}" "${decay[@]}" >"$work/affinity.tsv" || return
    entitle affinity.tsv
}

# Beside the learned method, whose counts its messages must not be taken for. It keeps fewer rows,
# and the report stands without it if no pair or no labelled item is among them.
add_the_papers_view() {
    local said status=0
    said=$({ kin-cooccur "${close[@]}" | find_affinity || exit_as_first_failure "${PIPESTATUS[@]}"; } 2>&1) ||
        status=$?
    {
        if [[ $status != 0 && $said =~ 'there are no pairs'|'no label matches' ]]; then
            note "too few rows count, so this table is left out${min_rating:+; lower --min-rating or --min-lists}"
            exit 0
        fi
        [[ ! $said ]] || echo "$said"
        ((status == 0)) || exit "$status"
        kin-mds --stats stress.tsv affinity.tsv >"$work/least-stress.tsv"
        kin-top -n "$number" affinity.tsv >"$work/paper-core.tsv"
    } 2>&1 | sed 's/$/ (for affinity.tsv)/' >&2
}

# The learned matrix. The paper's method takes only the findings that come with it.
find_membership() {
    kin-suggest "${labels[@]}" "${decay[@]}" "$@" --evaluation "$work/evaluation.tsv" \
        --suggestions "$work/suggestions.tsv" --contradictions "$work/contradictions.tsv" \
        "$pairs" >"$work/membership.tsv"
    entitle {evaluation,suggestions,contradictions}.tsv
}

# Each item with its labels and its number of lists. This serves as the labels from here on.
list_items() {
    check_titles "$work/$matrix"
    cut -f 1 "$work/$matrix" | kin-join "${labels[@]}" | kin-select --rename category=label |
        if [[ $from_pairs ]]; then cat; else kin-join "$work/lists.tsv"; fi >"$work/items.tsv"
    entitle items.tsv
}

# The map needs more neighbours than a reader does, though a large one is as good with fewer.
map_neighbours() {
    local wanted=$(($(wc -l <items.tsv) > 50000 ? 15 : 30))
    kin-similar -n $((number > wanted ? number : wanted)) --matrix "$work/membership.tsv" \
        -l "$work/items.tsv" "$pairs" >"$work/neighbours.tsv"
    awk -F '\t' -v most="$number" 'NR == 1 || $2 <= most' "$work/neighbours.tsv" >"$work/nearest.tsv"
    kin-umap "$work/neighbours.tsv" >"$work/map.tsv"
    entitle {nearest,map}.tsv
}

map_affinities() {
    kin-nearest -n "$number" affinity.tsv >nearest.tsv
    kin-mds --stats stress.tsv affinity.tsv >map.tsv
}

relate_categories() {
    kin-correlate --method "$method" "$matrix" >correlation.tsv
    kin-top --per pair -n 10 correlation.tsv >related.tsv
    kin-top --per pair -n 10 --lowest correlation.tsv >opposed.tsv
}

find_bridges() {
    kin-bridges --method "$method" -l items.tsv --save-counts bridge-counts.tsv "$leanings" >bridges.tsv
}

# The learned method gives cores only to categories that it predicts, and of well-attested items.
find_cores() {
    local predicted=() among=()
    if [[ $method == learned ]]; then
        grep -v $'\tno$' evaluation.tsv >"$work/predicted.tsv"
        read_column predicted category "$work/predicted.tsv"
        among=("${predicted[@]/#/--category=}" "${attested[@]}")
    fi
    if [[ $method == paper || ${#predicted[@]} != 0 ]]; then
        kin-top -n "$number" "${among[@]}" centrality.tsv
    else
        printf 'category\trank\titem\tvalue\n'
    fi | kin-join --may-miss items.tsv >core.tsv
}

# best_known TABLE ROWS: of the items in its first rows, adds the one in most lists to `items`.
# Pairs do not tell of lists, and then it is the first.
best_known() {
    local candidates
    head -n $(($2 + 1)) "$1" >"$work/candidates.tsv"
    read_column candidates item "$work/candidates.tsv"
    if [[ ${#candidates[@]} != 0 && ! $from_pairs ]]; then
        cut -f 1,3 items.tsv | kin-top "${candidates[@]/#/--item=}" >"$work/candidates.tsv"
        read_column candidates item "$work/candidates.tsv"
    fi
    items+=("${candidates[@]:0:1}")
}

# Each featured item with its leading category, and the items that pull it there.
feature_items() {
    as_titles items item
    if ((${#items[@]} == 0)); then
        best_known core.tsv $((2 * number))
        best_known bridges.tsv 20
        ((${#items[@]})) || best_known items.tsv 1000
    fi
    kin-top --per item -n 1 "${items[@]/#/--item=}" "$leanings" >featured.tsv
    titled --ids <featured.tsv >"$work/featured.tsv"
    kin-explain --method "$method" -l "$work/items.tsv" "${decay[@]}" --for "$work/featured.tsv" \
        "$pairs" | titled >explanations.tsv
}

# The matrix again and again, from lists weighed at random. What the filters say of those would only
# repeat what they said of the real ones.
resample() {
    local seed table counting=("${whole[@]}") filter=kin-suggest
    [[ $method == learned ]] || counting=("${close[@]}") filter=kin-affinity
    for ((seed = 1; seed <= rounds; seed++)); do
        stage "resampling, $seed of $rounds"
        kin-cooccur -q --resample "$seed" "${counting[@]}" |
            "$filter" -q -l "$work/items.tsv" "${decay[@]}" | titled >"$work/membership.run$seed"
        kin-centrality -q "$work/membership.run$seed" >"$work/centrality.run$seed"
        kin-correlate -q --method "$method" "$work/membership.run$seed" >"$work/correlation.run$seed"
    done
    for table in centrality correlation membership; do
        [[ ! -e $table.tsv ]] ||
            kin-interval --estimate "$table.tsv" "$work/$table".run* >"$table-intervals.tsv"
    done
    has_rows core.tsv || return 0
    kin-interval --estimate centrality.tsv --core core.tsv "${attested[@]}" "$work"/centrality.run* |
        kin-join items.tsv >"$work/core.tsv"
    mv "$work/core.tsv" core.tsv
}

describe_run() {
    local source=found
    [[ ! $given_labels ]] || source=given
    printf '%s\t%s\t%s\t%s\t%s\t%s\n' method labels $'list\titem' category lists rounds \
        "$method" "$source" "$event_words" "$category_word" "$lists" "$rounds" >about.tsv
}
