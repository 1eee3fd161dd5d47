load common

# page LINE...: makes the page of this outline and the current folder.
page() {
    printf '%s\n' "$@" >outline
    kin-report --outline outline .
}

# The page's text, a line for each line of its body, with a space for each run of tags.
page_text() {
    sed -n '/<body>/,/<footer>/p' index.html |
        sed -E 's/(<[^>]*>)+/ /g; s/^ +| +$//g; s/  +/ /g' | grep .
}

lacks() {
    [[ $(<index.html) != *"$1"* ]]
}

scores() {
    rows 'category auc p' 'a 0.512345678 0.4' 'b 0.9 0.001' 'c 0.7 NA' >scores.tsv
}

@test "without an outline the page shows every figure and table" {
    scores
    touch 'a b.svg' 'a b.png' c.png
    kin-report --title 'R&B' --caption 'Synthetic sample' .
    grep -F '<h1>R&amp;B</h1>' index.html
    page_text | grep -x 'Synthetic sample'
    page_text | grep -x 'a 0.512 0.400'
    grep -o 'src="[^"]*"' index.html | diff - <(printf 'src="%s"\n' a%20b.svg c.png)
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
    refused 1 'no table or figure' page '@table none.tsv'
    refused 1 'nowhere' kin-report nowhere
    [[ ! -e index.html ]]
}

# browse SCRIPT: opens the page in Chromium, runs the script there, and prints what it says.
browse() {
    needs_program chromium
    cat index.html - >browsed.html <<END
<pre id="said"></pre><script>
const say = (text) => document.getElementById("said").append("SAID " + text + "\n");
const texts = (selector) => [...document.querySelectorAll(selector)]
  .filter((node) => node.checkVisibility()).map((node) => node.innerText.replace(/\s+/g, " ")).join("; ");
const enter = (text) => {
  document.getElementById("query").select();
  document.execCommand("insertText", false, text);
};
const follow = (selector) => new Promise((done) => {
  addEventListener("hashchange", done, { once: true });
  document.querySelector(selector).click();
});
(async () => { $1 })().catch(say);
</script>
END
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --user-data-dir="$PWD/profile")
    ((EUID != 0)) || flags+=(--no-sandbox)
    timeout 120 chromium "${flags[@]}" --virtual-time-budget=5000 --dump-dom "file://$PWD/browsed.html" \
        2>chromium.err | sed -n 's/^\(<pre id="said">\)\?SAID //p' |
        sed 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g' >said
}

@test "in a browser, the search box finds items, and names stay text" {
    local odd='</script><img src=x onerror="document.title=1">`&amp;'
    printf '%s\t%s\t%s\n' item 'R&B' '<i>' 'Beyoncé' 99.97 12.5 'Bey + Co' 3 NA "$odd" 50 100 >c.tsv
    printf '%s\t%s\n' item neighbour 'Beyoncé' "$odd" 'Beyoncé' 'Bey + Co' >near.tsv
    printf '%s\t%s\t%s\n' item label lists 'Beyoncé' 'R&B|Pop' 12 'Bey + Co' '' 3 >items.tsv
    page '@search c.tsv neighbours=near.tsv facts=items.tsv' '@table items.tsv' \
        '@each c.tsv' '### {item}' '@end'
    browse 'enter("BEYONCE"); say(texts("#name, #facts, #bars tr, #neighbours li"));
        await follow("#neighbours a"); say(texts("#name, #bars tr"));
        await follow("tr:nth-child(2) a"); say(texts("#name, #facts, #bars tr, #nearest"));
        enter("bey"); say(texts("#matches a"));
        enter("zzz"); say(texts("#matches, #name"));
        say(document.title + " " + document.images.length + " " + texts("h3:last-child"));'
    diff said - <<END
Beyoncé; label R&B, Pop lists 12; R&B 99.97; <i> 12.50; $odd; Bey + Co
$odd; <i> 100.00; R&B 50.00
Bey + Co; lists 3; R&B 3.00; <i> NA
Beyoncé; Bey + Co
No name matches.
Report 0 $odd
END
}

@test "in a browser, a wide matrix shows each row's highest values" {
    awk 'BEGIN { for (r = 0; r <= 100; r++) { printf r ? "i" r : "item"
        for (c = 1; c <= 70; c++) printf "\t%s", r ? (c == 70 ? -9 : c / 4 - r / 100) : "t" c
        print "" } }' >m.tsv
    rows 'item neighbour' 'i100 i99' >near.tsv
    page '@search m.tsv neighbours=near.tsv | Score'
    browse 'enter("i100"); say(texts("#found h4, #bars tr:first-child, #bars tr:last-child, #neighbours"))'
    diff said - <<<'Score: the 30 highest of 70; t69 16.25; t40 9.00; Nearest; i99'
}
