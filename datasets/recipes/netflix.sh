# shellcheck shell=bash
# The Netflix Prize: 100 million ratings of 17,770 films. It has no genres, so they come from
# MOVIES, a MovieLens movies.csv (see movielens.sh for its citation and terms).
# Source: https://www.kaggle.com/datasets/netflix-inc/netflix-prize-data; download it yourself.
# Cite:   Netflix, the Netflix Prize data set, 2006.
# Terms:  research use, with acknowledgement; redistribution and commercial use need Netflix's
#         permission.
# shellcheck source=datasets/recipes/common.sh
source "$(dirname "$0")/common.sh"

[[ ${FROM:-} && ${MOVIES:-} ]] ||
    fail 'give FROM=FOLDER, with the Prize files, and MOVIES=FILE, a MovieLens movies.csv'
fetch
titles=$(locate movie_titles.txt movie_titles.csv)
save films.tsv kin-import netflix-titles --encoding latin1 -l "${MOVIES/#\~\//$HOME/}" "$titles"
save unmatched.tsv sed -n $'1p;/\t$/p' "$tables/films.tsv"
say "the films without genres are in $tables/unmatched.tsv"
save ratings.tsv kin-import netflix "$origin"

draw kin-ratings ratings.tsv films.tsv \
    'Data: the Netflix Prize; genres from MovieLens (Harper and Konstan, GroupLens)' \
    --names "$tables/films.tsv"
