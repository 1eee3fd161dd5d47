# shellcheck shell=bash disable=SC2154 # shares its variables with kin-playlists
# The report on labels that the user gave, by the learned method.

stage 'learning memberships'
kin-suggest -l "$members" "${decay[@]}" --evaluation evaluation.tsv --reasons "$work/reasons.tsv" \
    --suggestions "$work/suggestions.tsv" --contradictions "$work/contradictions.tsv" \
    "$pairs" >"$work/membership.tsv"
entitle {membership,reasons,suggestions,contradictions}.tsv
list_items membership.tsv
start map_neighbours

stage 'finding cores and bridges'
kin-centrality membership.tsv >centrality.tsv
kin-correlate --method learned membership.tsv >correlation.tsv
list_related
grep -v $'\tno$' evaluation.tsv >"$work/predicted.tsv"
read_column predicted category "$work/predicted.tsv"
[[ $from_pairs ]] || attested=(--lists items.tsv)
if ((${#predicted[@]})); then
    kin-top -n "$number" "${predicted[@]/#/--category=}" "${attested[@]}" centrality.tsv
else
    printf 'category\trank\titem\tvalue\n'
fi | kin-join --may-miss items.tsv >core.tsv
kin-bridges --method learned -l members.tsv --save-counts bridge-counts.tsv membership.tsv >bridges.tsv
feature_items membership.tsv
resample kin-suggest

describe_run
draw_all membership.tsv
publish labels
