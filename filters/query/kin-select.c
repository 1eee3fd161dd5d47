#include "base/memory.h"
#include "base/unicode.h"
#include "cli/shared_options.h"
#include "names/matcher.h"
#include "query/selection.h"

static Strings row_patterns, column_patterns, renamings;
static const char *id_column;
static bool exact, invert, values_only;

static const Program program = {
    .name = "kin-select",
    .summary = "keep some rows and columns of a table",
    .operands = "[FILE]",
    .reads = "any table with a header",
    .writes = "the chosen rows, in their order; the first column and the chosen ones, in the order "
              "of the patterns",
    .details = "Patterns are Perl-compatible and match anywhere in a name: write ^ and $ for its "
               "ends, and (?i) to ignore letter case. One that matches nothing is an error, which "
               "suggests near names.",
    .example = "kin-select --rows '^The ' --cols 'Rock|Pop' centrality.tsv",
    .options =
        (const Option[]){
            {"rows", .value = "PATTERN", .texts = &row_patterns,
             .help = "keep the rows whose id matches; of pairs, either item"},
            {"cols", .value = "PATTERN", .texts = &column_patterns,
             .help = "keep the columns whose name matches"},
            {"fixed", 'F', .flag = &exact, .help = "take the patterns as whole names"},
            {"invert", 'v', .flag = &invert, .help = "keep the rows that do not match"},
            {"by", .value = "COLUMN", .text = &id_column,
             .help = "the column of ids; by default item, or else the first"},
            {"rename", .value = "OLD=NEW", .texts = &renamings,
             .help = "write another name for a column"},
            {"values", .flag = &values_only,
             .help = "for scripts: only the chosen columns, with no header and no quotes"},
            SEPARATOR_OPTION,
            ENCODING_OPTION,
            {0},
        },
};

typedef struct {
    const Sheet *sheet;
    bool *rows;
    size_t *columns;
    size_t width;
} Choice;

static void choose_columns(Choice *choice, const Names *names, const Selection *selection)
{
    const Sheet *sheet = choice->sheet;
    choice->columns = allocate(sheet->width, sizeof *choice->columns);
    bool keeps_first = !values_only || selection->count == 0;
    choice->width = keeps_first;
    for (size_t column = 1; selection->count == 0 && column < sheet->width; column++)
        choice->columns[choice->width++] = column;

    uint32_t *ids = select_names(selection, names, "column");
    for (const uint32_t *id = ids; *id != NO_NAME; id++)
        for (size_t column = keeps_first; column < sheet->width; column++)
            if (text_is(names_get(names, *id), sheet->header[column]))
                choice->columns[choice->width++] = column;
}

// A new array of each column's new name, or NULL.
static char **new_names(const Sheet *sheet, const Names *names)
{
    char **renamed = allocate(sheet->width, sizeof *renamed);
    for (size_t i = 0; i < renamings.count; i++) {
        const char *typed = renamings.values[i], *sign = strrchr(typed, '=');
        if (!sign || !is_utf8(text_of(typed)) || text_trim(text_of(sign + 1)).length == 0)
            fail_usage("--rename takes OLD=NEW, as in category=genre");
        char *old = text_copy(text_between(typed, sign));
        size_t column = sheet_column(sheet, names_get(names, require_name(names, old, "column")));
        renamed[column] = normal_name(text_of(sign + 1));
    }
    return renamed;
}

static void write_row(const void *context, size_t row, Writer *out)
{
    const Choice *choice = context;
    if (!choice->rows[row])
        return;
    if (column_patterns.count == 0 && !values_only) {
        write_cells(out, sheet_row_text(choice->sheet, row));
        end_row(out);
        return;
    }
    Text rest = {0}, cell = {0};
    for (size_t i = 0, next = SIZE_MAX; i < choice->width; i++) {
        if (choice->columns[i] < next) { // back to the row's start
            rest = sheet_row_text(choice->sheet, row);
            next = 0;
        }
        for (; next <= choice->columns[i]; next++)
            text_split(&rest, '\t', &cell);
        if (values_only) {
            write_bytes(out, cell);
            write_bytes(out, text_of(i + 1 < choice->width ? "\t" : "\n"));
        } else {
            write_name(out, cell);
        }
    }
    if (!values_only)
        end_row(out);
}

int main(int argc, char **argv)
{
    const char *path = input_file(parse_arguments(&program, argc, argv), 0);
    if (invert && row_patterns.count == 0)
        fail_usage("--invert applies to rows; give --rows too");
    Selection rows = selection_new(row_patterns.values, row_patterns.count, exact);
    Selection columns = selection_new(column_patterns.values, column_patterns.count, exact);

    Choice choice = {0};
    // Renaming needs only a header, which is all that a filter writes if it finds nothing.
    Layout layout = {.kind = "rows", .may_be_empty = renamings.count > 0 && rows.count == 0};
    Sheet sheet =
        read_selected(path, main_reading(), &layout, id_column, &rows, invert, &choice.rows);
    choice.sheet = &sheet;
    Names *names = sheet_column_names(&sheet);
    choose_columns(&choice, names, &columns);
    char **renamed = new_names(&sheet, names);

    Writer *out = writer_open(NULL);
    if (!values_only) {
        for (size_t i = 0; i < choice.width; i++)
            write_string(out,
                         (renamed[choice.columns[i]] ? renamed : sheet.header)[choice.columns[i]]);
        end_row(out);
    }
    write_sheet_rows(out, &sheet, write_row, &choice);
    writer_close(out);
    return 0;
}
