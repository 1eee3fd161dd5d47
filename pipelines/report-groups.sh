# shellcheck shell=bash disable=SC2154 # shares its variables with kin-playlists
# The report on groups that the lists themselves bear out: found now, or given back by the user.

[[ $given_labels ]] || find_groups

# The groups were made of the neighbours, so they cannot improve those, or be put to a test.
stage 'learning memberships'
start map_neighbours
kin-suggest -l "$members" "${decay[@]}" --reasons "$work/reasons.tsv" \
    --suggestions "$work/suggestions.tsv" "$pairs" >"$work/membership.tsv"
entitle {membership,reasons,suggestions}.tsv
list_items membership.tsv

stage 'finding cores and bridges'
kin-centrality membership.tsv >centrality.tsv
kin-cluster --relate "$members" "$pairs" >correlation.tsv
list_related
competing=(-l members.tsv --lists items.tsv)
kin-top -n "$number" "${competing[@]}" centrality.tsv | kin-join --may-miss items.tsv >core.tsv
kin-bridges --method learned "${competing[@]}" --save-counts bridge-counts.tsv membership.tsv >bridges.tsv
feature_items membership.tsv
resample kin-suggest "${competing[@]}"
rm -f correlation-intervals.tsv # they are those of Pearson's r

describe_run
draw_all membership.tsv
publish groups
