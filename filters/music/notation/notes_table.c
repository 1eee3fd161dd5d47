#include "music/notation/notes_table.h"

#include "base/memory.h"
#include "base/threads.h"
#include "music/notation/harte.h"
#include "music/notation/spelling.h"
#include "music/theory/key_finding.h"
#include "tables/table.h"
#include "tsv/cells.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum { PIECE, ONSET, DURATION, PITCH, CHORD, TONIC, MODE, ROLES };

// Longer than any music, and short enough that sums of durations stay finite.
static const double MAX_DURATION = 1e15;

typedef struct {
    Repertoire repertoire;
    size_t column[ROLES];
    Names *in_file;     // the names as this file has them
    size_t first_piece; // of this file
    Piece *parsed;      // by thread: the events of the rows in hand
} NotesReader;

// Empty where the table has no such column, or has NA there.
static Text optional_cell(const NotesReader *reader, const Rows *rows, size_t row, size_t role)
{
    if (reader->column[role] == NO_COLUMN)
        return text_of("");
    Text cell = cell_text(rows, row, reader->column[role]);
    return text_is(cell, "NA") ? text_of("") : cell;
}

static int16_t read_pitch(const NotesReader *reader, const Rows *rows, size_t row)
{
    Text cell = optional_cell(reader, rows, row, PITCH);
    if (cell.length == 0)
        return NO_PITCH;
    double pitch = cell_number(rows, row, reader->column[PITCH]);
    if (pitch < 0 || pitch > HIGHEST_PITCH || pitch != (int16_t)pitch)
        fail_row(rows, row, "'%.*s' is not a MIDI pitch; give a whole number from 0 to 127",
                 SHOWN(cell));
    return (int16_t)pitch;
}

static Key read_key(const Rows *rows, size_t row, Text tonic, Text mode)
{
    Key key = {0};
    if (tonic.length > 0 && !parse_key(tonic, &key))
        fail_row(rows, row, "'%.*s' is not a tonic; write it as in C, F# or Bb", SHOWN(tonic));
    if (tonic.length > 0 && mode.length > 0 && (key.mode = (uint8_t)parse_mode(mode)) == NO_MODE)
        fail_row(rows, row, "'%.*s' is not a mode; write major, minor, dorian or the like",
                 SHOWN(mode));
    return key;
}

static void parse_rows(void *context, const Rows *rows)
{
    const NotesReader *reader = context;
    Piece parsed = reader->parsed[thread_index()];
    parsed.count = 0;
    Text last_tonic = text_of(""), last_mode = text_of("");
    Key key = {0};
    for (size_t row = 0; row < rows->count; row++) {
        Text tonic = optional_cell(reader, rows, row, TONIC);
        Text mode = optional_cell(reader, rows, row, MODE);
        if (!text_equal(tonic, last_tonic) || !text_equal(mode, last_mode))
            key = read_key(rows, row, last_tonic = tonic, last_mode = mode);
        Event event = {.key = key};
        event.onset = cell_number(rows, row, reader->column[ONSET]);
        event.duration = cell_number(rows, row, reader->column[DURATION]);
        if (event.duration < 0 || event.duration > MAX_DURATION)
            fail_row(rows, row, "%g is not a duration; give a length of time", event.duration);
        event.pitch = read_pitch(reader, rows, row);
        Text label = optional_cell(reader, rows, row, CHORD);
        if (label.length > 0 && !parse_harte(label, &event.chord))
            fail_row(rows, row,
                     "'%.*s' is not a Harte label; write chords as in C, A:min7 or G:7/3, or "
                     "convert a chart with kin-chords",
                     SHOWN(label));
        piece_add(&parsed, event);
    }
    reader->parsed[thread_index()] = parsed;
}

static Piece *piece_of_row(NotesReader *reader, const Rows *rows, size_t row)
{
    uint32_t id = cell_name(rows, row, reader->column[PIECE], reader->in_file);
    if (reader->first_piece + id < reader->repertoire.count)
        return &reader->repertoire.pieces[reader->first_piece + id];
    return repertoire_add(&reader->repertoire, names_get(reader->in_file, id));
}

static void keep_rows(void *context, const Rows *rows)
{
    NotesReader *reader = context;
    const Event *events = reader->parsed[thread_index()].events;
    size_t column = reader->column[PIECE];
    for (size_t row = 0, end = 0; row < rows->count; row = end) {
        while (end < rows->count &&
               text_equal(cell_text(rows, end, column), cell_text(rows, row, column)))
            end++;
        Piece *piece = piece_of_row(reader, rows, row);
        piece->events =
            grow(piece->events, &piece->capacity, piece->count + end - row, sizeof *events);
        memcpy(piece->events + piece->count, events + row, (end - row) * sizeof *events);
        piece->count += end - row;
    }
}

static void read_file(NotesReader *reader, const char *path, Reading how)
{
    const Layout layout = {
        .kind = "notes",
        .roles = {{"piece", "piece tune song title", .need = ROLE_REQUIRED},
                  {"onset", "onset start", .need = ROLE_REQUIRED, .numeric = true},
                  {"duration", "duration length", .need = ROLE_REQUIRED, .numeric = true},
                  {"pitch", "pitch midi", .need = ROLE_OPTIONAL},
                  {"chord", "chord", .need = ROLE_OPTIONAL},
                  {"tonic", "tonic key", .need = ROLE_OPTIONAL},
                  {"mode", "mode", .need = ROLE_OPTIONAL}},
        .columns = how.columns,
        .option = "--columns",
    };
    Table *table = table_open(path, how, &layout);
    for (size_t role = 0; role < ROLES; role++)
        reader->column[role] = table_column(table, role);
    reader->in_file = names_new();
    reader->first_piece = reader->repertoire.count;
    table_scan(table, parse_rows, keep_rows, reader);
    names_free(reader->in_file);
    table_close(table);
}

Repertoire read_notes(const char *const *paths, size_t count, Reading how)
{
    NotesReader reader = {.repertoire = repertoire_new(),
                          .parsed = allocate(thread_count(), sizeof(Piece))};
    for (size_t i = 0; i < count; i++)
        read_file(&reader, paths[i], how);
    for (size_t i = 0; i < reader.repertoire.count; i++) {
        piece_sort(&reader.repertoire.pieces[i]);
        reader.repertoire.estimated_keys += fill_in_key(&reader.repertoire.pieces[i]);
    }
    return reader.repertoire;
}

static char *put_cell(char *out, const char *cell)
{
    *out++ = '\t';
    while (*cell)
        *out++ = *cell++;
    return out;
}

void write_notes(Writer *writer, Text name, const Piece *piece)
{
    Buffer spelled = {0};
    spell_name(&spelled, name);
    for (const Event *event = piece->events; event < piece->events + piece->count; event++) {
        const char *label = is_chord(event) ? event->label : "";
        // Three numbers, and as much again for the key and the tabs.
        char *out = writer_room(writer, spelled.length + strlen(label) + 4 * (size_t)NUMBER_BYTES);
        out = text_put(out, (Text){spelled.bytes, spelled.length});
        out = format_number(put_cell(out, ""), event->onset);
        out = format_number(put_cell(out, ""), event->duration);
        out = put_cell(out, "");
        if (is_note(event))
            out = format_count(out, (uint64_t)event->pitch);
        out = put_cell(out, label);
        out = put_cell(out, key_is_known(event->key) ? note_name(event->key.tonic) : "");
        out = put_cell(out, mode_name(event->key.mode));
        *out++ = '\n';
        writer_advance(writer, out);
    }
    free(spelled.bytes);
}
