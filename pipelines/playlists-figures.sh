# shellcheck shell=bash disable=SC2154 # shares its variables with kin-playlists
# The figures of kin-playlists, from its tables.

draw_maps() {
    local marks=()
    ! has_rows core.tsv || marks=(--core core.tsv)
    [[ $method == learned ]] || marks+=(--stats stress.tsv)
    draw map map -l items.tsv "${marks[@]}" map.tsv
    [[ $method == learned ]] || return 0
    kin-mds --stats stress.tsv affinity.tsv >"$work/least-stress.tsv"
    kin-centrality affinity.tsv | kin-top -n "$number" >"$work/paper-core.tsv"
    draw least-stress map -l items.tsv --title "The paper's map" --core "$work/paper-core.tsv" \
        --stats stress.tsv "$work/least-stress.tsv"
}

draw_categories() {
    local intervals=()
    ((rounds == 0)) || intervals=(--level 0.95 --intervals correlation-intervals.tsv)
    draw sizes sizes -l items.tsv "$matrix"
    draw bridges heatmap bridge-counts.tsv
    ! has_rows related.tsv || draw correlation heatmap "${intervals[@]}" correlation.tsv
    ((${#pair[@]} < 2)) || draw scatter scatter -l items.tsv --pair "${pair[@]}" "$matrix"
    (($(wc -l <correlation.tsv) < 4)) || draw scatter3d scatter3d -l items.tsv "$matrix"
}

draw_featured() {
    local intervals=() leanings item i
    ((rounds == 0)) || intervals=(--level 0.95 --intervals centrality-intervals.tsv)
    read_column items item featured.tsv
    read_column leanings category featured.tsv
    ((${#items[@]} < 2)) ||
        draw comparison spie -l items.tsv --item "${items[0]}" --item "${items[1]}" centrality.tsv
    for i in "${!items[@]}"; do
        item=(-l items.tsv --item "${items[i]}")
        draw "bars-$((i + 1))" bars "${item[@]}" "$matrix"
        draw "spie-$((i + 1))" spie "${item[@]}" "${intervals[@]}" centrality.tsv
        draw "explanation-$((i + 1))" explanation "${item[@]}" --category "${leanings[i]}" \
            explanations.tsv
    done
}
