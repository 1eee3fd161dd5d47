#include "models/training_table.h"

#include "base/memory.h"
#include "models/validation.h"
#include "names/matcher.h"
#include "sniff/usual_names.h"
#include "tables/matrix_table.h"
#include "tsv/cells.h"
#include "tsv/numbers.h"
#include "tsv/source.h"

#include <math.h>
#include <stdlib.h>

static bool parse_place(Text name, Text *axis, double *place)
{
    const char *sign = text_find_last(name, '=');
    if (!sign || sign == name.bytes)
        return false;
    *axis = text_trim(text_between(name.bytes, sign));
    return parse_number(text_trim(text_between(sign + 1, name.bytes + name.length)), '.', place);
}

void require_counts(const Matrix *matrix, const char *path)
{
    for (size_t row = 0; row < matrix->rows; row++)
        for (size_t column = 0; column < matrix->columns; column++)
            if (matrix_row(matrix, row)[column] < 0)
                fail_at(source_name(path), 0,
                        "'%.*s' has a negative count; give counts, or use another model",
                        SHOWN(names_get(matrix->row_names, row)));
}

double *counted_places(const Matrix *matrix, const char *path, const Names **axis)
{
    double *places = allocate(matrix->columns, sizeof *places);
    Text first = {0}, name = {0};
    for (size_t column = 0; column < matrix->columns; column++) {
        if (!parse_place(names_get(matrix->column_names, column), &name, &places[column]) ||
            (column > 0 && !text_equal(name, first)))
            return NULL;
        first = name;
    }
    require_counts(matrix, path);
    Names *names = names_new();
    names_add(names, first);
    *axis = names;
    return places;
}

static void report_matches(const char *path, size_t matches, const Names *items, const char *rest)
{
    size_t count = names_count(items);
    if (matches == 0)
        fail_at(source_name(path), 0,
                "none of its ids is a row of the matrix, such as '%.*s'; give both the same ids",
                SHOWN(names_get(items, 0)));
    if (matches < count && rest)
        note_at(source_name(path), 0, "lists %zu of the matrix's %zu rows; %s", matches, count,
                rest);
}

Matrix read_targets(const char *path, Reading how, const Names *items)
{
    Matrix matrix = read_matrix(path, how);
    Matrix targets = matrix_named(items, matrix.column_names);
    uint32_t *sources = match_names(items, matrix.row_names);
    size_t matches = 0;
    for (size_t row = 0; row < targets.rows; row++) {
        if (sources[row] == NO_NAME)
            blank_row(&targets, row);
        else
            memcpy(matrix_row(&targets, row), matrix_row(&matrix, sources[row]),
                   targets.columns * sizeof(double));
        matches += sources[row] != NO_NAME;
    }
    report_matches(path, matches, items, "the rest are not trained on");
    note_loose_matches(source_name(path), items, matrix.row_names, sources);
    free(sources);
    matrix_free(&matrix);
    return targets;
}

// Which part each item is in, numbered from 0; NO_FOLD for an item that is not listed.
static Folds read_parts(const char *path, Reading how, const Names *items, Role part,
                        const char *rest)
{
    Layout layout = {
        .kind = part.name,
        .roles = {{"item", .usual = USUAL_LABELLED " file"}, part},
        .known_items = items,
        .is_side_table = true,
    };
    Table *table = table_open(path, how, &layout);
    size_t matches = 0;
    Folds parts = no_folds(names_count(items));
    Names *part_names = names_new();
    Matcher matcher = {.names = items};

    for (const Rows *rows; (rows = table_next(table));) {
        for (size_t row = 0; row < rows->count; row++) {
            char *name = cell_string(rows, row, table_column(table, 0));
            uint32_t item = match_name(&matcher, text_of(name));
            if (item != NO_NAME) {
                uint32_t id = cell_name(rows, row, table_column(table, 1), part_names);
                if (parts.of[item] != NO_FOLD && parts.of[item] != id)
                    fail_row(rows, row, "'%s' has a second %s; give it one", name, part.name);
                matches += parts.of[item] == NO_FOLD;
                parts.of[item] = id;
            }
            free(name);
        }
    }
    report_matches(path, matches, items, rest);
    parts.count = names_count(part_names);
    names_free(part_names);
    matcher_free(&matcher);
    table_close(table);
    return parts;
}

uint32_t *read_row_groups(const char *path, Reading how, const Names *items)
{
    Role role = {"group", .usual = "group album artist category"};
    Folds groups = path ? read_parts(path, how, items, role, "the rest share no group with those")
                        : no_folds(names_count(items));
    // kin-audio names the clips of a recording NAME@START.
    Names *added = names_new();
    size_t clips = 0, recordings = 0;
    for (size_t item = 0; item < names_count(items); item++) {
        if (groups.of[item] != NO_FOLD)
            continue;
        Text name = names_get(items, item);
        const char *sign = text_find_last(name, '@');
        bool is_clip =
            sign && sign > name.bytes &&
            parse_count(text_between(sign + 1, name.bytes + name.length), &(uint64_t){0});
        size_t known = names_count(added);
        size_t group = names_add(added, is_clip ? text_between(name.bytes, sign + 1) : name);
        groups.of[item] = (uint32_t)(groups.count + group);
        clips += is_clip;
        recordings += is_clip && group == known;
    }
    if (clips > recordings)
        note("took %zu rows named NAME@START for clips of %zu recording%s, and kept each "
             "recording in one fold; a table of groups overrules that",
             clips, recordings, plural(recordings));
    names_free(added);
    return groups.of;
}

Folds read_folds(const char *path, Reading how, const Training *training)
{
    const Names *items = training->targets.row_names;
    Folds folds = read_parts(path, how, items, (Role){"fold", .usual = "fold"}, NULL);
    if (folds.count < 2)
        fail_at(source_name(path), 0, "all rows are in one fold; give at least two");

    size_t *listed_row = allocate(training->targets.rows, sizeof *listed_row); // of a group, from 1
    for (size_t row = 0; row < training->targets.rows; row++) {
        if (folds.of[row] == NO_FOLD && has_target(training, row))
            fail_at(source_name(path), 0, "'%.*s' has no fold; list every row that is trained on",
                    SHOWN(names_get(items, row)));
        if (folds.of[row] == NO_FOLD)
            continue;
        size_t *other = &listed_row[training->groups[row]];
        if (*other && folds.of[*other - 1] != folds.of[row])
            fail_at(source_name(path), 0,
                    "'%.*s' and '%.*s' are in one group but two folds; keep each group in one",
                    SHOWN(names_get(items, *other - 1)), SHOWN(names_get(items, row)));
        *other = row + 1;
    }
    for (size_t row = 0; row < training->targets.rows; row++)
        if (listed_row[training->groups[row]])
            folds.of[row] = folds.of[listed_row[training->groups[row]] - 1];
    free(listed_row);
    return folds;
}

void print_folds(const Folds *folds, const Matrix *matrix)
{
    Writer *out = writer_open(NULL);
    write_header(out, "item fold");
    for (size_t row = 0; row < matrix->rows; row++) {
        write_name(out, names_get(matrix->row_names, row));
        write_count(out, (uint64_t)folds->of[row] + 1);
        end_row(out);
    }
    writer_close(out);
}

// The name of its id column marks the file as one that may be replaced.
#define VIA_ONLY "via_only"

bool is_via_only(Text start)
{
    return text_starts_with(start, VIA_ONLY "\t");
}

void write_via_only(const char *path, Matrix predictions)
{
    Writer *out = writer_open(path);
    predictions.id_header = VIA_ONLY;
    write_matrix(out, &predictions, ALL_DECIMALS);
    writer_close(out);
}

static bool is_yes_or_no(const Matrix *targets, size_t column)
{
    for (size_t row = 0; row < targets->rows; row++) {
        double value = matrix_row(targets, row)[column];
        if (value != 0 && value != 1 && !isnan(value))
            return false;
    }
    return true;
}

void set_targets(Training *training, Matrix targets, const ModelKind *kind, const char *path)
{
    training->targets = targets;
    size_t labelled = count_trainable(training);
    for (size_t row = 0; row < targets.rows; row++)
        if (!is_complete(training->inputs, row))
            blank_row(&targets, row);
    size_t left = count_trainable(training), dropped = labelled - left;
    if (dropped && !left)
        fail_at(source_name(path), 0,
                "every row to learn from has an NA; leave out the columns that hold them");
    if (dropped)
        note_at(source_name(path), 0, "%zu row%s with an NA not trained on, which leaves %zu",
                dropped, plural(dropped), left);

    if (kind && *kind == MODEL_GAUSSIAN)
        training->inputs.places =
            counted_places(training->inputs.matrix, path, &training->features);
    if (kind && *kind == MODEL_MULTINOMIAL)
        require_counts(training->inputs.matrix, path);
    training->kinds = allocate(targets.columns, sizeof(ModelKind));
    for (size_t output = 0; output < targets.columns; output++) {
        bool is_graded = !is_yes_or_no(&targets, output);
        if (is_graded && kind && *kind == MODEL_LOGISTIC)
            fail("the target '%.*s' is not all 0 and 1; choose a linear model",
                 SHOWN(names_get(targets.column_names, output)));
        training->kinds[output] = kind ? *kind : is_graded ? MODEL_LINEAR : MODEL_LOGISTIC;
    }
}
