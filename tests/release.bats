# shellcheck disable=SC2317 # for_all calls the checks
load common

# Lists the programs, and saves each one's help and man page.
setup_file() {
    local program
    for program in "$ROOT"/filters/{,*/}kin-*.c "$ROOT"/pipelines/kin-*; do
        program=$(basename "$program" .c)
        [[ $program == kin-audio && ! -x $KINDRED_OUT/bin/kin-audio ]] || echo "$program"
    done >"$BATS_FILE_TMPDIR/programs"
    cd "$BATS_FILE_TMPDIR" || return
    while read -r program; do "$program" --help >"$program.help"; done <programs
    # shellcheck disable=SC2046 # the names have no spaces
    "$ROOT/scripts/release/man-pages" man $(cat programs)
}

# for_all CHECK: runs a function on every program, and names all for which it fails.
for_all() {
    local program failed=''
    for program in $(<"$BATS_FILE_TMPDIR/programs"); do
        "$1" "$program" "$BATS_FILE_TMPDIR/$program.help" || failed+=" $program"
    done
    echo "failed:$failed"
    [[ ! $failed ]]
}

is_pipeline() {
    [[ -f $ROOT/pipelines/$1 ]]
}

options_in() {
    sed -En '/^Options.*:$/,/^$/s/^  (-., |    )(--[a-z0-9-]+).*/\2/p' "$1"
}

render() {
    groff -k -t -man -Tutf8 -P-cbou -ww "$@"
}

make_inputs() {
    rows 'list item' p\ {a,b,c,d} q\ {d,a,c,b} r\ {b,a} >events
    rows 'item1 item2 count' 'a b 3' 'a c 1' 'b c 2' 'c d 5' 'b d 1' >pairs
    rows 'item category' 'a x' 'b x' 'c y' 'd y' >labels
    rows 'item x y' 'a 90 10' 'b 70 80' 'c 20 60' 'd 10 100' >matrix
    rows 'piece onset duration pitch chord tonic mode' 'p 0 1 60  C major' >notes
    printf 'X:1\nT:One\nK:C\nCDEF|\n' >tune
    echo 'Am F C G' >chart
    kin-fit -q -l labels --model gaussian matrix >model
    drums swing 110 2 1 >sound
}

# The arguments of a run that works, with the main input last.
declare -gA arguments=(
    [kin-abc]=tune [kin-affinity]='-l labels pairs' [kin-audio]=sound [kin-bag]=notes
    [kin-bridges]='-l labels matrix' [kin-centrality]=matrix [kin-chords]=chart [kin-cooccur]=events
    [kin-correlate]=matrix [kin-explain]='-l labels a x pairs' [kin-import]='lines chart'
    [kin-fit]='-l labels --model gaussian matrix' [kin-interval]='matrix matrix'
    [kin-join]='labels matrix' [kin-mds]=matrix [kin-mean]='-l labels matrix' [kin-nearest]=matrix
    [kin-plot]='heatmap matrix' [kin-predict]='model matrix' [kin-score]='-l labels matrix'
    [kin-select]='--rows a matrix' [kin-suggest]='-l labels pairs' [kin-top]=matrix
    [kin-cluster]=pairs [kin-similar]=pairs [kin-umap]=matrix [kin-weigh]='--measure cosine pairs'
)

# These write into a folder, and have tests of their own for that.
writes_a_folder() {
    is_pipeline "$1" || [[ $1 == kin-report ]]
}

@test "every --help has the one shape, within 80 columns" {
    check() {
        head -n 1 "$2" | grep -qE "^$1 - [a-zA-Z].*[^.]$" &&
            grep -oE '^(Usage|Reads|Writes|Options|Example):' "$2" |
            is_rows Usage: Reads: Writes: Options: Example: &&
            sed -n '/^Example:/,$p' "$2" | grep -qF "$1" &&
            sed '/^Example:/,$d' "$2" | awk 'NR > 3 && !/^ +--/ && length > 80 { print; exit 1 }' &&
            [[ ! $(options_in "$2" | sort | uniq -d | tee /dev/stderr) ]] &&
            options_in "$2" | grep -xE -- '--(jobs|quiet|help|version)' |
            if [[ $1 == kin-musicstrands ]]; then # kept plain, for copying
                is_rows --help --version
            else
                is_rows --jobs --quiet --help --version
            fi
    }
    for_all check
}

@test "a filter's own options come first, and those for reading files under one heading" {
    check() {
        is_pipeline "$1" && return
        sed '/^Options for reading files:/,$d' "$2" >own
        ! options_in own | grep -xE -- '--(encoding|separator|(no-)?header|(label|name)-columns)'
    }
    for_all check
    sed -n '/^Options for reading files:/,$p' "$BATS_FILE_TMPDIR/kin-affinity.help" >reading
    options_in reading | grep -xE -- '--(labels|decay|jobs|split|encoding)' | is_rows --split --encoding
}

@test "every program tells its version" {
    version=$(sed -n 's/^VERSION := //p' "$ROOT/Makefile")
    check() { [[ $("$1" --version) == "$1 (Kindred) $version" ]]; }
    for_all check
}

@test "an unknown option or a bad value is exit 2, with no output" {
    check() { refused 2 "$1: " "$1" --no-such-option && refused 2 "$1: " "$1" -j 0; }
    for_all check
}

@test "a letter stands for the same option in every program" {
    cat "$BATS_FILE_TMPDIR"/*.help | grep -oE '^  -., --[a-z-]+' | sort -u >letters
    grep -F -- '-l, --labels' letters
    [[ ! $(cut -d , -f 1 letters | uniq -d | grep -F -f - letters | tee /dev/stderr) ]]
}

@test "every filter gives the same from a file and a pipe, and is silent with -q" {
    make_inputs
    check() {
        writes_a_folder "$1" && return
        read -ra words <<<"${arguments[$1]}"
        "$1" -q "${words[@]}" >from-file 2>said && [[ -s from-file && ! -s said ]] &&
            "$1" "${words[@]:0:${#words[@]}-1}" - -j 1 <"${words[-1]}" |
            sed "s/^stdin/${words[-1]}/" | cmp - from-file
    }
    for_all check
}

@test "every filter refuses empty input" {
    make_inputs
    : >empty
    check() {
        writes_a_folder "$1" && return
        read -ra words <<<"${arguments[$1]}"
        refused 1 "$1: " "$1" "${words[@]:0:${#words[@]}-1}" empty
    }
    for_all check
}

@test "every pipeline refuses empty input, and leaves nothing" {
    : >empty
    check() {
        is_pipeline "$1" || return 0
        read -ra words < <(sed -n 's/^Usage: [^ ]*//p' "$2" | sed -E 's/\[[^]]*\]//g; s/DIR/results/; s/[A-Z][^ ]*/empty/g')
        grep -q -- '-o, --output' "$2" && words+=(-o results)
        refused 1 'kin-' "$1" "${words[@]}" </dev/null && [[ ! -e results ]]
    }
    for_all check
}

@test "a full disk is an error" {
    make_inputs
    check() {
        local status=0
        read -ra words <<<"${arguments[$1]:---help}"
        "$1" "${words[@]}" >/dev/full 2>said || status=$?
        [[ $status == 1 ]] && grep -qE 'No space left|cannot write' said
    }
    for_all check
}

@test "each filter links only what it calls" {
    needs_program readelf
    declare -A prefixes=([z]='inflate|deflate|gz' [pcre2]=pcre2_ [utf8proc]=utf8proc_ [soxr]=soxr_
        [openblas]='cblas_|openblas_' [lapacke]=LAPACKE_ [sndfile]=sf_ [fftw3f]=fftwf_
        [simdjson]=_ZN8simdjson)
    check() {
        local library
        is_pipeline "$1" && return
        readelf --wide --dynamic --dyn-syms "$KINDRED_OUT/bin/$1" >linked
        for library in "${!prefixes[@]}"; do
            if grep -qE "NEEDED.*\[lib${library}[-.]" linked; then
                grep -qE "UND (${prefixes[$library]})" linked || return
            fi
        done
        [[ $1 == kin-audio ]] || ! grep -E 'libsndfile|libsoxr|libfftw' linked
    }
    for_all check
    readelf --dynamic "$KINDRED_OUT/bin/kin-cooccur" >linked
    run -1 grep -E 'blas|lapack|pcre|simdjson|stdc' linked
}

@test "man pages render without warnings, with every word of the help and an entry for each option" {
    needs_program groff
    words() { tr -cs '[:alnum:]' '\n' | sort -u; }
    check() {
        local page=$BATS_FILE_TMPDIR/man/man1/$1.1 option
        render "$page" >rendered 2>warnings && diff /dev/null warnings || return
        sed -E 's/^(Usage|Options|Example)://' "$2" | words | comm -23 - <(words <rendered) |
            grep . && return 1
        for option in $(options_in "$2"); do
            grep -A 1 '^\.TP' "$page" | grep -qF -- "${option//-/\\-}\\fR" || return
        done
    }
    for_all check
}

@test "kindred(7) holds the manual's conventions and tables, and lists every program" {
    needs_program groff
    needs_program lowdown
    render "$BATS_FILE_TMPDIR/man/man7/kindred.7" >rendered 2>warnings
    diff /dev/null warnings
    sed -n 's/^## //p' "$ROOT"/docs/{conventions,tables}.md | tr -d '`' >headings
    [[ -s headings ]]
    while read -r heading; do grep -qF -- "$heading" rendered; done <headings
    run -1 grep -E '```|\*\*|\]\(|\|---' rendered
    check() { grep -qF "$1(1)" rendered; }
    for_all check
}

# completions WORD...: what is offered for the last word.
completions() {
    bash -c 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _kindred "$1" "${!#}"
        printf "%s\n" "${COMPREPLY[@]}"' "$ROOT/scripts/release/completion.bash" "$@" | LC_ALL=C sort
}

@test "completion offers every option" {
    check() { completions "$1" -- | diff - <(options_in "$2" | LC_ALL=C sort); }
    for_all check
}

@test "completion offers choices, kinds and formats, and leaves files to the shell" {
    completions kin-fit --model l | is_rows linear logistic
    completions kin-fit --model = g | is_rows gaussian
    completions kin-cooccur --min-rating '' | is_rows max
    completions kin-plot -o map.svg sca | is_rows scatter scatter3d
    completions kin-import r | is_rows regex
    completions kin-plot map '' | is_rows ''
    completions kin-plot -l '' | is_rows ''
    completions kin-top '' | is_rows ''
}
