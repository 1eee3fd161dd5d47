#include "mds/maps.h"

#include <stdlib.h>

void name_map(Matrix *map, const Names *items)
{
    Names *axes = names_new();
    for (size_t axis = 0; axis < map->columns; axis++) {
        char *name =
            axis < 3 ? format_string("%c", "xyz"[axis]) : format_string("dim%zu", axis + 1);
        names_add(axes, text_of(name));
        free(name);
    }
    map->row_names = items;
    map->column_names = axes;
    map->id_header = "item";
}
