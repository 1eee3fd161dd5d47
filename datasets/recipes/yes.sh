# shellcheck shell=bash
# Yes.com: playlists of US radio stations (the yes_big training set), with their songs' Last.fm tags.
# Source: https://www.cs.cornell.edu/~shuochen/lme/data_page.html
# Cite:   S. Chen, J. L. Moore, D. Turnbull and T. Joachims, "Playlist Prediction via Metric
#         Embedding", KDD 2012.
# Terms:  commercial use needs the permission of Yes.com and Last.fm.
# shellcheck source=datasets/recipes/common.sh
source "$(dirname "$0")/common.sh"

fetch https://www.cs.cornell.edu/~shuochen/lme/dataset.tar.gz
playlists=$(locate yes_big/train.txt train.txt)
folder=${playlists%/*}
check "$playlists" 259805e3a409dc889c74159bc4e2d4b24d10d683f030bbf62191f7c844d72628
check "$folder/song_hash.txt" 0152950dfe75ea4190fee0dec70cf54eb1c99afbcd2f7d8538e22352f9bd08d6
check "$folder/tags.txt" cc7bd5959e9d0befc2f3821490bdc00ac17f1b7ca4669f9860ce25b5bf095122
check "$folder/tag_hash.txt" 17390cff3c2354acb7d7f18005fdaf4fb50764f042444f607c06c59b2cd5c0de
convert=(awk -f "$(dirname "$0")/yes.awk" "$folder/song_hash.txt")
save playlists.tsv "${convert[@]}" "$playlists"
save genres.tsv "${convert[@]}" "$folder"/{tag_hash,tags}.txt

draw kin-playlists playlists.tsv genres.tsv \
    'Data: Yes.com and Last.fm (Chen, Moore, Turnbull and Joachims); genres derived from tags'
