# shellcheck shell=bash
# What every recipe shares. figures.mk runs a recipe with the folder for its tables as $1, and with
# FROM, a local copy, and OPTIONS, the user's own for the pipeline, in the environment.
set -o errexit -o nounset -o pipefail
shopt -s inherit_errexit

recipe=$(basename "$0" .sh) tables=$1 origin=${FROM:-$1/download}
origin=${origin/#\~\//$HOME/}
mkdir -p "$tables"

say() {
    printf '%s: %s\n' "$recipe" "$1" >&2
}

fail() {
    say "$1"
    exit 1
}

needs() {
    command -v "$1" >/dev/null || fail "$1 is missing; install it"
}

# unpack ARCHIVE FOLDER: the folder appears only when it is whole.
unpack() {
    rm -rf "$2" "$2.part"
    mkdir "$2.part"
    case $1 in
    *.zip | *.zip.part) needs unzip && unzip -q "$(realpath -- "$1")" -d "$2.part" ;;
    *) tar -xz -C "$2.part" <"$1" ;;
    esac || fail "$1 cannot be unpacked; give a whole .zip or .tar.gz, or a folder, as FROM"
    mv "$2.part" "$2"
}

# fetch URL...: makes $origin a folder with these files, unpacked; or with FROM, the user's copy.
fetch() {
    local url name
    if [[ ${FROM:-} ]]; then
        [[ -e $origin ]] || fail "$origin: no such file or folder; check FROM"
        [[ -d $origin ]] || { unpack "$origin" "$tables/unpacked" && origin=$tables/unpacked; }
        origin=$(realpath -- "$origin")
        return
    fi
    needs curl
    mkdir -p "$origin"
    origin=$(realpath -- "$origin")
    for url; do
        name=$origin/${url##*/}
        [[ ! -e $name ]] || continue
        say "downloading $url"
        curl --fail --location --silent --show-error --retry 2 --output "$name.part" "$url" ||
            fail "cannot download $url; get it another way, and give FROM=FOLDER"
        [[ $name != *.@(zip|tar.gz) ]] || unpack "$name.part" "$origin/unpacked"
        mv "$name.part" "$name"
    done
}

# locate PATTERN...: prints the one file or folder below $origin that matches the first pattern
# that anything matches.
locate() {
    local pattern found
    for pattern; do
        mapfile -d '' found < <(find -L "$origin" -maxdepth 5 -path "*/$pattern" -print0)
        ((${#found[@]} < 2)) || fail "$origin holds several $pattern; give a narrower FROM"
        ((${#found[@]} == 0)) || { printf '%s' "${found[0]}" && return; }
    done
    fail "$origin holds no ${1##*/}; see docs/import.md for what FROM must hold"
}

# check FILE SHA256: a download must be the known file. A local copy may be another release.
check() {
    needs openssl
    [[ $(openssl dgst -sha256 <"$1") != *"$2" ]] || return 0
    [[ ${FROM:-} ]] ||
        fail "$1 is not the known file; delete $origin and retry, or accept it with FROM=$origin"
    say "${1##*/} is not the release that this recipe was tested on"
}

# save NAME COMMAND...: its output becomes that table. An unchanged one keeps its time, so that
# make does not draw again.
save() {
    local table=$tables/$1
    "${@:2}" >"$table.part"
    if cmp -s "$table.part" "$table"; then rm "$table.part"; else mv "$table.part" "$table"; fi
}

# link NAME FILE: for a file that needs no converting.
link() {
    ln -sfn "$2" "$tables/$1"
}

# draw PIPELINE EVENTS LABELS CREDIT OPTION...
draw() {
    local options=(--caption "$4" "${@:5}") all
    all="${options[*]@Q} ${OPTIONS:-}"
    # Under -j, this make could not reach the first one's job server.
    MAKEFLAGS=$(sed -E 's/ (-j[0-9]*|--jobserver-[^ ]*)//g' <<<"${MAKEFLAGS:-}") \
        "$MAKE" --no-print-directory figures DATASET= PIPELINE="$1" EVENTS="$tables/$2" \
        LABELS="$tables/$3" OPTIONS="${all//\$/\$\$}"
}
