load common

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    needs_program parallel
    # GNU parallel keeps its own files under HOME.
    mkdir home tmp
    export HOME=$PWD/home TMPDIR=$PWD/tmp
    unset PARALLEL_HOME XDG_CONFIG_HOME XDG_CACHE_HOME
    for seed in 1 2 3; do shard "$seed" >"s$seed.tsv"; done
    kin-cooccur -q s?.tsv >expected.tsv
}

teardown() {
    [[ -z ${sshd_pid:-} ]] || kill "$sshd_pid"
}

# shard SEED: 40 random lists of its own, with ratings if RATED is set.
shard() {
    awk -v seed="$1" -v rated="${RATED:-}" 'BEGIN {
        srand(seed); OFS = "\t"; print "list", "item" (rated ? "\trating" : "")
        for (row = 0; row < 400; row++)
            print seed "-" int(row / 10), "item " int(30 * rand()^2) (rated ? "\t" 1 + int(5 * rand()) : "")
    }'
}

# Installs a kin-shards whose kin-cooccur first runs these commands whenever it counts a shard.
# They may use $test, this folder, and $turn, which counts the calls from 1.
with_hook() {
    mkdir -p hooked/bin calls
    ln -s "$ROOT/pipelines" hooked/pipelines
    cp "$KINDRED_OUT/bin/kin-shards" hooked/bin
    cat >hooked/bin/kin-cooccur <<EOF
#!/usr/bin/env bash
test=${PWD@Q} turn=1
if [[ \$1 == --allow-empty ]]; then
    until mkdir "\$test/calls/\$turn" 2>/dev/null; do ((turn++)); done
    $1
fi
exec ${KINDRED_OUT@Q}/bin/kin-cooccur "\$@"
EOF
    chmod +x hooked/bin/kin-cooccur
    PATH=$PWD/hooked/bin:$PATH
}

calls() {
    find calls -mindepth 1 | wc -l
}

wait_for() {
    for _ in {1..600}; do
        "$@" && return
        sleep 0.1
    done
    return 1
}

is_gone() {
    [[ $(ps -o stat= -p "$1") != [^Z]* ]]
}

# An sshd on 127.0.0.1 with its own keys, whose logins land in worker/. Writes the file `machines`.
start_sshd() {
    local sshd port
    sshd=$(PATH=$PATH:/usr/sbin command -v sshd) || skip "sshd is not installed"
    needs_program ssh
    needs_program rsync
    mkdir worker
    ssh-keygen -q -t ed25519 -N '' -f host_key
    ssh-keygen -q -t ed25519 -N '' -f user_key
    cat >sshd_config <<EOF
ListenAddress 127.0.0.1
HostKey $PWD/host_key
AuthorizedKeysFile $PWD/user_key.pub
PidFile none
StrictModes no
PasswordAuthentication no
PermitUserRC no
KexAlgorithms curve25519-sha256
SetEnv HOME=$PWD/worker ASAN_OPTIONS=${ASAN_OPTIONS:-}
ForceCommand cd && exec bash -c "\$SSH_ORIGINAL_COMMAND"
EOF
    "$sshd" -t -f sshd_config 2>sshd.log || skip "sshd cannot start here: $(cat sshd.log)"
    for _ in {1..20}; do
        port=$((20000 + RANDOM % 10000))
        "$sshd" -D -e -f "$PWD/sshd_config" -p "$port" 2>sshd.log 3>&- &
        sshd_pid=$!
        wait_for grep -q 'Server listening\|Cannot bind' sshd.log
        grep -q 'Cannot bind' sshd.log || break
        sshd_pid=''
        rm sshd.log
    done
    [[ $sshd_pid ]]
    echo "[127.0.0.1]:$port $(cat host_key.pub)" >known_hosts
    cat >ssh_config <<EOF
Host broken
    ProxyCommand false
Host *
    HostName 127.0.0.1
    Port $port
    IdentityFile $PWD/user_key
    IdentitiesOnly yes
    IdentityAgent none
    UserKnownHostsFile $PWD/known_hosts
    BatchMode yes
EOF
    echo "ssh -F $PWD/ssh_config worker" >machines
}

@test "it gives the bytes of one process, and leaves no temporary file" {
    gzip s2.tsv
    kin-shards --slots 2 s3.tsv s1.tsv s2.tsv.gz | cmp - expected.tsv
    [[ -z $(ls -A tmp) ]]
}

@test "counting options reach every shard" {
    for seed in 1 2; do RATED=1 shard "$seed" >"r$seed.tsv"; done
    for jobs in '' --slots=1; do
        kin-shards $jobs --gaps 4 --every --resample 7 --memory 16M -j 1 s?.tsv |
            cmp - <(kin-cooccur --gaps 4 --every --resample 7 s?.tsv)
        kin-shards $jobs --min-rating 4 r?.tsv | cmp - <(kin-cooccur --min-rating 4 r?.tsv)
    done
}

@test "options that need global counts are refused" {
    refused 2 'over all shards' kin-shards --min-lists 2 s?.tsv
    refused 2 'over all shards' kin-shards --top 5 s?.tsv
    refused 2 'give --min-rating its number' kin-shards --min-rating=max s?.tsv
}

@test "awkward names and option values stay text" {
    # shellcheck disable=SC2016
    names=('-a b.tsv' '$(touch hit);{} {= 1 =}&.tsv' $'it\'s\n"é".tsv')
    for i in 0 1 2; do sed "1s/item/it's {} \$x/" "s$((i + 1)).tsv" >"./${names[i]}"; done
    kin-shards --resume "kept {} 'here'" --columns "list=list,item=it's {} \$x" -- "${names[@]}" |
        cmp - expected.tsv
    [[ -z $(find . -name hit) ]]
}

@test "a file that is named twice counts once" {
    ln -s s1.tsv link.tsv
    ln s2.tsv hard.tsv
    kin-shards s?.tsv ./s3.tsv link.tsv hard.tsv 2>said | cmp - expected.tsv
    [[ $(grep -c 'named twice' said) == 3 ]]
}

@test "a shard without pairs is named, and fails the run only if all are so" {
    rows 'list item' 'x a' 'y b' >lonely.tsv
    rows 'list item' 'v a' 'w a' 'v b' >interleaved.tsv
    for jobs in '' --slots=1; do
        kin-shards $jobs lonely.tsv s?.tsv 2>said | cmp - expected.tsv
        grep -q 'lonely.tsv: gives no pair' said
        refused 1 'no shard gives a pair' kin-shards $jobs lonely.tsv
        kin-shards $jobs interleaved.tsv | is_rows 'item1 item2 d0 d1 d2' 'a b 1 0 0'
    done
}

@test "a list that is divided between shards is refused" {
    rows 'list item' '2-7 a' '2-7 b' >rest.tsv
    refused 1 "list '2-7' has rows in two shards" kin-shards s2.tsv rest.tsv
    refused 1 "list '2-7' has rows in two shards" kin-shards --slots 1 s2.tsv rest.tsv
}

@test "a bad or missing shard fails the run under its own name" {
    rows 'list item' 'x a' 'x' >'bad &.tsv'
    refused 1 'bad &.tsv:3:' kin-shards --retries 0 s1.tsv 'bad &.tsv'
    grep -q '1 of 2 shards failed' refused.err
    refused 1 'bad &.tsv:3:' kin-shards s1.tsv 'bad &.tsv'
    refused 1 'nowhere.tsv: not a file' kin-shards s1.tsv nowhere.tsv
}

# shellcheck disable=SC2016 # hooks expand their own variables
@test "a job that dies halfway is tried again" {
    with_hook '((turn != 2)) || { printf "item1\titem2\td0\td1\td2\na\tb\t1\t1\t1\n"; kill -9 $$; }'
    kin-shards --slots 1 s?.tsv | cmp - expected.tsv
    [[ $(calls) == 4 ]]
}

@test "--retries limits the attempts" {
    with_hook 'exit 1'
    refused 1 's1.tsv: not counted' kin-shards --retries 1 s1.tsv
    [[ $(calls) == 2 ]]
}

# shellcheck disable=SC2016
@test "an interrupted run stops its worker, and resumes where it was" {
    with_hook '((turn != 3)) || { echo partial; echo $$ >"$test/pid"; exec sleep 60; }'
    kin-shards --resume kept s?.tsv >first.tsv 3>&- &
    run_pid=$!
    wait_for test -s pid
    refused 1 'in use by another run' kin-shards --resume kept s?.tsv
    kill "$run_pid"
    wait "$run_pid" || status=$?
    [[ $status == 143 && ! -s first.tsv ]]
    wait_for is_gone "$(cat pid)"

    kin-shards --resume kept s?.tsv 2>said | cmp - expected.tsv
    grep -q '2 of 3 shards are counted already' said
    [[ $(calls) == 4 ]]
}

@test "resuming notices changed shards, changed options and dropped shards" {
    with_hook :
    kin-shards --resume kept s?.tsv >/dev/null
    # The same size, inode and modification time.
    cp -p s2.tsv old
    sed 's/item 1/item 2/' old >s2.tsv
    touch -r old s2.tsv
    kin-shards --resume kept s?.tsv | cmp - <(kin-cooccur s?.tsv)
    [[ $(calls) == 4 ]]
    kin-shards --resume kept s1.tsv s3.tsv | cmp - <(kin-cooccur s1.tsv s3.tsv)
    [[ $(calls) == 4 ]]
    kin-shards --resume kept --baskets s?.tsv | cmp - <(kin-cooccur --baskets s?.tsv)
    [[ $(calls) == 7 ]]
}

# shellcheck disable=SC2016
@test "a shard that changes during the run fails it" {
    with_hook '((turn != 2)) || printf "z\ta\n" >>"$test/s1.tsv"'
    refused 1 's1.tsv: changed while' kin-shards --slots 1 s?.tsv
}

# shellcheck disable=SC2016
@test "over ssh, a worker killed midway changes no byte" {
    start_sshd
    # Kills the job with the sshd process that carries it, as a lost machine would.
    with_hook 'pwd >>"$test/places"
        if ((turn == 2)) && [[ $PWD == "$test"/worker/* ]]; then
            printf "item1\titem2\td0\td1\td2\na\tb\t1\t1\t1\n"
            for ((pid = $$; pid > 1; pid = $(ps -o ppid= -p $pid))); do
                [[ $(ps -o comm= -p $pid) != sshd* ]] || kill -9 $pid $$
            done
        fi'
    mv s1.tsv "s1 'a' {}.tsv"
    kin-shards --sshloginfile machines --slots 2 s*.tsv | cmp - expected.tsv
    [[ $(grep -c "^$PWD/worker/" places) == 4 ]]
    [[ -z $(find worker -name '*.shard' -o -name '*.pairs' -o -name '*.part') ]]
}

# shellcheck disable=SC2016
@test "over ssh, a result that is lost on its way back is counted again" {
    start_sshd
    with_hook '((turn != 1)) || { mkdir "$(basename "${!#}" .shard).pairs"; }'
    kin-shards --sshloginfile machines s1.tsv | cmp - <(kin-cooccur s1.tsv)
    [[ $(calls) == 2 ]]
}

@test "over ssh, this machine and a worker share the work of one that is down" {
    start_sshd
    printf '%s\n' "ssh -F $PWD/ssh_config broken" : >>machines
    kin-shards --sshloginfile machines s?.tsv | cmp - expected.tsv
}

@test "the manual's Slurm scripts give the bytes of one process" {
    for name in count merge; do
        sed -n "/^\$ cat $name.sh/,/^\$/p" "$ROOT/docs/shards.md" | sed 1d >"$name.sh"
    done
    mkdir shards counted
    for seed in 1 2 3; do gzip <"s$seed.tsv" >"shards/$seed.tsv.gz"; done
    for task in 0 1 2; do SLURM_ARRAY_TASK_ID=$task bash count.sh; done
    bash merge.sh
    cmp pairs.tsv expected.tsv
}

# recipe HEADING: the first block of code under it in the manual.
recipe() {
    awk -v heading="## $1" '$0 == heading { found = 1 } found && /^```/ { if (inside++) exit; next } inside' \
        "$ROOT/docs/shards.md"
}

@test "the manual's nightly run adds new lists, and refuses those that were counted" {
    cp s1.tsv march.tsv
    cp s2.tsv april.tsv
    eval "$(recipe 'A nightly run')"
    cat s3.tsv <(tail -n 1 s1.tsv) >again.tsv
    refused 1 'counted before: 1-39' add_lists april again.tsv may
    [[ ! -e may ]]
    add_lists april s3.tsv may
    cmp may/pairs.tsv expected.tsv
    rows 'list item' >none.tsv
    add_lists may none.tsv june
    cmp june/pairs.tsv expected.tsv
}

@test "the manual's Parquet recipe keeps the order of lists, and awkward names" {
    needs_program duckdb
    duckdb -c "COPY (FROM (VALUES (1, 4, '007'), (1, 2, '12\" Mix'), (1, 3, '#1, Né'), (1, 1, 'NA'), (2, 1, '007'), (2, 2, '7'))
        AS plays(playlist, position, artist)) TO 'plays.parquet'"
    bash -e -o pipefail <(recipe Parquet)
    duckdb -list -noheader -c "SELECT item1, item2, d0, d1, d2, typeof(d0) FROM 'pairs.parquet'" >found
    printf '%s|BIGINT\n' '#1, Né|007|1|0|0' '#1, Né|12" Mix|1|0|0' '#1, Né|NA|0|1|0' '007|12" Mix|0|1|0' \
        '007|7|1|0|0' '007|NA|0|0|1' '12" Mix|NA|1|0|0' | diff - found
}
