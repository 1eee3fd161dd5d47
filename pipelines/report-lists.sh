# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with kin-playlists
# The report on a few playlists. They tell nothing of the items in general, so it shows the
# playlists themselves, as the categories.

# Events as `item category`. A playlist's owner is a person, and is left out; so two that share a
# name are numbered.
name_playlists() {
    LC_ALL=C awk -F '\t' -v OFS='\t' '
        NR == 1 { print "item", "category"; next }
        !($1 in name) {
            quote = $1 ~ /^"/ ? "\"" : ""
            bare = substr($1, 1 + length(quote), length($1) - 2 * length(quote))
            sub(/.* │ /, "", bare)
            name[$1] = quote bare (seen[bare]++ ? " [" seen[bare] "]" : "") quote
        }
        { print $2, name[$1] }'
}

# From `item category value` to a matrix, with the columns in the order of their first rows.
widen() {
    awk -F '\t' '
        NR == 1 { next }
        !($1 in row) { row[item[++items] = $1] }
        !($2 in column) { column[category[++categories] = $2] }
        { value[$1, $2] = $3 }
        END {
            for (i = 0; i <= items; i++) {
                printf "%s", i ? item[i] : "item"
                for (j = 1; j <= categories; j++)
                    printf "\t%s", i ? value[item[i], category[j]] + 0 : category[j]
                print ""
            }
        }'
}

[[ $method == learned && $rounds == 0 && ${#items[@]} == 0 && ${#pair[@]} == 0 ]] ||
    note 'so few playlists are only counted, so --method, --bootstrap, --item and --pair do nothing'
stage 'comparing playlists'
# Within a playlist only nearness sets items apart, so its few rows are counted again, in order.
# What the first count said no longer holds.
said=$(sed '/^kin-cooccur: /d' "$messages") && echo "$said" >"$messages"
rm -f "$work/events.tsv"
kin-cooccur --every --gaps 31 --events "$work/events.tsv" "${selecting[@]}" >"$pairs"
name_playlists <"$work/events.tsv" >"$work/rows.tsv"
tally 1,2 tracks <"$work/rows.tsv" >"$work/entries.tsv"
awk -F '\t' -v OFS='\t' '{ $3 = NR == 1 ? "provenance" : "given" } 1' "$work/entries.tsv" >"$members"

# Each item's playlists and tracks, in all and in each.
tally 1 lists <"$members" | kin-join <(tally 1 tracks <"$work/rows.tsv") >"$work/lists.tsv"
tidy_titles
list_items lists.tsv
kin-select --cols '^lists$' "$work/lists.tsv" | kin-join - "$work/entries.tsv" >"$work/placed.tsv"
mv "$work/placed.tsv" "$work/entries.tsv"

# Each playlist's size and what it has to itself; and through whom each two overlap.
awk -F '\t' 'NR == 1 || $4 == 1' "$work/entries.tsv" | tally 2 alone >"$work/alone.tsv"
tally 2 tracks <"$work/rows.tsv" | kin-join <(tally 2 items <"$members") |
    kin-join -q --may-miss --fill 0 "$work/alone.tsv" >sizes.tsv
kin-join --by category sizes.tsv "$work/entries.tsv" |
    { read -r && echo && LC_ALL=C sort -s -t $'\t' -k 6,6nr; } | widen >"$work/tracks.tsv"
awk -F '\t' -v OFS='\t' '
    NR == 1 { print "item", "category1", "category2", "tracks"; next }
    { for (i = 1; i <= count[$1]; i++) print $1, list[$1, i], $2, tracks[$1, i] + $3 }
    { list[$1, ++count[$1]] = $2; tracks[$1, count[$1]] = $3 }' "$work/entries.tsv" >"$work/shared.tsv"
tally 2,3 items <"$work/shared.tsv" >overlaps.tsv

kin-weigh -q --measure cosine --decay 0.9 "$pairs" | kin-similar -q -n 30 >"$work/neighbours.tsv"
kin-umap -q --neighbours 30 --min-dist 0.5 "$work/neighbours.tsv" >"$work/map.tsv"
list_nearest
entitle {entries,tracks,shared,map}.tsv

provenance=given category_word=playlist
describe_run
figure map map -l members.tsv --popularity items.tsv map.tsv
publish lists
