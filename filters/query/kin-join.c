#include "base/unicode.h"
#include "cli/shared_options.h"
#include "query/id_places.h"
#include "tables/join.h"
#include "tables/label_rows.h"
#include "tables/labels_table.h"
#include "tables/titles.h"

static const char *id_column, *fill = "NA";
static bool item_names, category_names, back_to_ids, may_miss, describes, is_long;
static size_t min_size = 1;

static const Program program = {
    .name = "kin-join",
    .summary = "add columns to a table by id, or swap its ids for titles",
    .operands = "TABLE [FILE]",
    .reads = "any table with a header",
    .writes = "the same rows, with TABLE's other columns",
    .details =
        "A row that TABLE lacks gets NA, and several rows of one id give A|B. With -l in "
        "place of TABLE, the new column is category, or label if that name is taken.\n\n"
        "With --names, TABLE holds ids and titles. Ids are swapped in the columns item, "
        "item1, item2, neighbour, explained and piece, or else in the first. A title that ids "
        "share is followed by the id, as in Emma (1996) [838]; an id without one stays.",
    .example = "kin-top centrality.tsv | kin-join --names movies.csv",
    .options =
        (const Option[]){
            {"by", .value = "COLUMN", .text = &id_column,
             .help = "the column of ids; by default item, or else the first"},
            {"names", .flag = &item_names, .help = "swap the ids of items for titles"},
            {"category-names", .flag = &category_names,
             .help = "swap those of categories, in cells and in a matrix's header"},
            NAME_COLUMNS_OPTION,
            {"ids", .flag = &back_to_ids, .help = "with either, swap titles back for ids"},
            {"long", .flag = &is_long,
             .help = "with -l, write just the labels, one a row, as a table that every filter "
                     "reads exactly: " EXACT_LABELS_HEADER},
            {"fill", .value = "TEXT", .text = &fill, .help = "the cells of a row that TABLE lacks"},
            {"may-miss", .flag = &may_miss, .help = "accept a table in which nothing matches"},
            {"describe", .flag = &describes,
             .help = "only check the labels or titles, and write the name of their column"},
            LABEL_OPTIONS(false),
            MIN_SIZE_OPTION(&min_size),
            ENCODING_OPTION,
            {0},
        },
};

static Reading title_reading(void)
{
    Reading how = side_reading();
    how.columns = given.name_columns;
    return how;
}

static void describe(bool are_labels)
{
    quiet = true; // without the items, what would be said is only half known
    char *column = are_labels ? read_label_rows(given.labels, label_reading(), NULL).column
                              : check_titles(given.labels, title_reading());
    Writer *out = writer_open(NULL);
    write_header(out, are_labels ? "category" : "title");
    write_string(out, column);
    end_row(out);
    writer_close(out);
}

static void swap_names(Writer *out, const Sheet *sheet, const char *path)
{
    IdPlaces places = find_ids(sheet, category_names, id_column);
    Titles titles = read_titles(path, title_reading(), back_to_ids ? NULL : places.ids);
    if (back_to_ids)
        titles = (Titles){titles.file, titles.to, titles.from};
    write_titled(out, &places, find_titles(&titles, places.ids, may_miss));
}

static void add_columns(Writer *out, const SheetIndex *left, const char *path)
{
    Sheet table =
        read_sheet(path, side_reading(),
                   &(Layout){.kind = "rows", .is_side_table = true, .may_be_empty = may_miss});
    size_t column = sheet_column(&table, text_of(left->sheet->header[left->column]));
    if (column == NO_COLUMN && names_find(left->ids, text_of(table.header[0])) != NO_NAME)
        fail_at(table.file, 1, "'%s' is an id, so this is no header; add one", table.header[0]);
    SheetIndex right = index_sheet(&table, column == NO_COLUMN ? 0 : column);
    uint32_t *matches = match_ids(table.file, left->ids, right.ids, may_miss, "--by");
    write_joined(out, left, &right, matches, text_of(fill));
}

int main(int argc, char **argv)
{
    Strings operands = parse_arguments(&program, argc, argv);
    bool with_labels = given.labels != NULL, swaps = item_names || category_names;
    if (with_labels + item_names + category_names > 1)
        fail_usage("-l, --names and --category-names each need a run of their own");
    if ((back_to_ids || given.name_columns) && !swaps)
        fail_usage("--ids and --name-columns go with --names or --category-names");
    if (!with_labels && operands.count == 0)
        fail_usage("TABLE is missing; see kin-join --help");
    if (!with_labels)
        given.labels = operands.values[0];
    if (!is_utf8(text_of(fill)) || strpbrk(fill, "\t\r\n"))
        fail_usage("--fill takes UTF-8 text without tabs or line breaks");
    if (describes && !with_labels && !swaps)
        fail_usage("--describe goes with -l, --names or --category-names");
    if (is_long && !with_labels)
        fail_usage("--long goes with -l");
    if (describes) {
        describe(with_labels);
        return 0;
    }
    const char *path = input_file(operands, !with_labels);
    if (strcmp(path, "-") == 0 && strcmp(given.labels, "-") == 0)
        fail_usage("standard input can stand for only one table; name the other");

    Sheet sheet =
        read_sheet(path, main_reading(), &(Layout){.kind = "rows", .may_be_empty = may_miss});
    Writer *out = writer_open(NULL);
    if (swaps) {
        swap_names(out, &sheet, given.labels);
    } else {
        SheetIndex left = index_sheet(&sheet, sheet_id_column(&sheet, id_column));
        if (is_long) {
            write_exact_labels(out, given.labels, label_reading(), left.ids, min_size);
        } else if (with_labels) {
            Labels labels = read_labels(given.labels, label_reading(), left.ids, min_size);
            write_labelled(out, &left, &labels);
        } else {
            add_columns(out, &left, given.labels);
        }
    }
    writer_close(out);
    return 0;
}
