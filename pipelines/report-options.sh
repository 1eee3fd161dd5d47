# shellcheck shell=bash disable=SC2034,SC2154 # shares its variables with kin-playlists
# The options of kin-playlists and kin-ratings.

method=learned number=5 items=() pair=() rounds=0 names='' category_names='' name_encoding=''
category_encoding='' item_mark='' from_pairs='' baskets='' min_rating='' min_lists=''
usual_rating='' usual_lists=1 reading=() top=() memory='' order=() name_options=() decay=() min_size=()
option method '--method learned|paper' "where the answers come from: kin-suggest's memberships, or the paper's affinities"
option number '-n --number N' 'how many core items and nearest neighbours to list'
option items '--item NAME' 'feature this item, by title or id; may be repeated'
option pair '--pair A B' 'the two categories to plot against each other'
option rounds '--bootstrap N' 'resample the lists this many times, for 95% intervals'
option names '--names FILE' 'a table of item ids and their titles'
option category_names '--category-names FILE' 'a table of category ids and their titles'
option from_pairs --pairs 'start from a table of pairs, not of events'
option baskets --baskets 'the order within a list means nothing'
option min_rating '--min-rating R|max' 'count only the rows rated at least R, or the highest there is'
option min_lists '--min-lists N' 'drop items that are in fewer lists'
pass_on order kin-cooccur '--gaps K: count only pairs with at most K entries between them' \
    '--every: count every occurrence of a pair, not every list; for one long log'
pass_on top kin-cooccur '--top N: keep the N items that are in most lists'
option memory '--memory SIZE' 'keep within this much, such as 2G, or stop and say what it takes'
pass_on decay kin-affinity '--decay X: the factor by which each entry between two items weakens their association'
pass_on min_size kin-affinity '--min-size N: drop categories with fewer labelled items'
pass_on_label_options
pass_on reading kin-cooccur "--columns ROLE=COLUMN,...: the events' columns, as in list=1,item=3" \
    '--separator MARK: what stands between the columns of the events' --header --no-header '--encoding NAME'
option item_mark '--split-items MARK|none' 'the mark between the items in one cell of the events'
pass_on name_options kin-join "--name-columns ROLE=COLUMN,...: the titles' columns, as in item=1,title=2"
option name_encoding '--name-encoding NAME' "the encoding of the titles, if it is not the labels'"
option category_encoding '--category-encoding NAME' 'that of --category-names, if it differs again'
pass_on_encoding

check_options() {
    given_labels=${files[1]:-}
    ((number > 0)) || fail_usage '-n takes a number from 1'
    ((${#pair[@]} <= 2)) || fail_usage '--pair can be given once'
    ((rounds != 1)) || fail_usage '--bootstrap takes a number from 2, and is best from 100'
    [[ $rounds == 0 || ! $from_pairs ]] ||
        fail_usage '--bootstrap resamples lists, which --pairs does not have'

    local results=({about,items,members,centrality,core,correlation,related,opposed,nearest,neighbours,map}.tsv
        {bridges,bridge-counts,evaluation,featured,explanations,reasons}.tsv {bars,spie,explanation}-{1,2}.svg
        {map,sizes,correlation,bridges,scatter,scatter3d,comparison}.svg)
    if [[ $method == paper ]]; then
        results+=({affinity,stress}.tsv claimed-{core,related,opposed,bridges}.tsv)
    else
        results+=({membership,suggestions,contradictions}.tsv)
    fi
    [[ $given_labels ]] || results+=({groups,entries,tracks,sizes,shared,overlaps}.tsv)
    ((rounds == 0)) || results+=({centrality,correlation,membership}-intervals.tsv)
    reserve "${results[@]}"
}
