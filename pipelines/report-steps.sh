# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with kin-playlists
# The steps that several kinds of report share.

# The filter that puts the items' titles in place of their ids.
titled() {
    if [[ $names ]]; then kin-join -q --may-miss "${titles[@]}"; else cat; fi
}

# entitle TABLE...: from $work into the results.
entitle() {
    local table
    for table; do
        if [[ $names ]]; then titled <"$work/$table" >"$table"; else ln "$work/$table" .; fi
    done
}

# cluster [OPTION...]: kin-cluster, with the lists to judge on where there are any.
cluster() {
    local held_out=()
    [[ $from_pairs ]] || held_out=(--events "$work/events.tsv")
    kin-cluster "$@" "${held_out[@]}" "$pairs"
}

# Groups take the place of labels. Where the lists bear none out, the report says so first, and ends
# with what there is to show.
find_groups() {
    has_rows "$pairs" || fail 'no playlist holds two different items, so there are no pairs; check --columns'
    stage 'finding groups'
    cluster "${titles[@]}" >groups.tsv
    if has_rows groups.tsv; then
        kin-join --long -l groups.tsv "${min_size[@]}" "$work/lists.tsv" >"$members"
        return
    fi
    first_note=kin-cluster
    if are_playlists && ((lists < 300)); then
        # shellcheck source=pipelines/report-lists.sh
        source "$pipelines/report-lists.sh"
    else
        [[ ${list_word:-list} != list || $kind != ordered || $baskets ]] ||
            note 'if these lists are playlists, call their column playlist, and a few are shown by name'
        titled <"$work/lists.tsv" >items.tsv
        describe_run
        publish chance
    fi
    exit
}

# Groups that are given back may have been found in other lists.
check_groups() {
    stage 'checking the groups'
    [[ $from_pairs || -e $work/events.tsv ]] ||
        kin-cooccur -q --events "$work/events.tsv" "${counting[@]}" >/dev/null
    cluster --check "$members" >"$work/checked.tsv"
    has_rows "$work/checked.tsv" ||
        fail "$given_labels: these lists bear out none of its groups; leave it out to look for others"
    mv "$work/checked.tsv" "$members"
}

# Each item with its labels and its number of lists.
list_items() {
    cut -f 1 "$work/$1" | kin-join -l "$members" | kin-select --rename category=label |
        kin-join "$work/lists.tsv" >"$work/items.tsv"
    entitle {items,members}.tsv
}

# map_neighbours [OPTION...]: the options are kin-similar's. The map needs more neighbours than a
# reader does, though a large one is as good with fewer.
map_neighbours() {
    local wanted=$((item_count > 50000 ? 15 : 30))
    kin-similar -n $((number > wanted ? number : wanted)) "$@" "$pairs" >"$work/neighbours.tsv"
    list_nearest &
    kin-umap "$work/neighbours.tsv" >"$work/map.tsv"
    entitle map.tsv
    wait $!
}

# From $work/neighbours.tsv: -n of them for each item, and for the page more, unless it is full.
list_nearest() {
    local shown=$((number > 15 || item_count > 50000 ? number : 15))
    awk -F '\t' -v most="$shown" 'NR == 1 || $2 <= most' "$work/neighbours.tsv" | titled >neighbours.tsv
    if ((shown == number)); then
        cp neighbours.tsv nearest.tsv
    else
        awk -F '\t' -v most="$number" 'NR == 1 || $2 <= most' neighbours.tsv >nearest.tsv
    fi
}

# list_related [OPTION...]: the options are kin-top's.
list_related() {
    kin-top --per pair -n 10 "$@" correlation.tsv >related.tsv
    kin-top --per pair -n 10 --lowest "$@" correlation.tsv >opposed.tsv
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

# feature_items MATRIX [OPTION...]: each featured item with its leading category, and what pulls it
# there. The options are kin-explain's.
feature_items() {
    if ((${#items[@]} == 0)); then
        best_known core.tsv $((2 * number))
        best_known bridges.tsv 20
        ((${#items[@]})) || best_known items.tsv 1000
    fi
    kin-top --per item -n 1 "${titles[@]}" "${items[@]/#/--item=}" "$work/$1" >featured.tsv
    kin-explain --method "$method" -l "$members" "${titles[@]}" "${decay[@]}" "${@:2}" \
        --for featured.tsv "$pairs" >explanations.tsv
}

describe_run() {
    [[ $provenance == given ]] || category_word=group
    printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\n' method labels list item category lists rounds \
        "$method" "$provenance" "$list_word" "$item_word" "$category_word" "$lists" "$rounds" >about.tsv
}
