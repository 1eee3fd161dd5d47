# The method written literally in awk, for clean TSV with a header, to check the filters against.

# Quotes the cells that hold a quote, as the filters write them.
as_written() {
    awk -F '\t' -v OFS='\t' '{ for (i = 1; i <= NF; i++) if (gsub(/"/, "\"\"", $i)) $i = "\"" $i "\"" } 1'
}

# literal_pairs GAPS|baskets FILE, where the rows of a list are adjacent
literal_pairs() {
    LC_ALL=C awk -F '\t' -v gaps="$1" '
        NR == 1 { next }
        {
            n = ++size[$1]
            entry[n] = $2
            for (before = n - 1; before >= 1 && (gaps == "baskets" || n - before - 1 <= gaps); before--) {
                x = entry[before] ""; y = $2 ""
                if (x == y) continue
                pair = x < y ? x "\t" y : y "\t" x
                gap = gaps == "baskets" ? 0 : n - before - 1
                pairs[pair]
                if (!seen[$1, pair, gap]++) count[pair, gap]++
            }
        }
        END {
            for (pair in pairs) {
                printf "%s", pair
                for (gap = 0; gap <= gaps + 0; gap++) printf "\t%d", count[pair, gap]
                print ""
            }
        }' "$2" | LC_ALL=C sort | as_written
}

# literal_affinity DECAY PAIRS LABELS AFFINITY: prints the last with each value worked out again
literal_affinity() {
    awk -F '\t' -v decay="$1" '
        FNR == 1 { file++; if (file < 3) next }
        file == 1 {
            for (i = 3; i <= NF; i++) a[$1, $2] = a[$2, $1] += $i * decay ^ (i - 3)
            items[$1]; items[$2]
        }
        file == 2 { has[$1, $2] = 1 }
        file == 3 && FNR == 1 {
            print
            for (g = 2; g <= NF; g++) category[g] = $g
            for (y in items) {
                n++
                for (g in category) for (z in items) {
                    p[y, g] += a[y, z] * has[z, category[g]]
                    total[y] += a[y, z] * has[z, category[g]]
                }
            }
        }
        file == 3 && FNR > 1 {
            mean = spread = 0
            for (y in items) mean += a[$1, y] / (n - 1)
            for (y in items) if (y != $1 "" && (a[$1, y] - mean) ^ 2 > spread ^ 2) spread = sqrt((a[$1, y] - mean) ^ 2)
            printf "%s", $1
            for (g = 2; g <= NF; g++) {
                sum = 0
                for (y in items) if (y != $1 "" && total[y] && spread > 1e-9) sum += (a[$1, y] - mean) / spread * p[y, g] / total[y]
                printf "\t%.17g", 0.5 + sum / 2 / n
            }
            print ""
        }' "$2" "$3" "$4"
}

# labels_for EVENTS: up to three of seven genres an item, and none for some
labels_for() {
    awk -F '\t' 'NR == 1 { print "artist\tgenre" }
        NR > 1 && !seen[$2]++ { for (i = ++n % 4; i > 0; i--) print $2 "\tg" (n * i + i) % 7 }' "$1" |
        as_written
}
