#include "music/sound/truncation.h"

#include "base/memory.h"

#include <stdint.h>

typedef enum { LITTLE, BIG } ByteOrder;

static bool has_at(Text file, uint64_t at, const char *mark)
{
    return at <= file.length &&
           text_starts_with((Text){file.bytes + at, file.length - (size_t)at}, mark);
}

// Bytes past the end count as 0.
static uint64_t number_at(Text file, uint64_t at, size_t bytes, ByteOrder order)
{
    uint64_t number = 0;
    for (size_t i = 0; i < bytes; i++) {
        uint64_t place = at + (order == BIG ? i : bytes - 1 - i);
        number = number << 8 | (place < file.length ? (unsigned char)file.bytes[place] : 0U);
    }
    return number;
}

static bool overruns(Text file, uint64_t at, uint64_t size)
{
    return at > file.length || size > file.length - at;
}

// A program that writes to a pipe cannot know the size, and puts one of about 2 or 4 GB.
static bool is_placeholder(uint64_t size)
{
    return size == UINT64_MAX || (size >= 0x7f000000 && size <= 0x80001000) ||
           (size >= 0xffff0000 && size <= UINT32_MAX);
}

// A run of chunks, each a name of four letters, a size, and that many bytes.
typedef struct {
    const char *signature, *sound; // that opens the file; the name of the chunk with the samples
    size_t first, size_bytes, alignment;
    ByteOrder order;
} Container;

static const Container containers[] = {
    {"RIFF", "data", 12, 4, 2, LITTLE},
    {"RIFX", "data", 12, 4, 2, BIG},
    {"FORM", "SSND", 12, 4, 2, BIG},
    {"caff", "data", 8, 8, 1, BIG},
};

static bool has_cut_chunk(Text file, const Container *format)
{
    for (uint64_t at = format->first; at < file.length;) {
        uint64_t size = number_at(file, at + 4, format->size_bytes, format->order);
        uint64_t body = at + 4 + format->size_bytes;
        if (has_at(file, at, format->sound))
            return overruns(file, body, is_placeholder(size) ? 0 : size);
        if (overruns(file, body, size))
            break;
        at = body + size + size % format->alignment;
    }
    return false;
}

// The last page of an Ogg stream says that it is (RFC 3533).
static bool has_cut_page(Text file)
{
    enum { FLAGS = 5, SEGMENTS = 26, HEADER = 27, END_OF_STREAM = 4 };
    uint64_t at = 0;
    bool has_ended = false;
    while (has_at(file, at, "OggS")) {
        has_ended = number_at(file, at + FLAGS, 1, BIG) & END_OF_STREAM;
        uint64_t segments = number_at(file, at + SEGMENTS, 1, BIG), size = HEADER + segments;
        for (uint64_t i = 0; i < segments; i++)
            size += number_at(file, at + HEADER + i, 1, BIG);
        at += size;
    }
    return at > file.length || (!has_ended && overruns(file, at, HEADER));
}

// The bytes of the MPEG Layer III frame with this header; 0 if it is none, or does not tell.
static uint64_t frame_bytes(uint64_t header)
{
    static const uint16_t kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0}};
    static const uint16_t rates[4][4] = {
        {11025, 12000, 8000}, {0}, {22050, 24000, 16000}, {44100, 48000, 32000}};
    uint64_t version = header >> 19 & 3, rate = rates[version][header >> 10 & 3];
    uint64_t bits = 1000 * (uint64_t)kilobits[version == 3][header >> 12 & 15];
    if ((header & 0xffe60000) != 0xffe20000 || rate == 0 || bits == 0)
        return 0;
    return (version == 3 ? 1152U : 576U) / 8 * bits / rate + (header >> 9 & 1);
}

// Most encoders count the frames in a first one that holds no sound. 0 if this one did not.
static uint64_t promised_frames(Text file, uint64_t first)
{
    // Its mark follows the side information, whose length depends on version and channels.
    static const uint64_t places[] = {13, 21, 36};
    for (size_t i = 0; i < LENGTH(places); i++) {
        uint64_t at = first + places[i];
        if ((has_at(file, at, "Xing") || has_at(file, at, "Info")) &&
            number_at(file, at + 4, 4, BIG) & 1)
            return number_at(file, at + 8, 4, BIG);
    }
    return has_at(file, first + 36, "VBRI") ? number_at(file, first + 50, 4, BIG) : 0;
}

static bool has_cut_frame(Text file, uint64_t first)
{
    uint64_t at = first, frames = 0;
    for (uint64_t size; (size = frame_bytes(number_at(file, at, 4, BIG))) > 0; frames++)
        at += size;
    return at > file.length || (overruns(file, at, 4) && frames < promised_frames(file, first));
}

// An ID3v2 tag gives its size in seven bits a byte.
static uint64_t after_tag(Text file)
{
    uint64_t size = 0;
    for (uint64_t at = 6; at < 10; at++)
        size = size << 7 | number_at(file, at, 1, BIG);
    return has_at(file, 0, "ID3") ? 10 + size : 0;
}

bool is_truncated(Text file)
{
    for (size_t i = 0; i < LENGTH(containers); i++)
        if (has_at(file, 0, containers[i].signature))
            return has_cut_chunk(file, &containers[i]);
    if (has_at(file, 0, ".snd")) {
        uint64_t size = number_at(file, 8, 4, BIG);
        return !is_placeholder(size) && overruns(file, number_at(file, 4, 4, BIG), size);
    }
    return has_at(file, 0, "OggS") ? has_cut_page(file) : has_cut_frame(file, after_tag(file));
}
