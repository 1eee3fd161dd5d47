# What builds when a library or a folder is missing: make test TESTS=tests/release
load ../common

# One copy of the source serves all, so that each file is compiled once.
setup_file() {
    export BATS_NO_PARALLELIZE_WITHIN_FILE=true
    cp -R "$ROOT"/{Makefile,filters,pipelines,plots,scripts} "$BATS_FILE_TMPDIR"
}

setup() {
    set -o pipefail
    cd "$BATS_FILE_TMPDIR" || return
    unset MAKEFLAGS MAKELEVEL KINDRED_OUT OUT CFLAGS
    rm -rf bin
}

build() {
    make -s -j "$(nproc)" CFLAGS=-O0 "$@" >/dev/null
}

# programs_in FILE...: bin/ holds just the programs of these sources.
programs_in() {
    basename -a -s .c "$@" | sort | diff - <(basename -a bin/* | sort)
}

# A compiler that knows no C++, and only the headers and libraries of the core.
make_plain_compiler() {
    cat >plain-cc <<'END'
#!/usr/bin/env bash
for word; do
    case $word in
    -lz | -lpcre2-8 | -lutf8proc | -lopenblas | -l*lapacke* | -lm) ;;
    -l* | c++ | *.cc) exit 1 ;;
    *.c) ! grep -E '#include <.*(simdjson|sndfile|soxr|fftw)' "$word" || exit ;;
    esac
done
exec cc "$@"
END
    chmod +x plain-cc
}

@test "the core needs only a C compiler and its four libraries, and draws the paper's figures" {
    make_plain_compiler
    build core CC=./plain-cc PKG_CONFIG=false
    programs_in filters/{,query/,plot/}kin-*.c kin-musicstrands
    "$SAMPLERS/playlists" .
    PATH=/usr/bin:/bin bin/kin-musicstrands playlists.tsv genres.tsv paper
    grep -q '<svg' paper/map.svg
}

@test "plain make names the programs whose libraries are missing, and builds the rest" {
    make_plain_compiler
    build CC=./plain-cc PKG_CONFIG=false 2>said
    cut -d : -f 1 said | sort | diff - <(printf 'kin-%s is left out\n' audio import)
    touch bin/kin-{audio,import}
    programs_in filters/{,*/}kin-*.c pipelines/kin-*
}

@test "so it does where one is too old, as on Ubuntu 22.04" {
    mkdir -p old
    echo '#define SIMDJSON_VERSION 1.0.2' >old/simdjson.h
    build CPPFLAGS=-Iold 2>said
    grep -F 'kin-import is left out: it needs simdjson 2.2' said
    [[ -x bin/kin-similar && ! -e bin/kin-import ]]
}

@test "without any one subject's folder, the rest builds" {
    local folder
    for folder in filters/*/; do
        [[ $folder != filters/lib/ ]] || continue
        rm -rf bin "build/${folder%/}.a"
        mv "$folder" away
        build
        programs_in filters/{,*/}kin-*.c pipelines/kin-*
        mv away "$folder"
    done
}

@test "make setup core asks only for the core's packages" {
    mkdir tools
    ln -s "$(command -v bash)" tools
    run -1 env PATH="$PWD/tools" scripts/setup core
    [[ $output == *': gcc libc6-dev zlib1g-dev libpcre2-dev libutf8proc-dev libopenblas-dev liblapacke-dev gnuplot-nox fonts-dejavu-core' ]]
}
