# shellcheck shell=bash
# What every pipeline shares: options, a scratch folder, and results put in place at the end.
# docs/pipelines.md shows how to write a pipeline on it.
set -o errexit -o errtrace -o nounset -o pipefail
shopt -s inherit_errexit
unset CDPATH

program=${0##*/}
programs=$(realpath "$(dirname "$(realpath "$0")")/../bin")
pipelines=$programs/../pipelines
origin=$PWD
PATH=$programs:$PATH
# Stages share the cores, so a thread that waits must not spin.
export OMP_WAIT_POLICY=passive

# shellcheck source=pipelines/options.sh
source "$pipelines/options.sh"

# On a terminal, names the filter that is running; without a name, clears that line.
show_stage() {
    [[ $quiet || ! -t 2 ]] || printf '\033[K%s\r' "${1:+$1...}" >&2
}

fail() {
    printf '%s: %s\n' "$program" "$1" >&2
    exit "${2:-1}"
}

note() {
    show_stage ''
    [[ $quiet ]] || printf '%s: %s\n' "$program" "$1" >&2
}

# When a stage fails, the later ones only miss their input: exit as the first one did.
exit_as_first_failure() {
    local status
    for status; do
        ((status == 0 || status == 141)) || exit "$status"
    done
}
trap 'exit_as_first_failure "${PIPESTATUS[@]}"' ERR

scratch='' incoming=''
trap 'cd /; rm -rf ${scratch:+"$scratch"} ${incoming:+"$incoming"}' EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

# Makes $scratch, a folder that is gone after any exit, with the filters' temporary files in it.
make_scratch() {
    scratch=$(mktemp -d "$(absolute "${TMPDIR:-/tmp}")/kindred.XXXXXX") ||
        fail "cannot make a temporary folder; set TMPDIR"
    export TMPDIR=$scratch
}

absolute() {
    [[ $1 == /* ]] || printf '%s/' "$origin"
    printf '%s' "$1"
}

# keep_input VARIABLE: makes the path in it one that filters can read again and again.
inputs=()
keep_input() {
    local path=${!1} copy
    [[ $path != - ]] || path=/dev/stdin
    [[ -e $path ]] || fail "$path: no such file; check the name"
    [[ -r $path ]] || fail "$path: cannot be read; check its permissions"
    if [[ -d $path || (-f $path && $path != /dev/stdin && $path != /dev/fd/*) ]]; then
        inputs+=("$(absolute "$path")")
        printf -v "$1" '%s' "${inputs[-1]}"
        return
    fi
    copy=streams/${path##*/}
    [[ $path != /dev/stdin || ! -e $scratch/$copy ]] ||
        fail "standard input can stand for only one file; name the other" 2
    while [[ -e $scratch/$copy ]]; do copy+=+; done
    if [[ $path == /dev/stdin ]]; then cat; else cat -- "$path"; fi >"$scratch/$copy"
    printf -v "$1" '../%s' "$copy"
}

output='' format=svg title='' caption=''
declare_page_options() {
    option output '-o --output DIR' 'the folder for the tables, figures and index.html' required
    option format '--format svg|png|pdf' 'draw the figures in this format, beside the SVG'
    option title '--title TEXT' "replaces the page's title"
    option caption '--caption TEXT' 'a credit or remark for the page and every figure'
}

# begin "$@": reads the command line, and moves into the empty folder that publish will publish.
# What goes into $work instead is thrown away.
# shellcheck disable=SC2034 # the pipelines use it
work=../work
begin() {
    declare_page_options
    parse_arguments "$@"
    output=$(absolute "$output")
    local existing=$output place
    until [[ -e $existing ]]; do existing=$(dirname "$existing"); done
    [[ -d $existing && -w $existing ]] ||
        fail "$existing: not a folder that can be written to; give another with -o"

    make_scratch
    mkdir "$scratch"/{results,work,streams}
    for place in "${!files[@]}"; do keep_input "files[$place]"; done
    for place in "${file_options[@]}"; do keep_input "$place"; done
    cd "$scratch/results"

    # A dozen filters that read the same labels would say the same a dozen times: see noted.
    for place in "$programs"/kin-*; do
        place=${place##*/}
        [[ $place == *[!a-z-]* ]] ||
            eval "$place() { show_stage $place; command $place -q \"\$@\"; }"
    done
}

# noted FILTER ...: runs a filter, and keeps what it says for the user and for notes.txt.
noted() {
    local said line status=0
    show_stage "$1"
    { said=$(command "$@" 2>&1 >&3) || status=$?; } 3>&1
    said=${said//"$origin/"/} said=${said//"../streams/"/}
    show_stage ''
    touch notes.txt
    while IFS= read -r line; do
        # Two filters may notice the same.
        [[ $line && ($status != 0 || $(<notes.txt) != *": ${line#*: }"*) ]] || continue
        printf '%s\n' "$line" >>notes.txt
        [[ $quiet && $status == 0 ]] || printf '%s\n' "$line" >&2
    done <<<"$said"
    return "$status"
}

# draw NAME KIND [OPTION...] TABLE: kin-plot into NAME.svg, and into the --format too.
draw() {
    kin-plot "${@:2}" --caption "$caption" -o "$1.svg"
    [[ $format == svg ]] || kin-plot "${@:2}" --caption "$caption" -o "$1.$format"
}

# Filters refuse a table that is only a header.
has_rows() {
    [[ -s $1 && $(sed -n '2{p;q}' "$1") ]]
}

# read_column ARRAY PATTERN TABLE: the cells of the columns whose whole name matches.
read_column() {
    cat "$3" >"$work/column.tsv"
    if has_rows "$work/column.tsv"; then
        kin-select --values --cols "^$2\$" "$work/column.tsv" | tr '\t' '\n'
    fi >"$work/column.txt"
    mapfile -t "$1" <"$work/column.txt"
}

is_input() {
    local input
    for input in "${inputs[@]}"; do
        [[ ! $1 -ef $input ]] || return 0
    done
    return 1
}

# publish PAGE: makes index.html from the outline pipelines/PAGE.page, and moves the results into
# -o, in place of those of the last run there, which .results lists.
publish() {
    kin-report --outline "$pipelines/$1.page" ${title:+--title "$title"} --caption "$caption" .
    local name results=(*)
    for name in "${results[@]}"; do
        if is_input "$output/$name" || [[ -d $output/$name ]]; then
            fail "$output/$name is in the way of a result; rename it, or give another -o"
        fi
    done
    # Copying to another disk can fail halfway; renaming within one cannot.
    mkdir -p "$output"
    incoming=$(mktemp -d "$output/.incoming.XXXXXX")
    printf '%s\n' "${results[@]}" >.results
    mv -- "${results[@]}" .results "$incoming"
    trap '' HUP INT TERM
    if [[ -f $output/.results ]]; then
        while IFS= read -r name; do
            [[ $name == */* || ! -f $output/$name ]] || is_input "$output/$name" ||
                rm -f "$output/$name"
        done <"$output/.results"
    fi
    mv -f "$incoming"/* "$incoming/.results" "$output"
    note "wrote ${output#"$origin/"}/index.html"
}
