#include "report/packing.h"

#include "base/memory.h"
#include "report/html.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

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
    buffer_add(&bytes, text_of(""));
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
    uLongf length = compressBound(bytes.length);
    Bytef *packed = reallocate(NULL, length, 1);
    // Tables are mostly digits, on which harder tries gain little.
    if (compress2(packed, &length, (const Bytef *)bytes.bytes, bytes.length, Z_BEST_SPEED) != Z_OK)
        fail("there is too little memory to pack the page's data");
    add_wrapped(html, "<script type=\"application/zlib\" data-name=\"", text_of(name), "\">");
    add_base64(html, (Text){(const char *)packed, length});
    add_html(html, "</script>\n");
    free(packed);
}
