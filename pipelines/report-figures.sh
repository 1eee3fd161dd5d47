# shellcheck shell=bash disable=SC2154 # shares its variables with kin-playlists
# The figures of a report, from its tables.

claimed='' # what the names of the tables of findings start with

# As draw, in the data's own words.
figure() {
    local word=$category_word
    [[ $provenance != found ]] || word=group
    draw "$@" --words "${item_word//,/},$word"
}

# Only 39 runs or more can be said to give 95%.
choose_intervals() {
    intervals=()
    ((rounds == 0)) || intervals=(--intervals "$1-intervals.tsv")
    ((rounds < 39)) || intervals+=(--level 0.95)
}

draw_map() {
    local marks=()
    ! has_rows "${claimed}core.tsv" || marks=(--core "${claimed}core.tsv")
    [[ $method == learned ]] || marks+=(--stats stress.tsv)
    figure map map -l members.tsv "${marks[@]}" map.tsv
}

draw_correlation() {
    local intervals predicted wording=() table=correlation.tsv
    choose_intervals correlation
    if [[ $provenance == found ]]; then
        wording=(--title 'How often groups meet, from never (-1) to more than by chance (above 0)')
        intervals=()
    else
        mapfile -t predicted < <(kin-select -F --by predicted --rows yes --cols category --values evaluation.tsv)
        table=$work/related-matrix.tsv
        kin-select -F "${predicted[@]/#/--rows=}" "${predicted[@]/#/--cols=}" correlation.tsv >"$table"
        ((${#predicted[@]} + 1 == $(wc -l <correlation.tsv))) ||
            wording=(--caption 'Left out: those that are predicted no better than chance.')
    fi
    figure correlation heatmap "${wording[@]}" "${intervals[@]}" "$table"
}

draw_categories() {
    local bridging=() correlation=()
    if [[ $provenance != found ]]; then # or correlation.tsv holds no correlations
        correlation=(--stats correlation.tsv)
        head -n 2 "${claimed}related.tsv" >"$work/closest.tsv"
        ((${#pair[@]})) || read_column pair 'category[12]' "$work/closest.tsv"
    fi
    figure sizes sizes members.tsv
    [[ $method == paper ]] || bridging=(--x-label 'Bridges to')
    [[ ! -e bridge-counts.tsv ]] || figure bridges heatmap "${bridging[@]}" bridge-counts.tsv
    ! has_rows "${claimed}related.tsv" || draw_correlation
    ((${#pair[@]} < 2)) ||
        figure scatter scatter -l members.tsv --pair "${pair[@]}" "${correlation[@]}" "${matrix[@]}"
    [[ $provenance == found ]] || (($(wc -l <correlation.tsv) < 4)) ||
        figure scatter3d scatter3d -l members.tsv "${matrix[@]}"
}

draw_featured() {
    local intervals categories item i
    choose_intervals centrality
    read_column items item featured.tsv
    read_column categories category featured.tsv
    ((${#items[@]} < 2)) ||
        figure comparison spie -l members.tsv --item "${items[0]}" --item "${items[1]}" centrality.tsv
    for i in "${!items[@]}"; do
        item=(-l members.tsv --item "${items[i]}")
        figure "bars-$((i + 1))" bars "${item[@]}" "${matrix[@]}"
        figure "spie-$((i + 1))" spie "${item[@]}" "${intervals[@]}" centrality.tsv
        figure "explanation-$((i + 1))" explanation "${item[@]}" --category "${categories[i]}" \
            explanations.tsv
    done
}

# draw_all QUANTITY.tsv
draw_all() {
    local matrix=(--quantity "${1%.tsv}" "$1")
    stage 'drawing'
    start draw_categories
    start draw_featured
    await 2 # the map
    start draw_map
}
