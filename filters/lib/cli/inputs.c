#include "cli/inputs.h"

#include <stddef.h>

InputOptions given;

Reading side_reading(void)
{
    return (Reading){given.encoding, .header = given.header, .no_header = given.no_header};
}

Reading label_reading(void)
{
    Reading how = side_reading();
    how.columns = given.label_columns;
    return how;
}

Reading main_reading(void)
{
    Reading how = side_reading();
    how.columns = given.columns;
    how.encoding_is_for_labels = given.labels != NULL;
    if (how.encoding_is_for_labels)
        how.encoding = NULL;
    return how;
}
