# Builds twice from nothing, which takes a minute: make test TESTS=tests/release
bats_require_minimum_version 1.5.0

# Makes a repository of the working tree, so that what is tested need not be committed.
setup_file() {
    local root=$BATS_TEST_DIRNAME/../..
    cd "$BATS_FILE_TMPDIR" || return
    "$root/build/datasets/sample/playlists" "$PWD"
    mkdir origin
    tar -C "$root" -c --exclude={./.git,./build,./figures,'./bin/kin-*'} . | tar -C origin -x
    git -C origin init -q
    git -C origin add -A
    git -C origin -c user.name=Test -c user.email=test@example.org commit -qm 'The working tree'
}

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    unset MAKEFLAGS MAKELEVEL KINDRED_OUT OUT CFLAGS PREFIX DESTDIR
}

build() {
    make -s -j "$(nproc)" CFLAGS=-O0 "$@"
}

# works PREFIX: every program starts, and a pipeline draws its figures and makes its page.
works() {
    local PATH=$1/bin:/usr/bin:/bin program
    for program in "$BATS_FILE_TMPDIR"/origin/{filters,filters/*,pipelines}/kin-*; do
        [[ -e $program ]] || continue
        program=$(basename "$program" .c)
        [[ $program != kin-audio ]] || pkg-config --exists sndfile soxr fftw3f || continue
        "$1/bin/$program" --version
        [[ $(readlink "$1/bin/$program") == "../lib/kindred/bin/$program" ]]
        [[ -s $1/share/man/man1/$program.1 ]]
        bash -c 'source "$0/share/bash-completion/completions/$1" && complete -p "$1"' "$1" "$program"
    done
    [[ -s $1/share/man/man7/kindred.7 ]]
    diff -r -x 'kin-*' -x '.*' "$BATS_FILE_TMPDIR/origin/pipelines" "$1/lib/kindred/pipelines"
    diff -r -x '.*' "$BATS_FILE_TMPDIR/origin/plots" "$1/lib/kindred/plots"

    kin-playlists -o results "$BATS_FILE_TMPDIR"/{playlists,genres}.tsv
    grep -q '<svg' results/map.svg
    grep -q 'map.svg' results/index.html
    printf 'X:%s\nT:Tune %s\nK:%s\nCDEF GABc|%s|\n\n' 1 1 C c4 2 2 G G4 3 3 Am A4 4 4 D d2f2 >tunes.abc
    kin-tunes -o tunes tunes.abc
    grep -q '<svg' tunes/map.svg
}

@test "staged from the archive, it runs after a move and without the source" {
    build -C "$BATS_FILE_TMPDIR/origin" dist
    tar -xf "$BATS_FILE_TMPDIR"/origin/kindred-*.tar.gz
    (umask 077 && build -C kindred-* install DESTDIR="$PWD/stage" PREFIX=/opt/kindred)
    rm -r kindred-*
    [[ $(ls stage) == opt && ! $(find stage ! -perm -o+r) ]]
    mv stage/opt/kindred moved
    works "$PWD/moved"
}

@test "installed from a clone, it runs without the clone, and uninstalls only its own files" {
    local prefix="$PWD/Jo's programs"
    mkdir -p "$prefix/bin"
    touch "$prefix/bin/kin-of-someone-else"
    git clone -q "file://$BATS_FILE_TMPDIR/origin" clone

    # An upgrade takes away what the new version lacks.
    cp clone/pipelines/kin-{playlists,withdrawn}
    build -C clone install PREFIX="$prefix"
    [[ -x $prefix/bin/kin-withdrawn ]]
    rm clone/pipelines/kin-withdrawn
    build -C clone install PREFIX="$prefix"
    { find "$prefix" -name 'kin-withdrawn*' && git -C clone status --porcelain; } | diff /dev/null -

    # Cleaning takes what was built, and leaves a user's report.
    mkdir clone/figures
    touch clone/figures/index.html
    build -C clone clean
    [[ -e clone/figures/index.html && ! -e clone/bin/kin-cooccur ]]

    rm -rf clone
    works "$prefix"

    build -C "$BATS_FILE_TMPDIR/origin" uninstall PREFIX="$prefix"
    [[ $(find "$prefix" ! -type d -printf '%P') == bin/kin-of-someone-else ]]
    [[ ! -e $prefix/lib/kindred ]]
    run -2 build -C "$BATS_FILE_TMPDIR/origin" uninstall PREFIX="$prefix"
    [[ $output == *'is not installed'* ]]
}
