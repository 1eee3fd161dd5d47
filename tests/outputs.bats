# What every program promises of the files that it writes.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    set -o pipefail
    rows 'list item' '1 a' '1 b' '1 c' '2 b' '2 c' '2 d' '3 a' '3 d' >events.tsv
    rows 'item genre' 'a X' 'b X' 'c Y' >labels.tsv
    rows 'item p q' 'a 1 2' 'b 3 1' 'c 4 4' >matrix.tsv
    seq 400 | awk '{ print "list" $1 "\ta\nlist" $1 "\titem" $1 }' >long.tsv
    kin-cooccur -q events.tsv >pairs.tsv
}

no_drafts() { [ -z "$(find . -name '.kin-*')" ]; }

@test "an output never replaces an input, by any name" {
    kin-suggest -q -l labels.tsv pairs.tsv --suggestions found.tsv >/dev/null
    cp found.tsv before
    ln -s found.tsv link
    ln found.tsv twin
    for name in found.tsv ./found.tsv link twin; do
        refused 2 'also an input' kin-suggest -l found.tsv pairs.tsv --suggestions "$name"
    done
    kin-mds -q --stats stats.tsv matrix.tsv >/dev/null
    refused 2 'also an input' kin-mds --stats stats.tsv stats.tsv
    # shellcheck disable=SC2094
    refused 2 'standard input' kin-mds --stats stats.tsv <stats.tsv
    cmp found.tsv before
}

@test "two outputs are never one file" {
    refused 2 'another output' kin-suggest -l labels.tsv pairs.tsv --suggestions new --contradictions ./new
    run -2 bash -c 'kin-mds --stats map.tsv matrix.tsv >map.tsv'
    kin-suggest -q -l labels.tsv pairs.tsv --suggestions /dev/null --contradictions /dev/null >/dev/null
}

@test "a file of another kind is refused before any input is read" {
    printf 'fLaC\0\0\0\042' >take1.flac
    rows 'statistic value mine' 'x 1 2' >wider.tsv
    for file in take1.flac wider.tsv labels.tsv events.tsv; do
        cp "$file" before
        refused 1 'not replaced' kin-mds --stats "$file" absent.tsv
        refused 1 'not replaced' kin-cooccur --list-ids "$file" absent.tsv
        refused 1 'not replaced' kin-suggest -l absent.tsv --suggestions "$file" absent.tsv
        refused 1 'not replaced' kin-suggest -l absent.tsv --contradictions "$file" absent.tsv
        [ ! -x "$(command -v kin-audio)" ] || refused 1 'not replaced' kin-audio --stats "$file" absent.wav
        cmp "$file" before
    done
    refused 1 'missing/stats.tsv: cannot write' kin-mds --stats missing/stats.tsv absent.tsv
    echo 'buy milk' | tee before >notes.txt
    refused 1 'not replaced' kin-cooccur --list-ids notes.txt events.tsv
    cmp notes.txt before
    refused 1 'folder' kin-mds --stats . absent.tsv
}

@test "an earlier result or an empty file is replaced, and keeps its permissions" {
    touch ids found wrong stats
    chmod 660 ids
    for _ in 1 2; do
        kin-cooccur -q --list-ids ids events.tsv
        kin-suggest -q -l labels.tsv --suggestions found --contradictions wrong pairs.tsv
        kin-mds -q --stats stats matrix.tsv
    done >/dev/null
    rows list 1 2 3 | cmp - ids
    [ "$(find ids -perm 660)" = ids ]
    no_drafts
}

@test "links are followed, and pipes and descriptors are written as they are" {
    kin-mds -q --stats stats matrix.tsv >map
    mkdir folder
    ln -s ../behind folder/link
    kin-mds -q --stats folder/link matrix.tsv >/dev/null
    [ -L folder/link ]
    cmp stats behind
    kin-mds -q --stats /dev/stdout matrix.tsv >both
    cat stats map | cmp - both
    kin-mds -q --stats /dev/fd/7 matrix.tsv 7>&1 >/dev/null | cmp - stats
    mkfifo fifo
    kin-mds -q --stats fifo matrix.tsv >/dev/null 3>&- &
    cmp fifo stats
    [ -p fifo ]
}

@test "a failed write keeps the earlier file" {
    kin-cooccur -q --no-header --list-ids ids long.tsv >/dev/null
    cp ids before
    run -1 bash -c 'ulimit -f 1; kin-cooccur -q --no-header --list-ids ids long.tsv >/dev/null'
    [[ $output == *'ids: cannot write'* ]]
    cmp ids before
    no_drafts
}

@test "a signal leaves the earlier file, and no draft" {
    seq 3000 | awk '{ print 1 + $1 % 2 "\titem" $1 }' >wide.tsv
    echo list >ids
    mkfifo unread
    kin-cooccur -q --baskets --no-header --list-ids ids wide.tsv >unread 3>&- &
    local counter=$! ending=0
    {
        read -r _
        run ! no_drafts
        kill -TERM "$counter"
        wait "$counter" || ending=$?
    } <unread
    [ "$ending" = 143 ]
    no_drafts
    kin-cooccur -q --baskets --no-header --list-ids ids wide.tsv | head -n 1 || true
    no_drafts
    [ "$(cat ids)" = list ]
}

@test "a failed write takes back what went to standard output, and no more" {
    run -1 bash -c 'ulimit -f 1; kin-cooccur -q --no-header long.tsv >cut.tsv'
    [ ! -s cut.tsv ]
    echo earlier >log
    run -1 bash -c 'ulimit -f 1; kin-cooccur -q --no-header long.tsv >>log'
    [ "$(cat log)" = earlier ]
    run -1 bash -c 'ulimit -f 1; { echo earlier; kin-cooccur -q --no-header long.tsv; } >log 2>&1'
    [[ $(cat log) == $'earlier\nkin-cooccur: stdout: cannot write'* ]]
}
