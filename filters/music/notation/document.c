#include "music/notation/document.h"

#include "base/unicode.h"
#include "tsv/dialect.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { BLOCK_BYTES = 1 << 14, MAX_MEGABYTES = 64 };

// In ChordPro, a backslash that ends a line joins the next to it, without its indent. The line ends
// that this takes out follow the joined line, so that later lines keep their numbers.
static void join_continued(Buffer *bytes)
{
    char *out = bytes->bytes;
    const char *end = out + bytes->length;
    size_t owed = 0;
    for (const char *at = out, *next = NULL; at < end; at = next) {
        const char *stop = line_end(at, end);
        next = next_line(stop, end);
        while (owed && at < stop && (*at == ' ' || *at == '\t'))
            at++;
        bool continues = stop > at && stop[-1] == '\\' && next < end;
        size_t length = (size_t)(continues ? stop - 1 - at : next - at);
        out = (char *)memmove(out, at, length) + length;
        for (owed += continues; !continues && owed > 0 && next < end; owed--, out++)
            *out = out[-1];
    }
    bytes->length = (size_t)(out - bytes->bytes);
}

Document document_open(const char *path, const char *encoding)
{
    Document document = {.file = source_name(path)};
    Buffer *bytes = &document.bytes;
    Source *source = source_open(path, encoding);
    for (size_t count = BLOCK_BYTES; count == BLOCK_BYTES && !document.problem;) {
        count = source_read(source, buffer_room(bytes, BLOCK_BYTES), BLOCK_BYTES);
        bytes->length += count;
        if (bytes->length > (size_t)MAX_MEGABYTES << 20)
            document_problem(&document, 0, "it is larger than %d MB; split it", MAX_MEGABYTES);
    }
    source_close(source);
    if (text_has(buffer_text(bytes), '[') || text_has(buffer_text(bytes), '{'))
        join_continued(bytes);

    Place place = document.place = (Place){.rest = buffer_text(bytes)};
    for (Text line; !document.problem && next_content(&place, &line);)
        if (!is_utf8(line))
            document_problem(&document, place.line, NOT_UTF8);
    return document;
}

void document_close(Document *document)
{
    free(document->bytes.bytes);
    free(document->problem);
}

bool next_content(Place *place, Text *line)
{
    while (place->rest.length > 0) {
        const char *end = place->rest.bytes + place->rest.length;
        const char *stop = line_end(place->rest.bytes, end);
        *line = text_trim(text_between(place->rest.bytes, stop));
        *place = (Place){text_between(next_line(stop, end), end), place->line + 1};
        if (line->length > 0 && line->bytes[0] != '#')
            return true;
    }
    return false;
}

void keep_problem(Document *document, size_t line, char *message)
{
    if (!document->problem)
        document->problem = line ? format_string("%s:%zu: %s", document->file, line, message)
                                 : format_string("%s: %s", document->file, message);
    free(message);
}
