// Sizes past which input is refused. docs/limits.md lists them with their remedies.
#pragma once

#include <stdint.h>

enum {
    MAX_LINE_BYTES = 16 << 20,
    MAX_NAME_BYTES = 4096,
    MAX_NAMES = 100000000,
    MAX_CATEGORIES = 20000,
    MAX_COLUMNS = 1000000,
    MAX_LIST_ENTRIES = 134000000,
    MAX_BASKET_ITEMS = 50000,
    MAX_GAPS = 31,
};

#define MAX_MATRIX_CELLS UINT64_C(2000000000)
