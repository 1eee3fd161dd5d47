#!/usr/bin/env bats
# Debian's three builds of OpenBLAS, from $KINDRED_BLAS/openblas-BUILD. Absent ones are skipped.
load common

@test "every call of BLAS or LAPACK goes through algebra/blas.h" {
    cd "$ROOT/filters"
    grep -rlE '<(cblas|lapacke)\.h>' . | cmp - <(echo ./lib/algebra/blas.h)
    # Without white space, a wrapped call follows its macro even across a line break.
    find . -name "*.[ch]" -exec cat {} + | tr -d ' \n' | grep -oE '[A-Z_]*\(?(cblas|LAPACKE)_[a-z_0-9]+\(' >"$BATS_TEST_TMPDIR/calls"
    run -1 grep -vE '^(BLAS|BLAS_VECTOR|BLAS_NUMBER|LAPACK)\(' "$BATS_TEST_TMPDIR/calls"
}

# results THREADS: of the programs that call OpenBLAS from several threads.
results() {
    kin-suggest -q -j "$1" -l both.tsv pairs >"suggest.$1"
    kin-mds -q -j "$1" features >"mds.$1"
    kin-fit -q -j "$1" -l labels.tsv --folds 4 features >"fit.$1"
}

# The most threads that a command is seen to have.
most_threads() {
    "$@" <&0 >/dev/null &
    local most=0 tasks
    while kill -0 $! 2>/dev/null; do
        tasks=("/proc/$!/task"/*)
        most=$((${#tasks[@]} > most ? ${#tasks[@]} : most))
    done
    echo "$most"
}

is_right_and_parallel_with() {
    local folder=${KINDRED_BLAS:-/usr/lib/$(cc -print-multiarch)}/openblas-$1
    [[ -e $folder/libopenblas.so.0 ]] || skip "there is no $folder"
    # The kernels for some newer processors multiply small matrices without the shared buffers.
    if grep -q avx2 /proc/cpuinfo; then export OPENBLAS_CORETYPE=Haswell; fi
    unset OPENBLAS_NUM_THREADS
    planted-lists 1 2500 12 15000
    kin-cooccur -q --baskets events.tsv >pairs
    kin-affinity -q -l both.tsv pairs | sed -n 1,600p >features
    results 1
    mv suggest.1 usual

    export LD_LIBRARY_PATH=$folder
    ldd "$(command -v kin-suggest)" | grep -F "$folder/libopenblas"
    results 1
    close_to 0.01 suggest.1 usual
    for threads in 2 5; do
        results "$threads"
        for program in suggest mds fit; do cmp "$program.1" "$program.$threads"; done
    done
    (($(most_threads kin-suggest -q -j 3 -l both.tsv pairs) >= 3))
}

@test "the serial build of OpenBLAS gives the same bytes on any number of threads" {
    is_right_and_parallel_with serial
}

@test "the OpenMP build does, and leaves the program its threads" {
    is_right_and_parallel_with openmp
}

@test "the pthread build does" {
    is_right_and_parallel_with pthread
}

@test "idle threads do not spin for long, unless the environment asks for it" {
    [[ $(ldd "$(command -v kin-mds)") == *libgomp* ]] || skip "the spin count is libgomp's"
    spins() { env -u OMP_WAIT_POLICY OMP_DISPLAY_ENV=verbose "$@" kin-mds --version 2>&1 | grep -oP "SPINCOUNT = '\K\d+"; }
    [[ $(spins) == 1000 ]]
    [[ $(spins GOMP_SPINCOUNT=7) == 7 ]]
    (($(spins OMP_WAIT_POLICY=active) > 1000000))
}

@test "OpenBLAS starts no threads of its own" {
    unset OPENBLAS_NUM_THREADS
    [[ $(most_threads kin-mds -q -j 1 - < <(sleep 0.3 && rows 'item x' 'a 1' 'b 2')) == 1 ]]
}
