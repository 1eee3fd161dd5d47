#include "tsv/source.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/output.h"
#include "base/unicode.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK = 1 << 16, SIGNATURE_BYTES = 10, GZIP_WINDOW = 16 + MAX_WBITS };

struct Source {
    const char *name;
    int descriptor;

    // Read from the file but not yet used; a plain file has only its first bytes here.
    Bytef raw[CHUNK];
    z_stream stream; // its input is what is left of `raw`
    bool is_gzip;

    const char *encoding;
    iconv_t decoder;
    char encoded[CHUNK], decoded[CHUNK];
    size_t encoded_length;
    Text ready; // to be handed out first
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
    source->stream.next_in = source->raw;
    source->stream.avail_in = (uInt)read_file(source, source->raw, size);
    return source->stream.avail_in > 0;
}

// gzread() would pass in silence over whatever follows a member, unless that starts like another.
// This refuses all but zeros, which tar and tapes leave.
static size_t read_gzip(Source *source, char *bytes, size_t size)
{
    z_stream *stream = &source->stream;
    stream->next_out = (Bytef *)bytes;
    stream->avail_out = (uInt)size;
    while (stream->avail_out > 0 &&
           (stream->avail_in > 0 || refill(source, CHUNK) || stream->total_in > 0)) {
        if (stream->total_in == 0 && *stream->next_in == 0) {
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        int status = inflate(stream, Z_NO_FLUSH);
        if (status == Z_STREAM_END)
            inflateReset(stream);
        else if (status != Z_OK)
            fail_at(source->name, 0, "the gzip data is %s; fetch or compress the file again",
                    status == Z_BUF_ERROR ? "truncated" : "corrupt");
    }
    return size - stream->avail_out;
}

static size_t read_unzipped(Source *source, char *bytes, size_t size)
{
    if (source->is_gzip)
        return read_gzip(source, bytes, size);
    size_t early = MIN(size, source->stream.avail_in);
    memcpy(bytes, source->stream.next_in, early);
    source->stream.next_in += early;
    source->stream.avail_in -= (uInt)early;
    return early + read_file(source, bytes + early, size - early);
}

// Hardly any text in another encoding is valid UTF-8 too, so this would only be garbled.
static void refuse_garbling(const Source *source, Text encoded, Text decoded)
{
    if (!text_equal(encoded, decoded) && is_utf8(encoded) &&
        memchr(encoded.bytes, '\n', encoded.length))
        fail_at(source->name, 0,
                "the text is UTF-8, not %s; name an encoding only for the files that have it",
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
    size_t done = 0;
    while (done < size && (source->ready.length > 0 || (source->encoding && decode_more(source)))) {
        size_t count = MIN(size - done, source->ready.length);
        memcpy(bytes + done, source->ready.bytes, count);
        source->ready = (Text){source->ready.bytes + count, source->ready.length - count};
        done += count;
    }
    return source->encoding ? done : done + read_unzipped(source, bytes + done, size - done);
}

static void refuse_other_formats(const Source *source, Text start)
{
    if (text_starts_with(start, "PK\3\4") || text_starts_with(start, "\xd0\xcf\x11\xe0"))
        fail_at(source->name, 0,
                "this is a zip archive or a workbook; unpack it, or save it as CSV");
    if (text_starts_with(start, "\3757zXZ") || text_starts_with(start, "\x28\xb5\x2f\xfd") ||
        (text_starts_with(start, "BZh") && text_holds(start, "1AY&SY")))
        fail_at(source->name, 0,
                "this is compressed, but not by gzip; pipe it through xzcat, zstdcat or bzcat");
}

// A byte order mark states the encoding, whatever was said of the other files. Takes it off.
static const char *stated_encoding(Text *start, const char *otherwise)
{
    static const struct {
        Text mark;
        const char *encoding;
    } marks[] = {{{"\xef\xbb\xbf", 3}, NULL},
                 {{"\xff\xfe\0\0", 4}, "UTF-32LE"},
                 {{"\0\0\xfe\xff", 4}, "UTF-32BE"},
                 {{"\xff\xfe", 2}, "UTF-16LE"},
                 {{"\xfe\xff", 2}, "UTF-16BE"}};
    for (size_t i = 0; i < LENGTH(marks); i++) {
        size_t length = MIN(start->length, marks[i].mark.length);
        if (text_equal((Text){start->bytes, length}, marks[i].mark)) {
            *start = (Text){start->bytes + length, start->length - length};
            return marks[i].encoding;
        }
    }
    return otherwise;
}

Source *source_open(const char *path, const char *encoding)
{
    Source *source = allocate(1, sizeof *source);
    source->name = source_name(path);
    source->descriptor = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (source->descriptor < 0)
        fail_at(path, 0, "cannot open: %s", strerror(errno));
    widen_pipe(source->descriptor);
    refill(source, 2);
    source->is_gzip = source->raw[0] == 0x1f && source->raw[1] == 0x8b;
    if (source->is_gzip && inflateInit2(&source->stream, GZIP_WINDOW) != Z_OK)
        fail("out of memory");

    Text start = {source->decoded, read_unzipped(source, source->decoded, SIGNATURE_BYTES)};
    refuse_other_formats(source, start);
    source->encoding = stated_encoding(&start, encoding);
    if (!source->encoding) {
        source->ready = start;
        return source;
    }
    memcpy(source->encoded, start.bytes, source->encoded_length = start.length);
    source->decoder = iconv_open("UTF-8", source->encoding);
    if ((intptr_t)source->decoder == -1)
        fail_usage("--encoding %s is unknown; `iconv -l` lists the names", source->encoding);
    return source;
}

void source_close(Source *source)
{
    if (source->encoding)
        iconv_close(source->decoder);
    if (source->descriptor != STDIN_FILENO)
        close(source->descriptor);
    if (source->is_gzip)
        inflateEnd(&source->stream);
    free(source);
}
