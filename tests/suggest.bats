#!/usr/bin/env bats
load common

# planted SEED ITEMS CATEGORIES LISTS: also writes pairs.
planted() {
    planted-lists "$@"
    kin-cooccur -q events.tsv >pairs
}

# Leaves out the labels of every third item.
hide_some() {
    awk 'NR % 3 != 0' "$1"
}

# cells LABELS MATRIX: prints `line probability truth` for each cell, where `line` is the item's in
# the labels.
cells() {
    awk -F '\t' '
        NR == FNR { line[$1] = NR; n = split($2, of, "|"); while (n) has[$1, of[n--]] = 1; next }
        FNR == 1 { split($0, name); next }
        { for (i = 2; i <= NF; i++) print line[$1], $i, ($1, name[i]) in has }' "$@"
}

# In each fifth of the range, the share that is true is the mean probability, give or take 0.02 and
# three standard errors.
is_calibrated() {
    awk '{ bin = int($2 * 4.999); count[bin]++; said[bin] += $2; right[bin] += $3 }
        END {
            for (bin = 0; bin < 5; bin++) {
                p = said[bin] / count[bin]; gap = right[bin] / count[bin] - p
                print count[bin], p, gap
                if (count[bin] < 50 || gap ^ 2 > (0.02 + 3 * sqrt(p * (1 - p) / count[bin])) ^ 2) failed = 1
            }
            exit failed
        }'
}

# mean_between COLUMN LOW HIGH, for a table with a header.
mean_between() {
    awk -F '\t' -v column="$1" -v low="$2" -v high="$3" '
        NR > 1 && $column != "NA" { sum += $column; count++ }
        END { print sum / count; exit sum / count < low || sum / count > high }'
}

are_probabilities() {
    awk -F '\t' 'NR > 1 { for (i = 2; i <= NF; i++) if ($i !~ /^[0-9]/ || $i + 0 > 1) bad = 1 }
        END { exit bad || NR < 2 }'
}

@test "it has kin-affinity's rows and columns, and rows sum to 1 where labels are single" {
    planted 1 200 4 600
    hide_some labels.tsv >some.tsv
    kin-suggest -l some.tsv pairs >out
    kin-affinity -l some.tsv pairs >affinity
    diff <(head -n 1 out && cut -f 1 out) <(head -n 1 affinity && cut -f 1 affinity)
    are_probabilities <out
    awk 'NR > 1 && ($2 + $3 + $4 + $5 - 1) ^ 2 > 1e-20 { bad = 1 } END { exit bad || NR != 201 }' out
}

@test "--suggestions recovers hidden labels, surest first" {
    planted 2 300 5 3000
    hide_some labels.tsv >some.tsv
    kin-suggest -l some.tsv pairs --suggestions all >out
    [[ $(head -n 1 all) == $(rows 'item category probability') && $(wc -l <all) == 101 ]]
    (($(cut -f 1,2 all | grep -cFxf labels.tsv) > 92))
    sed 1d all | LC_ALL=C sort -c -s -k 3,3gr
    kin-suggest -l some.tsv pairs --suggestions few -n 3 | cmp - out
    head -n 4 all | cmp - few
}

@test "--contradictions finds planted mislabels" {
    planted 3 400 4 8000
    awk -v OFS='\t' '$1 == "i8" || $1 == "i21" { $2 = "c3" } { print $1, $2 }' labels.tsv >wrong.tsv
    kin-suggest -l wrong.tsv pairs --contradictions found >out
    cut -f 1,2,4 found | sed -n 1,3p | LC_ALL=C sort |
        is_rows 'i21 c3 c1' 'i8 c3 c0' 'item category suggestion'
    (($(wc -l <found) == 3))
}

@test "a doubt needs 5 lists, and names a replacement only for an item's one label" {
    planted 3 400 4 8000
    kin-cooccur --items events.tsv | sed 's/^i21\t.*/i21\t4/' >lists
    awk -v OFS='\t' '$1 ~ /^i(8|21)$/ { $2 = "c3" } $1 == "i12" { $2 = "c2|c3" } { print $1, $2 }' \
        labels.tsv >wrong.tsv
    # A table from a version that wrote no lists is replaced too.
    rows 'item category probability suggestion suggestion_probability' >found
    kin-suggest -l wrong.tsv --lists lists pairs --contradictions found --revised revised >out
    cut -f 1,4 found | LC_ALL=C sort | is_rows 'i12 ' 'i8 c0' 'item suggestion'
    [[ $(grep ^i8 found | cut -f 1,6) == $(grep -w ^i8 lists) ]]
    grep -E '^i(8|21)\s' revised | is_rows 'i21 c3 given'
}

@test "an item's own label does not move its probabilities" {
    planted 4 400 4 300
    kin-suggest -l labels.tsv pairs >before
    for item in i0 i101 i202 i303; do
        sed "s/^$item\tc.*/$item\tc$(((${item#i} + 1) % 4))/" labels.tsv >changed.tsv
        kin-suggest -l changed.tsv pairs >after
        for run in before after; do
            awk -v item="$item" 'NR == 1 { split($0, name) }
                $1 == item { for (i = 2; i <= NF; i++) print name[i] "\t" $i }' $run | sort >$run.row
        done
        close_to 0.02 before.row after.row
    done
}

@test "labels that have nothing to do with the lists are not found, however small the categories" {
    planted 5 900 4 3000
    for categories in 3 300; do
        awk -v n="$categories" 'NR == 1 { print; next } { print $1 "\tr" int(NR * 7919 % 901 / 4) % n }' \
            labels.tsv >random.tsv
        kin-suggest -l random.tsv pairs --evaluate >out
        mean_between 7 0 0.56 <out
        mean_between 3 0 5 <out
        cut -f 9 out | uniq | is_rows predicted no
    done
}

@test "probabilities are calibrated, for labelled and unlabelled items, with one label or two" {
    planted 6 2400 5 1800
    for labels in labels.tsv both.tsv; do
        hide_some "$labels" >some.tsv
        kin-suggest -l some.tsv pairs >out
        cells "$labels" out | awk '$1 % 3 == 0' | is_calibrated
        cells "$labels" out | awk '$1 % 3 != 0' | is_calibrated
    done
}

@test "--evaluate agrees with the matrix" {
    planted 7 200 3 200
    kin-suggest -l labels.tsv pairs >out
    kin-suggest -l labels.tsv pairs --evaluate >evaluation
    [[ $(head -n 1 evaluation) == $(rows 'category items suggested precision recall average_precision auc chance predicted') ]]
    cut -f 1,2 out >first
    cells labels.tsv first | awk -v OFS='\t' '{ items += $3; said += $2 > 0.5; right += $3 && $2 > 0.5 }
        END { print items, said, right / said, right / items }' >expected
    close_to 1e-5 expected <(sed -n 2p evaluation | cut -f 2-5)
}

@test "--evaluation is --evaluate's table, and tells planted categories from a random one" {
    planted 11 300 3 1500
    awk -v OFS='\t' '{ print $1, (NR > 1 && NR * 7919 % 301 < 40 ? $2 "|random" : $2) }' labels.tsv >more.tsv
    kin-suggest -l more.tsv pairs --evaluation evaluation | are_probabilities
    kin-suggest -l more.tsv pairs --evaluate | cmp - evaluation
    cut -f 1,9 evaluation | is_rows 'category predicted' 'c0 yes' 'c1 yes' 'c2 yes' 'random no'
}

# One true case among three has an average precision of 1, 1/2 or 1/3; two have 1, 5/6 or 7/12.
@test "chance is the mean average precision of all orders" {
    rows 'item1 item2 count' 'a b 1' 'b c 1' >pairs
    rows 'item category' 'a Rock' 'b Rock' 'c Jazz' >labels.tsv
    kin-suggest -l labels.tsv pairs --evaluate | cut -f 1,8,9 >out
    close_to 1e-6 out <(rows 'category chance predicted' 'Rock 0.805556 no' 'Jazz 0.611111 no')
}

@test "--reasons names labelled partners for an item's own and top categories, and no chance meeting" {
    planted 12 200 4 2000
    kin-cooccur -q --baskets events.tsv >pairs
    rows 'i100 once 1' >>pairs
    { hide_some both.tsv && rows 'once c0'; } >some.tsv
    kin-suggest -l some.tsv pairs --reasons reasons | kin-top --per item -n 1 >top
    [[ $(head -n 1 reasons) == $(rows 'explained category item share lists') ]]
    kin-join --long -l some.tsv <(cut -f 1 top) >members
    { cut -f 1,3 top && cut -f 1,2 members; } | grep '^i[0-9]' >wanted
    run -1 grep -vFxf <(cut -f 1,2 reasons) wanted
    awk 'FILENAME == "members" { has[$1, $2] = 1 }
        FILENAME == "pairs" { count[$1, $2] = count[$2, $1] = $3 }
        FILENAME == "reasons" && FNR > 1 {
            if (!has[$3, $2] || count[$1, $3] != $5 || $3 == "once" || ++rows[$1, $2] > 3) bad = 1
            if ($1 $2 == last && $4 > share) bad = 1
            last = $1 $2; share = $4
        }
        END { exit bad || FNR < 600 }' members pairs reasons
}

@test "other names for the items change no probability" {
    planted 14 300 4 900
    kin-suggest -l both.tsv pairs | sed 1d | sort >expected
    for table in events both; do
        sed -E '2,$s/\bi([0-9]*)([0-9])\b/n\2_\1/' $table.tsv >renamed-$table.tsv
    done
    kin-cooccur renamed-events.tsv | kin-suggest -l renamed-both.tsv |
        sed -E '1d; s/^n([0-9])_([0-9]*)/i\2\1/' | sort >out
    close_to 0.002 out expected
}

@test "three examples of each category label the rest" {
    planted 13 600 6 4000
    head -n 19 labels.tsv >few.tsv
    kin-suggest -l few.tsv pairs | kin-top --per item -n 1 >found
    (($(cut -f 1,3 found | grep -cFxf labels.tsv) > 480))
}

@test "the synthetic sample's cores have their genres, and its planted pairs are related" {
    "$SAMPLERS/playlists" .
    kin-cooccur --partners auto playlists.tsv | kin-suggest -l genres.tsv >membership
    kin-centrality membership | kin-top -n 5 | kin-join -l genres.tsv >core
    awk -F '\t' 'NR > 1 && $5 != "" { known++; right += $1 == $5 } END { exit known < 40 || right < known - 1 }' core
    kin-correlate --method learned membership | kin-top --per pair -n 4 | sed 1d | cut -f 2,3 | sort |
        is_rows 'Blues Jazz' 'Country Folk' 'Hip-Hop R&B' 'Metal Rock'
}

@test "a large catalogue is predicted as well, on any number of threads" {
    planted 8 8800 8 60000
    awk 'NR % 41 != 2' labels.tsv >most.tsv
    kin-suggest -j 3 -l most.tsv pairs --suggestions found >out
    (($(cut -f 1,2 found | grep -cFxf labels.tsv) > 196))
    kin-suggest -j 1 -l most.tsv pairs | cmp - out
}

@test "a small catalogue gives the same bytes on any number of threads" {
    planted 9 900 6 3000
    head -n 300 both.tsv >some.tsv
    kin-suggest -j 1 -l some.tsv pairs | cmp - <(kin-suggest -j 4 -l some.tsv pairs)
}

@test "a handful of labels places two plain groups, but proves nothing" {
    rows 'item1 item2 count' 'a b 3' 'a c 2' 'b c 4' 'x y 3' 'x z 2' 'y z 4' >pairs
    rows 'item category' 'a Rock' 'b Rock' 'x Jazz' 'y Jazz' >labels.tsv
    kin-suggest -l labels.tsv pairs --suggestions claimed 2>err |
        kin-top --per item -n 1 --item c --item z >found
    cut -f 1,3 found | is_rows 'item category' 'c Rock' 'z Jazz'
    mean_between 4 0.7 0.99 <found
    # Four labels would fall so by chance one time in three.
    is_rows 'item category probability' <claimed
    grep -q '2 of 2 categories are predicted no better than chance' err
}

@test "two items, one category, one label and zero weights all give probabilities" {
    rows 'item1 item2 count' 'a b 1' >pairs
    rows 'item category' 'a Rock' >one.tsv
    rows 'item category' 'a Rock' 'b Jazz' >two.tsv
    rows 'item category' 'a Rock|Jazz' >several.tsv
    kin-suggest -l one.tsv pairs 2>err | is_rows 'item Rock' 'a 1' 'b 1'
    grep -q 'only one category' err
    rows 'item1 item2 weight' 'a b 0' 'b c 1e99' 'c d 1e-300' >uneven
    for labels in two.tsv several.tsv; do
        kin-suggest -l "$labels" pairs | are_probabilities
        kin-suggest -l "$labels" uneven | are_probabilities
    done
}

@test "the scale of the weights does not matter" {
    planted 10 100 3 300
    kin-cooccur --baskets events.tsv >counts
    kin-suggest -l labels.tsv counts >expected
    for power in e-30 e30; do
        sed "1s/count/weight/; 2,\$s/\$/$power/" counts | kin-suggest -l labels.tsv >out
        close_to 0.01 out expected
    done
}

@test "bad input is refused" {
    rows 'item1 item2 count' 'a b 1' >pairs
    rows 'item category' 'a Rock' 'b Jazz' >labels.tsv
    refused 1 'kin-suggest: ' kin-suggest -l labels.tsv /dev/null
    refused 2 'labels' kin-suggest pairs
    refused 2 '--suggestions' kin-suggest -l labels.tsv -n 3 pairs
    refused 1 'missing/found' kin-suggest -l labels.tsv --suggestions missing/found pairs
}

@test "radio playlists: held-out average precision is at least 0.58" {
    needs_data
    kin-cooccur "$KINDRED_DATA/yes/events.tsv" |
        kin-suggest -l "$KINDRED_DATA/yes/labels.tsv" --evaluate | mean_between 6 0.58 0.65
}

@test "radio playlists: bridges are few and join genres that border on each other" {
    needs_data
    labels=(-l "$KINDRED_DATA/yes/labels.tsv")
    kin-cooccur --partners auto --lists lists "$KINDRED_DATA/yes/events.tsv" >pairs
    kin-suggest "${labels[@]}" --lists lists --reasons reasons --contradictions doubts pairs >membership
    kin-bridges --method learned "${labels[@]}" --lists lists membership >bridges
    (($(wc -l <bridges) > 20 && $(wc -l <bridges) < 150))
    (($(cut -f 2,3 bridges | grep -cE '^(Rock.Metal|Metal.Rock|Rap.R&B|R&B.Rap)$') * 2 > $(wc -l <bridges)))
    sed 1d doubts | cut -f 1 >doubted
    run -1 grep -Fxf doubted <(cut -f 1 bridges)
    grep -q $'^Metallica\tMetal\t' reasons
    grep -q $'^Bob Marley & The Wailers\tReggae\t' reasons
}

@test "films: cores have their genres, and Tangled is animated because Frozen is" {
    needs_data
    films=$KINDRED_DATA/movielens
    cut -f 1,2 "$films/events.tsv" | kin-cooccur --partners auto --min-lists 3 --lists lists >pairs
    kin-suggest -l "$films/labels.tsv" pairs --evaluation evaluation >membership
    cut -f 9 evaluation | uniq | is_rows predicted yes
    kin-top -n 10 --lists lists membership | awk -v OFS='\t' 'NR > 1 { print $3, $1 }' >core
    (($(grep -cFxf "$films/labels.tsv" core) * 100 > $(wc -l <core) * 83))
    kin-correlate --method learned membership | kin-top --per pair -n 1 | grep -q $'Children\tAnimation\|Animation\tChildren'
    kin-explain --method learned -l "$films/labels.tsv" --names "$films/movies.csv" Tangled Animation pairs >why
    grep -q $'^Frozen (2013)\t0' why
}
