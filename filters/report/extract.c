#include "report/extract.h"

#include "base/memory.h"
#include "report/html.h"
#include "tsv/numbers.h"

#include <math.h>
#include <stdlib.h>

// Places must stay apart when a map is zoomed, and intervals are shown as finely as their values.
enum { MORE_DECIMALS = 3 };
enum { DETAIL_ROWS = 10 };

void add_json_number(Buffer *json, double value, int decimals)
{
    if (!isfinite(value)) {
        add_html(json, "null");
        return;
    }
    char *room = buffer_room(json, NUMBER_BYTES);
    json->length += (size_t)(format_rounded(room, value, decimals) - room);
}

void add_json_names(Buffer *json, const Names *names)
{
    add_html(json, "[");
    for (size_t id = 0; id < names_count(names); id++) {
        add_html(json, id ? "," : "");
        add_json(json, names_get(names, id));
    }
    add_html(json, "]");
}

static void add_column(Buffer *json, const View *view, const Column *column, Names *texts)
{
    const char *name = view->sheet->header[column->index];
    add_html(json, "{\"name\":");
    add_json(json, text_of(name));
    add_html(json, ",\"title\":");
    add_json(json, text_of(column->title));
    add_format(json, ",\"kind\":\"%s\",\"decimals\":%d,\"full\":%g,\"cells\":[",
               column->decimals == AS_TEXT ? text_kind(name) : "number", column->decimals,
               column->has_bar ? column->full : 0);
    Text last = {0};
    uint32_t id = 0;
    for (size_t i = 0; i < view->count; i++) {
        add_html(json, i ? "," : "");
        if (column->decimals != AS_TEXT) {
            add_json_number(json, cell_value(view->sheet, view->rows[i], column->index),
                            column->decimals);
            continue;
        }
        Text cell = sheet_cell(view->sheet, view->rows[i], column->index);
        if (i == 0 || !text_equal(cell, last))
            id = names_add(texts, last = cell);
        char *room = buffer_room(json, NUMBER_BYTES);
        json->length += (size_t)(format_count(room, id) - room);
    }
    add_html(json, "]}");
}

// The columns that say whose a row is: those of `by`, or else the first.
static void add_keys(Buffer *json, const View *view, const Line *line, Names *texts)
{
    const char *by = line->settings[SETTING_BY];
    for (Text rest = text_of(by ? by : view->sheet->header[0]), name;
         text_split(&rest, by ? ',' : '\0', &name);) {
        add_column(json, view, &(Column){view_column(view, line, name), "", .decimals = AS_TEXT},
                   texts);
        add_html(json, rest.bytes ? "," : "");
    }
}

// A sentence needs only the columns that it names.
static bool is_needed(const Line *line, const char *name)
{
    if ((line->kind != LINE_DETAIL && line->kind != LINE_CAUTION) ||
        line->settings[SETTING_COLUMNS])
        return true;
    char *place = format_string("{%s}", name);
    bool is_named = strstr(line->text, place) != NULL;
    free(place);
    return is_named;
}

static void add_view(Buffer *json, const View *view, const Line *line, Names *texts)
{
    const char *of = line->settings[SETTING_OF];
    add_format(json, "{\"form\":\"%s\",\"shown\":%zu,\"of\":",
               line->kind == LINE_CAUTION        ? "caution"
               : line->settings[SETTING_COLUMNS] ? "table"
                                                 : "sentence",
               setting_count(line, SETTING_ROWS, DETAIL_ROWS));
    add_json(json, text_of(of ? of : ""));
    add_html(json, ",\"text\":");
    add_json(json, text_of(line->text));
    add_html(json, ",\"keys\":[");
    add_keys(json, view, line, texts);
    add_html(json, "],\"columns\":[");
    Columns columns = choose_columns(view, line, line->settings[SETTING_BY] ? NO_COLUMN : 0);
    const char *comma = "";
    for (Column *column = columns.at; column < columns.at + columns.count; column++) {
        if (!is_needed(line, view->sheet->header[column->index]))
            continue;
        if ((line->kind == LINE_MAP || line->kind == LINE_INTERVALS) && column->decimals != AS_TEXT)
            column->decimals += MORE_DECIMALS;
        add_html(json, comma);
        add_column(json, view, column, texts);
        comma = ",";
    }
    add_html(json, "]}");
    columns_free(&columns);
}

void add_extract(Buffer *json, const Line *line, const Dictionary *dictionary)
{
    const char *by = line->settings[SETTING_BY];
    bool is_cut = !dictionary->are_all && (!by || holds_items(by));
    Sheet cut = is_cut ? read_rows_of(line, dictionary->items) : (Sheet){0};
    View view = is_cut ? view_of(&cut, line) : view_open(line);
    if (view.count > 0)
        add_view(json, &view, line, dictionary->texts);
    else
        add_html(json, "null");
    view_close(&view);
    sheet_free(&cut);
}
