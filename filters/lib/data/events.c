#include "data/events.h"

#include "base/random.h"

#include <stdio.h>

Text list_id(const Events *events, uint32_t list, char spelt[LIST_ID_BYTES])
{
    if (list >= NAMED_LIST)
        return names_get(events->list_names, list - NAMED_LIST);
    return (Text){spelt, (size_t)snprintf(spelt, LIST_ID_BYTES, "%u", list)};
}

uint64_t list_key(const Events *events, uint32_t list)
{
    return list < NAMED_LIST
               ? list
               : hash_text(NAMED_LIST, names_get(events->list_names, list - NAMED_LIST));
}
