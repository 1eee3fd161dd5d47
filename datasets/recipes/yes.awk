# Converts the Yes.com data set. usage: awk -f yes.awk song_hash.txt FILE...
# train.txt gives the playlists; tag_hash.txt and tags.txt give the genres.

# An artist's genre is the one with a tag on most of its songs; a tie goes to the earlier, so
# the broad ones come last. This choice of tags is model-labelled.
BEGIN {
    genres = split("Christian: christian, contemporary christian, gospel, worship; " \
        "Reggae: reggae; Latin: latin, spanish; Country: country, classic country, modern country; " \
        "Rap: rap, hip-hop, hip hop; Jazz: jazz, smooth jazz; Metal: metal, heavy metal, nu metal; " \
        "Punk: punk, punk rock; R&B: rnb, r&b, soul; Folk: folk, americana; " \
        "Indie: indie, indie rock; Electronic: electronic; " \
        "Rock: classic rock, hard rock, alternative rock; Blues: blues; Pop: pop", names, "; ")
    for (genre = 1; genre <= genres; genre++) {
        for (i = split(names[genre], words, "[:,] "); i > 1; i--) genre_of_name[words[i]] = genre
        names[genre] = words[1]
    }
    wants_genres = ARGC > 3
    print wants_genres ? "artist\tgenre" : "playlist\tartist"
}

function fail(problem) {
    print "yes: " FILENAME ":" FNR ": " problem >"/dev/stderr"
    exit failed = 1
}

function look_up(table, id) {
    if (!(id in table)) fail("'" id "' is no known id; are the files of one set?")
    return table[id]
}

{ sub(/[ \r]+$/, "") }

FILENAME ~ /hash\.txt$/ && $0 !~ "^" (FNR - 1) "[\t,]." { fail("expected entry " (FNR - 1) "; is the file whole?") }

# The crawl left "\/" and "&amp;" in names, and "-" for an unknown artist.
FILENAME ~ /song_hash\.txt$/ {
    split($0, cells, / *\t */)
    artist = cells[3] == "-" ? "" : cells[3]
    gsub(/\\\//, "/", artist)
    gsub(/&amp;/, "\\&", artist)
    if (gsub(/"/, "\"\"", artist)) artist = "\"" artist "\""
    if (artist != "" && !seen[artist]++) artists[++artist_count] = artist
    artist_of[songs++] = artist
}

FILENAME ~ /train\.txt$/ && FNR > 2 {
    for (i = 1; i <= NF; i++) {
        if ((artist = look_up(artist_of, $i)) == "") unknown++
        else print FNR - 2 "\t" artist
    }
}

FILENAME ~ /tag_hash\.txt$/ { genre_of[FNR - 1] = genre_of_name[substr($0, length($1) + 2)] }

FILENAME ~ /tags\.txt$/ {
    tagged = FNR
    for (i = 1; i <= NF && $i != "#"; i++)
        if (!counted[FNR, genre = look_up(genre_of, $i)]++) votes[artist_of[FNR - 1], genre]++
}

END {
    if (failed) exit 1
    if (!songs) fail("song_hash.txt holds no song; is the file whole?")
    if (wants_genres && tagged != songs) fail("there is not one line for each song; are the files of one set?")
    if (unknown) print "yes: plays of unknown artists, left out: " unknown >"/dev/stderr"
    for (i = 1; i <= artist_count; i++) {
        best = 1
        for (genre = 2; genre <= genres; genre++)
            if (votes[artists[i], genre] > votes[artists[i], best]) best = genre
        if (votes[artists[i], best]) print artists[i] "\t" names[best]
    }
}
