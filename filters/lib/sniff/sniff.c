#include "sniff/sniff.h"

#include "base/memory.h"
#include "base/messages.h"
#include "sniff/columns.h"
#include "sniff/header.h"
#include "sniff/separator.h"
#include "tsv/numbers.h"

static void look_at(TableColumn *column, Text cell)
{
    if (is_number(cell)) {
        column->contents |= HOLDS_NUMBERS;
        column->has_decimal_commas |= memchr(cell.bytes, ',', cell.length) != NULL;
    } else if (!is_undefined(cell)) {
        // Such as 12% or $5, which must not be passed over as remarks.
        bool is_garbled_number = (unsigned char)cell.bytes[0] <= '@';
        column->contents |= is_garbled_number ? HOLDS_NUMBERS | HOLDS_WORDS : HOLDS_WORDS;
    }
}

// Words, numbers, and decimal commas.
static void find_contents(Schema *schema, Head *head)
{
    size_t rows = head_sample(head), width = schema->dialect.width;
    bool any_commas = false;
    for (size_t column = 0; column < width; column++) {
        for (size_t row = 0; row < rows; row++)
            look_at(&schema->columns[column], head_cell(head, row, column));
        any_commas |= schema->columns[column].has_decimal_commas;
    }
    for (TableColumn *column = schema->columns; column < schema->columns + width; column++) {
        // Without semicolons one column says nothing of the others, as `1,2` may be an id.
        column->has_decimal_commas |= any_commas && schema->dialect.separator == ';';
        // In so few rows, a word may as well be a mistyped number.
        if (rows < 3 && column->contents)
            column->contents |= HOLDS_NUMBERS;
    }
}

static bool holds_whole_numbers(Head *head, size_t column, bool *has_point)
{
    bool has_any = false;
    for (size_t row = 0, rows = head_sample(head); row < rows; row++) {
        Text cell = head_cell(head, row, column), whole = without_zero_decimals(cell);
        uint64_t number = 0;
        if (is_undefined(cell))
            continue;
        if (!parse_count(whole, &number))
            return false;
        has_any = true;
        *has_point |= whole.length < cell.length;
    }
    return has_any;
}

// pandas writes 12.0 for whole numbers wherever one is missing.
static void find_whole_ids(Schema *schema, Head *head, const Layout *layout)
{
    for (size_t role = 0; role < role_count(layout); role++) {
        bool has_point = false;
        size_t column = field_column(schema, role);
        if (!layout->roles[role].is_id || column >= schema->dialect.width ||
            !holds_whole_numbers(head, column, &has_point))
            continue;
        schema->columns[column].has_whole_ids = true;
        if (has_point)
            note_at(head->file, 0, "the ids in column %zu are read without their .0", column + 1);
    }
}

static size_t fewest_cells(const Schema *schema, const Layout *layout)
{
    size_t width = schema->dialect.width, fewest = layout->may_lack_last_cells ? 0 : width;
    for (size_t role = 0; role < role_count(layout); role++) {
        const RoleColumns *field = &schema->fields[role];
        for (size_t part = 0; layout->roles[role].need == ROLE_REQUIRED && part < field->count;
             part++)
            fewest = MAX(fewest, field->columns[part] + 1);
    }
    return fewest;
}

Schema sniff(const char *file, Text text, bool is_whole_file, Reading how, const Layout *layout)
{
    Schema schema = {
        layout->kind,
        .rules = {layout->keeps_repeated_header, layout->last_cell_takes_rest, layout->may_be_empty,
                  .expects_line_end = layout->comes_from_filter},
        .is_own = starts_with_own_header(text),
    };
    schema.dialect = find_dialect(text, how.separator, schema.is_own);
    Head head = {file, text, is_whole_file, .dialect = &schema.dialect};
    find_header(&schema, &head, how, layout);
    find_contents(&schema, &head);
    find_columns(&schema, &head, layout);
    if (layout->inspect)
        layout->inspect(&schema, &head, how, layout);
    schema.rules.fewest_cells = fewest_cells(&schema, layout);
    if (!(schema.is_own && layout->comes_from_filter))
        find_whole_ids(&schema, &head, layout);
    head_free(&head);
    return schema;
}
