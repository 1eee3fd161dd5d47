# shellcheck shell=bash
# Bash completion for every kin-* program, from the program's own --help.
# Where it offers nothing, bash completes file names.

# Prints a line for each spelling of each option: the spelling, then the names of its values.
_kindred_options() {
    "$1" --help 2>/dev/null | sed -En '
        /^Options.*:$/,/^$/ {
            s/^  (-[a-zA-Z]), (--[a-z0-9-]+)(( [^ ]+)*).*/\1\3\n\2\3/p
            s/^      (--[a-z0-9-]+( [^ ]+)*).*/\1/p
        }'
}

# A program that wants a KIND or FORMAT first lists them when it is given one that it does not know.
_kindred_first_words() {
    "$1" --help 2>/dev/null | grep -qE '^Usage: .*\] (KIND|FORMAT)' &&
        "$1" '?' 2>&1 </dev/null | sed -En 's/.*; (give|choose from) //; T; s/,| or / /gp'
}

_kindred() {
    local program=${1/#\~\//$HOME/} current=$2 name values words='' at pending=0 operands=0
    local -a value_names
    local -A takes=()
    while read -r name values; do takes[$name]=$values; done < <(_kindred_options "$program")

    # Bash makes a word of the = in --name=VALUE.
    for ((at = 1; at < COMP_CWORD; at++)); do
        name=${COMP_WORDS[at]}
        if [[ $name == = ]]; then
            continue
        elif ((pending > 0)); then
            pending=$((pending - 1))
        elif [[ $name == -?* ]]; then
            values=${takes[$name]:-}
            read -ra value_names <<<"$values"
            pending=${#value_names[@]}
        else
            operands=$((operands + 1))
        fi
    done

    if ((pending > 0)); then
        # Alternatives in capitals, such as the R of R|max, stand for something else.
        [[ $values != *'|'* ]] || words=$(tr '|' '\n' <<<"$values" | grep '^[[:lower:]]')
    elif [[ $current == -* ]]; then
        words=$(printf '%s\n' "${!takes[@]}" | grep '^--')
    elif ((operands == 0)); then
        words=$(_kindred_first_words "$program")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

_kindred_register() {
    local program
    for program in "$(dirname "$(realpath "${BASH_SOURCE[0]}")")"/bin/kin-*; do
        complete -o default -F _kindred "${program##*/}"
    done
}
_kindred_register
