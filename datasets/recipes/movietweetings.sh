# shellcheck shell=bash
# MovieTweetings, the 100K snapshot: ratings of films from 0 to 10, with their genres.
# Source: https://github.com/sidooms/MovieTweetings
# Cite:   S. Dooms, T. De Pessemier and L. Martens, "MovieTweetings: a Movie Rating Dataset
#         Collected From Twitter", CrowdRec at RecSys 2013.
# Terms:  MIT licence.
# shellcheck source=datasets/recipes/common.sh
source "$(dirname "$0")/common.sh"

fetch https://raw.githubusercontent.com/sidooms/MovieTweetings/master/snapshots/100K/{ratings,movies}.dat
ratings=$(locate 100K/ratings.dat ratings.dat)
movies=$(locate 100K/movies.dat movies.dat)
check "$ratings" c0dd868c2632d10002ebc928ddc5345f33adeaa59eca52c2941c26a2c5e36fd6
check "$movies" e63fb84bc734e3c574f135634a40d3cbafab22b8f94f5fc0b80f80d1d2076efc
link ratings.dat "$ratings"
link movies.dat "$movies"

draw kin-ratings ratings.dat movies.dat 'Data: MovieTweetings (Dooms, De Pessemier and Martens)' \
    --label-columns item=1,category=3 --names "$tables/movies.dat" --name-columns item=1,title=2
