load common

@test "it gives the tables of the paper's report, and kin-plot's figures" {
    "$SAMPLERS/playlists" .
    kin-musicstrands playlists.tsv genres.tsv 'a & b'
    kin-playlists --method paper playlists.tsv genres.tsv -o report
    for table in affinity centrality correlation map; do cmp {'a & b',report}/$table.tsv; done
    cut -f 1-4 report/core.tsv | cmp - 'a & b/core.tsv'
    kin-plot heatmap report/correlation.tsv -o correlation.svg
    cmp correlation.svg 'a & b/correlation.svg'
}

@test "it draws all of the paper's figures, each with the caption" {
    "$SAMPLERS/playlists" .
    KINDRED_CAPTION='Made up' kin-musicstrands playlists.tsv genres.tsv out 2>said
    run -1 grep gnuplot said
    grep -l '>Made up<' out/*.svg | is_rows out/{bars,comparison,correlation,map,related,spie,unrelated}.svg
    grep -F "<title>$(sed -n 2p out/core.tsv | cut -f 3): affinity" out/bars.svg
    grep '<title>Centralities of .* (left) and .* (right)' out/comparison.svg
    awk -F '\t' 'NR > 1 { for (i = 2; i < NR; i++) printf "%.2f\n", $i }' out/correlation.tsv | sort -g >r
    grep -e "<title>.* $(tail -n 1 r)<" out/related.svg
    grep -e "<title>.* $(head -n 1 r)<" out/unrelated.svg
}

@test "ratings, or a table of pairs, take the place of playlists" {
    rows 'user item rating' u\ {a,b,c}\ 5 'u e 1' v\ {c,d}\ 5 'v e 4' >ratings
    rows 'item category' 'a x' 'd y' >labels
    kin-musicstrands ratings labels rated --min-rating max
    is_rows 'item1 item2 count' 'a b 1' 'a c 1' 'b c 1' 'c d 1' <rated/pairs.tsv
    kin-musicstrands rated/pairs.tsv labels paired --pairs
    diff -r rated paired
    rows 'item category' 'a x' >one
    kin-musicstrands rated/pairs.tsv one paired --pairs 2>said
    grep 'four figures are left out' said
    printf '%s\n' paired/*.svg | is_rows paired/{bars,map,spie}.svg
    refused 2 'EVENTS LABELS DIR first' kin-musicstrands --pairs rated/pairs.tsv labels out
}

@test "it replaces its own results, and nothing else" {
    rows 'list item' p\ {a,b,c} q\ {c,d,a} >events
    rows 'item category' 'a x' 'd y' >labels
    mkdir tmp
    export TMPDIR=$PWD/tmp
    kin-musicstrands events labels out
    [[ $(find out -name "*.*" ! -perm 600 | wc -l) == 14 ]]
    chmod 600 out/{core.tsv,map.svg}
    kin-musicstrands events labels out
    find out -perm 600 | sort | is_rows out/core.tsv out/map.svg
    cp -r out before
    refused 1 'kin-affinity: ' kin-musicstrands events /dev/null out
    diff -r before out
    echo mine >>out/map.tsv
    refused 1 'out/map.tsv is in the way' kin-musicstrands events labels out
    mkdir site && echo mine >site/core.tsv
    refused 1 'site/core.tsv is in the way' kin-musicstrands events labels site
    mkdir linked && ln -s nowhere linked/bars.svg
    refused 1 'linked/bars.svg is in the way' kin-musicstrands events labels linked
    rmdir tmp
}

@test "it fits a screen, and stands alone" {
    (($(wc -l <"$ROOT/pipelines/kin-musicstrands") <= 65))
    run -1 grep -wE 'source|eval' "$ROOT/pipelines/kin-musicstrands"
}
