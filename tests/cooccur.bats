load common
load literal

@test "dK counts the lists in which two items have K entries between them" {
    rows 'list item' 'p a' 'p b' 'p a' 'p c' 'q b' 'q a' | kin-cooccur |
        is_rows 'item1 item2 d0 d1 d2' 'a b 2 0 0' 'a c 1 0 1' 'b c 0 1 0'
}

@test "--every counts occurrences, and --gaps sets the reach" {
    rows 'list item' 'p a' 'p b' 'p a' 'p c' | kin-cooccur --every --gaps 0 |
        is_rows 'item1 item2 d0' 'a b 2' 'a c 1'
}

@test "counts equal the literal method's, for common and for rare items" {
    for case in '1 400 30' '2 300 5000' '3 2000 300'; do
        read -r seed lists items <<<"$case"
        random-events "$seed" "$lists" "$items" >events
        for gaps in 0 2 5; do
            kin-cooccur --gaps "$gaps" events | tail -n +2 | cmp - <(literal_pairs "$gaps" events)
        done
        kin-cooccur --baskets events | tail -n +2 | cmp - <(literal_pairs baskets events)
    done
}

@test "reordering or interleaving lists, and the thread count, change no byte" {
    for seed in 1 2; do
        random-events "$seed" 60000 900 >events
        awk -F '\t' -v seed="$seed" 'BEGIN { srand(seed) }
            NR > 1 { if ($1 != last) at = int(rand() * 1e6); last = $1; print (at += 1 + int(rand() * 9999)) "\t" $0 }' events |
            LC_ALL=C sort -n | cut -f 2- >interleaved
        kin-cooccur -j 1 events >expected
        kin-cooccur -j 5 events | cmp - expected
        kin-cooccur -j 3 --no-header interleaved | cmp - expected
        kin-cooccur --baskets interleaved | cmp - <(kin-cooccur -j 1 --baskets events)
    done
}

@test "shards merged by --pairs give the same bytes, resampled or not" {
    random-events 4 3000 200 >events
    awk -F '\t' 'NR > 1 { list = $1; sub(/p/, "", list); print > ("shard" list % 4) }' events
    for option in --gaps=2 --baskets --resample=7; do
        for shard in shard?; do kin-cooccur "$option" --no-header "$shard" >"pairs-$shard"; done
        kin-cooccur "$option" events >expected
        kin-cooccur --pairs pairs-* | cmp - expected
        cat pairs-* | kin-cooccur --pairs --memory 64K | cmp - expected
    done
}

@test "--pairs adds repeats and both directions, past 32 bits" {
    rows 'item1 item2 count' 'b a 4294967295' 'a b 9007199254740993' 'a a 1' | kin-cooccur --pairs 2>said |
        is_rows 'item1 item2 count' 'a b 9007203549708288'
    grep -F '1 row with the same item twice' said
    rows 'item1 item2 weight' 'b a 0.25' 'a b 1' | kin-cooccur --pairs | is_rows 'item1 item2 weight' 'a b 1.25'
    rows 'item1 item2 count' 'b a 18446744073709551615' 'a b 1' >huge
    refused 1 'more than 2^64' kin-cooccur --pairs huge
}

@test "a pair in 70,000 lists does not overflow" {
    awk 'BEGIN { for (i = 0; i < 70000; i++) print i "\ta\n" i "\tb" }' | kin-cooccur --gaps 0 |
        is_rows 'item1 item2 d0' 'a b 70000'
}

@test "tables of pairs with different columns are not merged" {
    rows 'item1 item2 count' 'a b 1' >counts
    rows 'item1 item2 d0' 'a b 1' >gaps
    refused 1 'gaps: its columns differ' kin-cooccur --pairs counts gaps
}

@test "an order column sorts each list stably, whatever its steps" {
    rows 'item order list' 'c 70 p' 'a -1 p' 'd 70 p' 'b 2.5 p' | kin-cooccur --gaps 0 |
        is_rows 'item1 item2 d0' 'a b 1' 'b c 1' 'c d 1'
}

@test "dropped items keep their place in a list" {
    rows 'list item' 'p a' 'p x' 'p b' 'q a' 'q b' >events
    kin-cooccur --min-lists 2 events | is_rows 'item1 item2 d0 d1 d2' 'a b 1 1 0'
    kin-cooccur --top 2 events | is_rows 'item1 item2 d0 d1 d2' 'a b 1 1 0'
    kin-cooccur --items events | is_rows 'item lists' 'a 2' 'b 2' 'x 1'
    refused 1 'lower --min-lists' kin-cooccur --min-lists 3 events
}

@test "ratings need a threshold or --baskets" {
    rows 'user movie rating' 'u a 5' 'u b 4.5' 'u c 5' 'u d NA' 'v a 2' >ratings
    refused 1 '--min-rating' kin-cooccur ratings
    kin-cooccur --min-rating max ratings 2>said | is_rows 'item1 item2 count' 'a c 1'
    grep -F '2 rows rated below 5' said
    grep -F '1 row without a rating' said
    kin-cooccur --min-rating 4.5 ratings | is_rows 'item1 item2 count' 'a b 1' 'a c 1' 'b c 1'
    refused 1 'the highest is 5' kin-cooccur --min-rating 6 ratings
}

@test "the highest rating may first appear late in a long file" {
    awk 'BEGIN { for (i = 0; i < 90000; i++) print int(i / 3) "\t" i % 50 "\t" (i > 80000 && i % 3 ? 9 : 4) }' >ratings
    kin-cooccur --min-rating 9 ratings >expected
    kin-cooccur --min-rating max ratings | cmp - expected
    kin-cooccur --min-rating max --memory 64K ratings | cmp - expected
}

@test "an item in no pair is reported as left out" {
    rows 'list item' 'p a' 'p b' 'q z' | kin-cooccur 2>said | is_rows 'item1 item2 d0 d1 d2' 'a b 1 0 0'
    grep -F "1 item in no pair, such as 'z'" said
}

@test "lists without a pair are an error, except in a shard" {
    rows 'list item' 'p a' 'p a' 'q b' >events
    refused 1 'there are no pairs' kin-cooccur events
    kin-cooccur --allow-empty events | is_rows 'item1 item2 d0 d1 d2'
    refused 1 'too few to resample' kin-cooccur --resample 1 events
}

@test "--list-ids names the lists that were counted" {
    rows 'list item' '7 a' 'p a' '7 b' '07 b' | kin-cooccur --list-ids ids
    is_rows list 7 p 07 <ids
    rows 7 8 | tee before >mine
    refused 1 'not replaced' kin-cooccur --list-ids mine absent
    cmp mine before
}

@test "--events and --totals tell of the rows that count, in their order" {
    printf '%s\n' playlist,track,position 'p,b,2' 'q,a,1' 'p,"7"" a",1' 'p,b,4' 'q,b,2' 'p,a,3' >lists.csv
    kin-cooccur --events events --totals totals lists.csv >pairs
    printf 'list\titem\np\t"7"" a"\np\tb\np\ta\np\tb\nq\ta\nq\tb\n' | cmp - events
    is_rows 'lists rows items pairs' '2 6 3 3' <totals
    kin-cooccur events | cmp - pairs
    refused 1 'is not replaced' kin-cooccur --events events lists.csv
    rm events
    kin-cooccur --partners auto --min-lists 2 --events events --totals totals lists.csv
    is_rows 'list item' 'p b' 'p b' 'p a' 'q a' 'q b' <events
    is_rows 'lists rows items pairs' '2 5 2 1' <totals
}

@test "--events samples whole lists of large data, by their ids alone" {
    for step in 1 7; do
        awk -v step="$step" 'BEGIN { for (i = 0; i < 3000000; i++) print int(i / 10) "\t" i * step % 99 }' |
            kin-cooccur --events events >/dev/null
        cut -f 1 events | sed 1d | uniq -c >"sizes$step"
        rm events
    done
    cmp sizes1 sizes7
    awk '$1 != 10 { cut = 1 } END { exit cut || NR < 198000 || NR > 202000 }' sizes1
}

@test "a tiny --memory under ulimit -n 16 gives the same bytes and leaves no file" {
    random-events 5 8000 700 >events
    awk '{ print $0 "\t" (NR == 1 ? "order" : NR % 7) }' events >ordered
    mkdir temporary
    for options in 'events' 'ordered' '--baskets events' '--min-lists 40 events' '--items events'; do
        read -ra words <<<"$options"
        (ulimit -n 16 && TMPDIR=temporary kin-cooccur --memory 16K "${words[@]}") >small
        kin-cooccur "${words[@]}" | cmp - small
    done
    [[ -z $(ls -A temporary) ]]
}

@test "--memory is kept" {
    needs_program /usr/bin/time
    [[ -z ${ASAN_OPTIONS:-} ]] || skip "the sanitizer takes memory of its own"
    random-events 6 400000 600 >events
    for option in --gaps=2 --baskets --partners=auto; do
        /usr/bin/time -f %M -o free kin-cooccur -j 2 "$option" events >expected
        /usr/bin/time -f %M -o kept kin-cooccur -j 2 "$option" --memory 32M events | cmp - expected
        (($(<free) > 32 * 1024 && $(<kept) <= 32 * 1024))
    done
}

@test "no room for temporary files is a clear error" {
    random-events 5 8000 700 >events
    TMPDIR=missing refused 1 'point TMPDIR' kin-cooccur --memory 16K events
    refused 1 'point TMPDIR' bash -c 'ulimit -f 100 && exec kin-cooccur --memory 16K events'
}

@test "one huge basket is refused with its name" {
    awk 'BEGIN { for (i = 0; i <= 50000; i++) print "all\t" i }' >events
    refused 1 "list 'all' holds 50001 items" kin-cooccur --baskets events
}

@test "options that contradict each other are usage errors" {
    refused 2 'not for baskets' kin-cooccur --baskets --every
    refused 2 'need the lists' kin-cooccur --pairs --top 5
    refused 2 'from 0 to 31' kin-cooccur --gaps 32
    refused 2 'such as 500M' kin-cooccur --memory lots
}

@test "--partners gives true counts, and all of them where it allows enough" {
    random-events 5 3000 200 >events
    kin-cooccur --baskets events >all
    kin-cooccur --partners 200 events | cmp - all
    kin-cooccur --partners 200 --resample 3 --min-lists 40 events |
        cmp - <(kin-cooccur --baskets --resample 3 --min-lists 40 events)
    kin-cooccur --partners 3 --lists lists events >few
    run -1 grep -vxFf all few
    (($(wc -l <few) <= 1 + 3 * 200 && $(wc -l <few) > 500))
    kin-cooccur --items events | cmp - lists
    for memory in 1M 32K; do kin-cooccur --partners 3 -j 1 --memory "$memory" events | cmp - few; done
}

@test "--partners keeps no weaker pair than one that it leaves out, for common and for rare items" {
    random-events 8 6000 9000 >events
    kin-cooccur --partners 5 --lists lists events >few
    kin-cooccur --baskets events >all
    # Only pairs of items in different numbers of lists show which of the two chose the other.
    awk -F '\t' 'FNR == 1 { next }
        FILENAME == "lists" { lists[$1] = $2; next }
        FILENAME == "few" { kept[$1, $2]; pairs[$1]++; pairs[$2]++; next }
        lists[$1] && lists[$2] && lists[$1] != lists[$2] {
            x = lists[$1] < lists[$2] ? $1 : $2
            strength = ($3 - 0.75) / sqrt(lists[$1] + lists[$2] - lists[x])
            if (!(($1, $2) in kept)) { if (strength > best_left[x]) best_left[x] = strength }
            else if (!(x in worst_kept) || strength < worst_kept[x]) worst_kept[x] = strength
        }
        END {
            for (x in best_left) {
                cut++
                wrong += pairs[x] < 5 || (x in worst_kept) && worst_kept[x] < best_left[x] - 1e-6
            }
            exit wrong || cut < 5000
        }' lists few all
}

@test "--partners prefers several meetings to one with a rare item" {
    rows 'list item' {1,2,3}\ {x,often} {4..9}\ often 1\ rare {10,11,12}\ {rare,other} >events
    kin-cooccur --partners 1 events | grep -w x | is_rows 'often x 3'
}

@test "--partners samples a list that is too long to count whole, and says so" {
    { echo $'list\titem' && seq 6000 | awk '{ print "long\t" $1 "\n" $1 "\t" $1 }'; } >events
    kin-cooccur --partners 2 events 2>said >pairs
    grep -F 'counted a random 5000 items of the 1 longer list' said
    [[ $(wc -l <pairs) == $((1 + 2 * 5000 - 3)) ]]
    kin-cooccur --partners 2 --memory 64K events | cmp - pairs
}

@test "--partners gives the same pairs under other names, and from rows in another order" {
    # Many ties, some twins, and a list that is sampled.
    random-events 7 6000 20000 | sed 1d | awk -F '\t' '{ print $0 "\nlong\t" $2 }' >events
    renamed() { tr 0-9 3719048265; }
    in_order() { awk -F '\t' '{ print ($1 < $2 ? $1 " " $2 : $2 " " $1), $3 }' | sort; }
    kin-cooccur --no-header --partners 4 events 2>said | sed 1d >pairs
    grep -F 'counted a random' said
    paste <(cut -f 1 events) <(cut -f 2 events | renamed) | sort -r |
        kin-cooccur --no-header --partners 4 | sed 1d | in_order >other
    paste <(cut -f 1,2 pairs | renamed) <(cut -f 3 pairs) | in_order | cmp - other
}

@test "--partners keeps twins together, and pairs a crowd of them only with others" {
    rows 'list item' {1,2,3}\ {a,b} 1\ x {4,5,6,7}\ c 7\ crowd{1..40} >events
    kin-cooccur --partners 1 events >pairs
    grep -v crowd pairs | is_rows 'item1 item2 count' 'a b 3' 'a x 1' 'b x 1'
    [[ $(grep -c crowd pairs) == 40 && $(grep -c $'^c\tcrowd' pairs) == 40 ]]
}

@test "--partners leaves out what only a runaway list holds" {
    { rows 'list item' 'short 1' 'short 2' && seq 60000 | sed 's/^/long\t/'; } >events
    kin-cooccur --partners 2 events 2>said | is_rows 'item1 item2 count' '1 2 2'
    grep -F '59998 items in no pair' said
}

@test "--max-items leaves out longer baskets, and says so" {
    rows 'list item' 'p a' 'p b' 'p a' 'q a' 'q b' 'q c' | kin-cooccur --max-items 2 2>said |
        is_rows 'item1 item2 count' 'a b 1'
    grep -F 'left out: 1 list of more than 2 items' said
}

@test "--lists has the items that are in a pair" {
    rows 'list item' 'p a' 'p b' 'q a' 'r z' | kin-cooccur --lists lists >pairs
    is_rows 'item lists' 'a 2' 'b 1' <lists
    rows 'z z 1 0 0' | cat pairs - | kin-cooccur --pairs --lists lists
    is_rows 'item lists' 'a NA' 'b NA' <lists
}

@test "one long list is refused with the remedy" {
    { echo $'user\tartist' && seq 2000 | awk '{ print "me\t" $1 % 7 }'; } >events
    refused 1 'give --every' kin-cooccur events
    refused 1 'kin-import log' kin-cooccur --partners auto events
    kin-cooccur --every events | grep -qx $'1\t2\t286\t0\t0'
}
