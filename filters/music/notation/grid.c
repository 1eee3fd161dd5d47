#include "music/notation/grid.h"

#include "music/notation/scanner.h"

// Ends the bar that starts at this sign.
static void keep_bar(Chart *chart, Grid *grid, size_t from)
{
    close_bar(chart, from);
    grid->bars[0] = grid->bars[1];
    grid->bars[1] = (Passage){from, chart->score.count};
}

static void repeat_bar(Chart *chart, Grid *grid, Passage bar)
{
    size_t from = chart->score.count;
    for (size_t i = bar.from; i < bar.to; i++)
        score_add(&chart->score, chart->score.signs[i]);
    keep_bar(chart, grid, from);
}

static void read_bar(Chart *chart, Grid *grid, Text cells)
{
    Scanner in = scan(cells);
    Text cell = take_word(&in);
    if (cell.length == 0 && !grid->owes_bar)
        return;
    if (grid->owes_bar) {
        grid->owes_bar = false;
    } else if (text_is(cell, "%")) {
        repeat_bar(chart, grid, grid->bars[1]);
    } else if (text_is(cell, "%%")) {
        repeat_bar(chart, grid, grid->bars[0]);
        repeat_bar(chart, grid, grid->bars[0]);
        grid->owes_bar = true;
    } else {
        size_t from = chart->score.count;
        for (; cell.length > 0; cell = take_word(&in)) {
            for (Text part; text_split(&cell, '~', &part);) {
                if (part.length == 0 || text_is(part, ".") || text_is(part, "/"))
                    add_hold(chart);
                else
                    add_chord(chart, part);
            }
        }
        keep_bar(chart, grid, from);
    }
}

// Such as ||, |., :|: or :|2.
static void read_bar_line(Chart *chart, Text token)
{
    add_repeats(chart, token);
    if (text_is(token, "||") || text_is(token, "|."))
        score_add(&chart->score, (Sign){.kind = DOUBLE_BAR});
    Scanner in = scan(token);
    while (take_any(&in, "| :"))
        continue;
    int pass = take_number(&in, 0);
    if (pass > 0 && pass <= MAX_PASSES)
        score_add(&chart->score, (Sign){.kind = ENDING, .passes = UINT32_C(1) << (pass - 1)});
}

void read_grid_line(Chart *chart, Grid *grid, Text line)
{
    const char *cells = NULL;
    Scanner in = scan(line);
    for (Text token; (token = take_word(&in)).length > 0;) {
        if (!text_has(token, '|'))
            continue;
        if (!cells && is_one_of(token.bytes[token.length - 1], "sS")) // a line of strums
            return;
        if (cells)
            read_bar(chart, grid, text_between(cells, token.bytes));
        read_bar_line(chart, token);
        cells = in.at;
    }
}
