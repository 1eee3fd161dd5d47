#include "tables/table.h"

#include "sniff/sniff.h"
#include "sniff/usual_names.h"
#include "tsv/source.h"

Table *table_open(const char *path, Reading how, const Layout *layout)
{
    static const Layout any = {.kind = "rows"};
    const char *not_utf8 =
        how.encoding_is_for_labels
            ? "the text is not UTF-8; convert it with iconv, as --encoding is for the labels"
            : NOT_UTF8;
    Table *table = table_new(path, how.encoding, not_utf8);
    bool is_whole = false;
    Text head = table_head(table, &is_whole);
    Layout chosen = layout ? *layout : any;
    if (chosen.headerless_columns && !chosen.columns && !how.header) {
        chosen.columns = chosen.headerless_columns(head);
        how.no_header |= chosen.columns != NULL;
    }
    table_start(table, sniff(table_file(table), head, is_whole, how, &chosen));
    return table;
}

bool table_is_own(const Table *table)
{
    return table_schema(table)->is_own;
}

unsigned table_contents(const Table *table, size_t column)
{
    return table_schema(table)->columns[column].contents;
}

size_t table_find_column(const Table *table, const char *name)
{
    for (size_t column = 0; column < table_width(table); column++)
        if (text_is(table_header(table, column), name))
            return column;
    return NO_COLUMN;
}

bool table_column_is_called(const Table *table, size_t column, const char *usual)
{
    return is_usual_name(usual, table_header(table, column));
}

bool table_column_is_chosen(const Table *table, size_t role)
{
    const RoleColumns *field = &table_schema(table)->fields[role];
    return field->is_chosen && field->count > 0;
}

void table_fail_unassigned(const Table *table)
{
    const Schema *schema = table_schema(table);
    fail_at(table_file(table), 0, "%s",
            schema->unassigned ? schema->unassigned : "cannot tell which column is which");
}
