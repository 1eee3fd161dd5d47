load common

# page LINE...: makes the page of this outline and the current folder.
page() {
    printf '%s\n' "$@" >outline
    kin-report --outline outline .
}

# The page's text as it opens, a line for each line of its body, with a space for each run of tags.
page_text() {
    sed -n '/<body>/,/<footer>/p' index.html | sed '/<template>/,/<\/template>/d; /^<script/d' |
        sed -E 's/(<[^>]*>)+/ /g; s/^ +| +$//g; s/  +/ /g' | grep .
}

lacks() {
    [[ $(sed -n '/<body>/,/<footer>/p' index.html) != *"$1"* ]]
}

scores() {
    rows 'category auc p' 'a 0.512345678 0.4' 'b 0.9 0.001' 'c 0.7 NA' >scores.tsv
}

@test "without an outline the page shows every figure and table" {
    scores
    printf '<svg/>' >'a b.svg' && printf 'other' >'a b.png' && printf 'last' >c.png
    kin-report --title 'R&B' --caption 'Synthetic sample' .
    grep -F '<h1>R&amp;B</h1>' index.html
    page_text | grep -x 'Synthetic sample'
    page_text | grep -x 'a 0.512 0.400'
    grep -o 'src="[^"]*"' index.html | diff - <(printf 'src="data:image/%s"\n' \
        "svg+xml;base64,$(base64 <'a b.svg')" "png;base64,$(base64 <c.png)")
    grep -F 'href="a%20b.png"' index.html
    lacks http
}

@test "tables are filtered, sorted, cut, titled and marked" {
    scores
    page '@table scores.tsv where=auc>0.6 sort=auc rows=1 columns=auc:held_out,none,category | Best.' \
        '@table scores.tsv mark=p>=0.4 columns=category,auc decimals=1'
    page_text | diff - <(printf '%s\n' Report 'held out category' '0.9 b' \
        'Best. 1 of 2 rows. scores.tsv' 'category auc' 'a &nbsp;† 0.5' 'b 0.9' 'c 0.7' scores.tsv \
        "Made with Kindred $(kin-report --version | grep -o '[0-9.]*$')")
}

@test "groups get a table each, and ids that look like numbers stay as they are" {
    rows 'category item n' 'x 1.50 007' 'y 1e3 9000000000000000001' 'x 2 3' 'z 4 4' >t.tsv
    page '@table t.tsv group=category groups=2'
    page_text | sed -n 2,9p | diff - <(printf '%s\n' x 'item n' '1.50 007' '2 3' y 'item n' \
        '1e3 9000000000000000001' '3 of 4 rows. t.tsv')
}

@test "@each says something of the rows that meet a condition" {
    scores
    page '## Verdict' '@each scores.tsv where=p>0.05' '> {#}: {category} is no better' \
        'than chance (AUC {auc}).' '@end' '@count scores.tsv | writers' \
        '@count scores.tsv of=columns | measures'
    [[ $(grep -c 'class="callout"' index.html) == 1 ]]
    page_text | grep -Fx '1: a is no better than chance (AUC 0.512).'
    page_text | grep -Fx '3 writers'
    page_text | grep -Fx '2 measures'
}

@test "a section whose files are missing or empty is left out" {
    scores
    rows 'item n' >empty.tsv
    page '## Gone' 'Unsaid.' '@table empty.tsv' '@figure no.svg' '@search no.tsv' \
        '## Prose' 'Said.' '## Kept' '@table scores.tsv'
    lacks Gone
    lacks Unsaid
    page_text | grep -x Said.
    [[ $(grep -c '<section' index.html) == 2 ]]
}

@test "mistakes in an outline are refused with their line, and leave no page" {
    scores
    refused 1 'outline:2: there is no @tabel' page '# x' '@tabel scores.tsv'
    refused 1 "outline:1: @table takes no 'colour'" page '@table scores.tsv colour=red'
    refused 1 "scores.tsv has no column 'q'" page '@table scores.tsv where=q=1'
    refused 1 "scores.tsv has no column 'q'" page '@each scores.tsv' '{q}' '@end'
    refused 1 'has no @end' page '@each scores.tsv'
    refused 1 'outline:3: @else has no @each' page '@each scores.tsv' '@else' '@else' '@end'
    refused 1 'outline:1: @detail needs by=COLUMN' page '@detail scores.tsv'
    refused 1 'outline:2: a page has one @search' page '@search scores.tsv' '@search scores.tsv'
    refused 1 'no table or figure' page '@table none.tsv'
    refused 1 'nowhere' kin-report nowhere
    [[ ! -e index.html ]]
}

@test "loops nest, count rows, and have an @else" {
    scores
    rows 'method lists' 'paper 12345' >about.tsv
    page '@each about.tsv where=method=learned' '## Learned' '@else' '## Paper' \
        '@each about.tsv' '@each scores.tsv where=auc>0 and=category!=a decimals=2' \
        '- {category} ({auc}) is {#} of {##} of {#scores.tsv}, by {method} from {lists,}.' \
        '@end' '@end' '@end'
    page_text | sed '1d; $d' | diff - <(printf '%s\n' Paper Paper \
        'b (0.90) is 1 of 2 of 3, by paper from 12,345.' 'c (0.70) is 2 of 2 of 3, by paper from 12,345.')
}

@test "a page takes its words from the inputs' headers, and leaves names alone" {
    local text='[Items], [an item], 1 [lists], 21 [lists], [A category] [x] {name}'
    rows 'item category list name' 'movieId genres userId [items]' 'track_artist vintage a/b -' >about.tsv
    page '@each about.tsv' "$text" '@words item={item} category={category} list={list}' "$text" '@end' \
        '@words item=cheese/cheeses' '[Items]'
    page_text | sed -n '2,3p; 5,6p' | diff - <(printf '%s\n' "${text/\{name\}/[items]}" \
        'Films, a film, 1 user, 21 users, A genre [x] [items]' \
        'Artists, an artist, 1 user, 21 users, A genre [x] -' Cheeses)
    page '@words about.tsv' '[Listed] with' '@words list=basket' '[Items] [listed]' '@count about.tsv'
    page_text | sed -n 2,3p | diff - <(printf '%s\n' 'Watched with' 'Films bought')
}

@test "a figure's alternative text is its own title, or its caption" {
    printf '<svg width="500"><title>R&amp;B "hits"</title><desc>Bars.</desc></svg>' >a.svg
    printf '<svg><title>Gnuplot</title></svg>' | tee b.svg >c.svg
    page '@figure a.svg | Unused.' '@figure b.svg | A <caption>.' '@figure c.svg'
    grep -o '<img alt="[^"]*' index.html | cut -c 11- | diff - <(printf '%s\n' \
        'R&amp;B &quot;hits&quot;. Bars.' 'A &lt;caption&gt;.' 'Figure: c')
}

@test "the page holds only the files that the outline names, and links to those too large for it" {
    scores
    rows 'list item' 'private thing' >events.tsv
    truncate -s 40M huge.tsv huge.svg
    page '@files [sh]*.tsv' '@figure huge.svg'
    grep -o 'data-name="[^"]\+"' index.html | diff - <(echo 'data-name="scores.tsv"')
    page_text | grep -Fx 'huge.tsv 41.9 MB, only beside the page'
    page_text | grep 'This figure is too large'
    (($(wc -c <index.html) < 200000))
}

@test "notes lose their files' folders, and names keep their slashes" {
    printf '%s\n' 'kin-affinity: /home/me/My Music/labels.tsv: 2 labels, such as AC/DC' \
        'kin-cooccur: ../private/lists.csv:7: odd' "kin-cooccur: 'AC/DC' is in no pair: left out" >notes.txt
    page '@notes notes.txt'
    page_text | sed '1d; $d' | diff - <(printf '%s\n' 'kin-affinity labels.tsv: 2 labels, such as AC/DC' \
        'kin-cooccur lists.csv:7: odd' "kin-cooccur 'AC/DC' is in no pair: left out")
}

@test "only a page of Kindred's own is replaced, and only by a whole one" {
    scores
    echo '<html>My page. <footer>Made with Kindred 0.1.0</footer>' | tee mine >index.html
    refused 1 index.html kin-report .
    cmp mine index.html

    # How each page of 0.1.0 starts.
    printf '%s\n' '<!DOCTYPE html>' '<title>Report</title>' '<style>' ':root {' \
        '  --ink: #1f2429; --soft: #5c6670; --rule: #e2e0da; --paper: #f8f7f4;' >index.html
    kin-report --title First .
    kin-report --title Second .
    cp index.html before
    grep -q '<h1>Second' before
    refused 1 'cannot write' bash -c "trap '' XFSZ; ulimit -f 8; kin-report --title Third ."
    cmp before index.html
}

@test "a page that was edited is not replaced, and --check tells" {
    scores
    kin-report --check .
    [[ ! -e index.html ]]
    kin-report .
    kin-report --check .
    sed 's/<h1>Report/<h1>Rapport/' index.html >mine
    cp mine index.html
    refused 1 'index.html was edited' kin-report --check .
    refused 1 'index.html was edited' kin-report .
    cmp mine index.html

    # Pages of 0.2.0 have no checksum, but are older than their pipeline's list of results.
    sed 's/ data-crc32="[0-9a-f]*"//' mine >index.html
    touch -t 202001010000 .results
    refused 1 'index.html was edited' kin-report .
    touch .results
    kin-report .
}

@test "@say and @unless show a line once, or not at all" {
    scores
    page '@say scores.tsv sort=auc rows=3 | - {##}: {category},' 'in that order.' \
        '@say scores.tsv where=auc>0.6 | First {category}.' '@say scores.tsv where=auc>1 | Never.' \
        '@unless scores.tsv where=auc>1 | None above 1.' '@unless scores.tsv | Never.'
    page_text | sed '1d; $d' | diff - <(printf '%s\n' '3: b , c and a , in that order.' 'First b .' 'None above 1.')
    rows 'item category' 'x b' >other.tsv
    page '@each scores.tsv' '@say other.tsv where=category={category} | {item} {auc}' '@end'
    page_text | grep -Fx 'x 0.9'
    refused 1 'outline:1: @say needs | and one line' page '@say scores.tsv'
}

@test "an outline includes another, folds a section, and says what each download holds" {
    scores
    rows 'item n' 'a 1' >other.tsv
    rows 'item n' >empty.tsv
    mkdir parts
    printf '%s\n' '@files scores.tsv | The scores.' '@files none.tsv' '@files *.tsv | More.' >parts/end
    printf '%s\n' '@fold Method' '@include end' >parts/main
    kin-report --outline parts/main .
    grep -F '<details><summary><h2>Method</h2></summary>' index.html
    page_text | grep kB | diff - <(printf '%s\n' 'scores.tsv 1 kB The scores.' 'other.tsv 1 kB More.')
    echo '@include main' >parts/end
    refused 1 'cannot include another' kin-report --outline parts/main .
}

@test "no table of a pipeline's page has two columns of one title" {
    grep -ho ' columns=[^ ]*' "$ROOT"/pipelines/*.page | awk -F '[=,]' '{ split("", seen)
        for (i = 2; i <= NF; i++) { sub(/.*:/, "", $i); if (seen[$i]++) { print; twice = 1 } } }
        END { exit twice || NR < 20 }'
}
