#include "music/notation/tune_tables.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "music/notation/notes_table.h"
#include "music/notation/spelling.h"

#include <stdlib.h>

enum { TUNES_PER_TASK = 16 };

static void write_some_notes(void *context, size_t task, Writer *part)
{
    const TuneBook *book = context;
    Piece piece = {0};
    size_t end = MIN(book->count, (task + 1) * TUNES_PER_TASK);
    for (size_t i = task * TUNES_PER_TASK; i < end; i++) {
        piece.count = 0;
        play_score(&book->tunes[i].score, &piece);
        write_notes(part, names_get(book->pieces.names, i), &piece);
    }
    free(piece.events);
}

void write_tune_notes(Writer *writer, const TuneBook *book)
{
    write_header(writer, NOTES_HEADER);
    write_in_parallel(writer, (book->count + TUNES_PER_TASK - 1) / TUNES_PER_TASK, write_some_notes,
                      (void *)book);
}

// The id, in `seen`, of a text without its case, spaces and ASCII punctuation.
static uint32_t loose_id(Names *seen, const char *text)
{
    char *folded = folded_name(text_of(text)), *end = folded;
    for (const char *c = folded; *c; c++)
        if (is_letter(*c) || is_digit(*c) || (*c & 0x80))
            *end++ = *c;
    uint32_t id = names_add(seen, text_between(folded, end));
    free(folded);
    return id;
}

// Changes the name in place. In a table of labels, | would part two categories.
static char *as_category(char *name)
{
    for (char *bar = name; (bar = strchr(bar, '|'));)
        *bar = '/';
    return name;
}

// Gives one name to all spellings of a type, and to all settings of a tune: the first.
typedef struct {
    Names *loose_types, *types; // with the same ids
    Names *loose_titles;
    size_t nameless_titles; // the first so many of them
    Names *settings;        // pairs of a title's id and a type's
    UniqueNames tunes;      // with the same ids
} Catalogue;

static Catalogue catalogue_new(void)
{
    Catalogue catalogue = {names_new(), names_new(), names_new(),
                           0,           names_new(), {.names = names_new()}};
    // Tunes that share one of these have nothing in common. The last is Irish for "no name".
    const char *nameless[] = {"", "untitled", "unknown", "unnamed", "no name", "n/a", "gan ainm"};
    for (size_t i = 0; i < LENGTH(nameless); i++)
        catalogue.nameless_titles = loose_id(catalogue.loose_titles, nameless[i]) + 1;
    return catalogue;
}

static uint32_t type_of(Catalogue *catalogue, const Tune *tune, const char *meter)
{
    char *name = as_category(folded_name(text_of(tune->rhythm ? tune->rhythm : meter)));
    uint32_t id = loose_id(catalogue->loose_types, name);
    if (id == names_count(catalogue->types))
        names_add(catalogue->types, text_of(name));
    free(name);
    return id;
}

static uint32_t tune_of(Catalogue *catalogue, const char *title, uint32_t type)
{
    size_t titles = names_count(catalogue->loose_titles), tunes = names_count(catalogue->settings);
    uint32_t title_id = loose_id(catalogue->loose_titles, title);
    bool is_nameless = title_id < catalogue->nameless_titles;
    uint32_t setting[] = {title_id, is_nameless ? (uint32_t)tunes : type};
    uint32_t id = names_add(catalogue->settings, (Text){(const char *)setting, sizeof setting});
    if (id < tunes)
        return id;
    bool is_other_type = !is_nameless && title_id < titles;
    char *name = is_other_type
                     ? format_string("%s (%s)", title, names_get(catalogue->types, type).bytes)
                     : text_copy(text_of(title));
    add_unique_name(&catalogue->tunes, text_of(as_category(name)));
    free(name);
    return id;
}

void write_tune_list(Writer *writer, const TuneBook *book)
{
    Catalogue catalogue = catalogue_new();
    write_header(writer, "piece title type key meter mode tune");
    for (size_t i = 0; i < book->count; i++) {
        const Tune *tune = &book->tunes[i];
        const char *mode = mode_name(tune->key.mode);
        char *key = format_string("%s %s", note_name(tune->key.tonic), mode);
        char *meter = tune->meter.unit ? format_string("%d/%d", tune->meter.beats, tune->meter.unit)
                                       : format_string("free");
        uint32_t type = type_of(&catalogue, tune, meter);
        write_name(writer, names_get(book->pieces.names, i));
        write_string(writer, tune->title);
        write_name(writer, names_get(catalogue.types, type));
        write_string(writer, key_is_known(tune->key) ? key : "");
        write_string(writer, meter);
        write_string(writer, mode);
        write_name(writer,
                   names_get(catalogue.tunes.names, tune_of(&catalogue, tune->title, type)));
        end_row(writer);
        free(key);
        free(meter);
    }
}
