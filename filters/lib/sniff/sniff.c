#include "sniff/sniff.h"

#include "base/memory.h"
#include "sniff/columns.h"
#include "sniff/contents.h"
#include "sniff/header.h"
#include "sniff/separator.h"

static size_t fewest_cells(const Schema *schema, const Layout *layout)
{
    size_t width = schema->dialect.width, fewest = layout->may_lack_last_cells ? 0 : width;
    for (size_t role = 0; role < role_count(layout); role++) {
        const RoleColumns *field = &schema->fields[role];
        for (size_t part = 0; layout->roles[role].need == ROLE_REQUIRED && part < field->count;
             part++)
            fewest = MAX(fewest, field->columns[part] + 1);
    }
    return fewest;
}

Schema sniff(const char *file, Text text, bool is_whole_file, Reading how, const Layout *layout)
{
    Schema schema = {
        layout->kind,
        .rules = {layout->keeps_repeated_header, layout->last_cell_takes_rest, layout->may_be_empty,
                  layout->comes_from_filter},
        .is_own = starts_with_own_header(text),
    };
    schema.dialect = find_dialect(text, how.separator, schema.is_own);
    Head head = {file, text, is_whole_file, .dialect = &schema.dialect};
    find_header(&schema, &head, how, layout);
    find_contents(&schema, &head);
    find_columns(&schema, &head, layout);
    if (layout->inspect)
        layout->inspect(&schema, &head, how, layout);
    schema.rules.fewest_cells = fewest_cells(&schema, layout);
    if (!(schema.is_own && layout->comes_from_filter))
        find_whole_ids(&schema, &head, layout);
    head_free(&head);
    return schema;
}
