#include "data/events.h"

#include <stdio.h>

Text list_id(const Events *events, uint32_t list, char spelt[LIST_ID_BYTES])
{
    if (list >= NAMED_LIST)
        return names_get(events->list_names, list - NAMED_LIST);
    return (Text){spelt, (size_t)snprintf(spelt, LIST_ID_BYTES, "%u", list)};
}
