# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with common.sh
# A pipeline declares each option once; its parsing and its --help both come from that.

files=() file_options=() threads='' quiet='' encoding=() label_options=() label_encoding=''
option_names=()
declare -A long_name=() letter_of=() value_of=() targets_of=() help_of=() is_passed_on=()

# option VARIABLE '[-x] --name [VALUE...]' HELP
# What VARIABLE holds now is the default. An array collects every value, and a flag sets it to 1.
# The values N (a whole number), one|two (a choice) and FILE (an input) are checked.
option() {
    local letter=${2%%--*} name value
    read -r name value <<<"--${2#*--}"
    [[ ${targets_of[$name]:-} ]] || { option_names+=("$name") && help_of[$name]=$3; }
    letter_of[$name]=${letter% } value_of[$name]=$value targets_of[$name]+=" $1"
    long_name[$name]=$name long_name[${2%% *}]=$name
}

# pass_on ARRAY FILTER SPEC[: HELP]...: collects these options of FILTER, with their names, for
# handing on. Several arrays may collect the same option.
pass_on() {
    local spec help
    for spec in "${@:3}"; do
        help="as for $2"
        [[ $spec != *': '* ]] || help=${spec#*: }
        option "$1" "${spec%%: *}" "$help"
        is_passed_on[${spec%%[ :]*}]=1
    done
}

pass_on_encoding() {
    pass_on encoding kin-select '--encoding NAME: the encoding of text that is not UTF-8, such as cp1252'
}

pass_on_label_options() {
    pass_on label_options kin-join "--label-columns ROLE=COLUMN,...: the labels' columns, as in item=1,category=3" \
        '--split MARK|none: what stands between the labels in a cell' \
        "--min-votes N: keep an item's label only if it has this many votes or rows" \
        '--top-categories N: keep only the categories with most items' \
        '--header: the first row holds column names' '--no-header: the first row holds data' \
        '--encoding NAME: the encoding of text that is not UTF-8, such as cp1252'
    option label_encoding '--label-encoding NAME' "the labels' encoding, if it is not --encoding"
}

# wrapped FIRST INDENT TEXT: the text in 80 columns, after FIRST on its first line.
wrapped() {
    ((${#1} <= 24)) || { echo "$1" && set -- '' "${@:2}"; }
    fold -s -w $((80 - $2)) <<<"$3" |
        awk -v first="$1" -v format="%-${2#0}s%s\n" '{ sub(/ $/, ""); printf format, first, $0; first = "" }'
}

show_option() {
    local letter=${letter_of[$1]:+${letter_of[$1]},} target=${targets_of[$1]##* }
    wrapped "  ${letter:-   } $1${value_of[$1]:+ }${value_of[$1]}" 26 \
        "${help_of[$1]}${!target:+ (default: ${!target})}"
}

show_help() {
    local name for_reading=()
    printf '%s - %s\n\nUsage: %s [options] %s\n\n' "$program" "$summary" "$program" "$operands"
    wrapped Reads: 8 "$reads"
    wrapped Writes: 8 "$writes"
    [[ -z ${details:-} ]] || { echo && wrapped '' 0 "$details"; }
    printf '\nOptions:\n'
    for name in "${option_names[@]}"; do
        case $name in
        *columns | *encoding | *header | --separator | --split* | --min-votes | --top-categories) for_reading+=("$name") ;;
        *) show_option "$name" ;;
        esac
    done
    ((${#for_reading[@]} == 0)) || printf '\nOptions for reading files:\n'
    for name in "${for_reading[@]}"; do show_option "$name"; done
    printf '\nExample:\n  %s\n' "$example"
}

show_version() {
    kin-top --version | sed "s/^kin-top/$program/"
}

# Prints what a function does, in one write, and ends the program.
answer() {
    local text
    text=$("$1")
    exec cat <<<"$text"
}

# take_option NAME ARGUMENT...: stores its values, and sets `taken` to their number.
take_option() {
    local name=${long_name[$1]:-} kinds
    [[ $name ]] || fail_usage "unknown option $1"
    read -ra kinds <<<"${value_of[$name]}"
    local kind=${kinds[*]} values=("${@:2:${#kinds[@]}}")
    taken=${#kinds[@]}
    ((taken < $#)) || fail_usage "$1 needs $kind"
    [[ $kind != N || $2 =~ ^(0|[1-9][0-9]{0,17})$ ]] || fail_usage "$1 takes a whole number, not '$2'"
    [[ $kind != +([[:lower:]])'|'* || ($2 != *'|'* && "|$kind|" == *"|$2|"*) ]] ||
        fail_usage "$1 takes one of ${kind//|/, }, not '$2'"
    [[ ! ${is_passed_on[$name]:-} ]] || values=("$name" "${values[@]}")
    local -n target
    for target in ${targets_of[$name]}; do
        if [[ $(declare -p "${!target}") == 'declare -a'* ]]; then
            target+=("${values[@]}")
            [[ $kind != FILE ]] || file_options+=("${!target}[$((${#target[@]} - 1))]")
        else
            printf -v target %s "${values[0]-1}"
            [[ $kind != FILE ]] || file_options+=("${!target}")
        fi
    done
}

# Fills the options' variables, and `files` with the operands.
parse_arguments() {
    local taken wanted no_default=''
    option threads '-j --jobs N' 'the number of threads (default: one for each core)'
    option quiet '-q --quiet' 'say nothing on stderr but errors'
    option no_default '-h --help' 'show this help'
    option no_default --version 'show the version'
    while (($#)); do
        case $1 in
        --) files+=("${@:2}") && break ;;
        -h | --help) answer show_help ;;
        --version) answer show_version ;;
        -[hq]?*) set -- "${1:0:2}" "-${1:2}" "${@:2}" ;;
        -[!-]?*) set -- "${1:0:2}" "${1:2}" "${@:2}" ;;
        --?*=*)
            [[ ${value_of[${1%%=*}]-unknown} ]] || fail_usage "${1%%=*} takes no value"
            set -- "${1%%=*}" "${1#*=}" "${@:2}"
            ;;
        -?*)
            take_option "$@"
            shift $((1 + taken))
            ;;
        *) files+=("$1") && shift ;;
        esac
    done
    read -ra wanted <<<"$operands"
    [[ ${wanted[${#files[@]}]:-[} == \[* ]] || fail_usage "missing ${wanted[${#files[@]}]%...}"
    [[ $operands == *...* ]] || ((${#files[@]} <= ${#wanted[@]})) ||
        fail_usage "too many files, starting with ${files[${#wanted[@]}]}"
    [[ $threads != 0 ]] || fail_usage '-j takes a number from 1'
    [[ -z $threads ]] || export OMP_NUM_THREADS=$threads
    [[ -z $label_encoding ]] || label_options+=(--encoding "$label_encoding")
}
