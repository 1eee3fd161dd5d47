# shellcheck shell=bash disable=SC2154 # shares its variables with kin-playlists
# --bootstrap: a report's matrix again and again, from lists weighed at random.

# resample FILTER: what it says of those lists would only repeat what it said of the real ones.
resample() {
    ((rounds)) || return 0
    local seed table attested=()
    [[ $method == paper ]] || attested=(--lists items.tsv)
    for ((seed = 1; seed <= rounds; seed++)); do
        stage "resampling, $seed of $rounds"
        kin-cooccur -q --resample "$seed" "${counting[@]}" >"$work/resampled.tsv"
        "$1" -q -l "$members" "${decay[@]}" "$work/resampled.tsv" | titled >"$work/membership.run$seed"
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
