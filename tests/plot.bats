#!/usr/bin/env bats
load common

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    rows 'item Rock Pop Jazz' 'ann 0.503 0.501 0.498' 'bob 0.502 0.5 0.499' \
        'cat 0.499 0.504 0.5' 'dan 0.497 0.499 0.505' 'eve 0.501 0.502 0.4985' \
        'fay 0.5 0.498 0.501' >affinity.tsv
    rows 'item Rock Pop Jazz' 'ann 100 60 20' 'bob 80 40 40' 'cat 40 100 60' 'dan 20 20 100' \
        'eve 60 80 30' 'fay 50 10 80' >centrality.tsv
    rows 'item category' 'ann Rock' 'bob Rock' 'eve Rock' 'cat Pop' 'eve Pop' 'dan Jazz' >labels.tsv
    rows 'item x y' 'ann 0 0' 'bob 4 0' 'cat 4 3' 'dan 0 3' 'eve 2 1' 'fay 1 2' >map.tsv
    rows 'category mean deviation' 'Rock 0.5 2' 'Pop -1 1' >fit.tsv
    rows 'category fifths=-1 fifths=0 fifths=1' 'Rock 1 2 1' 'Pop 5 3 2' >observed.tsv
    rows 'item share' 'bob 0.00004' 'cat -0.00001' '(rest) 0.0002' >why.tsv
    rows 'category threshold fpr tpr' 'Rock NA 0 0' 'Rock 0.8 0 0.5' 'Rock 0.4 0.5 0.5' \
        'Rock 0.3 0.5 1' 'Rock 0.1 1 1' >roc.tsv
}

# The arguments of one figure of each kind.
KINDS=(
    'bars --item ann affinity.tsv' 'spie --item ann centrality.tsv' 'scatter affinity.tsv'
    'scatter3d affinity.tsv' 'map --item ann map.tsv' 'heatmap affinity.tsv' 'sizes affinity.tsv'
    'explanation why.tsv' 'roc roc.tsv' 'weights map.tsv' 'groups affinity.tsv'
    'histograms observed.tsv' 'curves --fit fit.tsv observed.tsv' 'surface fit.tsv'
)

# Every text of an SVG, in the order drawn.
texts() {
    sed -n 's|.*<text[^>]*>\(.*\)</text>.*|\1|p' "$1" | sed 's/<[^>]*>//g' |
        sed 's/&lt;/</g; s/&#x3e;/>/g; s/&#x26;/\&amp;/g; s/&amp;/\&/g'
}

shows() {
    texts "$1" | grep -xF -- "$2" >/dev/null
}

# The texts on one line, so that wrapping does not matter.
says() {
    texts "$1" | tr '\n' ' ' | grep -F -- "$2" >/dev/null
}

# "x y text" for every text.
text_places() {
    awk -F '[(,)]' '/<g transform="translate/ { x = $2; y = $3 }
        /<text/ { gsub(/<[^>]*>|\t/, ""); print x, y, $0 }' "$1"
}

# "x y colour" for every point.
points() {
    sed -n "s/.*translate(\(.*\),\(.*\)) scale.*color='rgb( *\(.*\))'.*/\1 \2 \3/p" "$1" | sed 's/, */,/g'
}

# "colour x,y x,y ..." for every filled shape.
shapes() {
    tr -s '\n\t ' ' ' <"$1" | grep -o "<polygon fill = 'rgb([^>]*" |
        sed "s/, */,/g; s/.*rgb( *//; s/).*points = '/ /; s/ *'.*//"
}

# Items i1 to iN, in `categories` categories whose sizes fall, with places on a map.
random_map() {
    awk -v items="$1" -v categories="$2" 'BEGIN {
        srand(1); OFS = "\t"; print "item", "x", "y"; print "item", "category" >"labels.tsv"
        for (i = 1; i <= items; i++) {
            print "i" i, rand() + rand() + rand(), rand() + rand()
            print "i" i, "g" int(categories * rand() ^ 2) >"labels.tsv"
        } }' >map.tsv
}

@test "every script has a kind that draws SVG, PNG, PDF and text, with a title and a caption" {
    diff <(printf '%s\n' "${KINDS[@]%% *}" theme | sort) <(basename -s .gp "$ROOT"/plots/*.gp | sort)
    for kind in "${KINDS[@]}"; do
        read -ra words <<<"$kind -l labels.tsv --title Heading --caption Credit"
        for format in svg png pdf; do
            kin-plot "${words[@]}" -o "figure.$format"
        done
        shows figure.svg Heading
        shows figure.svg Credit
        [[ $(tail -n 2 figure.svg) == '</svg>' && $(head -c 4 figure.png) == ?PNG ]]
        [[ $(head -c 4 figure.pdf) == %PDF ]]
        kin-plot "${words[@]}" >figure.txt
        [[ $(head -n 1 figure.txt) == '  Heading' && $(tail -n 1 figure.txt) == '  Credit' ]]
        run -1 grep $'[\e\f]' figure.txt
    done
}

@test "gnuplot, run by hand on --data's table, draws the same bytes for every kind, and warns of nothing" {
    export CAIRO_DEBUG_PDF=1
    mkdir elsewhere
    # Scripts must not take up a file of this name.
    echo 'exit error "the wrong theme"' >elsewhere/theme.gp
    for kind in "${KINDS[@]}"; do
        read -ra words <<<"$kind -q -l labels.tsv --caption Credit"
        kin-plot "${words[@]}" --data >table.tsv
        [[ $(awk -F '\t' '{ print NF }' table.tsv | uniq | wc -l) == 1 ]]
        for format in svg png pdf; do
            kin-plot "${words[@]}" -o "direct.$format"
            (cd elsewhere && gnuplot -d -c "$ROOT/plots/${words[0]}.gp" ../table.tsv "hand.$format") 2>messages
            diff /dev/null messages
            [[ $format != pdf ]] || LC_ALL=C sed -i.old '/^ *.CreationDate (D:/s/./ /g' elsewhere/hand.pdf
            cmp "direct.$format" "elsewhere/hand.$format"
        done
        run -1 grep -a CreationDate direct.pdf
    done
}

@test "a copy of a script draws in any folder, with the theme beside it or else kin-plot's" {
    mkdir "it's a paper" paper
    kin-plot sizes --data labels.tsv >table.tsv
    kin-plot sizes --script | cmp - "$ROOT/plots/sizes.gp"
    sed 's/^least_step = 1/&; x_label = "Artists"/' "$ROOT/plots/sizes.gp" | tee paper/mine.gp >"it's a paper/mine.gp"
    gnuplot -c "it's a paper/mine.gp" table.tsv "it's a paper/\`touch ran\`.svg"
    shows "it's a paper/\`touch ran\`.svg" Artists
    [[ ! -e ran ]]
    kin-plot theme --script | sed 's/0x0072b2/0x010203/' >paper/theme.gp
    gnuplot -c paper/mine.gp table.tsv mine.svg
    [[ $(shapes mine.svg | head -n 1) == '1,2,3 '* ]]
    gnuplot -c paper/mine.gp table.tsv | grep -E '^ +Artists$'
    refused 1 usage gnuplot -c paper/mine.gp table.tsv mine.jpg
    refused 1 'kin-plot KIND --data' gnuplot -c paper/mine.gp labels.tsv mine.svg
    refused 1 'must be a file' gnuplot -c paper/mine.gp <(cat table.tsv) mine.svg
    refused 1 'cannot open' gnuplot -c paper/mine.gp table.tsv missing/mine.svg
}

@test "every kind takes a size and a font, and keeps its texts on the page" {
    for kind in "${KINDS[@]}"; do
        read -ra words <<<"$kind -l labels.tsv"
        kin-plot "${words[@]}" --size 4x3in --font 'Liberation Serif,6' -o small.svg
        grep -q 'width="384" height="288"' small.svg
        grep -q 'font-family="Liberation Serif" font-size="8.00"' small.svg
        text_places small.svg | awk '$1 < 0 || $1 > 384 || $2 < 0 || $2 > 288 { print; bad = 1 }
            END { exit bad || !NR }'
    done
    refused 2 85x60mm kin-plot map --size 85mm -o a.svg map.tsv
    refused 2 'each side' kin-plot map --size 4x3 -o a.svg map.tsv
    refused 2 family kin-plot map --font 'a"b' -o a.svg map.tsv
    refused 2 terminal kin-plot map --size 800x600 map.tsv
}

# Long names in 20 categories, with their figures' tables.
crowded() {
    random_map 600 20
    sed -i.old 's/\tg\(.*\)/\tThe \1 Lords of the Rings, and Their Two Towers (2002)/' labels.tsv
    awk -v OFS='\t' 'BEGIN { print "list", "item"; for (i = 0; i < 6000; i++) print int(i / 6), "i" 1 + int(600 * rand()) }' |
        kin-cooccur -q | kin-affinity -q -l labels.tsv >affinity.tsv
    kin-centrality affinity.tsv | tee centrality.tsv | kin-top >core.tsv
    kin-correlate affinity.tsv >correlation.tsv
    CROWDED=("${KINDS[@]//ann/i1}" 'map --core core.tsv map.tsv' 'heatmap correlation.tsv'
        'spie --pair i1 i2 centrality.tsv' 'weights affinity.tsv' 'histograms affinity.tsv')
}

@test "on A4, 170 mm by 250, no figure's text is under 7 points" {
    crowded
    for kind in "${CROWDED[@]}"; do
        read -ra words <<<"$kind -q -l labels.tsv"
        kin-plot "${words[@]}" -o figure.svg
        grep -oE '(^ width|height|font-size)="[0-9.]+' figure.svg | awk -F '"' -v kind="$kind" '
            NR <= 2 { side[NR] = $2; next } /font/ && (!least || $2 < least) { least = $2 }
            END { scale = 643 / side[1] < 945 / side[2] ? 643 / side[1] : 945 / side[2]
                print kind, side[1], side[2], least; exit 0.75 * least * scale < 7 }'
    done
}

@test "at a column's width, text is as large as asked, and a map keeps half of the page" {
    crowded
    for kind in "${CROWDED[@]}"; do
        read -ra words <<<"$kind -q -l labels.tsv --size 85x70mm --font Times,7"
        kin-plot "${words[@]}" -o figure.svg
        grep -o 'font-size="[0-9.]*' figure.svg | sort -u | is_rows 'font-size="9.33'
        text_places figure.svg | awk 'NF > 2 && ($1 < 0 || $1 > 321 || $2 < 0 || $2 > 265) { print; bad = 1 }
            END { exit bad || !NR }'
    done
    kin-plot map -l labels.tsv --core core.tsv --size 85x70mm --font Times,7 -o map.svg map.tsv
    says map.svg 'largest of 20 categories'
    # The border is the last path.
    grep -o "d='M[^Z]*Z" map.svg | tail -n 1 | tr -c '0-9.\n' ' ' |
        awk '{ print; area = ($5 - $1) * ($4 - $2) } END { exit area < 321 * 265 / 2 }'
}

@test "tiny, tied and undefined values draw without a word from gnuplot" {
    rows 'item Rock' 'ann 100' >1.tsv
    rows 'item Rock Pop Jazz' {ann,bob}' 100 100 100' >2.tsv
    rows 'item Rock Pop Jazz' 'ann NA NA NA' 'bob 0 0 100' >3.tsv
    rows 'label Rock Pop' 'Rock 3 0' 'Pop 0 2' | kin-plot heatmap -o a.svg 2>said
    rows 'item Rock' 'ann NA' 'bob NA' 'cat 1' | kin-plot heatmap -n 1 -o a.svg 2>>said
    rows 'item share profile' '(rest) 0 NA' | kin-plot explanation -o a.svg 2>>said
    for table in {1,2,3}.tsv; do
        for kind in {bars,spie}' --item ann' heatmap sizes weights groups histograms scatter{,3d} map; do
            [[ $table != 1.tsv || $kind != @(scatter*|map) ]] || continue
            read -ra words <<<"$kind -l labels.tsv $table"
            kin-plot "${words[@]}" -o a.svg 2>>said
            kin-plot "${words[@]}" >a.txt 2>>said
        done
    done
    run -1 grep gnuplot said
}

@test "--words gives a figure the data's own words, and leaves names alone" {
    sed -i.old 's/Jazz/[item]/' labels.tsv affinity.tsv centrality.tsv
    for kind in "${KINDS[@]}"; do
        read -ra words <<<"$kind -q -l labels.tsv --words movieId,group"
        kin-plot "${words[@]}" -o "${words[0]}.svg"
        # These two name the first column of their table.
        [[ $kind == @(heatmap|groups)* ]] || run -1 grep -iE '(^|[^[])item|categor|label' <(texts "${words[0]}.svg")
    done
    shows map.svg 'Map of 6 films'
    shows map.svg 'no group'
    shows sizes.svg 'Films per group'
    shows scatter3d.svg 'Rock, Pop and [item]'
}

@test "a title is only text" {
    printf '%s\t%s\t%s\n' item category provenance '(rest)' 'Home | Garden' given None None given \
        bob '(rest)' given >exact.tsv
    printf '%s\t%s\t%s\t%s\n' item 'Home | Garden' None '(rest)' '(rest)' 90 20 10 None 30 80 50 >odd.tsv
    kin-plot spie -l exact.tsv --pair '(rest)' None -o spie.svg odd.tsv
    says spie.svg '(rest) is listed under Home | Garden. None is listed under None.'
    kin-plot sizes -o sizes.svg exact.tsv
    for name in 'Home | Garden' None '(rest)'; do shows sizes.svg "$name"; done
    rows 'item share profile' 'bob 0.5 1' '(rest) 0.25 1' | kin-plot explanation -o why.svg
    shows why.svg '(rest)'
}

@test "a scatter plot of probabilities has the table's correlation, or none" {
    rows 'item Rock Pop' 'ann 0.01 0.99' 'bob 0.9 0.1' 'cat 0.5 0.5' >membership.tsv
    rows 'category Pop Rock' 'Pop 1 -0.67' 'Rock -0.67 1' >correlation.tsv
    kin-plot scatter --stats correlation.tsv -o scatter.svg membership.tsv
    shows scatter.svg 'Rock and Pop: correlation -0.67'
    kin-plot scatter -o scatter.svg membership.tsv
    shows scatter.svg 'Rock and Pop'
    refused 1 'no column' kin-plot scatter --pair Rock Jazz --stats correlation.tsv affinity.tsv
}

@test "a map of a few points names them all" {
    kin-plot map -o map.svg map.tsv
    texts map.svg | grep -xE '[a-z]{3}' | is_rows ann bob cat dan eve fay
}

@test "an SVG's only title is the figure's, and its description the caption" {
    kin-plot heatmap --title "R&B <it's> \\n/|" --caption Credit -o figure.svg affinity.tsv
    grep -e '<title' -e '<desc' figure.svg |
        diff - <(printf '%s\n' '<title>R&amp;B &lt;it&#39;s&gt; &#92;n/|</title>' '<desc>Credit</desc>')
}

@test "--names shows titles, and an item may be typed by either" {
    rows 'item title' 'ann Annabel' 'bob Robert' 'cat Catherine' >titles.tsv
    for kind in 'bars affinity.tsv' 'spie centrality.tsv' 'scatter affinity.tsv' 'map map.tsv' \
        'scatter3d affinity.tsv' 'histograms affinity.tsv'; do
        read -ra words <<<"$kind -l labels.tsv --names titles.tsv"
        kin-plot "${words[@]}" --item ann --data >by-id.tsv
        kin-plot "${words[@]}" --item annabel --data | cmp - by-id.tsv
        grep -q Annabel by-id.tsv
    done
    kin-plot explanation --names titles.tsv --data why.tsv | grep -q Robert
    kin-plot heatmap --names titles.tsv --data affinity.tsv | grep -q Catherine
}

@test "probabilities have no neutral value, and an item's highest are the ones shown" {
    rows 'item Rock Pop Jazz' 'ann 0.01 0.19 0.8' 'bob 0.9 0.07 0.03' >membership.tsv
    kin-plot bars --item ann -n 2 -o bars.svg membership.tsv
    shows bars.svg 'ann: probability of each category'
    says bars.svg 'the 2 highest of 3'
    # Both start at 0.
    shapes bars.svg | awk -F '[ ,]' '{ width[NR] = $6 - $4 } END { printf "%.1f\n", width[1] / width[2] }' |
        grep -x 4.2
    kin-plot scatter -o scatter.svg membership.tsv
    shows scatter.svg 'Probability of Rock'
    run -1 grep neutral bars.svg scatter.svg
}

@test "the learned method's votes are drawn in per cent, without the rest" {
    rows 'item share profile explained category' 'bob 0.25 1 ann Rock' 'cat -0.125 0 ann Rock' \
        '(rest) 0.4 NA ann Rock' | kin-plot explanation -o why.svg
    texts why.svg | grep -xE -- '-?[0-9]+\.[0-9]' | xargs | grep -x -- '25.0 -12.5'
    shows why.svg 'items of this category'
    run -1 grep -e affinity -e rest why.svg
}

@test "forty categories with long names each have a colour and a place in the key" {
    random_map 4000 40
    sed -i.old 's/\tg\(.*\)/\tGeorge Strait, Alan Jackson \1 …/' labels.tsv
    kin-plot map -l labels.tsv -o map.svg map.tsv
    [[ $(points map.svg | cut -d ' ' -f 3 | sort -u | wc -l) == 40 ]]
    [[ $(text_places map.svg | grep George | cut -d ' ' -f 1,2 | sort -u | wc -l) == 40 ]]
}

@test "an SVG is the same on every run, whatever the locale, threads and user's gnuplot settings" {
    echo 'set grid' >.gnuplot
    for kind in "${KINDS[@]}"; do
        read -ra words <<<"$kind -l labels.tsv"
        kin-plot "${words[@]}" -j 1 -o first.svg
        HOME=$PWD GNUTERM=dumb LC_ALL=de_DE.UTF-8 kin-plot "${words[@]}" -j 3 -o second.svg
        cmp first.svg second.svg
    done
}

@test "names are drawn as typed and never run" {
    # shellcheck disable=SC2016,SC1003
    for name in lo_fi 'R&B' a@b '#1 Hits' '7" single' "it's" 'x^{2}' 'a\n\0421\' '<b>&amp;' \
        '&#x41;]]>' '`touch ran`' '$(touch ran)' '";system("touch ran");"' '%s %n' 'Björk 坂本' \
        END Inf 010 "'x'" '@KEY' '12"3' "'\$(touch ran)'"; do
        printf 'item\t%s\tPop\n%s\t0.6\t0.4\nbob\t0.4\t0.7\n' "$name" "$name" >odd.tsv
        printf 'item\tcategory\n%s\t%s\n' "$name" "$name" >odd-labels.tsv
        # As the name of a point, in the legend, as a title and as a caption.
        kin-plot map -l odd-labels.tsv --split none --item "$name" --title "$name" --caption "$name" \
            -o map.svg odd.tsv
        [[ $(texts map.svg | grep -cxF -- "$name") == 4 ]]
        # As a row, a column and the quantity.
        kin-plot heatmap --quantity "1$name" -o heatmap.svg odd.tsv
        [[ $(texts heatmap.svg | grep -cxF -- "$name") == 2 ]]
        shows heatmap.svg "1$name by item and category"
        run -1 grep -F -e ']]>' -e '&#x41' map.svg heatmap.svg
        kin-plot map -l odd-labels.tsv --split none --item "$name" --title "$name" --caption "$name" --data \
            odd.tsv >table.tsv
        gnuplot -d -c "$ROOT/plots/map.gp" table.tsv hand.svg
        cmp map.svg hand.svg
    done
    [[ ! -e ran ]]
    rows 'item x y' '"""Heroes""" 0 0' | kin-plot map --item '"Heroes"' -o map.svg
    shows map.svg '"Heroes"'
    # Labels take NaN for no category, but it is a name like any other in a matrix.
    rows 'item NaN Pop' 'NaN 0.6 0.4' 'bob 0.4 0.7' | kin-plot heatmap -o heatmap.svg
    [[ $(texts heatmap.svg | grep -cx NaN) == 2 ]]
}

@test "a character that no font has is replaced in a PNG, with a note, and kept in an SVG" {
    needs_program fc-list
    local unassigned=$'\xf1\x80\x80\x81'
    kin-plot heatmap --title "é$unassigned" -o missing.png affinity.tsv 2>messages
    grep 'no installed font has' messages
    kin-plot heatmap --title $'é\xef\xbf\xbd' -o replaced.png affinity.tsv 2>messages
    [[ ! -s messages ]]
    cmp missing.png replaced.png
    kin-plot heatmap --title "é$unassigned" --data affinity.tsv >table.tsv
    gnuplot -d -c "$ROOT/plots/heatmap.gp" table.tsv hand.png
    cmp hand.png replaced.png
    kin-plot heatmap --title "é$unassigned" -o kept.svg affinity.tsv
    shows kept.svg "é$unassigned"
}

@test "a long caption is wrapped and whole, and an empty title replaces the kind's own" {
    local caption
    caption=$(seq -s ' ' -f '"é%g"' 300)
    kin-plot sizes --caption "$caption" --title '' -o long.svg labels.tsv
    says long.svg "$caption"
    [[ $(texts long.svg | grep -c é) -gt 10 ]]
    run -1 grep 'Items per category' long.svg
}

@test "the output path is only a path" {
    # shellcheck disable=SC2016
    for path in '|touch ran; .svg' "it's \"\`touch ran\`\" \$x.svg" UPPER.SVG; do
        kin-plot heatmap -o "$path" affinity.tsv
        shows "$path" ann
    done
    [[ ! -e ran ]]
}

@test "bars grow from the neutral value in proportion, highest first" {
    kin-plot bars --item ann -o bars.svg affinity.tsv
    # Rock is 0.003 above, Pop 0.001 above and Jazz 0.002 below.
    shapes bars.svg | awk -F '[ ,]' '{ left[NR] = $4; width[NR] = $6 - $4; right[NR] = $6 }
        END { print NR, int(100 * width[1] / width[2] + 0.5), int(100 * width[3] / width[2] + 0.5),
                    left[1] == left[2] && (left[1] - right[3]) ^ 2 < 0.01 }' | grep -x '3 300 200 1'
    kin-plot bars --item cat affinity.tsv | grep -oE '^ *(Rock|Pop|Jazz) ' | xargs | grep -x 'Pop Jazz Rock'
}

@test "every bar has a line of its own in the terminal" {
    for categories in 1 7 15 33; do
        seq "$categories" | sed 's/.*/i&\tg&/' >many.tsv
        [[ $(kin-plot sizes -n 40 --no-header --label-columns category=2 many.tsv | grep -cE '^ *g[0-9]+ #+ ?1$') == "$categories" ]]
    done
}

@test "a category has one colour in every figure, also after selecting columns" {
    local pop=230,159,0
    kin-plot bars --item cat -o bars.svg affinity.tsv
    [[ $(shapes bars.svg | head -n 1) == "$pop "* ]]
    cut -f 1,3,4 affinity.tsv | kin-plot bars -l labels.tsv --item cat -o bars.svg
    [[ $(shapes bars.svg | head -n 1) == "$pop "* ]]
    kin-plot sizes -l labels.tsv -o sizes.svg affinity.tsv
    [[ $(shapes sizes.svg | sed -n 2p) == "$pop "* ]]
    kin-plot spie -l labels.tsv --item cat -o spie.svg centrality.tsv
    [[ $(shapes spie.svg | sed -n 3p) == "$pop "* ]]
    # The legend's entry, and cat and eve.
    kin-plot map --item ann -l labels.tsv -o map.svg map.tsv
    [[ $(points map.svg | grep -c " $pop") == 3 ]]
    kin-plot scatter -l labels.tsv --pair Jazz Pop -o scatter.svg affinity.tsv
    [[ $(points scatter.svg | grep -c " $pop") == 3 ]]
}

@test "a sector's angle is its category's share, and its radius the centrality" {
    kin-plot spie -l labels.tsv --item ann -o spie.svg centrality.tsv
    # After the grey disc of radius 50: 3, 2 and 1 of 6 labels, at 100, 60 and 20.
    shapes spie.svg | head -n 4 | awk -F '[ ,]' '{
            area = 0
            for (i = 4; i < NF; i += 2) { j = i + 3 > NF ? 4 : i + 2; area += $i * $(j + 1) - $j * $(i + 1) }
            if (NR == 1) disc = area; else printf "%.2f\n", area / disc / 4 }' | xargs |
        grep -x '0.50 0.12 0.01'
    shows spie.svg 'Pop 60%'
    # One selected row gives the same figure.
    head -n 2 centrality.tsv | kin-plot spie -l labels.tsv -o selected.svg
    cmp spie.svg selected.svg
}

@test "two items are mirrored halves" {
    kin-plot spie -l labels.tsv --item ann --item bob -o spie.svg centrality.tsv
    text_places spie.svg | awk '$3 == "Pop" { x[$4] = $1; y[$4] = $2 }
        END { exit !(x["60%"] + 300 < x["40%"] && y["60%"] == y["40%"]) }'
}

@test "scatter gives Pearson's r and counts the marked items" {
    kin-plot scatter -l labels.tsv --pair Rock Jazz -o scatter.svg affinity.tsv
    shows scatter.svg "Rock and Jazz: Pearson's r = -0.90"
    shows scatter.svg 'Rock (3)'
    kin-plot scatter -l labels.tsv --title Mine -o scatter.svg affinity.tsv
    shows scatter.svg 'both (1)'
    says scatter.svg "Pearson's r = 0.11."
}

@test "a map has equal scales, its stress, and the rarest category on top" {
    rows 'statistic value' 'stress 0.18851' >stats.tsv
    kin-plot map -l labels.tsv --stats stats.tsv -o map.svg map.tsv
    says map.svg 'Stress 0.189'
    # After fay come ann and bob (Rock), cat and eve (Pop) and dan (Jazz); then the key.
    points map.svg | sed -n 2,6p | awk '{ x[NR] = $1; y[NR] = $2; colour = $3 }
        END { printf "%.3f %s\n", (y[2] - y[3]) / (x[2] - x[1]), colour }' | grep -x '0.750 0,158,115'
}

@test "a map names core items by rank, or the most popular" {
    rows 'category rank item value' 'Rock 1 ann 100' 'Rock 2 bob 80' 'Pop 1 cat 100' >core.tsv
    kin-plot map --core core.tsv -n 2 -o map.svg map.tsv
    texts map.svg | grep -xE '[a-z]{3}' | xargs | grep -x 'ann cat'
    printf 'Tune,Tunebooks\nann,3\nFAY,90\nzed,99\ndan,20\n' >popularity.csv
    kin-plot map --popularity popularity.csv -n 2 --item bob -o map.svg map.tsv 2>messages
    texts map.svg | grep -xE '[a-z]{3}' | xargs | grep -x 'bob fay dan'
    grep 'left out 1 row' messages
}

@test "names of crowded points do not overlap" {
    awk 'BEGIN { srand(2); print "item\tx\ty\nnear\t-9\t-9\nfar\t9\t9"
        for (i = 10; i < 40; i++) print "number" i "\t" rand() "\t" rand() }' >map.tsv
    seq 10 39 | sed 's/.*/number&\t&/' >popularity.tsv
    kin-plot map --popularity popularity.tsv -o map.svg map.tsv
    # Each is 56 by 13 pixels.
    text_places map.svg | awk '$3 ~ /^number/ {
            for (i = 0; i < n; i++) if ((x[i] - $1) ^ 2 < 56 ^ 2 && (y[i] - $2) ^ 2 < 13 ^ 2) exit 1
            x[n + 0] = $1; y[n++] = $2 }
        END { exit n != 30 }'
}

@test "a map of 300,000 items stays under 1 MB, and keeps outliers" {
    random_map 299999 50
    rows 'outlier 30 1' >>map.tsv
    kin-plot map -l labels.tsv -o map.svg map.tsv
    (($(wc -c <map.svg) < 1000000))
    says map.svg 'of the 300,000'
    says map.svg 'the 40 largest of 50 categories'
    # The legend's entry for the unlabelled, and the outlier.
    [[ $(points map.svg | grep -c 218,218,218) == 2 ]]
}

@test "the largest map that is drawn whole stays under 1 MB" {
    random_map 8000 12
    kin-plot map -l labels.tsv -o map.svg map.tsv
    (($(wc -c <map.svg) < 1000000))
    [[ $(points map.svg | wc -l) == 8012 ]]
}

@test "rows with NA are counted, not lost" {
    rows 'gus NA 1' >>map.tsv
    kin-plot map -o map.svg map.tsv
    says map.svg 'undefined value: 1 of 7'
    kin-plot bars --item gus -o bars.svg map.tsv
    shows bars.svg NA
}

@test "a heat map puts related categories next to each other" {
    rows 'category a b c d e' 'a 1 -0.5 0.9 -0.4 NA' 'b -0.5 1 -0.3 0.8 NA' 'c 0.9 -0.3 1 0.2 NA' \
        'd -0.4 0.8 0.2 1 NA' 'e NA NA NA NA NA' | kin-plot heatmap -o heatmap.svg
    texts heatmap.svg | grep -x '[a-e]' | xargs | grep -x 'a c d b e a c d b e'
    texts heatmap.svg | grep -xE -- '-?[01]\.[0-9]{2}|NA' | head -n 5 | xargs | grep -x '1.00 0.90 -0.40 -0.50 NA'
}

@test "a heat map knows the bridge table, and picks the striking rows of a long one" {
    rows 'label Rock Pop' 'Rock 90 3' 'Pop 0 50' | kin-plot heatmap -o bridges.svg
    shows bridges.svg 'Most central to'
    shows bridges.svg 90
    rows 'attribute Rock' 'dull 0.51' 'loud 0.9' 'flat 0.48' 'soft 0.2' |
        kin-plot heatmap -n 1 --centre 0.5 -o scores.svg
    texts scores.svg | grep -xE 'dull|loud|flat|soft' | sort | xargs | grep -x 'loud soft'
    says scores.svg 'the 2 of 4 rows'
}

@test "of 250 categories, figures show the largest and say so" {
    awk 'BEGIN { srand(3); for (row = 0; row <= 2; row++) { printf "i%d", row
        for (i = 1; i <= 250; i++) printf "\t%s", row ? 100 * rand() : "tag" i; print "" } }' >tags.tsv
    kin-plot bars --item i1 -o bars.svg tags.tsv
    says bars.svg 'the 20 largest of 250 categories'
    shows bars.svg tag20
    run -1 shows bars.svg tag21
    kin-plot bars --item i1 -n 50 -o bars.svg tags.tsv
    # Grey are the ten after the fortieth, and the item's highest, which is added.
    says bars.svg 'Added: tag'
    [[ $(shapes bars.svg | grep -c ^170,170,170) == 11 ]]
}

@test "intervals are drawn in bars, spie and heatmap" {
    rows 'item category low high' 'ann Pop 40 75' 'bob Pop 1 2' 'ann Jazz NA NA' >intervals.tsv
    for kind in bars spie; do
        kin-plot "$kind" -l labels.tsv --item ann --intervals intervals.tsv -o wide.svg centrality.tsv
        says wide.svg 'bootstrap interval'
        sed 's/\t75/\t65/' intervals.tsv >narrow.tsv
        kin-plot "$kind" -l labels.tsv --item ann --intervals narrow.tsv -o narrow.svg centrality.tsv
        run -1 cmp wide.svg narrow.svg
    done
    rows 'item category low high' 'a b -0.12 0.4' >intervals.tsv
    rows 'category a b' 'a 1 0.2' 'b 0.2 1' |
        kin-plot heatmap --intervals intervals.tsv --level 0.9 -o heatmap.svg
    shows heatmap.svg '-.12, .40'
    says heatmap.svg '90% interval'
}

@test "an explanation is picked from several, and its parts add up" {
    rows 'item share explained category' 'bob 0.00004 ann Rock' '(rest) 0.0002 ann Rock' \
        'cat 0.00003 dan Pop' 'eve -0.00001 dan Pop' '(rest) -0.0001 dan Pop' >why.tsv
    kin-plot explanation --item DAN -n 1 -o why.svg why.tsv
    shows why.svg 'What pulls dan towards Pop'
    says why.svg 'together add -110.0. In all, the affinity is 80.0 millionths below'
    run -1 shows why.svg bob
    refused 1 'no row explains' kin-plot explanation --item ann --category Pop why.tsv
}

@test "the models' figures give areas, largest weights and the optimum" {
    kin-plot roc -o roc.svg roc.tsv
    shows roc.svg 'Rock (AUC 0.75)'
    rows 'feature Rock' '(intercept) 9' 'tiny 0.1' 'none 0' 'con -2' 'pro 1' |
        kin-plot weights -n 2 -o weights.svg
    texts weights.svg | grep -xE '.intercept.|tiny|none|con|pro' | xargs | grep -x 'pro con'
    # ln 2 + (1 + ln 2 pi) / 2
    kin-plot surface -o surface.svg fit.tsv
    shows surface.svg '2.11 (optimum)'
}

@test "no line joins the end of one ROC curve to the start of the next" {
    rows 'category fpr tpr' 'Rock 0 1' 'Rock 1 1' 'Pop 1 0' 'Pop 1 1' | kin-plot roc -o roc.svg
    # These curves run along the edges. Only the diagonal of chance is slanted.
    tr -s '\n\t ' ' ' <roc.svg | grep -o "d='M[^']*" | tr ' ' '\n' | sed "s/d='//" |
        awk -F '[ML,]' '/^L/ && ($2 - x) ^ 2 > 100 && ($3 - y) ^ 2 > 100 { slanted++ }
            /^[ML]/ { x = $2; y = $3 } END { exit slanted != 1 }'
}

@test "one row, equal values and extreme values all give a figure" {
    for values in '0 0 0' '0.5 0.5 0.5' '1e99 -1e99 3' '1e-300 2e-300 0' '1 NA 1.0000000000000002'; do
        rows 'item Rock Pop Jazz' "ann $values" >odd.tsv
        for kind in bars heatmap weights groups histograms; do
            kin-plot "$kind" -o odd.svg odd.tsv
            run -1 grep -iE 'nan|inf' <(texts odd.svg)
        done
        [[ $values != *NA* ]] || continue
        for kind in map scatter scatter3d; do
            kin-plot "$kind" --item ann -o odd.svg odd.tsv
            shows odd.svg ann
        done
    done
}

@test "bad input is refused with its cause, and leaves no file" {
    mkdir out
    export TMPDIR=$PWD/out
    for kind in "${KINDS[@]}"; do
        read -ra words <<<"${kind% *}"
        refused 1 empty kin-plot "${words[@]}" -l labels.tsv -o out/a.svg /dev/null
    done
    refused 1 'did you mean' kin-plot bars --item anne -o out/a.svg affinity.tsv
    refused 1 kin-centrality kin-plot spie -l labels.tsv --item ann -o out/a.svg affinity.tsv
    refused 1 'kin-score --roc' kin-plot roc -o out/a.svg affinity.tsv
    refused 1 'no column' kin-plot surface -o out/a.svg affinity.tsv
    refused 1 'every value is NA' kin-plot heatmap -o out/a.svg <(rows 'item a' 'b NA')
    refused 1 'cannot be drawn' kin-plot heatmap -o out/a.svg <(rows 'item a' 'b 1e308')
    refused 1 'needs two' kin-plot map -o out/a.svg <(rows 'item a' 'b 1')
    kin-plot heatmap affinity.tsv >/dev/null
    [[ -z $(ls -A out) ]]
}

@test "wrong usage is refused before anything is read" {
    refused 2 'choose from bars' kin-plot pie missing.tsv
    refused 2 '.svg, .png or .pdf' kin-plot heatmap -o a.jpg missing.tsv
    refused 2 'takes no --core' kin-plot heatmap --core core.tsv missing.tsv
    refused 2 '-l LABELS' kin-plot spie missing.tsv
    refused 2 --fit kin-plot curves missing.tsv
    refused 2 'room for 1 --item' kin-plot bars --item a --item b missing.tsv
    refused 2 'room for 1 --category' kin-plot surface --category a --category b missing.tsv
    refused 2 UTF-8 kin-plot heatmap --title $'\xe9' missing.tsv
    refused 2 --item kin-plot bars affinity.tsv
    refused 2 'two different' kin-plot scatter --pair Pop pop affinity.tsv
}

@test "a missing or failing gnuplot is an error that keeps the earlier figure" {
    mkdir fake
    kin-plot sizes -o figure.svg labels.tsv
    cp figure.svg earlier.svg
    refused 1 'install gnuplot' env PATH="$KINDRED_OUT/bin" kin-plot heatmap -o figure.svg affinity.tsv
    printf '#!/bin/sh\necho "<svg"\necho "out of ink" >&2\nexit 1\n' >fake/gnuplot
    chmod +x fake/gnuplot
    PATH=$PWD/fake:$PATH refused 1 'out of ink' kin-plot heatmap -o figure.svg affinity.tsv
    cmp figure.svg earlier.svg
}

@test "gnuplot's warnings are kin-plot's messages" {
    mkdir fake
    printf '#!/bin/sh\necho "warning: low on ink" >&2\nexec "%s" "$@"\n' "$(command -v gnuplot)" >fake/gnuplot
    chmod +x fake/gnuplot
    PATH=$PWD/fake:$PATH kin-plot heatmap -o figure.svg affinity.tsv 2>&1 |
        grep -x 'kin-plot: gnuplot: warning: low on ink'
}

@test "a figure replaces an earlier one, but no input and no file of another kind" {
    for format in svg png pdf; do
        kin-plot heatmap -o "figure.$format" affinity.tsv
        cp "figure.$format" earlier
        kin-plot sizes -o "figure.$format" labels.tsv
        run -1 cmp -s "figure.$format" earlier
    done
    cp affinity.tsv table.svg
    run ! kin-plot heatmap -o table.svg table.svg
    cmp affinity.tsv table.svg
    echo '<?xml version="1.0"?><svg/>' >logo.svg
    echo '%PDF-1.7 a thesis' >thesis.pdf
    printf '\x89PNG\r\n\x1a\n a photograph' >photo.png
    for file in logo.svg thesis.pdf photo.png; do
        refused 1 'not replaced' kin-plot heatmap -o "$file" affinity.tsv
    done
}

@test "a failed write is an error" {
    ln -s /dev/full full.svg
    refused 1 'No space' kin-plot heatmap -o full.svg affinity.tsv
    refused 1 'No such file' kin-plot heatmap -o missing/a.svg affinity.tsv
    run -1 bash -c 'kin-plot heatmap affinity.tsv >/dev/full'
}

@test "the scripts are found through a link to the program" {
    ln -s "$KINDRED_OUT/bin/kin-plot" linked
    ./linked heatmap -o figure.svg affinity.tsv
    shows figure.svg ann
}

@test "real playlists give a heat map of all their genres" {
    needs_data
    kin-correlate "$KINDRED_DATA/yes/expected/affinity.tsv" | kin-plot heatmap -o genres.svg
    [[ $(texts genres.svg | grep -cx 'R&B') == 2 && $(texts genres.svg | grep -cx 1.00) == 15 ]]
}

@test "a report's heat map leaves out the categories that are not predicted" {
    "$SAMPLERS/playlists" .
    awk -F '\t' -v OFS='\t' 'NR > 1 && NR % 20 == 0 { $2 = "Arbitrary" } 1' genres.tsv >mixed.tsv
    kin-playlists playlists.tsv mixed.tsv -o report
    grep $'^Arbitrary\t.*\tno$' report/evaluation.tsv
    shows report/correlation.svg Rock
    says report/correlation.svg 'no better than chance'
    run -1 shows report/correlation.svg Arbitrary
}

@test "--x-label and --y-label replace a kind's own" {
    kin-plot scatter --x-label Across --y-label Up -o figure.svg affinity.tsv
    shows figure.svg Across
    shows figure.svg Up
    run -1 shows figure.svg 'Affinity to Rock'
}
