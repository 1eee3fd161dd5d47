# shellcheck shell=bash
# What the pipelines share: they stop at the first failure, and leave nothing behind.
# docs/architecture.md says how to write one.
set -o errexit -o errtrace -o nounset -o pipefail
shopt -s inherit_errexit
unset CDPATH

program=${0##*/}
programs=$(dirname "$(realpath "$0")")/../bin
pipelines=$programs/../pipelines
origin=$PWD
PATH=$programs:$PATH

# shellcheck source=pipelines/options.sh
source "$pipelines/options.sh"
# shellcheck source=pipelines/results.sh
source "$pipelines/results.sh"

note() {
    printf '%s: %s\n' "$program" "$1" >&2
}

fail() {
    note "$1"
    exit "${2:-1}"
}

fail_usage() {
    fail "$1; see $program --help" 2
}

# When a stage fails, the later ones only miss their input: exit as the first one did.
exit_as_first_failure() {
    local status
    for status; do
        ((status == 0 || status == 141)) || exit "$status"
    done
}

# start COMMAND...: runs it beside the script, in a process group that can be stopped whole.
started=()
start() {
    set -o monitor
    "$@" </dev/null &
    set +o monitor
    started+=($!)
}

# await [N]: waits for all that was started, but for the last N, and fails if any of it does.
# shellcheck disable=SC2120 # the reports give N
await() {
    while ((${#started[@]} > ${1:-0})); do
        wait "${started[0]}"
        started=("${started[@]:1}")
    done
}

temporary=()
clean_up() {
    ((BASHPID == $$)) || return 0 # a job that is stopped as it starts still has this trap
    ((${#started[@]} == 0)) || { kill -- "${started[@]/#/-}" && wait; } 2>/dev/null || true
    pass_on_messages
    cd /
    rm -rf "${temporary[@]}"
}

trap 'exit_as_first_failure "${PIPESTATUS[@]}"' ERR
trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

# absolute VARIABLE: so that the path in it holds after a change of folder.
absolute() {
    [[ ${!1} == /* ]] || printf -v "$1" '%s' "$origin/${!1}"
}

# Makes $scratch, a folder that is gone after any exit, with the filters' temporary files in it.
make_scratch() {
    scratch=$(mktemp -d "${TMPDIR:-/tmp}/kindred.XXXXXX") ||
        fail 'cannot make a temporary folder; set TMPDIR'
    absolute scratch
    temporary+=("$scratch")
    export TMPDIR=$scratch
}

# Filters refuse a table that is only a header.
has_rows() {
    { read -r && read -r; } <"$1"
}

# read_column ARRAY PATTERN TABLE: the cells of the columns whose whole name matches.
read_column() {
    local cells=''
    if has_rows "$3"; then cells=$(kin-select --values --cols "^$2\$" "$3" && echo .); fi
    cells=${cells%.}
    mapfile -t "$1" < <(printf '%s' "${cells//$'\t'/$'\n'}")
}
