#include "music/notation/chord_files.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "music/notation/chordpro.h"
#include "music/notation/lab.h"
#include "music/theory/key_finding.h"

#include <stdlib.h>

static const char CHORD_FILES[] = "*.lab *.txt *.chords *.cho *.chopro *.chordpro *.chord *.crd";

typedef struct {
    Files files;
    Names *names;
    uint32_t *name_of; // each file
} KeyFiles;

static KeyFiles index_key_files(const char *folder)
{
    KeyFiles keys = {.names = names_new()};
    if (folder)
        keys.files = find_files(&folder, 1, CHORD_FILES);
    keys.name_of = allocate(keys.files.count, sizeof *keys.name_of);
    for (size_t i = 0; i < keys.files.count; i++) {
        char *name = normal_name(file_title(keys.files.paths[i]));
        keys.name_of[i] = names_add(keys.names, text_of(name));
        free(name);
    }
    return keys;
}

// How many of the folders around two files have the same names, from the innermost out.
static size_t shared_folders(const char *a, const char *b)
{
    const char *in_a = strrchr(a, '/'), *in_b = strrchr(b, '/');
    size_t shared = 0;
    while (in_a && in_b && in_a > a && in_b > b && *--in_a == *--in_b)
        shared += *in_a == '/';
    return shared + (in_a && in_b && *in_a == *in_b && (in_a == a || in_b == b));
}

// Of several with the name, the one in folders named most like the chord file's. NULL if none.
static const char *key_file_for(const KeyFiles *keys, const char *path, const char *name)
{
    uint32_t id = names_find(keys->names, text_of(name));
    const char *best = NULL, *rival = NULL;
    for (size_t i = keys->files.count; i-- > 0;) {
        const char *other = keys->files.paths[i];
        if (keys->name_of[i] != id || is_same_file(path, other))
            continue;
        if (!best || shared_folders(path, other) > shared_folders(path, best)) {
            best = other;
            rival = NULL;
        } else if (shared_folders(path, other) == shared_folders(path, best)) {
            rival = other;
        }
    }
    if (rival)
        fail_at(path, 0, "both %s and %s could hold its keys; give a folder of keys with only one",
                rival, best);
    return best;
}

typedef struct {
    ChordReading how;
    KeyFiles keys;
    Repertoire repertoire;
    size_t keyed, left_out;
    char *problem; // the last, which is told only once it is known not to be fatal
} Collection;

static void tell_problem(Collection *collection)
{
    if (collection->problem)
        note("%s (left out)", collection->problem);
    free(collection->problem);
    collection->problem = NULL;
}

static void leave_out(Collection *collection, Document *document)
{
    tell_problem(collection);
    collection->problem = document->problem;
    document->problem = NULL;
    collection->left_out++;
}

static void find_keys(Collection *collection, Document *chords, const char *key_file, Piece *piece)
{
    bool is_keyed = false;
    if (key_file) {
        Document keys = document_open(key_file, collection->how.encoding);
        is_keyed = apply_key_file(&keys, piece);
        if (keys.problem)
            document_problem(chords, 0, "%s", keys.problem);
        document_close(&keys);
    }
    collection->keyed += is_keyed;
    if (!is_keyed && !chords->problem && collection->how.key_folder)
        note_at(chords->file, 0, "found no key for it in %s", collection->how.key_folder);
}

// Takes the piece, and the document's problem if it has one.
static void collect(Collection *collection, Document *document, const char *path, const char *title,
                    Piece piece)
{
    char *name = normal_name(file_title(path));
    if (!document->problem)
        find_keys(collection, document, key_file_for(&collection->keys, path, name), &piece);
    if (document->problem) {
        leave_out(collection, document);
        free(piece.events);
    } else {
        give_key(&piece, collection->how.key);
        collection->repertoire.estimated_keys += fill_in_key(&piece);
        *repertoire_add(&collection->repertoire, text_of(title   ? title
                                                         : *name ? name
                                                                 : "untitled")) = piece;
    }
    free(name);
}

static void tell_skipped(const Chart *chart)
{
    const char *file = chart->document->file;
    Skipped words = chart->words, chords = chart->unknown_chords;
    if (words.count > 0)
        note_at(file, words.line, "passed over %zu line%s of words, from here on", words.count,
                plural(words.count));
    if (chords.count > 0)
        note_at(file, chords.line, "passed over %zu unknown chord%s, from '%.*s' on", chords.count,
                plural(chords.count), SHOWN(chords.first));
}

// A file may hold several songs, and nothing before its first {new_song} or after its last.
static void read_charts(Collection *collection, Document *document, const char *path)
{
    size_t songs = 0;
    for (bool has_more = true; has_more;) {
        size_t first_line = document->place.line;
        Chart chart = {document, .labels = collection->repertoire.labels};
        Piece piece = {0};
        has_more = read_song(&chart);
        play_chart(&chart, &piece);
        if (piece.count == 0 && (chart.title || chart.words.count || (!has_more && !songs)))
            document_problem(
                document, first_line,
                "there are no chords; give a .lab file, or a chart such as 'Am F C G'");
        if (!document->problem)
            tell_skipped(&chart);
        if (piece.count > 0 || document->problem) {
            collect(collection, document, path, chart.title, piece);
            songs++;
        } else {
            free(piece.events);
        }
        free(chart.title);
    }
}

static void read_file(Collection *collection, const char *path)
{
    Document document = document_open(path, collection->how.encoding);
    if (document.problem) {
        leave_out(collection, &document);
    } else if (is_lab(document.place)) {
        Piece piece = {0};
        read_lab(&document, collection->repertoire.labels, &piece, collection->how.key_option);
        collect(collection, &document, path, NULL, piece);
    } else {
        read_charts(collection, &document, path);
    }
    document_close(&document);
}

Repertoire read_chord_files(const char *const *paths, size_t count, ChordReading how)
{
    Files files = find_files(paths, count, CHORD_FILES);
    Collection all = {how, index_key_files(how.key_folder), .repertoire = repertoire_new()};
    for (size_t i = 0; i < files.count; i++)
        read_file(&all, files.paths[i]);

    size_t read = all.repertoire.count;
    if (read == 0)
        fail("%s", all.problem);
    tell_problem(&all);
    if (all.left_out > 0)
        note("read %zu piece%s, left out %zu", read, plural(read), all.left_out);
    if (how.key_folder && all.keyed == 0)
        fail_at(how.key_folder, 0, "no key file here has the name of a chord file; check %s",
                how.key_option);
    return all.repertoire;
}
