// Finds the tunes in a file. By the standard, X: starts one and a blank line ends it, but real
// files lack the one and have too many of the other. So each paragraph is judged by what it holds.
#include "music/notation/abc.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/messages.h"
#include "music/notation/abc_reader.h"
#include "music/notation/spelling.h"
#include "music/theory/route.h"
#include "tsv/lines.h"

#include <stdlib.h>

static Text without_comment(Text text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == '%')
            return (Text){text.bytes, i};
        i += text.bytes[i] == '\\';
    }
    return text;
}

// The letter of a field line such as "K:G", with its value less any comment; else 0. A
// %%directive is the field I.
static char field_of(Text line, Text *value)
{
    Scanner in = scan(line);
    char letter = peek(&in);
    if (take_string(&in, "%%")) {
        letter = 'I';
    } else {
        // A line may also open with a note and a repeat sign.
        bool is_music =
            (letter_number(letter) >= 0 || letter == 'z') && is_one_of(peek_at(&in, 2), "|:");
        if ((!is_letter(letter) && letter != '+') || peek_at(&in, 1) != ':' || is_music)
            return 0;
        in.at += 2;
    }
    *value = without_comment(unread(&in));
    return letter;
}

// Letters that are at most decorations. Music hardly ever has two in a row, and words do.
static bool is_unmusical(char c)
{
    c |= 0x20;
    return (c >= 'h' && c <= 't') || c == 'w' || c == 'y';
}

// Whether a line that is no field is words, which would otherwise be read as notes.
static bool is_prose(Text line)
{
    size_t letters = 0, pairs = 0;
    bool after_unmusical = false;
    Text inside = {0};
    for (Scanner in = scan(line); !at_end(&in) && *in.at != '%';) {
        char c = *in.at++;
        if (c == '"' || c == '!' || c == '+')
            take_until(&in, c, &inside);
        else if (c == '[' && peek_at(&in, 1) == ':' && !take_until(&in, ']', &inside))
            break;
        letters += is_letter(c);
        pairs += after_unmusical && is_unmusical(c);
        after_unmusical = is_unmusical(c);
    }
    return pairs * 8 > letters && (pairs > 2 || !text_has(line, '|'));
}

typedef struct {
    Buffer lines; // each ends with a line feed
    size_t first_line;
    bool has_music, has['z' + 1]; // by letter: the fields before any music
} Paragraph;

typedef struct {
    TuneBook *book;
    const char *file;
    Paragraph paragraph;
    AbcReader header; // of the file
    AbcReader reader;
    size_t tune_line; // where the open tune starts; 0 if there is none
    bool is_numbered; // the open tune has an X:
} BookReader;

static void free_reader(AbcReader *reader)
{
    free(reader->tune.title);
    free(reader->tune.rhythm);
    score_free(&reader->tune.score);
    free(reader->problem);
    free(reader->order.bytes);
}

static void close_tune(BookReader *from)
{
    if (from->tune_line == 0)
        return;
    AbcReader *reader = &from->reader;
    TuneBook *book = from->book;
    Tune *tune = &reader->tune;
    reader->line = from->tune_line;
    if (!reader->in_body)
        abc_problem(reader, "it has no K: line");
    else if (!reader->has_notes)
        abc_problem(reader, "it has no notes");
    else if (!reader->problem && !plan_route(&tune->score, buffer_text(&reader->order)))
        abc_problem(reader, "its repeats and parts make it too long");

    if (!tune->title)
        tune->title = text_copy(text_of("untitled"));
    if (reader->problem) {
        note_at(from->file, reader->problem_line, "%s; skipped '%.*s'", reader->problem,
                SHOWN(text_of(tune->title)));
        book->skipped++;
    } else {
        if (!tune->rhythm && from->header.tune.rhythm)
            tune->rhythm = text_copy(text_of(from->header.tune.rhythm));
        add_unique_name(&book->pieces, text_of(tune->title));
        book->tunes = grow(book->tunes, &book->capacity, book->count + 1, sizeof *tune);
        book->tunes[book->count++] = *tune;
        *tune = (Tune){0};
    }
    free_reader(reader);
    from->tune_line = 0;
}

static void open_tune(BookReader *from, size_t line, bool is_numbered)
{
    close_tune(from);
    from->reader = (AbcReader){.labels = from->book->labels, .defaults = from->header.defaults};
    from->tune_line = line;
    from->is_numbered = is_numbered;
}

static bool starts_tune(const BookReader *from)
{
    const Paragraph *paragraph = &from->paragraph;
    if (paragraph->has['X'])
        return true;
    if (from->tune_line == 0)
        return paragraph->has['T'] || paragraph->has['K'] || paragraph->has_music;
    if (!from->reader.has_music)
        return paragraph->has['T'] && from->reader.in_body;
    if (paragraph->has['T'])
        return paragraph->has['K'] || !paragraph->has_music;
    return paragraph->has['K'] && !paragraph->has['P'] && !paragraph->has['V'] &&
           !from->is_numbered && !from->reader.tune.title;
}

static void read_music_line(BookReader *from, Text line)
{
    AbcReader *reader = &from->reader;
    if (is_prose(line)) {
        if (reader->in_body && !reader->problem)
            note_at(from->file, reader->line, "passed over words among the music");
    } else if (reader->in_body) {
        reader->has_music = true;
        abc_read_music(reader, line);
    } else if (text_has(line, '|')) {
        reader->has_music = true;
        abc_problem(reader, "the music starts before any K: line");
    }
}

static void read_paragraph(BookReader *from)
{
    Paragraph *paragraph = &from->paragraph;
    if (paragraph->lines.length == 0)
        return;
    bool is_new = starts_tune(from);
    if (is_new)
        open_tune(from, paragraph->first_line, paragraph->has['X']);
    bool is_free_text =
        !is_new && !paragraph->has_music && (!from->tune_line || from->reader.has_music);
    AbcReader *reader = from->tune_line ? &from->reader : &from->header;
    size_t number = paragraph->first_line;
    for (Text rest = buffer_text(&paragraph->lines), line, value; text_split(&rest, '\n', &line);
         number++) {
        char field = field_of(line, &value);
        // With no X: lines, tunes may follow each other without even a blank line.
        if (field == 'T' && reader->has_music && !from->is_numbered)
            open_tune(from, number, false);
        reader->line = number;
        if (field)
            abc_read_field(reader, field, value);
        else if (!is_free_text && line.length > 0 && line.bytes[0] != '%')
            read_music_line(from, line);
    }
    *paragraph = (Paragraph){.lines = {paragraph->lines.bytes, 0, paragraph->lines.capacity}};
}

static void add_line(Paragraph *paragraph, Text line, char field, size_t number)
{
    if (paragraph->lines.length == 0)
        paragraph->first_line = number;
    buffer_add(&paragraph->lines, line);
    buffer_add(&paragraph->lines, text_of("\n"));
    if (paragraph->has_music)
        return;
    paragraph->has[(unsigned char)field] = true;
    paragraph->has_music =
        !field && line.length > 0 && line.bytes[0] != '%' && text_has(line, '|') && !is_prose(line);
}

static void read_file(TuneBook *book, const char *path, const char *encoding)
{
    Lines lines = lines_open(path, encoding);
    BookReader from = {.book = book, .file = lines.file};
    size_t before = book->count + book->skipped;
    bool in_text = false; // between %%begintext and %%endtext
    for (Text line, value; lines_next(&lines, &line);) {
        line = text_trim(line);
        char field = field_of(line, &value);
        if (field == 'I' || field == 'X')
            in_text = field == 'I' && (text_starts_with(value, "begin") ||
                                       (in_text && !text_starts_with(value, "end")));
        if (in_text)
            add_line(&from.paragraph, text_of("%"), 0, lines.number);
        else if (line.length == 0 || field == 'X')
            read_paragraph(&from);
        if (!in_text && line.length > 0)
            add_line(&from.paragraph, line, field, lines.number);
    }
    read_paragraph(&from);
    close_tune(&from);
    if (from.header.problem)
        note_at(from.file, from.header.problem_line, "%s; passed over it", from.header.problem);
    if (book->count + book->skipped == before)
        note_at(from.file, 0, "there is no tune in this file");
    free_reader(&from.header);
    free(from.paragraph.lines.bytes);
    lines_close(&lines);
}

TuneBook read_tune_book(const char *const *paths, size_t count, const char *encoding)
{
    Files files = find_files(paths, count, "*.abc");
    TuneBook book = {.pieces.names = names_new(), .labels = names_new()};
    for (size_t i = 0; i < files.count; i++)
        read_file(&book, files.paths[i], encoding);
    return book;
}
