#include "sniff/flags.h"

#include "tsv/numbers.h"

Flag flag_of(Text cell)
{
    // The usual spellings first, since a wide table has hundreds of these for each item.
    if (text_is(cell, "0") || text_is(cell, "False"))
        return FLAG_UNSET;
    if (cell.length == 0)
        return FLAG_BLANK;
    double value = 0;
    if (parse_number(cell, '.', &value) || parse_number(cell, ',', &value))
        return value <= 0 ? FLAG_UNSET : value == 1 ? FLAG_SET : FLAG_QUANTITY;
    if (text_is_like_any(cell, "true t yes y x"))
        return FLAG_SET;
    // Accountants write (2), and spreadsheets a dash for 0 or, in Sweden, a true minus sign.
    if (text_is_like_any(cell, "false f no n") || text_starts_with(cell, "\u2212") ||
        (strchr("(-", cell.bytes[0]) && (cell.length == 1 || is_digit(cell.bytes[1]))))
        return FLAG_UNSET;
    return is_undefined(cell) || text_is(cell, "?") ? FLAG_BLANK : NO_FLAG;
}

FlagCounts count_flags(Head *head, size_t column, size_t first, size_t end)
{
    FlagCounts counts = {0};
    for (size_t row = first; row < end; row++)
        counts.of[flag_of(head_cell(head, row, column))]++;
    return counts;
}
