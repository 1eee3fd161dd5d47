// The data is the JSON that web/data.js describes as Raw.
#include "report/explorer.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/sort.h"
#include "report/extract.h"
#include "report/html.h"
#include "report/packing.h"
#include "tables/matrix_table.h"

#include <math.h>
#include <stdlib.h>

// What a browser opens quickly and pans smoothly, and what keeps a page small enough to mail.
enum { MOST_ITEMS = 50000, MOST_VALUES = 3000000, VALUE_STEPS = 20000, MOST_DECIMALS = 12 };

static const char *setting_or(const Line *line, Setting setting, const char *otherwise)
{
    return line->settings[setting] ? line->settings[setting] : otherwise;
}

// The matrix's rows, the best-known first. Those that are known equally keep their order.
static uint32_t *by_prominence(const Matrix *matrix, const Line *search)
{
    const Sheet *facts = shared_sheet(search->settings[SETTING_FACTS]);
    size_t column = sheet_column(facts, text_of(setting_or(search, SETTING_SIZE, "lists")));
    double *sizes = allocate(matrix->rows, sizeof *sizes);
    for (size_t row = 0; row < facts->rows && column != NO_COLUMN; row++) {
        uint32_t item = names_find(matrix->row_names, sheet_cell(facts, row, 0));
        if (item != NO_NAME)
            sizes[item] = cell_value(facts, row, column);
    }
    uint32_t *order = descending_order(sizes, matrix->rows, 1);
    free(sizes);
    return order;
}

static void add_field(Buffer *json, const char *name, Text text)
{
    add_format(json, "\"%s\":", name);
    add_json(json, text);
    add_html(json, ",");
}

// Enough of them to tell the matrix's values apart.
static size_t telling_decimals(const Matrix *matrix, double *largest)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t row = 0; row < matrix->rows; row++) {
        for (size_t column = 0; column < matrix->columns; column++) {
            low = fmin(low, matrix_row(matrix, row)[column]);
            high = fmax(high, matrix_row(matrix, row)[column]);
        }
    }
    *largest = fmax(0, fmax(high, -low));
    double decimals = floor(log10(VALUE_STEPS / (high > low ? high - low : 1)));
    return (size_t)fmax(0, fmin(decimals, MOST_DECIMALS));
}

// The cells of these rows and columns, row by row.
static void add_cells(Buffer *json, const Matrix *matrix, const Names *rows, const Names *columns,
                      size_t decimals)
{
    uint32_t *places = allocate(names_count(columns), sizeof *places);
    for (size_t j = 0; j < names_count(columns); j++)
        places[j] = names_find(matrix->column_names, names_get(columns, j));
    for (size_t i = 0; i < names_count(rows); i++) {
        uint32_t row = names_find(matrix->row_names, names_get(rows, i));
        for (size_t j = 0; j < names_count(columns); j++) {
            bool is_known = row != NO_NAME && places[j] != NO_NAME;
            add_html(json, i + j ? "," : "");
            add_json_number(json, is_known ? matrix_row(matrix, row)[places[j]] : NAN,
                            (int)decimals);
        }
    }
    free(places);
}

static void add_values(Buffer *json, const Matrix *matrix, const Names *items, const Line *search)
{
    double largest = 0;
    size_t kept = telling_decimals(matrix, &largest);
    size_t shown = MIN(setting_count(search, SETTING_DECIMALS, kept), MOST_DECIMALS);
    add_format(json, "\"decimals\":%zu,\"full\":%.17g,\"sorted\":%s,\"values\":[", shown,
               setting_number(search, SETTING_FULL, largest),
               setting_is(search, SETTING_ORDER, "columns") ? "false" : "true");
    // Two more decimals keep a ranking's order, and a value from being rounded twice.
    add_cells(json, matrix, items, matrix->column_names, MAX(kept, shown + 2));
    add_html(json, "],");
}

static void add_other_matrix(Buffer *json, const char *name, const char *path, const Names *rows,
                             const Names *columns)
{
    add_format(json, "\"%s\":[", name);
    if (has_contents(path)) {
        Matrix matrix = read_matrix(path, (Reading){0});
        double largest = 0;
        add_cells(json, &matrix, rows, columns, telling_decimals(&matrix, &largest));
        matrix_free(&matrix);
    }
    add_html(json, "],");
}

static void add_named_extract(Buffer *json, const char *name, const Line *line,
                              const Dictionary *dictionary)
{
    add_format(json, "\"%s\":", name);
    add_extract(json, line ? line : &(Line){0}, dictionary);
    add_html(json, ",");
}

static void add_tables(Buffer *json, const Outline *outline, const Line *search,
                       const Dictionary *dictionary)
{
    Line facts = {LINE_TABLE, search->outline, search->number,
                  .file = search->settings[SETTING_FACTS], .text = ""};
    Line members = facts, neighbours = facts;
    members.file = search->settings[SETTING_MEMBERS];
    members.settings[SETTING_COLUMNS] = "category";
    neighbours.file = search->settings[SETTING_NEIGHBOURS];
    neighbours.settings[SETTING_COLUMNS] = "neighbour:name,distance,lists";
    neighbours.text = "Nearest";
    add_named_extract(json, "facts", &facts, dictionary);
    add_named_extract(json, "members", &members, dictionary);
    add_named_extract(json, "map", first_line(outline, LINE_MAP), dictionary);
    add_named_extract(json, "intervals", first_line(outline, LINE_INTERVALS), dictionary);
    add_html(json, "\"details\":[");
    add_extract(json, &neighbours, dictionary);
    for (const Line *line = outline->lines; line < outline->lines + outline->count; line++) {
        if (line->kind == LINE_SEARCH && line != search)
            fail_at(line->outline, line->number, "a page has one @search; remove this one");
        if (line->kind == LINE_DETAIL || line->kind == LINE_CAUTION) {
            add_html(json, ",");
            add_extract(json, line, dictionary);
        }
    }
    add_html(json, "],");
}

static void add_wording(Buffer *json, const Line *search, const Words *words)
{
    add_field(json, "text", text_of(search->text));
    add_field(json, "colour", text_of(setting_or(search, SETTING_COLOUR, "label")));
    add_field(json, "size", text_of(setting_or(search, SETTING_SIZE, "lists")));
    add_field(json, "plotName", file_stem(setting_or(search, SETTING_PLOT, "")));
    add_html(json, "\"words\":{");
    add_field(json, "label", text_of(setting_or(search, SETTING_LABEL, "label")));
    add_field(json, "listed", words->verb);
    Words plain = plain_words();
    for (size_t noun = 0; noun < NOUN_COUNT; noun++) {
        add_field(json, plain.singular[noun].bytes, words->singular[noun]);
        add_field(json, plain.plural[noun].bytes, words->plural[noun]);
    }
    json->length--; // the last comma
    add_html(json, "},");
}

void add_explorer_data(Buffer *html, const Outline *outline, const Words *words)
{
    const Line *search = first_line(outline, LINE_SEARCH),
               *ranges = first_line(outline, LINE_INTERVALS);
    if (!search || !has_contents(search->file))
        return;
    Matrix matrix = read_matrix(search->file, (Reading){0});
    uint32_t *rows = by_prominence(&matrix, search);
    size_t values_each = matrix.columns * (ranges && has_contents(ranges->file) ? 3 : 1);
    values_each += has_contents(search->settings[SETTING_PLOT]) ? matrix.columns : 0;
    size_t count = MIN(matrix.rows, MIN(MOST_ITEMS, MOST_VALUES / MAX(values_each, 1) + 1));
    Names *items = names_new(), *texts = names_new();
    for (size_t i = 0; i < count; i++) {
        names_add(items, names_get(matrix.row_names, rows[i]));
        names_add(texts, names_get(matrix.row_names, rows[i]));
    }

    Buffer json = {0};
    add_format(&json, "{\"count\":%zu,\"total\":%zu,", count, matrix.rows);
    add_wording(&json, search, words);
    add_values(&json, &matrix, items, search);
    const Names *columns = matrix.column_names;
    add_other_matrix(&json, "plot", search->settings[SETTING_PLOT], items, columns);
    add_other_matrix(&json, "related", search->settings[SETTING_RELATED], columns, columns);
    add_tables(&json, outline, search, &(Dictionary){texts, items, count == matrix.rows});
    add_html(&json, "\"columns\":");
    add_json_names(&json, matrix.column_names);
    add_html(&json, ",\"texts\":");
    add_json_names(&json, texts);
    add_html(&json, "}");
    add_packed(html, "", buffer_text(&json));

    free(json.bytes);
    free(rows);
    names_free(texts);
    names_free(items);
    matrix_free(&matrix);
}
