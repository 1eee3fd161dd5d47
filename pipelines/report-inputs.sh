# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with kin-playlists
# From the user's files to strict tables, which no later stage has to guess at:
#   $pairs      the pairs                      $work/lists.tsv   each item's number of lists
#   $members    item category provenance       $work/titles.tsv  item title, with --names
#   $work/events.tsv  the rows that count, or a sample of whole lists, where there are no labels
# What is in $work has the items' ids; the results have their titles.
pairs=$work/pairs.tsv members=$work/members.tsv provenance=found

# Reads the head of each input, so that bad columns show before the long counting, and learns what
# the inputs hold and what they call it.
check_inputs() {
    kind=pairs list_word='' item_word='' category_word=''
    if [[ ! $from_pairs ]]; then
        kin-cooccur -q --describe "${reading[@]}" "${files[0]}" >"$work/described.tsv"
        IFS=$'\x1f' read -r kind list_word item_word < <(sed 1d "$work/described.tsv" | tr '\t' '\037')
    fi
    [[ $kind != rated || $baskets$min_rating$usual_rating ]] ||
        fail "${files[0]}: these look like ratings; use kin-ratings, or give --min-rating R, or --baskets to count every row"
    [[ $kind != ordered || $baskets || ! $min_rating$usual_rating ]] ||
        fail "${files[0]}: there are no ratings; give --columns rating=COLUMN, or use kin-playlists without --min-rating"

    [[ $kind != rated ]] || list_word=${list_word:-user}

    name_encoding=${name_encoding:-$label_encoding}
    [[ -z $name_encoding ]] || encoding=(--encoding "$name_encoding")
    item_titles=(--names "$names" "${name_options[@]}" "${encoding[@]}")
    category_titles=(--category-names "$category_names" "${encoding[@]}")
    [[ -z $category_encoding ]] || category_titles+=(--encoding "$category_encoding")
    label_options=(-l "$given_labels" "${label_options[@]}")
    [[ ! $category_names ]] || follow_category_names
    [[ ! $given_labels ]] || category_word=$(describe --label-encoding "${label_options[@]}")
    [[ ! $names ]] || describe --name-encoding "${item_titles[@]}" >/dev/null
}

# describe OPTION ARGUMENT...: checks labels or titles, whose encoding is OPTION here, and prints
# the name of their column.
describe() {
    { kin-join --describe "${@:2}" 2>&1 >&3 | sed "s/ --encoding/ $1/" >&2; } 3>&1 | sed 1d
}

# Titles of departments are for the column department_id, though they would fit aisle_id too.
follow_category_names() {
    local column
    column=$(describe --category-encoding "${category_titles[@]}")_id
    [[ $given_labels && " ${label_options[*]} " != *' --label-columns '* ]] || return 0
    if kin-join --describe "${label_options[@]}" --label-columns "category=$column" &>/dev/null; then
        label_options+=(--label-columns "category=$column")
    fi
}

# Sets `counting`, the arguments of kin-cooccur. The paper counts what stands close, or is rated
# highest. The learned method counts whole lists and every rating, unless it is told otherwise.
choose_counting() {
    [[ $kind != counted || $min_rating ]] || baskets=1
    [[ ! $from_pairs && ! $baskets ]] || usual_rating=''
    [[ ! $from_pairs ]] || usual_lists=1
    if [[ $method == paper || $from_pairs || ${#order[@]} != 0 ]]; then
        counting=(${from_pairs:+--pairs} ${baskets:+--baskets} "${order[@]}")
        min_rating=${min_rating:-$usual_rating}
        # A basket's pairs grow with the square of its length.
        [[ $from_pairs || ! $baskets$min_rating ]] || counting+=(--max-items 5000)
    else
        counting=(--partners auto) usual_lists=$((usual_lists < 3 ? usual_lists : 3))
    fi
    selecting=(--min-lists "${min_lists:-$usual_lists}" "${top[@]}" ${memory:+--memory "$memory"}
        ${item_mark:+--split "$item_mark"} "${reading[@]}" "${files[0]}")
    counting+=(${min_rating:+--min-rating "$min_rating"} "${selecting[@]}")
}

count() {
    if [[ $from_pairs ]]; then
        kin-cooccur --lists "$work/lists.tsv" "${counting[@]}" >"$pairs"
        lists=NA item_count=$(wc -l <"$work/lists.tsv") pair_count=$(wc -l <"$pairs")
    else
        rm -f "$work/events.tsv"
        kin-cooccur --lists "$work/lists.tsv" --totals "$work/totals.tsv" "${events[@]}" "${counting[@]}" >"$pairs"
        read -r lists rows item_count pair_count < <(sed 1d "$work/totals.tsv")
    fi
}

# What people chose to rate tells more than how they rated it, unless they had no choice.
count_pairs() {
    choose_counting
    events=()
    [[ $given_labels && $list_word != session ]] || events=(--events "$work/events.tsv")
    # A few long playlists may have no pair that stands out, and still make a page.
    [[ $given_labels ]] || ! are_playlists || events+=(--allow-empty)
    count
    [[ $usual_rating && ! $min_rating ]] || return 0
    if ((3 * rows >= lists * item_count)); then
        note 'users rate over a third of the items, so only the highest rating counts; --min-rating sets another'
        counting+=(--min-rating "$usual_rating")
        count
    else
        note 'every rating counts, high or low; --min-rating R counts only those from R up'
    fi
}

# tally FIELDS NAME: each different row of these fields, with a column of how often it comes.
tally() {
    cut -f "$1" | awk -v name="$2" '
        NR == 1 { print $0 "\t" name; next }
        !count[$0]++ { order[++rows] = $0 }
        END { for (i = 1; i <= rows; i++) print order[i] "\t" count[order[i]] }'
}

# A listening history tells how often each item was played. Of a huge one, only a sample is at hand.
count_plays() {
    (($(wc -l <"$work/events.tsv") > rows)) || return 0
    tally 2 plays <"$work/events.tsv" | kin-join - "$work/lists.tsv" >"$work/played.tsv"
    mv "$work/played.tsv" "$work/lists.tsv"
}

# Only playlists are shown by name: users, customers and baskets are people. So a column of any other
# name, or lists without an order, are never taken for them.
are_playlists() {
    [[ ${list_word,,} == playlist?(s|?([ _.-])@(name|title|id|uri)) && $kind == ordered && ! $baskets ]]
}

# Sets `titles`, the option by which a filter shows them.
tidy_titles() {
    titles=()
    [[ $names ]] || return 0
    awk -F '\t' -v OFS='\t' '{ print $1, NR == 1 ? "title" : $1 }' "$work/lists.tsv" |
        kin-join --by title "${item_titles[@]}" >"$work/titles.tsv"
    titles=(--names "$work/titles.tsv")
}

# Categories take their titles here, once and for all.
tidy_labels() {
    kin-join --long "${label_options[@]}" "${min_size[@]}" "$work/lists.tsv" >"$members"
    provenance=$(sed -n '2 { s/.*\t//p; q; }' "$members")
    [[ $category_names ]] || return 0
    kin-join "${category_titles[@]}" "$members" >"$work/titled.tsv"
    mv "$work/titled.tsv" "$members"
    ((${#pair[@]})) || return 0
    { printf 'category\ttyped\n' && printf '"%s"\t-\n' "${pair[@]//\"/\"\"}"; } |
        kin-join -q --may-miss "${category_titles[@]}" >"$work/typed.tsv"
    read_column pair category "$work/typed.tsv"
}

# Only the counting can move its work to disk. docs/limits.md has these measured needs of the rest.
check_memory() {
    [[ $memory ]] || return 0
    local categories=32 need size=${memory^^}
    [[ ! $given_labels ]] || categories=$(sed 1d "$members" | cut -f 2 | LC_ALL=C sort -u | wc -l)
    if [[ $method == paper ]]; then
        need=$((40000000 + 12 * pair_count + item_count * (600 + 32 * categories)))
    else
        need=$((40000000 + 32 * pair_count + item_count * (1400 + 48 * categories)))
    fi
    ((need <= $(numfmt --from=iec "${size%%[IB]*}"))) ||
        fail "this report needs about $(((need >> 20) + 1))M; raise --memory, or keep fewer items with --min-lists or --top"
}
