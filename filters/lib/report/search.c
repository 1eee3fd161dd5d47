// A page may hold hundreds of thousands of rows, so each is kept short:
// [name, bars, neighbours, fact...], where `bars` and `neighbours` are strings of numbers in
// base 64.
#include "report/search.h"

#include "algebra/ranking.h"
#include "base/memory.h"
#include "report/html.h"
#include "report/view.h"
#include "tables/join.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_BARS = 30, MOST_NEIGHBOURS = 20, VALUE_STEPS = 20000, MOST_DECIMALS = 12 };

// Bars are whole numbers of steps above `low`, from 1; 0 is NA.
typedef struct {
    double low, high, step;
    int decimals;
} Scale;

static Scale scale_of(const Matrix *matrix)
{
    Scale scale = {0};
    size_t count = matrix->rows * matrix->columns;
    for (size_t i = 0; i < count; i++) {
        scale.low = matrix->values[i] < scale.low ? matrix->values[i] : scale.low;
        scale.high = matrix->values[i] > scale.high ? matrix->values[i] : scale.high;
    }
    double range = scale.high > scale.low ? scale.high - scale.low : 1;
    double digits = fmin(floor(log10(VALUE_STEPS / range)), MOST_DECIMALS);
    scale.step = pow(10, -digits);
    scale.low = floor(scale.low / scale.step) * scale.step;
    scale.decimals = (int)fmax(digits, 0);
    return scale;
}

// The digits that numbers below `limit` need.
static size_t digits_for(size_t limit)
{
    size_t digits = 1;
    while ((limit - 1) >> 6 * digits)
        digits++;
    return digits;
}

static void add_digits(Buffer *html, size_t number, size_t limit)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t count = digits_for(limit);
    char *room = buffer_room(html, count);
    for (size_t place = count; place-- > 0; number >>= 6)
        room[place] = digits[number & 63];
    html->length += count;
}

static void add_value(Buffer *html, const Scale *scale, double value)
{
    add_digits(html, isnan(value) ? 0 : (size_t)round((value - scale->low) / scale->step) + 1,
               VALUE_STEPS);
}

// Every column's value, or in a wide matrix only the highest, each after its column.
static void add_bars(Buffer *html, const Matrix *matrix, size_t row, const Scale *scale,
                     const uint32_t *column_order)
{
    const double *values = matrix_row(matrix, row);
    if (matrix->columns <= MOST_BARS) {
        for (size_t column = 0; column < matrix->columns; column++)
            add_value(html, scale, values[column]);
        return;
    }
    Ranked best[MOST_BARS];
    size_t count = highest_values(values, 1, column_order, matrix->columns, MOST_BARS, best);
    for (size_t i = 0; i < count; i++) {
        add_digits(html, best[i].index, matrix->columns);
        add_value(html, scale, best[i].value);
    }
}

static size_t first_row(const SheetIndex *index, Text name)
{
    uint32_t id = names_find(index->ids, name);
    return id == NO_NAME ? NO_ROW : index->first[id];
}

static void add_neighbours(Buffer *html, const Matrix *matrix, Text name, const SheetIndex *index,
                           size_t column)
{
    size_t row = first_row(index, name);
    for (size_t i = 0; row != NO_ROW && i < MOST_NEIGHBOURS; row = index->next[row], i++) {
        uint32_t neighbour = names_find(matrix->row_names, sheet_cell(index->sheet, row, column));
        if (neighbour != NO_NAME)
            add_digits(html, neighbour, matrix->rows);
    }
}

static void add_facts(Buffer *html, Text name, const SheetIndex *index)
{
    size_t row = first_row(index, name);
    for (size_t column = 1; row != NO_ROW && column < index->sheet->width; column++) {
        char *fact =
            shown_cell(index->sheet, row, column, column_decimals(index->sheet, column, &row, 1));
        add_html(html, ",");
        add_json(html, text_of(fact));
        free(fact);
    }
}

static void add_description(Buffer *html, const Matrix *matrix, const Line *line,
                            const Scale *scale, const Sheet *facts)
{
    const char *order = line->settings[SETTING_ORDER];
    if (order && strcmp(order, "columns") != 0)
        fail_at(line->outline, line->number, "order takes only 'columns', not '%s'", order);
    char *numbers = format_string(
        "{\"low\":%.17g,\"step\":%.17g,\"decimals\":%d,\"full\":%.17g,\"sorted\":%s,"
        "\"digits\":{\"value\":%zu,\"column\":%zu,\"row\":%zu},\n\"columns\":[",
        scale->low, scale->step, scale->decimals,
        setting_number(line, SETTING_FULL, fmax(scale->high, -scale->low)),
        order ? "false" : "true", digits_for(VALUE_STEPS),
        matrix->columns > MOST_BARS ? digits_for(matrix->columns) : 0, digits_for(matrix->rows));
    add_html(html, numbers);
    free(numbers);
    for (size_t column = 0; column < matrix->columns; column++) {
        add_html(html, column ? "," : "");
        add_json(html, names_get(matrix->column_names, column));
    }
    add_html(html, "],\n\"facts\":[");
    for (size_t column = 1; column < facts->width; column++) {
        add_html(html, column > 1 ? "," : "");
        add_json(html, text_of(facts->header[column]));
    }
    add_html(html, "],\n");
}

void add_search_data(Buffer *html, const Matrix *matrix, const Line *line)
{
    View nearest = {.sheet = read_optional_sheet(line->settings[SETTING_NEIGHBOURS])};
    Sheet facts = read_optional_sheet(line->settings[SETTING_FACTS]);
    size_t neighbour = nearest.sheet.rows ? view_column(&nearest, line, text_of("neighbour")) : 0;
    SheetIndex nearest_index = index_sheet(&nearest.sheet, 0), facts_index = index_sheet(&facts, 0);
    uint32_t *column_order = names_order(matrix->column_names);
    Scale scale = scale_of(matrix);

    add_description(html, matrix, line, &scale, &facts);
    add_html(html, "\"rows\":[");
    for (size_t row = 0; row < matrix->rows; row++) {
        Text name = names_get(matrix->row_names, row);
        add_html(html, row ? ",\n[" : "\n[");
        add_json(html, name);
        add_html(html, ",\"");
        add_bars(html, matrix, row, &scale, column_order);
        add_html(html, "\",\"");
        add_neighbours(html, matrix, name, &nearest_index, neighbour);
        add_html(html, "\"");
        add_facts(html, name, &facts_index);
        add_html(html, "]");
    }
    add_html(html, "]}");

    free(column_order);
    sheet_index_free(&nearest_index);
    sheet_index_free(&facts_index);
    view_close(&nearest);
    sheet_free(&facts);
}
