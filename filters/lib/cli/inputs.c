#include "cli/inputs.h"

#include "base/messages.h"
#include "tables/titles.h"

InputOptions given;

Reading side_reading(void)
{
    return (Reading){given.encoding, .separator = given.separator, .header = given.header,
                     .no_header = given.no_header};
}

Reading label_reading(void)
{
    Reading how = side_reading();
    how.columns = given.label_columns;
    how.split = given.split;
    how.min_votes = given.min_votes;
    how.top_categories = given.top_categories;
    return how;
}

Reading main_reading(void)
{
    Reading how = side_reading();
    how.columns = given.columns;
    how.split = given.labels ? NULL : given.split;
    how.encoding_is_for_labels = given.labels || given.names;
    if (how.encoding_is_for_labels)
        how.encoding = NULL;
    return how;
}

const Names *given_titles(const Names *ids)
{
    if (given.name_columns && !given.names)
        fail_usage("--name-columns goes with --names");
    if (!given.names)
        return ids;
    Titles titles =
        read_titles(given.names, (Reading){given.encoding, .columns = given.name_columns}, ids);
    const Names *titled = titled_names(&titles, ids, false);
    names_free(titles.from);
    names_free(titles.to);
    return titled;
}
