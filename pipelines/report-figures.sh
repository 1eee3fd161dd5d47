# shellcheck shell=bash disable=SC2154 # shares its variables with kin-playlists
# The figures of a report, from its tables.

# Only 39 runs or more can be said to give 95%.
choose_intervals() {
    intervals=()
    ((rounds == 0)) || intervals=(--intervals "$1-intervals.tsv")
    ((rounds < 39)) || intervals+=(--level 0.95)
}

draw_map() {
    local marks=()
    ! has_rows core.tsv || marks=(--core core.tsv)
    [[ $method == learned ]] || marks+=(--stats stress.tsv)
    draw map map -l members.tsv "${marks[@]}" map.tsv
}

draw_categories() {
    local intervals bridging=()
    choose_intervals correlation
    head -n 2 related.tsv >"$work/closest.tsv"
    ((${#pair[@]})) || read_column pair 'category[12]' "$work/closest.tsv"
    draw sizes sizes members.tsv
    [[ $method == paper ]] || bridging=(--title 'Labels and their bridges' --x-label 'Bridges to')
    draw bridges heatmap "${bridging[@]}" bridge-counts.tsv
    ! has_rows related.tsv || draw correlation heatmap "${intervals[@]}" correlation.tsv
    ((${#pair[@]} < 2)) || draw scatter scatter -l members.tsv --pair "${pair[@]}" "$1"
    (($(wc -l <correlation.tsv) < 4)) || draw scatter3d scatter3d -l members.tsv "$1"
}

draw_featured() {
    local intervals categories item i
    choose_intervals centrality
    read_column items item featured.tsv
    read_column categories category featured.tsv
    ((${#items[@]} < 2)) ||
        draw comparison spie -l members.tsv --item "${items[0]}" --item "${items[1]}" centrality.tsv
    for i in "${!items[@]}"; do
        item=(-l members.tsv --item "${items[i]}")
        draw "bars-$((i + 1))" bars "${item[@]}" "$1"
        draw "spie-$((i + 1))" spie "${item[@]}" "${intervals[@]}" centrality.tsv
        draw "explanation-$((i + 1))" explanation "${item[@]}" --category "${categories[i]}" \
            explanations.tsv
    done
}

# draw_all MATRIX
draw_all() {
    await
    stage 'drawing'
    start draw_map
    start draw_categories "$1"
    start draw_featured "$1"
}
