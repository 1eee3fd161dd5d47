#include "tables/selection.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "names/matcher.h"
#include "names/near_misses.h"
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

// Each id is judged once, however many rows have it.
typedef struct {
    Names *names;
    bool *kept;
    size_t judged, capacity;
} Verdicts;

static bool keeps_row(Verdicts *verdicts, const Selection *selection, const Rows *rows, size_t row,
                      size_t column)
{
    uint32_t id = cell_text(rows, row, column).length > 0
                      ? cell_name(rows, row, column, verdicts->names)
                      : names_add(verdicts->names, text_of(""));
    if (id >= verdicts->judged) {
        verdicts->kept = grow(verdicts->kept, &verdicts->capacity, id + 1, sizeof(bool));
        verdicts->kept[id] = may_choose(selection, names_get(verdicts->names, id));
        verdicts->judged = id + 1;
    }
    return verdicts->kept[id];
}

Sheet read_selected(const char *path, Reading how, const Layout *layout, const char *id_column,
                    const Selection *selection, bool invert, bool **chosen)
{
    Table *table = table_open(path, how, layout);
    Sheet sheet = sheet_for(table);
    size_t column = sheet_id_column(&sheet, id_column);
    Verdicts verdicts = {names_new(), allocate(1, sizeof(bool)), 0, 1};
    bool all = selection->count == 0;
    for (const Rows *rows = NULL; (rows = table_next(table));)
        for (size_t row = 0; row < rows->count; row++)
            if (all || keeps_row(&verdicts, selection, rows, row, column) || invert)
                sheet_add_row(&sheet, rows, row);
    table_close(table);

    uint32_t *ids = select_names(selection, verdicts.names, "row");
    memset(verdicts.kept, 0, verdicts.judged);
    for (const uint32_t *id = ids; *id != NO_NAME; id++)
        verdicts.kept[*id] = true;
    *chosen = allocate(sheet.rows, sizeof **chosen);
    for (size_t row = 0; row < sheet.rows; row++)
        (*chosen)[row] =
            all ||
            verdicts.kept[names_find(verdicts.names, sheet_cell(&sheet, row, column))] != invert;
    free(ids);
    free(verdicts.kept);
    names_free(verdicts.names);
    return sheet;
}
