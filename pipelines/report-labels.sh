# shellcheck shell=bash disable=SC2154 # shares its variables with kin-playlists
# The report on labels that the user gave, by the learned method.

stage 'learning memberships'
kin-suggest -l "$members" "${decay[@]}" --lists "$work/lists.tsv" --evaluation evaluation.tsv \
    --suggestions "$work/suggestions.tsv" --contradictions "$work/contradictions.tsv" \
    --reasons "$work/reasons.tsv" --revised "$work/revised.tsv" "$pairs" >"$work/membership.tsv"
entitle {membership,reasons,suggestions,contradictions}.tsv
list_items membership.tsv
start map_neighbours --matrix "$work/membership.tsv" -l "$members"

stage 'finding cores and bridges'
kin-centrality membership.tsv >centrality.tsv
kin-correlate --method learned membership.tsv >correlation.tsv
list_related --evaluation evaluation.tsv
titled <"$work/revised.tsv" >"$work/competitors.tsv"
competing=(-l "$work/competitors.tsv" --lists items.tsv)
kin-top -n "$number" "${competing[@]}" --evaluation evaluation.tsv centrality.tsv |
    kin-join --may-miss items.tsv >core.tsv
kin-bridges --method learned -l members.tsv --lists items.tsv --evaluation evaluation.tsv \
    --save-counts bridge-counts.tsv membership.tsv >bridges.tsv
feature_items membership.tsv
resample kin-suggest "${competing[@]}"

describe_run
draw_all membership.tsv
publish labels
