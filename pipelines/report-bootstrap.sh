# shellcheck shell=bash disable=SC2154 # shares its variables with kin-playlists
# --bootstrap: a report's matrix again and again, from lists weighed at random.

# resample_once SEED FILTER: what it says of those lists would only repeat what it said of the real ones.
resample_once() {
    kin-cooccur -q --resample "$1" "${counting[@]}" >"$work/pairs.run$1"
    "$2" -q -l "$members" "${decay[@]}" "$work/pairs.run$1" | titled >"$work/membership.run$1"
    rm "$work/pairs.run$1"
    kin-centrality -q "$work/membership.run$1" >"$work/centrality.run$1"
    kin-correlate -q --method "$method" "$work/membership.run$1" >"$work/correlation.run$1"
}

# resample_every STEP FIRST FILTER
resample_every() {
    local seed
    for ((seed = $2; seed <= rounds; seed += $1)); do
        stage "resampling, $seed of $rounds"
        resample_once "$seed" "$3"
    done
}

# resample FILTER [OPTION...]: the options tell kin-interval which items competed for the cores.
resample() {
    ((rounds)) || return 0
    local table first threads side_by_side=1
    threads=$(nproc) # which heeds OMP_NUM_THREADS
    # Past a million pairs, more partners change neither how far the runs spread nor, much, their bias.
    local counting=("${counting[@]}") partners=$((1000000 / item_count))
    [[ ${counting[0]} != --partners ]] || ((pair_count < 1000000)) ||
        counting[1]=$((partners > 32 ? partners : 32))
    # Small runs gain little from threads, so they get one each. Large ones would exhaust memory.
    ((pair_count * threads > 40000000)) || side_by_side=$threads threads=1
    for ((first = 1; first <= side_by_side; first++)); do
        OMP_NUM_THREADS=$threads start resample_every "$side_by_side" "$first" "$1"
    done
    await
    for table in centrality correlation membership; do
        [[ ! -e $table.tsv ]] ||
            kin-interval --estimate "$table.tsv" "$work/$table".run* >"$table-intervals.tsv"
    done
    has_rows core.tsv || return 0
    kin-interval --estimate centrality.tsv --core core.tsv "${@:2}" "$work"/centrality.run* |
        kin-join items.tsv >"$work/core.tsv"
    mv "$work/core.tsv" core.tsv
}
