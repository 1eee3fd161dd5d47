// The curves of kin-score --roc's table, thinned to what can be seen.
#include "base/memory.h"
#include "plot/inputs.h"
#include "plot/kinds.h"
#include "tsv/cells.h"

// A point that moves the curve less than this, about half a pixel, is not drawn.
#define LEAST_MOVE 0.001

typedef struct {
    uint32_t category;
    double false_rate, true_rate;
} Threshold;

static double cell_rate(const Rows *rows, size_t row, size_t column)
{
    double rate = cell_number_or_na(rows, row, column);
    if (rate < 0 || rate > 1)
        fail_row(rows, row, "the rate %g is not between 0 and 1; give kin-score --roc's table",
                 rate);
    return rate;
}

// Returns the area under the curve.
static double add_curve(Figure *figure, const Threshold *points, size_t count, uint32_t category)
{
    Threshold last = {0}, drawn = {0};
    double area = 0;
    ADD_ROW(figure, POINT, "", category + 1, 0, 0);
    for (const Threshold *point = points; point < points + count; point++) {
        if (point->category != category)
            continue;
        area += (point->false_rate - last.false_rate) * (point->true_rate + last.true_rate) / 2;
        if (isnan(area))
            break;
        if (point->false_rate < last.false_rate || point->true_rate < last.true_rate)
            fail("the rates of a category fall; keep the rows in kin-score's order");
        last = *point;
        if (last.false_rate - drawn.false_rate + last.true_rate - drawn.true_rate >= LEAST_MOVE) {
            drawn = last;
            ADD_ROW(figure, POINT, "", category + 1, drawn.false_rate, drawn.true_rate);
        }
    }
    ADD_ROW(figure, POINT, "", category + 1);
    return area;
}

void prepare_roc(Figure *figure, const Request *request)
{
    Table *table = table_open(request->input, request->reading, NULL);
    size_t category = require_column(table, "category", "kin-score --roc");
    size_t fpr = require_column(table, "fpr", "kin-score --roc");
    size_t tpr = require_column(table, "tpr", "kin-score --roc");
    Names *categories = names_new();
    Threshold *points = NULL;
    size_t count = 0, capacity = 0;
    for (const Rows *rows; (rows = table_next(table));) {
        points = grow(points, &capacity, count + rows->count, sizeof *points);
        for (size_t row = 0; row < rows->count; row++)
            points[count++] = (Threshold){cell_name(rows, row, category, categories),
                                          cell_rate(rows, row, fpr), cell_rate(rows, row, tpr)};
    }
    table_close(table);

    figure->columns = "rank\tx\ty";
    size_t most = number_or(request, lines_fitting(figure, 14, 1, 12));
    Choice shown = choose_and_tell(figure, categories, request->categories, MIN(most, MOST_CURVES),
                                   "category");
    for (size_t i = 0; i < shown.count; i++) {
        double area = add_curve(figure, points, count, shown.ids[i]);
        ADD_ROW(figure, KEY,
                format_string("%s (AUC %s)", cut_name(figure, categories, shown.ids[i], 0.3),
                              two_decimals(area)),
                shown.ids[i] + 1);
    }
}
