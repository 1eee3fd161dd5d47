// Events as tables: `list item [rating]`, and `order` by name.
#pragma once

#include "tables/events_head.h"

// Several files are read as one.
Events read_events(const char *const *paths, size_t count, Reading how, EventsRequest request);
