# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with common.sh
# A pipeline declares each option once; its parsing and its --help both come from that.
# Part of common.sh.

summary='' operands='' reads='' writes='' details='' example=''
files=() file_options=()
threads='' quiet=''

specs=() targets=() helps=() traits=()

# option VARIABLE '[-x] --name [VALUE...]' HELP [required]
# What VARIABLE holds now is the default. An array collects every value, and a flag sets it to 1.
# The values N (a whole number), one|two (a choice), FILE and DIR (inputs) are checked.
option() {
    targets+=("$1") specs+=("$2") helps+=("$3") traits+=("${4:-}")
}

# pass_on ARRAY FILTER SPEC...: collects these options of FILTER, as typed, for handing on.
# Several arrays may collect the same option.
pass_on() {
    local spec
    for spec in "${@:3}"; do option "$1" "$spec" "$2" passed; done
}

# For the filters that read the user's own tables.
encoding=() label_options=() label_encoding=''

pass_on_encoding() {
    pass_on encoding kin-centrality '--encoding NAME'
}

pass_on_label_options() {
    pass_on label_options kin-affinity '--label-columns ROLE=COLUMN,...' '--split MARK|none' \
        '--min-votes N' '--top-categories N' --header --no-header '--encoding NAME'
    option label_encoding '--label-encoding NAME' "the labels' encoding, if it is not --encoding"
}

fail_usage() {
    fail "$1; see $program --help" 2
}

# wrapped FIRST INDENT TEXT: the text in 80 columns, after FIRST on its first line.
wrapped() {
    fold -s -w $((80 - $2)) <<<"$3" | awk -v first="$1" -v indent="$2" '
        { sub(/ $/, ""); printf "%" (indent ? -indent : "") "s%s\n", NR == 1 ? first : "", $0 }'
}

show_option() {
    local spec=${specs[$1]} help=${helps[$1]} target=${targets[$1]} name
    name=--${spec#*--}
    case ${traits[$1]} in
    passed) # the filter's own lines
        "$help" --help | sed -n '/^Options:/,/^$/p' | awk -v name="${name%% *}" '
            !/^        / { is_wanted = $1 == name || ($1 ~ /,$/ && $2 == name) } is_wanted'
        return
        ;;
    required) help+=' (needed)' ;;
    *) [[ -z ${!target:-} ]] || help+=" (default: ${!target})" ;;
    esac
    if [[ $spec == --* ]]; then name="      $name"; else name="  ${spec%% *}, $name"; fi
    ((${#name} <= 24)) || { echo "$name" && name=''; }
    wrapped "$name" 26 "$help"
}

show_help() {
    local index shown=' '
    printf '%s - %s\n\nUsage: %s [options] %s\n\n' "$program" "$summary" "$program" "$operands"
    wrapped Reads: 8 "$reads"
    wrapped Writes: 8 "$writes"
    [[ -z $details ]] || { echo && wrapped '' 0 "$details"; }
    printf '\nOptions:\n'
    for index in "${!specs[@]}"; do
        [[ $shown == *" ${specs[index]}; "* ]] || show_option "$index"
        shown+="${specs[index]}; "
    done
    printf '\nExample:\n  %s\n' "$example"
}

show_version() {
    kin-centrality --version | sed "s/^kin-centrality/$program/"
}

# Prints what a function does, in one write, and ends the program.
answer() {
    local text
    text=$("$1")
    printf '%s\n' "$text" 2>/dev/null || fail 'stdout: cannot write'
    exit
}

check_value() {
    local name=$1 kind=$2 value=$3
    if [[ $kind == N && ! $value =~ ^(0|[1-9][0-9]{0,17})$ ]]; then
        fail_usage "$name takes a whole number, not '$value'"
    elif [[ $kind == *'|'* && $kind != *[[:upper:]]* ]]; then
        [[ $value != *'|'* && "|$kind|" == *"|$value|"* ]] ||
            fail_usage "$name takes one of ${kind//|/, }, not '$value'"
    fi
}

# store INDEX NAME VALUE...
store() {
    local -n stored=${targets[$1]}
    local index=$1 name=$2 kind value place
    shift 2
    [[ ${traits[index]} != passed ]] || stored+=("$name")
    [[ ${traits[index]} == passed || $# != 0 ]] || printf -v "${targets[index]}" 1
    for kind in "${value_names[@]}"; do
        value=$1 place=${targets[index]}
        shift
        check_value "$name" "$kind" "$value"
        [[ $(declare -p "$place") != 'declare -a'* ]] || place+="[${#stored[@]}]"
        printf -v "$place" '%s' "$value"
        if [[ ($kind == FILE || $kind == DIR) && $place != output ]]; then
            [[ " ${file_options[*]} " == *" $place "* ]] || file_options+=("$place")
        fi
    done
}

# take_option NAME ARGUMENT...: stores its values, and sets `taken` to their number.
take_option() {
    local name=$1 index
    shift
    taken=''
    for index in "${!specs[@]}"; do
        [[ " ${specs[index]} " == *" $name "* ]] || continue
        read -ra value_names <<<"${specs[index]#*--}"
        value_names=("${value_names[@]:1}")
        taken=${#value_names[@]}
        ((taken <= $#)) || fail_usage "$name needs ${value_names[*]}"
        store "$index" "$name" "${@:1:taken}"
    done
    [[ $taken ]] || fail_usage "unknown option $name"
}

check_operands() {
    local words word required=0
    read -ra words <<<"$operands"
    for word in "${words[@]}"; do
        [[ $word == \[* ]] || ((++required <= ${#files[@]})) || fail_usage "missing ${word%...}"
    done
    [[ $operands == *...* ]] || ((${#files[@]} <= ${#words[@]})) ||
        fail_usage "too many files, starting with ${files[${#words[@]}]}"
}

# Fills the options' variables, and `files` with the operands.
parse_arguments() {
    local word index taken value_names
    option threads '-j --jobs N' 'the number of threads (default: one for each core)'
    option quiet '-q --quiet' 'say nothing on stderr but errors'
    option _ '-h --help' 'show this help'
    option _ --version 'show the version'
    while (($#)); do
        word=$1
        shift
        case $word in
        --) files+=("$@") && break ;;
        -h | --help) answer show_help ;;
        --version) answer show_version ;;
        --*=*)
            take_option "${word%%=*}" "${word#*=}" "$@"
            ((taken > 0)) || fail_usage "${word%%=*} takes no value"
            shift $((taken - 1))
            ;;
        --* | -?)
            take_option "$word" "$@"
            shift "$taken"
            ;;
        -?*)
            take_option "${word:0:2}" "${word:2}" "$@"
            if ((taken > 0)); then shift $((taken - 1)); else set -- "-${word:2}" "$@"; fi
            ;;
        *) files+=("$word") ;;
        esac
    done
    check_operands
    for index in "${!specs[@]}"; do
        [[ ${traits[index]} != required || ${!targets[index]:-} ]] ||
            fail_usage "missing --${specs[index]#*--}"
    done
    [[ $threads != 0 ]] || fail_usage '-j takes a number from 1'
    [[ -z $threads ]] || export OMP_NUM_THREADS=$threads
    [[ -z $label_encoding ]] || label_options+=(--encoding "$label_encoding")
}
