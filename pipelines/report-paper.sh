# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with kin-playlists
# The report by the method of Baccigalupo, Plaza and Donaldson. kin-musicstrands is its short form.

[[ $given_labels ]] || find_groups

stage 'finding affinities'
kin-affinity -l "$members" "${decay[@]}" "$pairs" >"$work/affinity.tsv"
entitle affinity.tsv
list_items affinity.tsv
start kin-nearest -n "$number" affinity.tsv >nearest.tsv
start kin-mds --stats stress.tsv affinity.tsv >map.tsv

stage 'finding cores and bridges'
kin-centrality "$work/affinity.tsv" >"$work/centrality.tsv"
entitle centrality.tsv
kin-correlate affinity.tsv >correlation.tsv
list_related
kin-top -n "$number" centrality.tsv | kin-join items.tsv >core.tsv
kin-bridges -l members.tsv --save-counts bridge-counts.tsv centrality.tsv >bridges.tsv
feature_items centrality.tsv --evaluation evaluation.tsv # affinities compare only within a column
resample kin-affinity

# The paper's tables are measurements. The page shows only their rows that chance does not explain.
claimed=claimed-
claim() { # TABLE COLUMN COLUMN, which hold categories
    awk -F '\t' -v a="$2" -v b="$3" 'NR == FNR { passed[$1] = $NF == "yes"; next }
        FNR == 1 || passed[$a] && passed[$b]' evaluation.tsv "$1"
}
claim core.tsv 1 1 >claimed-core.tsv
for table in {related,opposed}.tsv; do claim "$table" 2 3 >"claimed-$table"; done
# Half of all items lead by a hair in some other category. Explaining one takes a pass over them all.
claim bridges.tsv 2 3 | awk -F '\t' 'NR == 1 || $4 - $5 >= 10 && ++kept <= 100' >claimed-bridges.tsv
cut -f 1,3 featured.tsv claimed-bridges.tsv | awk '!seen[$0]++' >"$work/asked.tsv"
start kin-explain -l "$members" "${titles[@]}" "${decay[@]}" --for "$work/asked.tsv" "$pairs" >reasons.tsv

describe_run
draw_all affinity.tsv
publish paper
