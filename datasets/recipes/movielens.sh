# shellcheck shell=bash
# MovieLens ml-latest-small: 100,836 ratings of films, with their genres.
# Source: https://grouplens.org/datasets/movielens/
# Cite:   F. M. Harper and J. A. Konstan, "The MovieLens Datasets: History and Context",
#         ACM Transactions on Interactive Intelligent Systems 5(4), 2015.
# Terms:  research use, with acknowledgement; commercial use needs GroupLens's permission.
# shellcheck source=datasets/recipes/common.sh
source "$(dirname "$0")/common.sh"

fetch https://files.grouplens.org/datasets/movielens/ml-latest-small.zip
ratings=$(locate ratings.csv)
movies=$(locate movies.csv)
check "$ratings" aa289ca83157595d0df6aea1be6a4ded676ddc4385472e8313a8ed9805352646
check "$movies" 5a5f32dd9bb3797b8e728a1b98958789d2b13f294a69fdfbc5727f8a9611aa07
link ratings.csv "$ratings"
link movies.csv "$movies"

draw kin-ratings ratings.csv movies.csv 'Data: MovieLens (Harper and Konstan, GroupLens)' \
    --names "$tables/movies.csv"
