#!/usr/bin/env bats
load common

small() {
    rows 'item1 item2 count' 'a b 4' 'a c 2' 'b c 2' 'c d 4' >pairs
    rows 'item category' 'a Rock' 'b Jazz' 'c Rock' >labels.tsv
}

# Row a is 4 2 0, with mean 2 and spread 2, and N = 4. All the labelled company of b and d is Rock.
@test "shares, worked by hand" {
    small
    kin-explain -l labels.tsv a Rock pairs | is_rows \
        'item share association profile explained category count' \
        'b 0.125 4 1 a Rock 4' 'd -0.125 0 1 a Rock 0' '(rest) 0 2 NA a Rock 2'
}

@test "the shares add up to the affinity minus one half, for every item and category" {
    planted-lists 1 60 4 300
    kin-cooccur events.tsv >pairs
    head -n 45 both.tsv >some.tsv
    kin-affinity -l some.tsv pairs |
        awk -F '\t' -v OFS='\t' '
            NR == 1 { split($0, name); print "item", "category", "value"; next }
            { for (i = 2; i <= NF; i++) print $1, name[i], $i }' >cells
    for number in 1 5 1000; do
        kin-explain -l some.tsv --for cells -n "$number" pairs |
            awk -F '\t' '
                NR == 1 { print "item\tcategory\tvalue"; next }
                { sum += $2 }
                $1 == "(rest)" { printf "%s\t%s\t%.17g\n", $5, $6, sum + 0.5; sum = 0 }' >sums
        close_to 1e-14 sums cells
    done
}

@test "the strongest pulls come first, in each direction" {
    planted-lists 2 60 4 300
    kin-cooccur events.tsv >pairs
    kin-explain -l labels.tsv -n 1000 i5 c1 pairs | sed '1d;$d' | cut -f 1,2 >all
    kin-explain -l labels.tsv -n 3 i5 c1 pairs | sed '1d;$d' | cut -f 1,2 >some
    LC_ALL=C sort -s -k 2,2gr all | sed -n 1,3p >expected
    LC_ALL=C sort -s -k 2,2g all | sed -n 1,3p >>expected
    diff expected some
}

@test "the association is the decayed count" {
    rows 'item1 item2 d0 d1 d2' 'a b 2 1 1' 'a c 1 0 0' 'b c 1 0 0' >pairs
    rows 'item category' 'c Rock' >labels.tsv
    kin-explain -l labels.tsv a Rock <pairs | cut -f 1,3 |
        is_rows 'item association' 'b 3.44' '(rest) 1'
}

@test "the counts add up over repeats and both directions, and weights have none" {
    rows 'item1 item2 d0 d1 d2' 'a b 2 1 0' 'a c 1 0 0' 'A b 9 9 9' 'b c 1 0 0' 'b a 0 0 1' \
        'a a 7 7 7' 'd a 0 0 1' >pairs
    rows 'item category' 'c Rock' >labels.tsv
    kin-explain -l labels.tsv a Rock <pairs | cut -f 1,7- |
        is_rows 'item count d0 d1 d2' 'b 4 2 1 1' '(rest) 2 1 0 1'
    rows 'item1 item2 weight' 'a b 0.5' 'b c 1' | kin-explain -l labels.tsv a Rock | cut -f 1,7- |
        is_rows 'item count' 'b NA' '(rest) NA'
}

@test "an item with a flat row has only the rest" {
    rows 'item1 item2 count' 'a b 3' >pairs
    rows 'item category' 'a Rock' >labels.tsv
    kin-explain -l labels.tsv a Rock pairs | cut -f 1-3 | is_rows 'item share association' '(rest) 0 3'
}

@test "--for takes both of kin-top's tables" {
    small
    { kin-explain -l labels.tsv d Jazz pairs && kin-explain -l labels.tsv a Rock pairs | sed 1d; } >expected
    rows 'category rank item value' 'Jazz 1 d 100' 'Rock 1 a 100' >top
    kin-explain -l labels.tsv --for top <pairs | cmp - expected
    rows 'item rank category value' 'd 1 Jazz 100' 'a 1 Rock 100' >top
    kin-explain -l labels.tsv --for top pairs | cmp - expected
}

@test "names match in another case, and a miss is refused before any output" {
    small
    kin-explain -l labels.tsv A rock pairs | cmp - <(kin-explain -l labels.tsv a Rock pairs)
    refused 1 'Rock' kin-explain -l labels.tsv a Rokc pairs
    rows 'item category' 'a Rock' 'zebra Rock' >wanted
    refused 1 'zebra' kin-explain -l labels.tsv --for wanted pairs
    refused 2 'CATEGORY' kin-explain -l labels.tsv a
}

@test "--names takes and shows titles, with the counts of the id meant" {
    rows 'item1 item2 d0 d1 d2' '1 2 2 1 1' '1 3 1 0 0' '2 3 1 0 0' >pairs
    rows 'item category' '3 Rock' >labels.tsv
    rows 'id title' '1 Alpha' '2 Beta' '3 Gamma' >titles.tsv
    kin-explain -l labels.tsv --names titles.tsv alpha Rock <pairs | cut -f 1,5,7- | is_rows \
        'item explained count d0 d1 d2' 'Beta Alpha 4 2 1 1' '(rest) Alpha 1 1 0 0'
}

@test "learned: labelled neighbours speak for and against, as kin-suggest's reasons do" {
    planted-lists 3 60 4 600
    kin-cooccur --baskets events.tsv >pairs
    head -n 45 labels.tsv >some.tsv
    kin-explain --method learned -l some.tsv -n 100 i50 c2 pairs | sed '1d;$d' >all
    awk 'NR == FNR { label[$1] = $2; next }
        !($1 in label) || ($2 > 0) != (label[$1] == "c2") || $4 != ($2 > 0) { bad = 1 }
        { whole += $2 > 0 ? $2 : -$2; net += $2 }
        END { exit bad || (whole - 1) ^ 2 > 1e-12 || net < 0.5 }' some.tsv all
    kin-suggest -l some.tsv --reasons reasons pairs >out
    awk -v OFS='\t' '$1 == "i50" { print $3, $4, $2, $5 }' reasons >given
    close_to 1e-5 given <(sed -n 1,3p all | cut -f 1,2,6,7)
}
