# Builds Kindred as other machines do, which takes minutes: make test TESTS=tests/platforms
# It needs the packages of `scripts/setup ci`, micromamba, and the network.
load ../common

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    unset MAKEFLAGS MAKELEVEL KINDRED_OUT OUT CFLAGS
    "$ROOT/build/datasets/sample/playlists" .
}

# main_job BIN FOLDER: the paper's method from gzipped JSON, and then the whole report.
main_job() {
    local PATH=$1:$PATH
    mkdir "$2"
    awk -F '\t' 'NR > 1 { gsub(/["\\]/, "\\\\&"); print "{\"list\": \"" $1 "\", \"item\": \"" $2 "\"}" }' playlists.tsv |
        gzip | kin-import json | kin-cooccur | tee "$2/pairs.tsv" |
        kin-affinity -l genres.tsv | tee "$2/affinity.tsv" | kin-correlate >"$2/correlation.tsv"
    kin-playlists -o "$2/report" playlists.tsv genres.tsv
}

# gives_the_same BIN: counts are exact. Fractions depend on the instructions that sum them.
gives_the_same() {
    main_job "$ROOT/bin" here
    main_job "$1" there
    cmp {here,there}/pairs.tsv
    close_to 1e-9 {here,there}/affinity.tsv
    close_to 1e-6 {here,there}/correlation.tsv
    close_to 0.02 {here,there}/report/membership.tsv
    grep -q '<svg' there/report/map.svg
    [ "$(ls here/report)" = "$(ls there/report)" ]
}

@test "GCC 11, as on Ubuntu 22.04 and RHEL 9" {
    make -s -C "$ROOT" -j "$(nproc)" OUT=build/gcc-11 CC=gcc-11 CFLAGS='-O2 -Werror' >/dev/null
    gives_the_same "$ROOT/build/gcc-11/bin"
}

@test "64-bit Arm, under qemu-user" {
    local sysroot=$ROOT/build/arm-root program
    local libraries=$sysroot/usr/lib/aarch64-linux-gnu:$sysroot/lib/aarch64-linux-gnu
    "$ROOT/scripts/arm-sysroot" "$sysroot"
    PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig \
        make -s -C "$ROOT" -j "$(nproc)" OUT=build/arm CC=aarch64-linux-gnu-gcc CFLAGS='-O2 -Werror' \
        CPPFLAGS="-idirafter $sysroot/usr/include" LDFLAGS="-L${libraries%:*} -Wl,-rpath-link,$libraries" >/dev/null

    # The pipelines stay as they are, and each filter becomes a call of the emulator.
    cp -R "$ROOT/build/arm/bin" .
    ln -s "$ROOT"/{plots,pipelines} .
    for program in "$ROOT"/filters/{,*/}kin-*.c; do
        program=$(basename "$program" .c)
        printf '#!/usr/bin/env bash\nexec qemu-aarch64 -cpu cortex-a72 -L %q %q "$@"\n' \
            "$sysroot" "$ROOT/build/arm/bin/$program" >"bin/$program"
    done
    gives_the_same "$PWD/bin"
}

@test "conda-forge alone, from environment.yml" {
    local prefix=$ROOT/build/conda-forge
    [[ $prefix -nt $ROOT/environment.yml ]] ||
        micromamba create --yes --quiet --prefix "$prefix" --file "$ROOT/environment.yml"
    micromamba run --prefix "$prefix" make -s -C "$ROOT" -j "$(nproc)" OUT=build/conda >/dev/null

    # Nothing but the C library comes from the machine.
    ldd "$ROOT"/build/conda/bin/kin-{audio,cluster,import,suggest} >loaded
    run -1 grep -F 'not found' loaded
    awk '$2 == "=>" { print $3 }' loaded | grep -vF "$prefix/" >foreign
    run -1 grep -vE '/(lib(c|m|mvec|dl|rt|pthread)\.so|ld-linux)' foreign
    gives_the_same "$ROOT/build/conda/bin:$prefix/bin"
}

# built_with NAME PACKAGE...: builds into $out with these packages of conda-forge for the machine's.
built_with() {
    out=$ROOT/build/$1
    local prefix=$out/packages
    if [[ ! -d $prefix/include ]] &&
        ! micromamba create --yes --prefix "$prefix" --override-channels -c conda-forge "${@:2}" >said 2>&1; then
        cat said
        grep -q 'does not exist' said
        skip "this copy of conda-forge lacks ${*:2}"
    fi
    PKG_CONFIG_PATH=$prefix/lib/pkgconfig make -s -C "$ROOT" -j "$(nproc)" OUT="build/$1" \
        CFLAGS='-O0 -Werror' JSON_CFLAGS="-I$prefix/include" LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib" >/dev/null
    ldd "$out/bin/kin-import" | grep -F "$prefix/lib/libsimdjson"
    echo '{"list": "p", "item": "\u0061"}' | "$out/bin/kin-import" json | is_rows 'list item' 'p a'
}

@test "simdjson 2.2, the oldest that conda-forge has" {
    built_with oldest simdjson=2.2
}

@test "simdjson 3.6, as on Ubuntu 24.04" {
    built_with noble simdjson=3.6
}
