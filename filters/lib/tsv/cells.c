#include "tsv/cells.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/threads.h"
#include "base/unicode.h"
#include "tsv/numbers.h"

#include <math.h>
#include <stdlib.h>

// A new string that names a column in a message.
static char *column_label(const Rows *rows, size_t column)
{
    Text name = table_header(rows->table, column);
    return name.length ? format_string("column '%.*s'", SHOWN(name))
                       : format_string("column %zu", column + 1);
}

static _Noreturn void fail_cell(const Rows *rows, size_t row, size_t column, const char *problem)
{
    Text cell = cell_text(rows, row, column);
    if (cell.length == 0)
        fail_row(rows, row, "%s is empty; fill it in or remove the row",
                 column_label(rows, column));
    require_utf8_cell(rows, row, cell);
    fail_row(rows, row, "'%.*s' in %s %s", SHOWN(cell), column_label(rows, column), problem);
}

// Such as 1,234, where the mark may set off thousands as well as decimals.
static bool may_be_grouped(Text number, char mark)
{
    size_t sign = number.length > 0 && number.bytes[0] == '-', length = number.length - sign;
    return length >= 5 && length <= 7 && number.bytes[sign] != '0' &&
           number.bytes[number.length - 4] == mark;
}

#define AMBIGUOUS "could hold thousands or decimals; save numbers without thousands separators"

static bool read_number(const Rows *rows, size_t row, size_t column, double *value)
{
    const Schema *schema = table_schema(rows->table);
    Text cell = cell_text(rows, row, column);
    bool beside_semicolons = schema->dialect.separator == ';', is_ambiguous = false;
    if (parse_number(cell, '.', value))
        is_ambiguous = schema->columns[column].has_decimal_commas && may_be_grouped(cell, '.');
    else if (parse_number(cell, ',', value))
        is_ambiguous = !beside_semicolons && may_be_grouped(cell, ',');
    else
        return false;
    if (is_ambiguous)
        fail_cell(rows, row, column, AMBIGUOUS);
    return true;
}

double cell_number(const Rows *rows, size_t row, size_t column)
{
    double value = 0;
    if (!read_number(rows, row, column, &value))
        fail_cell(rows, row, column, "is not a number; correct it or remove the row");
    return value;
}

double cell_number_or_na(const Rows *rows, size_t row, size_t column)
{
    double value = NAN;
    if (read_number(rows, row, column, &value))
        return value;
    if (!is_undefined(cell_text(rows, row, column)))
        fail_cell(rows, row, column, "is not a number; correct it, or write NA");
    return NAN;
}

uint64_t cell_count_in_full(const Rows *rows, size_t row, size_t column)
{
    Text cell = cell_text(rows, row, column);
    uint64_t count = 0;
    if (parse_count(cell, &count))
        return count;
    if (may_be_grouped(cell, '.') || may_be_grouped(cell, ','))
        fail_cell(rows, row, column, AMBIGUOUS);
    double value = cell_number(rows, row, column); // such as 2.0 or 1e+05
    if (value < 0)
        fail_cell(rows, row, column, "is negative; counts start at 0");
    if (value > 0x1p53 || value != floor(value))
        fail_cell(rows, row, column,
                  "is not a count; call the column `weight` if it holds weights");
    return (uint64_t)value;
}

INLINED bool read_digits(Rows rows, size_t column, const uint32_t *chosen, size_t count,
                         bool as_ids, uint32_t *values)
{
    // The cells are fetched one by one, but converted several at once.
    uint64_t bytes[NAME_BATCH];
    for (size_t first = 0; first < count; first += NAME_BATCH) {
        size_t size = MIN(NAME_BATCH, count - first);
        uint64_t lengths = 0, bad = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < size; i++) {
            Text cell = cell_untrimmed(&rows, chosen ? chosen[first + i] : first + i, column);
            bytes[i] = digit_bytes(cell);
            lengths |= cell.length - 1;
            if (as_ids && __builtin_expect(cell.bytes[0] == '0', 0) && cell.length > 1)
                return false;
        }
        for (size_t i = 0; i < size; i++) {
            bad |= above_nine(bytes[i]);
            values[first + i] = digits_value(bytes[i]);
        }
        if (bad || lengths >= 8)
            return false;
    }
    return true;
}

VECTORISED static bool read_any_digits(const Rows *rows, size_t column, const uint32_t *chosen,
                                       size_t count, bool as_ids, uint32_t *values)
{
    if (chosen)
        return read_digits(*rows, column, chosen, count, as_ids, values);
    return as_ids ? read_digits(*rows, column, NULL, count, true, values)
                  : read_digits(*rows, column, NULL, count, false, values);
}

bool column_digits(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
                   bool as_ids, uint32_t *values)
{
    return read_any_digits(rows, column, chosen, count, as_ids, values);
}

INLINED size_t list_runs(Rows rows, size_t column, const uint32_t *chosen, size_t count,
                         uint32_t *starts)
{
    size_t runs = 1;
    Text name = cell_untrimmed(&rows, chosen ? chosen[0] : 0, column);
    starts[0] = 0;
    for (size_t i = 1; i < count; i++) {
        Text cell = cell_untrimmed(&rows, chosen ? chosen[i] : i, column);
        // The name seldom changes, so here a branch on its length is predicted.
        bool is_same = name.length - 1 < 8
                           ? cell.length == name.length && short_word(cell) == short_word(name)
                           : padded_equal(name, cell);
        if (!is_same) {
            name = cell;
            starts[runs++] = (uint32_t)i;
        }
    }
    return runs;
}

VECTORISED static size_t list_any_runs(const Rows *rows, size_t column, const uint32_t *chosen,
                                       size_t count, uint32_t *starts)
{
    return chosen ? list_runs(*rows, column, chosen, count, starts)
                  : list_runs(*rows, column, NULL, count, starts);
}

size_t find_runs(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
                 uint32_t *starts)
{
    return count ? list_any_runs(rows, column, chosen, count, starts) : 0;
}

char *cell_string(const Rows *rows, size_t row, size_t column)
{
    Text cell = cell_text(rows, row, column);
    require_utf8_cell(rows, row, cell);
    return normal_name(cell);
}

// Only a spelling that has not been seen before is checked and put in normal form.
uint32_t cell_part_name(const Rows *rows, size_t row, size_t column, Text part, Names *names)
{
    bool is_whole_id = table_schema(rows->table)->columns[column].has_whole_ids;
    if (!is_whole_id && part.length > 0 && part.length <= MAX_NAME_BYTES &&
        is_plain_latin_name(part))
        return names_add(names, part);
    require_utf8_cell(rows, row, part);
    char *string = normal_name(part);
    Text name = is_whole_id ? without_zero_decimals(text_of(string)) : text_of(string);
    if (name.length > MAX_NAME_BYTES)
        fail_row(rows, row, "a name in %s is longer than %d bytes; check the columns and quotes",
                 column_label(rows, column), MAX_NAME_BYTES);
    uint32_t id = name.length ? names_add(names, name) : NO_NAME;
    if (id != NO_NAME && !text_equal(name, part))
        names_add_spelling(names, part, id);
    free(string);
    return id;
}

static uint32_t cell_name_or_none(const Rows *rows, size_t row, size_t column, Names *names)
{
    Text cell = cell_untrimmed(rows, row, column);
    uint32_t id = names_find_one_padded(names, cell);
    return id != NO_NAME ? id : cell_part_name(rows, row, column, cell, names);
}

uint32_t cell_name(const Rows *rows, size_t row, size_t column, Names *names)
{
    uint32_t id = cell_name_or_none(rows, row, column, names);
    if (id == NO_NAME)
        fail_cell(rows, row, column, "is blank; fill it in or remove the row");
    return id;
}

INLINED void find_names(Rows rows, size_t column, const uint32_t *chosen, size_t count,
                        const Names *names, uint32_t *ids)
{
    Text cells[NAME_BATCH];
    for (size_t first = 0; first < count; first += NAME_BATCH) {
        size_t size = MIN(NAME_BATCH, count - first);
        for (size_t i = 0; i < size; i++)
            cells[i] = cell_untrimmed(&rows, chosen ? chosen[first + i] : first + i, column);
        names_find_padded(names, cells, size, ids + first);
    }
}

void known_ids(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
               const Names *names, uint32_t *ids)
{
    if (!column_digits(rows, column, chosen, count, true, ids) ||
        !names_find_numbers(names, ids, count))
        chosen ? find_names(*rows, column, chosen, count, names, ids)
               : find_names(*rows, column, NULL, count, names, ids);
}

size_t chosen_ids(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
                  Names *names, uint32_t *ids)
{
    known_ids(rows, column, chosen, count, names, ids);
    uint32_t has_new = 0;
    size_t blanks = 0;
    for (size_t i = 0; i < count; i++)
        has_new |= ids[i] == NO_NAME;
    for (size_t i = 0; has_new && i < count; i++) {
        if (ids[i] == NO_NAME) {
            ids[i] = cell_name_or_none(rows, chosen ? chosen[i] : i, column, names);
            blanks += ids[i] == NO_NAME;
        }
    }
    return blanks;
}

void chosen_names(const Rows *rows, size_t column, const uint32_t *chosen, size_t count,
                  Names *names, uint32_t *ids)
{
    if (chosen_ids(rows, column, chosen, count, names, ids) > 0)
        for (size_t i = 0; i < count; i++)
            cell_name(rows, chosen ? chosen[i] : i, column, names); // fails at the first blank
}
