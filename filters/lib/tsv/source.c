#include "tsv/source.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/output.h"
#include "base/unicode.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK = 1 << 16 };

struct Source {
    const char *name;
    int descriptor;

    // Read from the file but not yet used; a plain file has only its first bytes here.
    z_stream gzip;
    unsigned char raw[CHUNK];
    bool is_gzip, inside_member;

    const char *encoding;
    iconv_t decoder;
    char encoded[CHUNK], decoded[CHUNK];
    size_t encoded_length;
    Text ready;
    bool has_decoded;
};

const char *source_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

static size_t read_file(Source *source, void *bytes, size_t size)
{
    size_t done = 0;
    while (done < size) {
        ssize_t count = read(source->descriptor, (char *)bytes + done, size - done);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            fail_at(source->name, 0, "cannot read: %s", strerror(errno));
        done += count < 0 ? 0 : (size_t)count;
    }
    return done;
}

static bool refill(Source *source, size_t size)
{
    source->gzip.next_in = source->raw;
    source->gzip.avail_in = (uInt)read_file(source, source->raw, size);
    return source->gzip.avail_in > 0;
}

// gzread() would do, but it ignores whatever follows a member unless that starts like another.
static size_t read_gzip(Source *source, char *bytes, size_t size)
{
    z_stream *gzip = &source->gzip;
    gzip->next_out = (Bytef *)bytes;
    gzip->avail_out = (uInt)size;
    while (gzip->avail_out > 0) {
        if (gzip->avail_in == 0 && !refill(source, CHUNK) && !source->inside_member)
            break;
        int status = inflate(gzip, Z_NO_FLUSH);
        source->inside_member = status != Z_STREAM_END;
        if (status == Z_STREAM_END)
            inflateReset(gzip);
        else if (status != Z_OK)
            fail_at(source->name, 0, "the gzip data is %s; fetch or compress the file again",
                    status == Z_BUF_ERROR ? "truncated" : "corrupt");
    }
    return size - gzip->avail_out;
}

static size_t read_unzipped(Source *source, char *bytes, size_t size)
{
    if (source->is_gzip)
        return read_gzip(source, bytes, size);
    size_t early = MIN(size, source->gzip.avail_in);
    memcpy(bytes, source->gzip.next_in, early);
    source->gzip.next_in += early;
    source->gzip.avail_in -= (uInt)early;
    return early + read_file(source, bytes + early, size - early);
}

// Hardly any text in another encoding is valid UTF-8 too, so this would only be garbled.
static void refuse_garbling(const Source *source, Text encoded, Text decoded)
{
    if (!text_equal(encoded, decoded) && is_utf8(encoded) &&
        memchr(encoded.bytes, '\n', encoded.length))
        fail_at(source->name, 0,
                "the text is UTF-8, not %s; convert the other files with iconv, and leave out "
                "--encoding",
                source->encoding);
}

static bool decode_more(Source *source)
{
    size_t left = source->encoded_length, room = CHUNK;
    left += read_unzipped(source, source->encoded + left, CHUNK - left);
    if (left == 0)
        return false;
    char *in = source->encoded, *out = source->decoded;
    iconv(source->decoder, &in, &left, &out, &room);
    if (in == source->encoded)
        fail_at(source->name, 0, "the text is not valid %s; give its own --encoding",
                source->encoding);
    if (!source->has_decoded)
        refuse_garbling(source, text_between(source->encoded, in),
                        text_between(source->decoded, out));
    source->has_decoded = true;
    memmove(source->encoded, in, left);
    source->encoded_length = left;
    source->ready = text_between(source->decoded, out);
    return true;
}

size_t source_read(Source *source, char *bytes, size_t size)
{
    if (!source->encoding)
        return read_unzipped(source, bytes, size);
    size_t done = 0;
    while (done < size && (source->ready.length > 0 || decode_more(source))) {
        size_t count = MIN(size - done, source->ready.length);
        memcpy(bytes + done, source->ready.bytes, count);
        source->ready = (Text){source->ready.bytes + count, source->ready.length - count};
        done += count;
    }
    return done;
}

Source *source_open(const char *path, const char *encoding)
{
    Source *source = allocate(1, sizeof *source);
    source->name = source_name(path);
    source->encoding = encoding;
    if (encoding) {
        source->decoder = iconv_open("UTF-8", encoding);
        if ((intptr_t)source->decoder == -1)
            fail_usage("--encoding %s is unknown; `iconv -l` lists the names", encoding);
    }
    source->descriptor = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (source->descriptor < 0)
        fail_at(path, 0, "cannot open: %s", strerror(errno));
    widen_pipe(source->descriptor);

    refill(source, 2);
    source->is_gzip = source->raw[0] == 0x1f && source->raw[1] == 0x8b;
    if (source->is_gzip && inflateInit2(&source->gzip, MAX_WBITS + 16) != Z_OK)
        fail("out of memory");
    return source;
}

void source_close(Source *source)
{
    if (source->is_gzip)
        inflateEnd(&source->gzip);
    if (source->encoding)
        iconv_close(source->decoder);
    if (source->descriptor != STDIN_FILENO)
        close(source->descriptor);
    free(source);
}
