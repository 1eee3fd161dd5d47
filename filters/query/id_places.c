#include "query/id_places.h"

#include "base/memory.h"

static void add_column(IdPlaces *places, size_t column)
{
    places->cell_of[column] = sheet_column_ids(places->sheet, column, places->cells);
    places->end = column + 1;
}

static Names *ids_in_cells(const Names *cells)
{
    Names *ids = names_new();
    for (size_t cell = 0; cell < names_count(cells); cell++)
        for (Text rest = names_get(cells, cell), id; text_split(&rest, '|', &id);)
            if (id.length > 0)
                names_add(ids, id);
    return ids;
}

IdPlaces find_ids(const Sheet *sheet, bool of_categories, const char *typed_column)
{
    IdPlaces places = {sheet, .cells = names_new(),
                       .cell_of = allocate(sheet->width, sizeof *places.cell_of)};
    for (size_t column = 0; column < sheet->width && !typed_column; column++)
        if ((of_categories ? holds_categories : holds_items)(sheet->header[column]))
            add_column(&places, column);
    if (typed_column || (!places.end && !of_categories && !holds_categories(sheet->header[0])))
        add_column(&places, sheet_id_column(sheet, typed_column));

    places.in_header = of_categories && places.end <= 1;
    for (size_t column = 1; places.in_header && column < sheet->width; column++)
        names_add(places.cells, text_of(sheet->header[column]));
    places.ids = of_categories ? ids_in_cells(places.cells) : places.cells;
    return places;
}

// What each of the different cells of categories becomes.
static Text *title_cells(const IdPlaces *places, const Text *titles)
{
    Text *titled = allocate(names_count(places->cells), sizeof *titled);
    for (size_t cell = 0; cell < names_count(places->cells); cell++) {
        Buffer joined = {0};
        for (Text rest = names_get(places->cells, cell), id; text_split(&rest, '|', &id);) {
            buffer_add(&joined, id.length > 0 ? titles[names_find(places->ids, id)] : id);
            buffer_add(&joined, text_of(rest.bytes ? "|" : ""));
        }
        titled[cell] = buffer_text(&joined);
    }
    return titled;
}

typedef struct {
    const IdPlaces *places;
    const Text *titled; // for each cell
} Swap;

static void write_titled_row(const void *context, size_t row, Writer *out)
{
    const Swap *swap = context;
    const IdPlaces *places = swap->places;
    Text rest = sheet_row_text(places->sheet, row), cell = {0};
    for (size_t column = 0; column < places->end; column++) {
        text_split(&rest, '\t', &cell);
        const uint32_t *cell_of = places->cell_of[column];
        // Neighbours come in no order, so their titles are fetched ahead: the place, then the text.
        if (cell_of && row + 16 < places->sheet->rows) {
            __builtin_prefetch(&swap->titled[cell_of[row + 16]]);
            __builtin_prefetch(swap->titled[cell_of[row + 8]].bytes);
        }
        write_name(out, cell_of ? swap->titled[cell_of[row]] : cell);
    }
    write_cells(out, rest);
    end_row(out);
}

void write_titled(Writer *out, const IdPlaces *places, const Text *titles)
{
    const Sheet *sheet = places->sheet;
    Swap swap = {places, places->cells == places->ids ? titles : title_cells(places, titles)};
    for (size_t column = 0; column < sheet->width; column++) {
        Text name = text_of(sheet->header[column]);
        write_name(out, places->in_header && column > 0
                            ? swap.titled[names_find(places->cells, name)]
                            : name);
    }
    end_row(out);
    write_sheet_rows(out, sheet, write_titled_row, &swap);
}
