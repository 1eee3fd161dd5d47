#include "import/tracks.h"

#include "base/messages.h"
#include "base/unicode.h"

#include <stdlib.h>

Text track_item(Tracks *tracks, Text artist, Text title)
{
    if (is_no_artist(artist) || (tracks->with_titles && !title.length)) {
        tracks->nameless++;
        return text_of("");
    }
    tracks->count++;
    tracks->repeats += text_equal(artist, buffer_text(&tracks->latest));
    tracks->latest.length = 0;
    buffer_add(&tracks->latest, artist);
    if (tracks->with_titles) {
        buffer_add(&tracks->latest, text_of(" - "));
        buffer_add(&tracks->latest, title);
    }
    return buffer_text(&tracks->latest);
}

void note_nameless(size_t count, const char *file, size_t first_line)
{
    if (count)
        note_at(file, first_line, "left out %zu entr%s with no artist or name", count,
                count == 1 ? "y" : "ies");
}

const char *playlists_header(const Tracks *tracks)
{
    if (tracks->repeats && 4 * tracks->repeats >= 3 * (tracks->count - 1))
        note("most tracks follow one by the same artist, as on albums; to compare the tracks, give "
             "kin-import --tracks");
    return tracks->with_titles ? "playlist track" : "playlist artist";
}

char *unescaped_address(Text address, char plus)
{
    char *plain = text_copy(address), *out = plain;
    for (const char *at = plain; *at; out++) {
        bool is_escape = *at == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2;
        *out = (char)(is_escape    ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16)
                      : *at == '+' ? plus
                                   : *at);
        at += is_escape ? 3 : 1;
    }
    *out = '\0';
    if (!is_utf8(text_of(plain)))
        *text_put(plain, address) = '\0';
    return plain;
}
