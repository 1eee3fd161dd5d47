#include "report/packing.h"

#include "base/memory.h"
#include "report/html.h"

#include <errno.h>
#include <isa-l/igzip_lib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { READ_BYTES = 1 << 20 };

Buffer read_whole(const char *path)
{
    Buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    while (file && !feof(file) && !ferror(file))
        bytes.length += fread(buffer_room(&bytes, READ_BYTES), 1, READ_BYTES, file);
    if (!file || ferror(file))
        fail_at(path, 0, "%s; check that it is a file that you may read", strerror(errno));
    fclose(file);
    return bytes;
}

void add_base64(Buffer *html, Text bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = (bytes.length + 2) / 3 * 4;
    char *out = buffer_room(html, length);
    const uint8_t *in = (const uint8_t *)bytes.bytes;
    for (size_t left = bytes.length; left > 0; left -= MIN(left, 3), in += 3, out += 4) {
        uint32_t bits =
            (uint32_t)(in[0] << 16 | (left > 1 ? in[1] << 8 : 0) | (left > 2 ? in[2] : 0));
        out[0] = digits[bits >> 18];
        out[1] = digits[bits >> 12 & 63];
        out[2] = digits[bits >> 6 & 63];
        out[3] = digits[bits & 63];
        if (left < 3) {
            memset(out + left + 1, '=', 3 - left);
            break;
        }
    }
    html->length += length;
}

void add_packed(Buffer *html, const char *name, Text bytes)
{
    // Bytes that do not pack are stored, with a few more for each block and for gzip's own.
    size_t room = bytes.length + bytes.length / 1000 + ISAL_DEF_MAX_HDR_SIZE;
    if (room > UINT32_MAX)
        fail("the tables are too large for a page; give the outline fewer or smaller ones");
    uint8_t *packed = reallocate(NULL, room, 1);
    struct isal_zstream *stream = allocate(1, sizeof *stream);
    isal_deflate_stateless_init(stream);
    stream->gzip_flag = IGZIP_GZIP;
    stream->level = 1; // tables are mostly digits, on which harder tries gain little
    stream->level_buf = reallocate(NULL, ISAL_DEF_LVL1_DEFAULT, 1);
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->next_in = (uint8_t *)bytes.bytes;
    stream->avail_in = (uint32_t)bytes.length;
    stream->next_out = packed;
    stream->avail_out = (uint32_t)room;
    stream->end_of_stream = 1;
    if (isal_deflate_stateless(stream) != COMP_OK)
        fail("cannot pack the page's data; please report this");

    add_wrapped(html, "<script type=\"application/gzip\" data-name=\"", text_of(name), "\">");
    add_base64(html, (Text){(const char *)packed, stream->total_out});
    add_html(html, "</script>\n");
    free(stream->level_buf);
    free(stream);
    free(packed);
}
