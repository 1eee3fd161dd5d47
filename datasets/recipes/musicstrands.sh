# shellcheck shell=bash
# MusicStrands: how 4,000 artists co-occur in 1,030,068 playlists, with their genres and tags.
# Source: https://github.com/claudiob/affinity
# Cite:   C. Baccigalupo, E. Plaza and J. Donaldson, "Uncovering affinity of artists to multiple
#         genres from social behaviour data", ISMIR 2008.
# Terms:  GPL-2.
# shellcheck source=datasets/recipes/common.sh
source "$(dirname "$0")/common.sh"

needs Rscript
commit=9d27536e435b9a61104f5f2320f0d721fbcff2ff
fetch https://raw.githubusercontent.com/claudiob/affinity/$commit/data/mystrands{ArtistsCooccurrences,ArtistsGenres,ArtistsTags,TagsNames}.rda
pairs=$(locate mystrandsArtistsCooccurrences.rda)
genres=$(locate mystrandsArtistsGenres.rda)
tags=$(locate mystrandsArtistsTags.rda)
tag_names=$(locate mystrandsTagsNames.rda)
# No checksum is known for the pairs; the converter checks their columns.
check "$genres" 4f1828c660552e38a58c2350938089dd0183726ed1bb5e458b290cdd8619807a
check "$tags" d4e7fa58d63ec0a46d692406003827f90e376fd8250f7212f462570e25765719
check "$tag_names" 62aebb8cbd05791b7816ac9d191ede85273463d8088ae61f8bc683a6c06a3367

convert=(Rscript --vanilla "$(dirname "$0")/musicstrands.R")
save pairs.tsv "${convert[@]}" pairs "$pairs"
credit='Data: MusicStrands (Baccigalupo, Plaza and Donaldson; Strands Labs)'
if [[ $recipe == musicstrands-tags ]]; then
    save tags.tsv "${convert[@]}" tags "$tags" "$tag_names"
    draw kin-playlists pairs.tsv tags.tsv "$credit" --pairs --min-size 100
else
    save genres.tsv "${convert[@]}" genres "$tags" "$tag_names" "$genres"
    draw kin-playlists pairs.tsv genres.tsv "$credit; genres named after their tags" --pairs
fi
