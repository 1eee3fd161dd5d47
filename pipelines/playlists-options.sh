# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with kin-playlists
# The options of kin-playlists and kin-ratings, and what each filter gets of them.

method=learned number=5 items=() pair=() rounds=0 names='' category_names='' name_encoding=''
category_encoding='' item_mark='' from_pairs='' baskets='' min_rating='' min_lists='' usual_rating='' usual_lists=1
reading=() limits=() order=() name_options=() decay=() min_size=()
option method '--method learned|paper' "where the answers come from: kin-suggest's memberships, or the paper's affinities"
option number '-n --number N' 'how many core items and nearest neighbours to list'
option items '--item NAME' 'feature this item, by title or id; may be repeated'
option pair '--pair A B' 'the two categories to plot against each other'
option rounds '--bootstrap N' 'resample the lists this many times, for 95% intervals'
option names '--names FILE' 'a table of item ids and their titles'
option category_names '--category-names FILE' 'a table of category ids and their titles'
pass_on name_options kin-join '--name-columns ROLE=COLUMN,...'
option name_encoding '--name-encoding NAME' "the encoding of those two, if it is not the labels'"
option category_encoding '--category-encoding NAME' 'that of --category-names, if it differs again'
option item_mark '--split-items MARK|none' 'the mark between the items in one cell of the events'
option from_pairs --pairs 'start from a table of pairs, not of events'
option baskets --baskets 'the order within a list means nothing'
option min_rating '--min-rating R|max' 'the least rating that counts as liking an item'
option min_lists '--min-lists N' 'drop items that are in fewer lists'
pass_on order kin-cooccur '--gaps K' --every
pass_on limits kin-cooccur '--top N' '--memory SIZE'
pass_on reading kin-cooccur '--columns ROLE=COLUMN,...' '--separator MARK' --header --no-header '--encoding NAME'
pass_on decay kin-affinity '--decay X'
pass_on min_size kin-affinity '--min-size N'
pass_on_label_options
pass_on_encoding

check_options() {
    ((number > 0)) || fail_usage '-n takes a number from 1'
    ((${#pair[@]} <= 2)) || fail_usage '--pair can be given once'
    ((rounds != 1)) || fail_usage '--bootstrap takes a number from 2, and is best from 100'
    [[ $rounds == 0 || ! $from_pairs ]] ||
        fail_usage '--bootstrap resamples lists, which --pairs does not have'

    local results=({affinity,centrality,correlation,items,core,related,opposed,nearest,map,stress}.tsv
        {bridges,bridge-counts,featured,explanations,suggestions,contradictions}.tsv
        {evaluation,about}.tsv {map,sizes,correlation,bridges,scatter,scatter3d,comparison}.svg
        {bars,spie,explanation}-{1,2}.svg)
    [[ $method == paper ]] || results+=({membership,reasons}.tsv least-stress.svg)
    [[ $given_labels ]] || results+=(groups.tsv)
    ((rounds == 0)) || results+=({centrality,correlation}-intervals.tsv)
    [[ $rounds == 0 || $method == paper ]] || results+=(membership-intervals.tsv)
    reserve "${results[@]}"

    name_encoding=${name_encoding:-$label_encoding}
    [[ -z $name_encoding ]] || encoding=(--encoding "$name_encoding")
    item_titles=("$names" "${name_options[@]}" "${encoding[@]}")
    category_titles=("$category_names" "${encoding[@]}" ${category_encoding:+--encoding "$category_encoding"})
}

# Reads the head of each input, so that bad columns show before the long counting, and learns what
# the inputs hold and what they call it.
check_inputs() {
    kind=pairs event_words=$'\t' category_word=''
    if [[ ! $from_pairs ]]; then
        kind=$(kin-cooccur -q --describe "${reading[@]}" "${files[0]}" | sed 1d)
        event_words=${kind#*$'\t'} kind=${kind%%$'\t'*}
    fi
    [[ $kind != rated || $baskets$min_rating$usual_rating ]] ||
        fail "${files[0]}: these look like ratings; use kin-ratings, or give --min-rating R, or --baskets to count every row"
    [[ $kind != ordered || $baskets || ! $min_rating$usual_rating ]] ||
        fail "${files[0]}: there are no ratings; give --columns rating=COLUMN, or use kin-playlists without --min-rating"

    [[ ! $category_names ]] || follow_category_names
    [[ ! $given_labels ]] || category_word=$(describe --label-encoding "${labels[@]}")
    [[ ! $names ]] || describe --name-encoding --names "${item_titles[@]}" >/dev/null
}

# describe OPTION ARGUMENT...: checks labels or titles, whose encoding is OPTION here, and prints
# the name of their column.
describe() {
    { kin-join --describe "${@:2}" 2>&1 >&3 | sed "s/ --encoding/ $1/" >&2; } 3>&1 | sed 1d
}

# Titles of departments are for the column department_id, though they would fit aisle_id too.
follow_category_names() {
    local column
    column=$(describe --category-encoding --category-names "${category_titles[@]}")_id
    [[ $given_labels && " ${label_options[*]} " != *' --label-columns '* ]] || return 0
    if kin-join --describe "${labels[@]}" --label-columns "category=$column" &>/dev/null; then
        labels+=(--label-columns "category=$column")
    fi
}

# Sets the arguments of kin-cooccur: `close` for the paper's pairs, and `whole` for the learned
# method's. Those come from whole lists and from every rating, unless the user has spoken of order.
choose_counting() {
    [[ $kind != counted || $min_rating ]] || baskets=1
    [[ $from_pairs || $baskets ]] || min_rating=${min_rating:-$usual_rating}
    [[ ! $from_pairs ]] || usual_lists=1
    local common=(${item_mark:+--split "$item_mark"} "${reading[@]}" "${limits[@]}" "${files[0]}")
    close=(${from_pairs:+--pairs} ${baskets:+--baskets} ${min_rating:+--min-rating "$min_rating"}
        "${order[@]}" --min-lists "${min_lists:-$usual_lists}" "${common[@]}")
    whole=(--partners auto --min-lists "${min_lists:-$((usual_lists < 3 ? usual_lists : 3))}"
        "${common[@]}")
    [[ ! $from_pairs && ${#order[@]} == 0 ]] || whole=("${close[@]}")
}

# The filter that puts titles in place of ids, or with --ids takes them out again.
titled() {
    swap_ids --names "${item_titles[@]}" "$@" | swap_ids --category-names "${category_titles[@]}" "$@"
}

swap_ids() {
    if [[ $2 ]]; then kin-join -q --may-miss "$@"; else cat; fi
}

# Says how many of a matrix's ids have no title, and fails if none has one.
check_titles() {
    [[ -z $names ]] || cut -f 1 "$1" | kin-join --names "${item_titles[@]}" >/dev/null
    [[ -z $category_names ]] || head -n 2 "$1" | kin-top -n 1 | cut -f 1 |
        kin-join --category-names "${category_titles[@]}" >/dev/null
}

# as_titles ARRAY item|category: turns the titles or ids that the user typed into titles.
as_titles() {
    local -n typed=$1
    [[ $names$category_names && ${#typed[@]} != 0 ]] || return 0
    { printf '%s\ttyped\n' "$2" && printf '"%s"\t-\n' "${typed[@]//\"/\"\"}"; } |
        titled --ids | titled >"$work/typed.tsv"
    read_column "$1" "$2" "$work/typed.tsv"
}
