# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with common.sh
# A report is made in an empty folder, and moved into -o when it is whole. Part of common.sh.

output='' format=svg title='' caption='' inputs=() messages='' first_note=''
work=../work # for what is thrown away

# begin "$@": reads the command line, and moves into the empty folder. From here on, what is said on
# stderr is collected for the page's notes, and reaches the user at the end.
begin() {
    option output '-o --output DIR' 'the folder for the tables, figures and index.html (needed)'
    option format '--format svg|png|pdf' 'draw the figures in this format, beside the SVG'
    option title '--title TEXT' "replaces the page's title"
    option caption '--caption TEXT' 'a credit or remark for the page and every figure'
    parse_arguments "$@"
    [[ $output ]] || fail_usage 'missing --output DIR'
    absolute output
    local existing=$output place
    until [[ -e $existing ]]; do existing=$(dirname "$existing"); done
    [[ -d $existing && -w $existing ]] ||
        fail "$existing: not a folder that can be written to; give another with -o"

    make_scratch
    mkdir "$scratch"/{results,work,streams}
    for place in "${!files[@]}"; do keep_input "files[$place]"; done
    for place in "${file_options[@]}"; do keep_input "$place"; done
    cd "$scratch/results" || exit
    messages=$scratch/messages
    exec 4>&2 2>>"$messages"
}

# keep_input VARIABLE: makes the path in it one that filters can read again and again.
keep_input() {
    local path=${!1} copy
    [[ $path != - ]] || path=/dev/stdin
    [[ -e $path ]] || fail "$path: no such file; check the name"
    [[ -r $path ]] || fail "$path: cannot be read; check its permissions"
    if [[ -d $path || (-f $path && $path != /dev/stdin && $path != /dev/fd/*) ]]; then
        absolute "$1"
    else
        copy=$scratch/streams/${path##*/}
        [[ $path != /dev/stdin || ! -e $copy ]] ||
            fail 'standard input can stand for only one file; name the other' 2
        while [[ -e $copy ]]; do copy+=+; done
        if [[ $path == /dev/stdin ]]; then cat; else cat -- "$path"; fi >"$copy"
        printf -v "$1" '%s' "$copy"
    fi
    inputs+=("${!1%/}")
}

# On a terminal, tells what is being done.
stage() {
    [[ $quiet || ! -t 4 ]] || printf '\033[K%s\r' "${1:+$program: $1...}" >&4
}

# Each message once, though several filters may notice the same, and with no folders in the names of
# files. They are sorted, since stages that run side by side speak in any order; but those of the
# program $first_note come first.
list_notes() {
    local said input
    said=$(<"$messages")
    for input in "${inputs[@]}"; do said=${said//"$input"/"${input##*/}"}; done
    said=${said//"$work/"/}
    { sed -n "/^$first_note: /p" <<<"$said" && LC_ALL=C sort <<<"$said"; } |
        awk '{ said = substr($0, length($1) + 1) } said && !seen[said]++'
}

# After a failure: all that was said, in its order.
pass_on_messages() {
    [[ $messages ]] || return 0
    local said
    said=$(awk '!seen[$0]++' "$messages")
    said=${said//"$scratch/streams/"/}
    stage ''
    [[ -z $said ]] || printf '%s\n' "${said//"$origin/"/}" >&4
}

# draw NAME KIND [OPTION...] TABLE: kin-plot into NAME.svg, and into the --format too.
draw() {
    kin-plot "${@:2}" --caption "$caption" -o "$1.svg"
    [[ $format == svg ]] || kin-plot "${@:2}" --caption "$caption" -o "$1.$format"
}

# A file that came through a pipe is known only by its bytes.
is_input() {
    local input
    for input in "${inputs[@]}"; do
        [[ ! $1 -ef $input ]] || return 0
        [[ $input != "$scratch"/* ]] || ! cmp -s "$1" "$input" || return 0
    done
    return 1
}

# The files in -o that are as the last run left them, and are no input now. .results lists them as
# cksum does. Version 0.1.0 listed only their names, after it had written them all.
list_replaceable() {
    local listed=() line name
    # kin-report may have made the page again since, and knows its own work.
    [[ ! -f $output/index.html ]] || ! kin-report --check "$output" 2>/dev/null || echo index.html
    [[ -f $output/.results ]] || return 0
    while read -r line; do
        name=${line##* }
        if [[ $name == */* || ! -f $output/$name ]] || is_input "$output/$name"; then
            continue
        elif [[ $line != "$name" ]]; then
            listed+=("$name")
        elif [[ ! $output/$name -nt $output/.results ]]; then
            echo "$name"
        fi
    done <"$output/.results"
    ((${#listed[@]} == 0)) || (cd "$output" && cksum -- "${listed[@]}" | grep -xFf .results | cut -d ' ' -f 3)
}

# A result keeps the mode of the one that it replaces. A new one is as private as the page was.
keep_modes() {
    local result old
    [[ ! -e $output/index.html ]] || chmod --reference="$output/index.html" -- "$@"
    for result; do
        old=$output/${result##*/}
        [[ ! -e $old ]] || chmod --reference="$old" -- "$result"
    done
}

# reserve FILE...: fails if a result of this name would replace a file of the user's. Figures are
# named with .svg. Call it before the work starts.
reserve() {
    local name
    [[ ! -e $output/.results ]] || grep -qsE '^([0-9]+ [0-9]+ )?index.html$' "$output/.results" ||
        fail "$output/.results is in the way, and is not Kindred's; rename it, or give another -o"
    mapfile -t replaceable < <(list_replaceable)
    for name in index.html notes.txt "$@" "${@/%.svg/.$format}"; do
        [[ ! -e $output/$name && ! -L $output/$name || " ${replaceable[*]} " == *" $name "* ]] ||
            fail "$output/$name is in the way, and is not an unchanged result of the last run there; rename it, or give another -o"
    done
}

# publish PAGE: makes index.html from the outline pipelines/PAGE.page, and moves the results into
# -o, in place of those of the last run there.
publish() {
    await
    stage 'writing the page'
    list_notes >notes.txt
    kin-report --outline "$pipelines/$1.page" ${title:+--title "$title"} --caption "$caption" .
    local results=(*) incoming tries=0
    cksum -- "${results[@]}" >.results

    # Copying to another disk can fail halfway; renaming within one cannot.
    mkdir -p "$output"
    incoming=$(mktemp -d "$output/.incoming.XXXXXX")
    temporary+=("$incoming")
    mv -- "${results[@]}" .results "$incoming"
    # Only one run can make this folder, so that two never leave a mix.
    until mkdir "$output/.lock" 2>/dev/null; do
        ((++tries < 100)) || fail "another run is writing to $output; if none is, remove .lock there"
        sleep 0.1
    done
    temporary+=("$output/.lock")
    trap '' HUP INT TERM
    format=svg reserve "${results[@]}"
    keep_modes "$incoming"/*
    rm -f -- "${replaceable[@]/#/"$output/"}"
    mv -f "$incoming"/* "$incoming/.results" "$output"

    stage ''
    [[ $quiet ]] || { list_notes && note "wrote ${output#"$origin/"}/index.html"; } >&4 2>&4
    messages=''
}
