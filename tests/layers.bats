# The layout of filters/, as docs/architecture.md states it. Each rule is first shown a breach.
# shellcheck disable=SC2016 # the quotes hold awk and Markdown
load common

# In `includes`, a line "FILE INCLUDED" for each include, by paths under filters/ without their
# endings, since X.c and X.h are one module.
setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    local subjects
    subjects=$(cd "$ROOT/filters" && printf '%s|' */)
    (cd "$ROOT/filters" && grep -ro --include='*.[ch]' --include='*.cc' '^#include "[^.]*' -- *) |
        sed -E "s,\.[a-z]+:#include \", ,; \, (${subjects%|}),! s, , lib/," >includes
    grep -qx 'kin-affinity lib/counting/affinity' includes
}

# only_breach PROGRAM 'FILE INCLUDED': the awk program must object to this include, and to no real one.
only_breach() {
    cat includes - <<<"$2" | awk -F '[/ ]' "$1" >breaches
    diff - breaches <<<"$2"
}

@test "a subject includes only itself and lib/, and lib/ only itself" {
    only_breach '{ split($0, side, " ") } side[2] !~ "^(lib|" $1 ")/"' 'lib/base/text plot/canvas'
}

@test "only a kin-*.c includes cli/" {
    only_breach '/ lib\/cli\// && !/^(lib\/cli\/|([a-z]+\/)?kin-)/' 'plot/canvas lib/cli/options'
}

@test "each folder of lib/ is in its README, and uses only those above it" {
    sed -n 's/^| `\([a-z]*\)` |.*/\1/p' "$ROOT/filters/lib/README.md" >order
    (cd "$ROOT/filters/lib" && printf '%s\n' */) | tr -d / | sort | diff - <(sort order)
    only_breach 'BEGIN { while ((getline folder < "order") > 0) rank[folder] = ++count }
        $1 == "lib" && rank[$5] > rank[$2]' 'lib/base/text lib/tsv/reader'
}

# Prints each module of lib/ that the five do not use, and that no two subjects share. All the
# guessing about files stays together in sniff/, whoever asks for it.
unshared() {
    awk 'function visit(module, user,    count, next_ones, i) {
            if (seen[module, user]++) return
            users[module] += user ~ /^kin-/ ? 2 : 1
            count = split(uses[module], next_ones)
            for (i = 1; i <= count; i++) visit(next_ones[i], user)
        }
        { uses[$1] = uses[$1] " " $2; modules[$1]; modules[$2] }
        END {
            for (module in modules) if (module !~ /^lib\//) { split(module, part, "/"); visit(module, part[1]) }
            for (module in modules) if (module ~ /^lib\// && module !~ /^lib\/sniff\// && users[module] < 2) print module
        }'
}

@test "lib/ holds nothing that only one subject uses" {
    cat includes - <<<'plot/canvas lib/base/stray' | unshared | diff <(echo lib/base/stray) -
}

@test "no modules include one another in a circle" {
    run -1 tsort - <<<$'a b\nb a'
    tsort includes >order
}

@test "each source file of lib/ has its own header, so that no circle hides behind a shared one" {
    for source in "$ROOT"/filters/lib/*/*.c; do [[ -f ${source%.c}.h ]] || echo "$source"; done >bare
    diff /dev/null bare
}

@test "calls that only Linux or glibc has stay behind those of base/" {
    cd "$ROOT/filters"
    run -1 grep -rnE --exclude-dir=base \
        '\b(memfd_create|memrchr|mempcpy|strchrnul|rawmemchr|qsort_r|versionsort|pipe2|sincos)\(|"/proc/' .
}
