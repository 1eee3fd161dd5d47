# shellcheck shell=bash disable=SC2154 # shares its variables with kin-playlists
# The figures of kin-playlists, from its tables.

# Only 39 runs or more can be said to give 95%.
choose_intervals() {
    intervals=()
    ((rounds == 0)) || intervals=(--intervals "$1-intervals.tsv")
    ((rounds < 39)) || intervals+=(--level 0.95)
}

draw_maps() {
    local marks=()
    ! has_rows core.tsv || marks=(--core core.tsv)
    [[ $method == learned ]] || marks+=(--stats stress.tsv)
    draw map map -l items.tsv "${marks[@]}" map.tsv
    [[ -e $work/least-stress.tsv ]] || return 0
    draw least-stress map -l items.tsv --title "The paper's map" --core "$work/paper-core.tsv" \
        --stats stress.tsv "$work/least-stress.tsv"
}

draw_categories() {
    local intervals bridging=()
    choose_intervals correlation
    as_titles pair category
    head -n 2 related.tsv >"$work/closest.tsv"
    ((${#pair[@]})) || read_column pair 'category[12]' "$work/closest.tsv"
    draw sizes sizes items.tsv
    [[ $method == paper ]] || bridging=(--title 'Labels and their bridges' --x-label 'Bridges to')
    draw bridges heatmap "${bridging[@]}" bridge-counts.tsv
    ! has_rows related.tsv || draw correlation heatmap "${intervals[@]}" correlation.tsv
    ((${#pair[@]} < 2)) || draw scatter scatter -l items.tsv --pair "${pair[@]}" "$matrix"
    (($(wc -l <correlation.tsv) < 4)) || draw scatter3d scatter3d -l items.tsv "$matrix"
}

draw_featured() {
    local intervals categories item i
    choose_intervals centrality
    read_column items item featured.tsv
    read_column categories category featured.tsv
    ((${#items[@]} < 2)) ||
        draw comparison spie -l items.tsv --item "${items[0]}" --item "${items[1]}" centrality.tsv
    for i in "${!items[@]}"; do
        item=(-l items.tsv --item "${items[i]}")
        draw "bars-$((i + 1))" bars "${item[@]}" "$matrix"
        draw "spie-$((i + 1))" spie "${item[@]}" "${intervals[@]}" centrality.tsv
        draw "explanation-$((i + 1))" explanation "${item[@]}" --category "${categories[i]}" \
            explanations.tsv
    done
}
