#include "notation/chord_files.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "base/unique_names.h"
#include "music/key_finding.h"
#include "notation/chart.h"
#include "notation/lab.h"

#include <stdlib.h>
#include <sys/stat.h>

static const char CHORD_FILES[] = "*.lab *.txt *.chords *.cho *.chopro *.crd";

// The key files, chained by name.
typedef struct {
    Files files;
    Names *names;
    size_t *first; // by name: a file's index plus 1
    size_t *next;  // by file: the same, or 0 at the end
} KeyFiles;

static KeyFiles index_key_files(const char *folder)
{
    KeyFiles keys = {.names = names_new()};
    struct stat status;
    if (folder && stat(folder, &status) != 0)
        fail_at(folder, 0, "there is no such folder; check --keys");
    if (folder)
        keys.files = find_files(&folder, 1, CHORD_FILES);
    keys.first = allocate(keys.files.count, sizeof *keys.first);
    keys.next = allocate(keys.files.count, sizeof *keys.next);
    for (size_t i = 0; i < keys.files.count; i++) {
        char *name = normal_name(file_title(keys.files.paths[i]));
        uint32_t id = names_add(keys.names, text_of(name));
        keys.next[i] = keys.first[id];
        keys.first[id] = i + 1;
        free(name);
    }
    return keys;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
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
    if (keys->files.count == 0)
        return NULL;
    uint32_t id = names_find(keys->names, text_of(name));
    const char *best = NULL, *rival = NULL;
    for (size_t i = id == NO_NAME ? 0 : keys->first[id]; i > 0; i = keys->next[i - 1]) {
        const char *other = keys->files.paths[i - 1];
        if (is_same_file(path, other))
            continue;
        if (!best || shared_folders(path, other) > shared_folders(path, best)) {
            best = other;
            rival = NULL;
        } else if (shared_folders(path, other) == shared_folders(path, best)) {
            rival = other;
        }
    }
    if (rival)
        fail_at(path, 0, "both %s and %s could hold its keys; give --keys a folder with only one",
                rival, best);
    return best;
}

// Returns the title that the file gives itself, as a new string, or NULL.
static char *read_piece(const char *path, const char *encoding, Names *labels, Piece *piece)
{
    Chart chart = {.labels = labels};
    enum { UNKNOWN, LAB, CHART } format = UNKNOWN;
    Lines lines = lines_open(path, encoding);
    for (Text line; lines_next(&lines, &line);) {
        line = text_trim(line);
        if (line.length == 0 || line.bytes[0] == '#' || (format == UNKNOWN && is_lab_header(line)))
            continue;
        if (format == UNKNOWN)
            format = is_lab_line(line) ? LAB : CHART;
        if (format == LAB)
            read_lab_line(&lines, line, labels, piece);
        else
            read_chart_line(&lines, line, &chart);
    }
    lines_close(&lines);
    play_chart(source_name(path), &chart, piece);
    if (piece->count == 0)
        fail_at(source_name(path), 0,
                "there are no chords; give a .lab file, or a chart such as 'Am F C G'");
    if (chart.word_lines > 0)
        note_at(source_name(path), chart.first_word_line,
                "passed over %zu line%s of words, from here on", chart.word_lines,
                plural(chart.word_lines));
    piece_sort(piece);
    return chart.title;
}

Repertoire read_chord_files(const char *const *paths, size_t count, ChordReading how)
{
    Files files = find_files(paths, count, CHORD_FILES);
    KeyFiles keys = index_key_files(how.key_folder);
    Repertoire repertoire = repertoire_new();
    UniqueNames taken = {.names = repertoire.names};
    size_t keyed = 0, estimated = 0;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.paths[i];
        Piece *piece = repertoire_add(&repertoire);
        char *title = read_piece(path, how.encoding, repertoire.labels, piece);
        char *name = normal_name(file_title(path));
        if (title && strlen(title) > MAX_NAME_BYTES / 2)
            fail_at(source_name(path), 0, "the title is too long; shorten it");
        add_unique_name(&taken, text_of(title && *title ? title : *name ? name : "untitled"));

        const char *key_file = key_file_for(&keys, path, name);
        if (key_file && apply_key_file(key_file, how.encoding, piece))
            keyed++;
        else if (how.key_folder)
            note_at(source_name(path), 0, "found no key for it in %s", how.key_folder);
        give_key(piece, how.key);
        estimated += fill_in_key(piece);
        free(title);
        free(name);
    }
    if (how.key_folder && keyed == 0)
        fail_at(how.key_folder, 0, "no key file here has the name of a chord file; check --keys");
    if (estimated > 0)
        note("estimated the key of %zu piece%s from the chords; --keys or --key gives it",
             estimated, plural(estimated));

    files_free(files);
    files_free(keys.files);
    names_free(keys.names);
    free(keys.first);
    free(keys.next);
    free(taken.repeats);
    return repertoire;
}
