# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with the pipeline
# What kin-playlists and kin-ratings have in common: their options, and titles for ids.

writes='into the folder given with -o: affinity.tsv, centrality.tsv, core.tsv, correlation.tsv, '
writes+='nearest.tsv, bridges.tsv, map.tsv and further tables; the figures; and index.html'

number=5 items=() pair=() rounds=0 names='' category_names='' name_options=() decay=() min_size=()
option number '-n --number N' 'how many core items and nearest neighbours to list'
option items '--item NAME' 'feature this item, by title or id; may be repeated'
option pair '--pair A B' 'the two categories to plot against each other'
option rounds '--bootstrap N' 'resample the lists this many times, for 95% intervals'
option names '--names FILE' 'a table of item ids and their titles'
option category_names '--category-names FILE' 'a table of category ids and their titles'
pass_on name_options kin-join '--name-columns ROLE=COLUMN,...'
pass_on decay kin-affinity '--decay X'
pass_on min_size kin-affinity '--min-size N'
pass_on_event_options
pass_on_label_options
pass_on_encoding

# Whether kin-cooccur was given this option.
counts_with() {
    local word
    for word in "${event_options[@]}"; do
        [[ $word != "$1" ]] || return 0
    done
    return 1
}

check_study_options() {
    ((number > 0)) || fail_usage '-n takes a number from 1'
    ((${#pair[@]} <= 2)) || fail_usage '--pair can be given once'
    ((rounds != 1)) || fail_usage '--bootstrap takes a number from 2, and is best from 100'
    if ((rounds > 0)) && counts_with --pairs; then
        fail_usage '--bootstrap resamples lists, which --pairs does not have'
    fi
}

# The filter that puts titles in place of ids, or with --ids takes them out again.
titled() {
    swap_ids --names "$names" "${name_options[@]}" "$@" |
        swap_ids --category-names "$category_names" "$@"
}

swap_ids() {
    if [[ $2 ]]; then kin-join "$@" "${encoding[@]}" --may-miss; else cat; fi
}

# Says how many of a matrix's ids have no title, and fails if none has one.
check_titles() {
    [[ -z $names ]] ||
        noted kin-join --names "$names" "${name_options[@]}" "${encoding[@]}" "$1" >/dev/null
    [[ -z $category_names ]] || kin-top -n 1 "$1" | kin-select -F --cols item |
        noted kin-join --category-names "$category_names" "${encoding[@]}" >/dev/null
}

# as_titles ARRAY item|category: turns the titles or ids that the user typed into titles.
as_titles() {
    local -n typed=$1
    [[ $names$category_names && ${#typed[@]} != 0 ]] || return 0
    printf '%s\t-\n' "$2" "${typed[@]}" | titled --ids | titled >"$work/typed.tsv"
    read_column "$1" "$2" "$work/typed.tsv"
}

# best_known TABLE ROWS: of the items in its first rows, adds the one in most lists to `items`.
# Pairs do not tell of lists, and then it is the first.
best_known() {
    local candidates
    read_column candidates item <(head -n $(($2 + 1)) "$1")
    if ((${#candidates[@]})) && ! counts_with --pairs; then
        kin-select -F --cols lists items.tsv |
            kin-top "${candidates[@]/#/--item=}" >"$work/known.tsv"
        read_column candidates item "$work/known.tsv"
    fi
    items+=("${candidates[@]:0:1}")
}
