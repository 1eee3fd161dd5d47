#include "query/selection.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "names/matcher.h"
#include "names/near_misses.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <stdlib.h>

Selection selection_new(const char *const *typed, size_t count, bool exact)
{
    Selection selection = {typed, count, exact ? NULL : allocate(count, sizeof(Pattern *)),
                           names_new()};
    for (size_t i = 0; i < count; i++) {
        if (!is_utf8(text_of(typed[i])))
            fail_usage("a name or pattern is not UTF-8; type it in a UTF-8 terminal");
        if (exact) {
            char *key = name_key(text_of(typed[i]));
            names_add(selection.keys, text_of(key));
            free(key);
        } else {
            selection.patterns[i] = pattern_new(typed[i]);
        }
    }
    return selection;
}

// Whether another spelling counts is known only once all names are.
static bool may_choose(const Selection *selection, Text name)
{
    if (selection->patterns) {
        for (size_t i = 0; i < selection->count; i++)
            if (pattern_matches(selection->patterns[i], name))
                return true;
        return false;
    }
    char *key = name_key(name);
    bool found = names_find(selection->keys, text_of(key)) != NO_NAME;
    free(key);
    return found;
}

static _Noreturn void fail_to_match(const Names *names, const char *pattern, const char *kind)
{
    if (names_find(names, text_of(pattern)) != NO_NAME)
        fail("no %s matches the pattern '%s'; -F takes it as an exact name", kind, pattern);
    fail("no %s matches '%s'; %s", kind, pattern, suggest_names(names, pattern));
}

uint32_t *select_names(const Selection *selection, const Names *names, const char *kind)
{
    size_t size = names_count(names), count = 0;
    uint32_t *ids = allocate(size + 1, sizeof *ids);
    bool *taken = allocate(size, sizeof *taken);
    for (size_t i = 0; i < selection->count; i++) {
        bool exact = !selection->patterns, found = false;
        uint32_t first = exact ? require_name(names, selection->typed[i], kind) : 0;
        for (uint32_t id = first; id < (exact ? first + 1 : size); id++) {
            if (!exact && !pattern_matches(selection->patterns[i], names_get(names, id)))
                continue;
            if (!taken[id])
                ids[count++] = id;
            found = taken[id] = true;
        }
        if (!found)
            fail_to_match(names, selection->typed[i], kind);
    }
    ids[count] = NO_NAME;
    free(taken);
    return ids;
}

// The rows that may be chosen. Each id is judged once, however many rows have it.
typedef struct {
    const Selection *selection;
    bool keeps_all;
    Sheet sheet;
    size_t first, end; // the columns of ids: one, or a pair's two; none without patterns
    Names *ids;
    bool *is_wanted; // for each id
    size_t capacity;
} Candidates;

static bool is_candidate(Candidates *candidates, const Rows *rows, size_t row, size_t column)
{
    size_t judged = names_count(candidates->ids);
    uint32_t id = cell_text(rows, row, column).length > 0
                      ? cell_name(rows, row, column, candidates->ids)
                      : names_add(candidates->ids, text_of(""));
    if (id == judged) {
        candidates->is_wanted = grow(candidates->is_wanted, &candidates->capacity, id + 1, 1);
        candidates->is_wanted[id] =
            may_choose(candidates->selection, names_get(candidates->ids, id));
    }
    return candidates->is_wanted[id];
}

static void add_candidates(void *context, const Rows *rows)
{
    Candidates *candidates = context;
    for (size_t row = 0; row < rows->count; row++) {
        bool is_kept = false;
        for (size_t column = candidates->first; column < candidates->end; column++)
            is_kept |= is_candidate(candidates, rows, row, column);
        if (is_kept || candidates->keeps_all)
            sheet_add_row(&candidates->sheet, rows, row);
    }
}

static bool *choose_rows(const Candidates *candidates, bool invert)
{
    const Sheet *sheet = &candidates->sheet;
    bool *is_chosen = allocate(names_count(candidates->ids), sizeof *is_chosen);
    uint32_t *ids = select_names(candidates->selection, candidates->ids, "row");
    for (const uint32_t *id = ids; *id != NO_NAME; id++)
        is_chosen[*id] = true;
    bool *rows = allocate(sheet->rows, sizeof *rows);
    for (size_t row = 0; row < sheet->rows; row++) {
        bool matches = candidates->selection->count == 0;
        for (size_t column = candidates->first; column < candidates->end; column++)
            matches |= is_chosen[names_find(candidates->ids, sheet_cell(sheet, row, column))];
        rows[row] = matches != invert;
    }
    free(ids);
    free(is_chosen);
    return rows;
}

Sheet read_selected(const char *path, Reading how, const Layout *layout, const char *id_column,
                    const Selection *selection, bool invert, bool **chosen)
{
    Table *table = table_open(path, how, layout);
    Candidates candidates = {selection, invert || selection->count == 0, sheet_for(table),
                             .ids = names_new()};
    const Sheet *sheet = &candidates.sheet;
    size_t column = sheet_id_column(sheet, id_column);
    bool are_pairs = !id_column && column + 1 < sheet->width &&
                     table_column_is_called(table, column, USUAL_FIRSTS) &&
                     table_column_is_called(table, column + 1, USUAL_SECONDS);
    candidates.first = column;
    candidates.end = selection->count ? column + 1 + are_pairs : column;
    table_scan(table, NULL, add_candidates, &candidates);
    table_close(table);
    *chosen = choose_rows(&candidates, invert);
    free(candidates.is_wanted);
    names_free(candidates.ids);
    return *sheet;
}
