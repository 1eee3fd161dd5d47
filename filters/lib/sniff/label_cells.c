#include "sniff/label_cells.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "sniff/cell_lists.h"
#include "sniff/usual_names.h"
#include "tsv/numbers.h"

#include <stdlib.h>

static bool names_no_category(Text name)
{
    return is_missing(name) || is_empty_list(name) || text_is(name, "(no genres listed)");
}

static size_t count_holding(const Names *cells, const char *mark, Text *example)
{
    size_t holding = 0;
    for (size_t i = 0; i < names_count(cells); i++)
        if (strstr(names_get(cells, i).bytes, mark) && holding++ == 0)
            *example = names_get(cells, i);
    return holding;
}

// kin-cluster names a group `A …` or `A, B …`. A user may have renamed just some.
static size_t count_group_names(const Names *cells)
{
    Text example;
    return count_holding(cells, " …", &example) - count_holding(cells, ", …", &example);
}

bool are_named_as_groups(const Names *cells)
{
    return 4 * count_group_names(cells) > names_count(cells);
}

// The mark that the data speaks for, or NULL. What has to be decided is said.
static const char *guess_mark(const Names *cells, LabelColumn column)
{
    Text example = names_get(cells, 0);
    size_t groups = count_group_names(cells);
    if (groups > 0 &&
        (text_is_among(column.column, "category label") || 10 * groups >= names_count(cells)))
        return NULL;
    const char *mark = find_list_mark(cells);
    // Few genres and tags have a comma of their own, and a plural promises several.
    size_t sure_length = is_usual_name("genres tags", column.column) ? 2 : 3;
    if (!mark && is_usual_name("genre tag", column.column))
        mark = mark_parts_lists(cells, ",", sure_length)     ? ","
               : mark_parts_lists(cells, " / ", sure_length) ? " / "
                                                             : NULL;
    if (!mark && strstr(column.column.bytes, ":token_seq")) // RecBole's type for words in a row
        mark = " ";
    if (mark && *mark != '|' && *mark != *IN_BRACKETS && count_holding(cells, mark, &example))
        note_at(column.file, 0,
                "cells such as '%.*s' are read as lists; --split none keeps them whole",
                SHOWN(example));
    return mark;
}

// Says of one category that it could have been several.
static void note_kept_whole(const CellLabels *labels, const char *file)
{
    static const char *const marks[] = {",", ";", " / "};
    for (size_t name = 0; name < names_count(labels->names); name++) {
        Text category = names_get(labels->names, name);
        for (size_t i = 0; i < LENGTH(marks); i++) {
            if (find_mark(category, marks[i]) && !strstr(category.bytes, " …")) {
                note_at(file, 0,
                        "'%.*s' is read as one category; if it is a list, give --split '%s'",
                        SHOWN(category), marks[i]);
                return;
            }
        }
    }
}

typedef struct {
    CellLabels labels;
    const LabelColumn *column;
} Parting;

static void add_name(void *context, Text part)
{
    Parting *parting = context;
    CellLabels *labels = &parting->labels;
    if (part.length > MAX_NAME_BYTES)
        fail_at(parting->column->file, 0,
                "the category '%.*s' is longer than %d bytes; check --label-columns", SHOWN(part),
                MAX_NAME_BYTES);
    char *name = normal_name(part);
    if (parting->column->kind == CELLS_TITLES ? *name : !names_no_category(text_of(name))) {
        labels->of = grow(labels->of, &labels->capacity, labels->count + 1, sizeof *labels->of);
        labels->of[labels->count++] = names_add(labels->names, text_of(name));
    }
    free(name);
}

// No category holds a bar, so that any labels can be written as A|B and read back.
static void add_names(void *context, Text part)
{
    split_cell(part, "|", add_name, context);
}

typedef struct {
    uint32_t next;         // the name that follows it where it is first used
    size_t uses, together; // the latter with that name after it
} Company;

static Company *find_company(const CellLabels *labels, size_t cells)
{
    Company *company = allocate(names_count(labels->names), sizeof *company);
    for (size_t cell = 0, i = 0; cell < cells; cell++) {
        for (; i < labels->start[cell + 1]; i++) {
            Company *own = &company[labels->of[i]];
            uint32_t follower = i + 1 < labels->start[cell + 1] ? labels->of[i + 1] : NO_NAME;
            own->next = own->uses++ ? own->next : follower;
            own->together += follower != NO_NAME && follower == own->next;
        }
    }
    return company;
}

// A list between commas may hold a name with commas of its own: `Deck, Bag, and Pool Building`. Its
// parts never stand apart, in so many different lists that chance is out of the question.
static void rejoin_inseparable(CellLabels *labels, size_t cells)
{
    enum { CONVINCING = 8 };
    Company *company = find_company(labels, cells);
    Buffer whole = {0};
    size_t kept = 0;
    for (size_t cell = 0, i = 0; cell < cells; labels->start[++cell] = kept) {
        for (; i < labels->start[cell + 1]; i++) {
            Company own = company[labels->of[i]];
            buffer_add(&whole, names_get(labels->names, labels->of[i]));
            if (own.together >= CONVINCING && own.together == own.uses &&
                own.together == company[own.next].uses) {
                buffer_add(&whole, text_of(", "));
                continue;
            }
            labels->of[kept++] = names_add(labels->names, buffer_text(&whole));
            whole.length = 0;
        }
    }
    labels->count = kept;
    free(whole.bytes);
    free(company);
}

CellLabels labels_of_cells(const Names *cells, LabelColumn column)
{
    bool is_guessed = !column.split && column.kind == CELLS_UNKNOWN;
    const char *mark = column.split ? typed_mark(column.split)
                       : is_guessed ? guess_mark(cells, column)
                                    : NULL;
    size_t count = names_count(cells);
    Parting parting = {{.names = names_new(), .start = allocate(count + 1, sizeof(size_t))},
                       &column};
    bool are_whole = column.kind == CELLS_TITLES && !column.split;
    for (size_t cell = 0; cell < count; cell++) {
        if (!split_cell(names_get(cells, cell), mark, are_whole ? add_name : add_names, &parting))
            fail_at(column.file, 0, BROKEN_LIST, SHOWN(names_get(cells, cell)));
        parting.labels.start[cell + 1] = parting.labels.count;
    }
    if (mark && *mark == ',' && is_guessed)
        rejoin_inseparable(&parting.labels, count);
    if (is_guessed && (!mark || strchr(",|[", *mark)))
        note_kept_whole(&parting.labels, column.file);
    return parting.labels;
}
