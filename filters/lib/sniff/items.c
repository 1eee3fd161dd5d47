#include "sniff/items.h"

#include "base/messages.h"
#include "sniff/brackets.h"
#include "tsv/numbers.h"

// As in `{"sku":"a"`, `'qty': 1}` and `['a', 'b']`, or what a comma leaves of the last.
static bool is_code(Text name)
{
    if (!text_has(name, '"') && !text_has(name, '\''))
        return false;
    Text end = {name.bytes + name.length - 2, 2};
    return opens_list(name) || text_is_among(end, "'] \"] '} \"}") ||
           (strchr("'\"", name.bytes[0]) && (text_holds(name, "\":") || text_holds(name, "':")));
}

char *why_not_items(const Names *items, size_t rows)
{
    enum { FEWEST_ROWS = 3 };
    size_t count = names_count(items), odd = 0;
    if (count == 1 && rows >= FEWEST_ROWS)
        return format_string("every item is '%.*s'", SHOWN(names_get(items, 0)));
    Text example = {0}; // the first in byte order, since ids follow the threads' timing
    for (size_t id = 0; id < count; id++) {
        Text name = names_get(items, id);
        if (name.length > 2 && is_code(name) && (odd++ == 0 || text_compare(name, example) < 0))
            example = name;
    }
    if (odd < 2 || 3 * odd < count)
        return NULL;
    return format_string("items such as '%.*s' are lists or pieces of JSON", SHOWN(example));
}

void note_items_like_missing(const Names *items)
{
    const char *first = NULL; // in byte order, since ids follow the threads' timing
    for (size_t id = 0; id < names_count(items); id++) {
        Text name = names_get(items, id);
        if (is_missing(name) && (!first || strcmp(name.bytes, first) < 0))
            first = name.bytes;
    }
    if (first)
        note("'%s' is counted as an item; if it stands for a missing one, empty those cells",
             first);
}
