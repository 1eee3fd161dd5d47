// The data is the JSON that script/data.js describes as Raw.
#include "report/explorer.h"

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
    double *obscurity = allocate(matrix->rows, sizeof *obscurity);
    for (size_t row = 0; row < facts->rows && column != NO_COLUMN; row++) {
        uint32_t item = names_find(matrix->row_names, sheet_cell(facts, row, 0));
        if (item != NO_NAME)
            obscurity[item] = -cell_value(facts, row, column);
    }
    uint32_t *order = sorted_order(obscurity, matrix->rows, 1);
    free(obscurity);
    return order;
}

static void add_field(Buffer *json, const char *name, Text text)
{
    add_format(json, "\"%s\":", name);
    add_json(json, text);
    add_html(json, ",");
}

static void add_values(Buffer *json, const Matrix *matrix, const uint32_t *rows, size_t count,
                       const Line *search)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t column = 0; column < matrix->columns; column++)
            largest = fmax(largest, fabs(matrix_row(matrix, rows[i])[column]));
    double decimals = floor(log10(VALUE_STEPS / (largest > 0 ? largest : 1)));
    size_t kept = (size_t)fmax(0, fmin(decimals, MOST_DECIMALS));
    size_t shown = MIN(setting_count(search, SETTING_DECIMALS, kept), MOST_DECIMALS);
    add_format(json, "\"decimals\":%zu,\"full\":%.17g,\"sorted\":%s,\"values\":[", shown,
               setting_number(search, SETTING_FULL, largest),
               setting_is(search, SETTING_ORDER, "columns") ? "false" : "true");
    for (size_t i = 0; i < count; i++) {
        for (size_t column = 0; column < matrix->columns; column++) {
            add_html(json, i + column ? "," : "");
            // Two more decimals keep a ranking's order, and a value from being rounded twice.
            add_json_number(json, matrix_row(matrix, rows[i])[column], (int)MAX(kept, shown + 2));
        }
    }
    add_html(json, "],");
}

// Between the columns of the matrix, in their order.
static void add_related(Buffer *json, const Matrix *matrix, const char *path)
{
    add_html(json, "\"related\":[");
    if (shared_sheet(path)->rows > 0) {
        Matrix related = read_matrix(path, (Reading){0});
        const Names *names = matrix->column_names;
        for (size_t i = 0; i < matrix->columns; i++) {
            uint32_t row = names_find(related.row_names, names_get(names, i));
            for (size_t j = 0; j < matrix->columns; j++) {
                uint32_t column = names_find(related.column_names, names_get(names, j));
                bool is_known = row != NO_NAME && column != NO_NAME;
                add_html(json, i + j ? "," : "");
                add_json_number(json, is_known ? matrix_row(&related, row)[column] : NAN, 2);
            }
        }
        matrix_free(&related);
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
    Line neighbours = facts;
    neighbours.file = search->settings[SETTING_NEIGHBOURS];
    neighbours.settings[SETTING_COLUMNS] = "neighbour:name,distance,lists";
    neighbours.text = "Nearest";
    add_named_extract(json, "facts", &facts, dictionary);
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
    add_html(json, "\"words\":{");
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
    size_t count = MIN(matrix.rows, MIN(MOST_ITEMS, MOST_VALUES / MAX(values_each, 1) + 1));
    Names *items = names_new(), *texts = names_new();
    for (size_t i = 0; i < count; i++) {
        names_add(items, names_get(matrix.row_names, rows[i]));
        names_add(texts, names_get(matrix.row_names, rows[i]));
    }

    Buffer json = {0};
    add_format(&json, "{\"count\":%zu,\"total\":%zu,", count, matrix.rows);
    add_wording(&json, search, words);
    add_values(&json, &matrix, rows, count, search);
    add_related(&json, &matrix, search->settings[SETTING_RELATED]);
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
