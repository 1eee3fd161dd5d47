#!/usr/bin/env bats
# Every program gives the same bytes in every run, on any number of threads and in any locale.
load common
load models

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    for sample in songs tracks tunes; do "$SAMPLERS/$sample" .; done
    planted-lists 1 1200 4 6000
    awk -F '\t' -v OFS='\t' 'NR == 1 { print "user", "item", "rating"; next }
        !seen[$1, $2]++ { print $1, $2, 5 - (NR % 7 == 0) }' events.tsv >ratings.tsv
    awk -F '\t' 'NR > 1 { printf "%s%s", NR == 2 ? "" : $1 == list ? "\t" : "\n", $2; list = $1 }
        END { print "" }' events.tsv >lines.txt
    sed 's/^[^\t]*/&-copy/; 1s/-copy//' events.tsv >more.tsv
    kin-cooccur -q events.tsv >pairs.tsv
    kin-affinity -q -l labels.tsv pairs.tsv >matrix.tsv
    for seed in 1 2 3; do
        kin-cooccur -q --resample "$seed" events.tsv | kin-affinity -q -l labels.tsv
        drums swing "1${seed}0" 5 "$seed" >"$seed.wav"
    done >runs.tsv
    kin-top -n 1 matrix.tsv | sed -n 2p | cut -f 1,3 >first.tsv
    kin-fit -q -l genres.tsv audio.tsv >model.tsv
    kin-predict model.tsv audio.tsv >predictions.tsv
    printf '{t: A}\n[C]la [G]la\n{ns}\nAm F C G\n' >songs.cho
    printf '# A page\n@table matrix.tsv | The matrix.\n' >outline.page
}

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    ln -s "$BATS_FILE_TMPDIR"/* .
    # These kernels add in an order that can follow an array's address; most processors get them.
    if grep -qsw avx2 /proc/cpuinfo; then export OPENBLAS_CORETYPE=Haswell; fi
    export OMP_WAIT_POLICY=passive
}

# repeats PROGRAM ARGUMENT...: its standard output, and what it writes into out/, do not change.
# That folder starts empty, or with the file in HOLDING.
repeats() {
    local run
    for run in 1.C 2.C.UTF-8 2.C 5.C; do
        mkdir out
        [[ -z ${HOLDING:-} ]] || cp "$HOLDING" out
        options=(-q -j "${run%%.*}")
        [[ $1 != kin-musicstrands ]] || options=() # it has none
        env LC_ALL="${run#*.}" OMP_NUM_THREADS="${run%%.*}" "$@" "${options[@]}" >stdout
        mv stdout out
        [[ $(cat out/* | wc -c) -gt 40 ]]
        if [[ -e first ]]; then diff -rq first out && rm -r out || return; else mv out first; fi
    done
    rm -r first
}

@test "every program is tried here" {
    for program in "$KINDRED_OUT"/bin/kin-*; do
        grep -q "^ *repeats ${program##*/} " "$BATS_TEST_FILENAME" || echo "$program"
    done | diff /dev/null -
}

@test "the filters of lists and pairs repeat themselves" {
    read -r category item <first.tsv
    repeats kin-import lines lines.txt
    repeats kin-cooccur events.tsv
    repeats kin-shards events.tsv more.tsv
    repeats kin-weigh pairs.tsv
    repeats kin-affinity -l labels.tsv pairs.tsv
    repeats kin-suggest -l labels.tsv pairs.tsv
    repeats kin-explain -l labels.tsv "$item" "$category" pairs.tsv
    repeats kin-similar pairs.tsv
    repeats kin-cluster pairs.tsv
}

@test "the filters of matrices repeat themselves" {
    repeats kin-centrality matrix.tsv
    repeats kin-correlate matrix.tsv
    repeats kin-bridges -l labels.tsv --counts matrix.tsv
    repeats kin-interval runs.tsv
    repeats kin-top matrix.tsv
    repeats kin-select --rows 1 matrix.tsv
    repeats kin-join -l labels.tsv matrix.tsv
    repeats kin-mean -l labels.tsv matrix.tsv
    repeats kin-nearest matrix.tsv
    repeats kin-mds matrix.tsv
    repeats kin-umap matrix.tsv
}

@test "the models repeat themselves" {
    repeats kin-fit -l genres.tsv audio.tsv
    random_table 1 500 40 0.1 # enough rows for the vector kernels
    repeats kin-fit -l y.tsv --alpha 0.5 --folds 5 x.tsv
    repeats kin-fit --targets attributes.tsv audio.tsv
    repeats kin-fit -l genres.tsv --alpha 0 --folds 2 --permutations 9 attributes.tsv
    repeats kin-predict model.tsv audio.tsv
    repeats kin-score -l genres.tsv predictions.tsv
}

@test "the filters of music repeat themselves" {
    repeats kin-abc tunes.abc
    repeats kin-chords songs.cho
    repeats kin-bag --features songwriter notes.tsv
    needs_program kin-audio
    repeats kin-audio ./?.wav
}

@test "figures and pages repeat themselves" {
    for format in svg png pdf; do
        repeats kin-plot heatmap predictions.tsv -o "out/figure.$format"
    done
    HOLDING=matrix.tsv
    repeats kin-report --outline outline.page out
}

@test "a PDF figure holds no date" {
    kin-plot -q heatmap predictions.tsv -o early.pdf
    sleep 1.1
    kin-plot -q heatmap predictions.tsv -o late.pdf
    cmp early.pdf late.pdf
}

@test "the reports on lists repeat themselves" {
    repeats kin-playlists events.tsv labels.tsv --top 300 -o out
    repeats kin-ratings ratings.tsv labels.tsv --top 300 -o out
    repeats kin-musicstrands events.tsv labels.tsv out
}

@test "the reports on music repeat themselves" {
    repeats kin-tunes tunes.abc -o out
    repeats kin-authors notes.tsv writers.tsv --folds 3 --permutations 3 -o out
    repeats kin-style notes.tsv writers.tsv --folds 3 -o out
    repeats kin-genres attributes.tsv audio.tsv genres.tsv --folds 3 -o out
}
