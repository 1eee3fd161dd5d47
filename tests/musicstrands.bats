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

@test "it replaces its own results, and nothing else" {
    rows 'list item' p\ {a,b,c} q\ {c,d,a} >events
    rows 'item category' 'a x' 'd y' >labels
    mkdir tmp
    export TMPDIR=$PWD/tmp
    kin-musicstrands events labels out
    kin-musicstrands events labels out
    cp -r out before
    refused 1 'kin-affinity: ' kin-musicstrands events /dev/null out
    diff -r before out
    echo mine >>out/map.tsv
    refused 1 'out/map.tsv is in the way' kin-musicstrands events labels out
    mkdir site && echo mine >site/core.tsv
    refused 1 'site/core.tsv is in the way' kin-musicstrands events labels site
    rmdir tmp
}

@test "it fits a screen, and stands alone" {
    (($(wc -l <"$ROOT/pipelines/kin-musicstrands") <= 50))
    run -1 grep -wE 'source|eval' "$ROOT/pipelines/kin-musicstrands"
}
