#include "sniff/events.h"

#include "base/memory.h"
#include "base/messages.h"
#include "sniff/cell_lists.h"
#include "sniff/flags.h"
#include "sniff/roles.h"
#include "sniff/usual_names.h"
#include "tsv/numbers.h"

#include <math.h>
#include <stdlib.h>

#define TIMES "time datetime *timestamp *date ts"
// Where yes is what says "not this".
#define DENIALS "*skip *skipped *return *returned *cancelled *canceled *refunded *dislike *disliked"

typedef struct {
    Schema *schema;
    Head *head;
    const char *option;
    size_t rows;       // that are looked at first
    size_t list, item; // the last column of each
} Sample;

static const char *name_of(const Sample *sample, size_t column)
{
    return column_name(sample->schema, column).bytes;
}

static bool is_called(const Sample *sample, size_t column, const char *usual)
{
    return is_usual_name(usual, text_of(name_of(sample, column)));
}

static bool is_plural(const Sample *sample, size_t column)
{
    Text name = text_of(name_of(sample, column));
    return name.length > 0 && (name.bytes[name.length - 1] | ' ') == 's';
}

// It has a name, and no role.
static bool is_spare(const Sample *sample, size_t column)
{
    for (size_t role = 0; role < MAX_ROLES; role++)
        for (size_t part = 0; part < sample->schema->fields[role].count; part++)
            if (sample->schema->fields[role].columns[part] == column)
                return false;
    return *name_of(sample, column);
}

#define VARIES SIZE_MAX

// How many rows repeat an earlier one's key and its value too. VARIES if any key has two values.
static size_t count_agreeing(Head *head, size_t key_column, size_t value_column)
{
    Names *keys = names_new();
    size_t *first_row = NULL, capacity = 0, agreeing = 0;
    for (size_t row = 0; agreeing != VARIES && head_row(head, row); row++) {
        Text key = head_cell(head, row, key_column), value = head_cell(head, row, value_column);
        if (is_undefined(key) || is_undefined(value))
            continue;
        size_t known = names_count(keys), id = names_add(keys, key);
        first_row = grow(first_row, &capacity, id + 1, sizeof *first_row);
        if (id == known)
            first_row[id] = row;
        else
            agreeing = text_equal(value, head_cell(head, first_row[id], value_column))
                           ? agreeing + 1
                           : VARIES;
    }
    names_free(keys);
    free(first_row);
    return agreeing;
}

// The spare column with the best of these names, or NO_COLUMN.
static size_t best_spare(const Sample *sample, const char *usual)
{
    Assignment roles;
    memcpy(roles.of, sample->schema->fields, sizeof roles.of);
    return best_named(usual, &sample->head->header, &roles);
}

// Many people have a playlist called Starred, or a session 1. An id is unique by itself.
static void join_owner(const Sample *sample)
{
    RoleColumns *field = &sample->schema->fields[EVENT_LIST];
    size_t list = sample->list;
    size_t owner = best_spare(sample, "owner playlistowner creator " USUAL_OWNERS);
    if (owner == NO_COLUMN || field->is_chosen || is_id_name(text_of(name_of(sample, list))) ||
        is_called(sample, list, USUAL_OWNERS))
        return;
    bool is_title = is_called(sample, list, "list " USUAL_PLAYLISTS) &&
                    sample->schema->columns[list].contents & HOLDS_WORDS;
    if (!is_title && count_agreeing(sample->head, list, owner) != VARIES)
        return;
    *field = (RoleColumns){2, {owner, list}, false};
    note_at(sample->head->file, 0,
            "a list is known by '%s' and '%s' together; if the latter is enough, give %s list=%zu",
            name_of(sample, owner), name_of(sample, list), sample->option, list + 1);
}

// A shop's JSON calls an order just `id`. An order has several items and one customer, and some
// customer has several orders.
static void prefer_orders(Sample *sample)
{
    RoleColumns *field = &sample->schema->fields[EVENT_LIST];
    size_t order = best_spare(sample, "id ordersid");
    if (order == NO_COLUMN || field->is_chosen || !is_called(sample, sample->list, "customer"))
        return;
    if (count_agreeing(sample->head, order, sample->item) != VARIES ||
        count_agreeing(sample->head, order, sample->list) == VARIES ||
        count_agreeing(sample->head, sample->list, order) != VARIES)
        return;
    note_at(sample->head->file, 0, "a list is known by '%s'; for one per '%s', give %s list=%zu",
            name_of(sample, order), name_of(sample, sample->list), sample->option,
            sample->list + 1);
    sample->list = order;
    *field = one_column(order);
}

// As the numbers of an album's tracks or of an order's lines do.
static bool counts_up(const Sample *sample)
{
    size_t steps = 0;
    for (size_t row = 0, last = 0; row < sample->rows; row++) {
        uint64_t number = 0;
        parse_count(head_cell(sample->head, row, sample->item), &number);
        steps += number == 1 || number == last + 1;
        last = number;
    }
    return is_nearly_all(steps, sample->rows);
}

// `Items` may say how many there are, and `Track` where one stands.
static void refuse_counts_as_items(const Sample *sample)
{
    size_t item = sample->item;
    if (sample->schema->fields[EVENT_ITEM].is_chosen ||
        is_id_name(text_of(name_of(sample, item))) ||
        sample->schema->columns[item].contents != HOLDS_NUMBERS)
        return;
    size_t other = best_spare(sample, USUAL_ITEMS " description *name");
    if (is_called(sample, item, USUAL_COUNTS " " USUAL_RATINGS) ||
        (other != NO_COLUMN && (is_plural(sample, item) || counts_up(sample)) &&
         count_agreeing(sample->head, item, other) == VARIES))
        fail_at(sample->head->file, 0,
                "column '%s' seems to hold counts or places, not items; give %s item=COLUMN",
                name_of(sample, item), sample->option);
}

// The shorter side of a matrix that was melted into rows, or else 0: each list has each item, and
// many have 0 or nothing. It is 1 if the head lies within one list or item, and so proves little.
static size_t grid_side(const Sample *sample, FlagCounts flags)
{
    if (3 * (flags.of[FLAG_UNSET] + flags.of[FLAG_BLANK]) < sample->rows ||
        !is_nearly_all(sample->rows - flags.of[NO_FLAG], sample->rows))
        return 0;
    size_t rows = head_rows(sample->head, SIZE_MAX);
    size_t lists = count_values(sample->head, sample->schema->fields[EVENT_LIST], rows);
    size_t items = count_values(sample->head, one_column(sample->item), rows);
    size_t side = MIN(lists, items);
    if (sample->head->is_whole)
        return side > 1 && rows == lists * items ? side : 0;
    return rows <= lists * items && lists * items < rows + MAX(lists, items) ? side : 0;
}

// Beyond the head, a column of 1 may yet turn to 0.
static bool is_yes_or_no(const Sample *sample, size_t column, FlagCounts flags)
{
    if (!is_nearly_all(sample->rows - flags.of[NO_FLAG] - flags.of[FLAG_QUANTITY], sample->rows))
        return false;
    size_t rows = head_rows(sample->head, SIZE_MAX);
    flags = count_flags(sample->head, column, 0, rows);
    return is_nearly_all(rows - flags.of[NO_FLAG] - flags.of[FLAG_QUANTITY], rows) &&
           flags.of[FLAG_SET] > 0 && (flags.of[FLAG_UNSET] > 0 || !sample->head->is_whole);
}

// As `explicit` does of a track, or `member` of a customer.
static bool tells_of_list_or_item(const Sample *sample, size_t column)
{
    enum { CONVINCING = 10 };
    size_t of_list = count_agreeing(sample->head, sample->list, column);
    size_t of_item = count_agreeing(sample->head, sample->item, column);
    return (of_list >= CONVINCING && of_list != VARIES) ||
           (of_item >= CONVINCING && of_item != VARIES);
}

// Numbers under a plural, as in `hours` or `clicks`, or under a name that says no more than that.
static bool holds_amounts(const Sample *sample, size_t column)
{
    return sample->schema->columns[column].contents & HOLDS_NUMBERS &&
           !is_called(sample, sample->list, USUAL_PLAYLISTS) &&
           (is_called(sample, column, "n value amount playtime*") ||
            (is_plural(sample, column) && !is_called(sample, column, "*ss *us pos")));
}

static void ask_about_presence(const Sample *sample, size_t column, const char *finding)
{
    fail_at(sample->head->file, 0,
            "column '%s' %s; give %s count=%zu to leave out the rows with 0 or no, or count=none "
            "to keep all",
            name_of(sample, column), finding, sample->option, column + 1);
}

// A person's rows may include what they were only shown, and the one other column of a narrow table
// says which.
static void read_lone_column(const Sample *sample, size_t column, bool is_person,
                             EventsShape *shape)
{
    FlagCounts flags = count_flags(sample->head, column, 0, sample->rows);
    bool is_filled = flags.of[FLAG_BLANK] < sample->rows && grid_side(sample, flags) > 0;
    bool is_amount = holds_amounts(sample, column);
    bool has_no = is_filled || flags.of[FLAG_UNSET] > 0;
    if (!(is_filled || is_amount || is_yes_or_no(sample, column, flags)) ||
        (has_no && tells_of_list_or_item(sample, column)))
        return;
    if (is_filled || is_amount || is_person || !is_called(sample, sample->list, USUAL_LISTS))
        *shape =
            (EventsShape){is_filled ? EVENTS_COUNTED : EVENTS_ORDERED, NULL, column, is_filled};
    else if (has_no)
        ask_about_presence(sample, column, "says yes or no");
}

// Any other column may mean anything, so it is never acted on. Blanks may be missing remarks.
static void refuse_unclear_column(const Sample *sample, size_t column, bool may_be_flag)
{
    FlagCounts flags = count_flags(sample->head, column, 0, sample->rows);
    bool is_filled = flags.of[FLAG_UNSET] > flags.of[FLAG_BLANK] && grid_side(sample, flags) > 1;
    bool is_flag = may_be_flag && flags.of[FLAG_UNSET] > 0 && is_yes_or_no(sample, column, flags);
    if ((is_filled || is_flag) && !tells_of_list_or_item(sample, column))
        ask_about_presence(sample, column,
                           is_filled ? "is often 0, and every list has every item"
                                     : "says yes or no");
}

// Under a name that is not known.
static void find_unnamed_presence(const Sample *sample, EventsShape *shape)
{
    size_t width = sample->schema->dialect.width, spare = 0;
    for (size_t column = 0; column < width; column++)
        spare += is_spare(sample, column) && !is_called(sample, column, TIMES);
    bool is_person = is_called(sample, sample->list, USUAL_OWNERS " reviewer session");
    for (size_t column = 0; column < width; column++) {
        if (!is_spare(sample, column) || is_called(sample, column, TIMES))
            continue;
        if (spare == 1 && !is_called(sample, column, DENIALS))
            read_lone_column(sample, column, is_person, shape);
        else
            refuse_unclear_column(sample, column, spare == 1 || is_person);
    }
}

static void find_kind_and_presence(const Sample *sample, EventsShape *shape)
{
    const Schema *schema = sample->schema;
    size_t rating = field_column(schema, EVENT_RATING), count = field_column(schema, EVENT_COUNT);
    bool has_order = schema->fields[EVENT_ORDER].count > 0;
    bool is_chosen = schema->fields[EVENT_COUNT].is_chosen;
    // A playlist keeps its order and its tracks, however often these were played.
    bool is_playlist = !is_chosen && is_called(sample, sample->list, USUAL_PLAYLISTS);
    shape->kind = rating != NO_COLUMN ? EVENTS_RATED : EVENTS_ORDERED;
    size_t column = count != NO_COLUMN ? count : rating;
    if (column == NO_COLUMN && !is_chosen && !has_order)
        find_unnamed_presence(sample, shape);
    if (column == NO_COLUMN || (is_chosen && count == NO_COLUMN))
        return;
    FlagCounts flags = count_flags(sample->head, column, 0, sample->rows);
    shape->is_grid = grid_side(sample, flags) > 0;
    // On a scale, 0 is a rating like any other.
    if (shape->is_grid || (column == count ? !is_playlist : is_yes_or_no(sample, column, flags)))
        shape->presence = column;
    if (rating == NO_COLUMN && !has_order && shape->presence != NO_COLUMN)
        shape->kind = EVENTS_COUNTED;
}

// Names hold commas and bars too. So cells are taken for lists only where nearly each list has one
// row, which could otherwise make no pair, or where the header is a plural and most cells agree.
static const char *guess_item_mark(const Sample *sample)
{
    if (strstr(name_of(sample, sample->item), ":token_seq")) // RecBole's type for words in a row
        return " ";
    size_t rows = sample->rows,
           repeats = rows - count_values(sample->head, sample->schema->fields[EVENT_LIST], rows);
    bool has_row_each = 10 * repeats <= rows + 7, plural = is_plural(sample, sample->item);
    Names *cells = head_values(sample->head, one_column(sample->item), rows);
    ItemLists found = find_item_lists(cells, !has_row_each ? INFINITY
                                             : plural      ? 0
                                                           : MORE_THAN_A_NAME);
    size_t count = names_count(cells);
    names_free(cells);
    // One item again and again is the start of a table that is sorted by item.
    if (!found.mark || (count == 1 && rows > 1) || 4 * found.lists < count)
        return NULL;
    // Two parts throughout may be `Artist | Title`, in rows that are in no order.
    bool are_pairs = found.longest == 2 && found.lists == count && repeats > 1;
    bool is_most = 2 * found.lists >= count;
    if (strcmp(found.mark, IN_BRACKETS) == 0 || (has_row_each && !are_pairs) || (plural && is_most))
        return found.mark;
    if (is_most && found.longest > 2 && found.longest > found.shortest)
        fail_at(sample->head->file, 0,
                "most cells of column %zu look like lists; give --split '%s', or --split none if "
                "they are names (in a report, --split-items)",
                sample->item + 1, found.mark);
    return NULL;
}

static void inspect(Schema *schema, Head *head, Reading how, const Layout *layout)
{
    const RoleColumns *list = &schema->fields[EVENT_LIST], *item = &schema->fields[EVENT_ITEM];
    Sample sample = {schema,
                     head,
                     layout->option,
                     head_rows(head, SAMPLE_ROWS),
                     list->columns[list->count - 1],
                     item->columns[item->count - 1]};
    EventsShape *shape = layout->found;
    *shape = (EventsShape){.presence = NO_COLUMN};
    join_owner(&sample);
    prefer_orders(&sample);
    refuse_counts_as_items(&sample);
    find_kind_and_presence(&sample, shape);
    if (how.split)
        shape->item_mark = typed_mark(how.split);
    else if (item->count == 1 && (shape->item_mark = guess_item_mark(&sample)))
        note_at(head->file, 0,
                "the cells of column %zu are read as lists of items, split by '%s'; if they are "
                "names, give --split none (in a report, --split-items none)",
                sample.item + 1, shape->item_mark);
}

Layout events_layout(EventsShape *shape)
{
    return (Layout){
        .kind = "events",
        .roles = {{"list", USUAL_LISTS, .is_id = true},
                  {"item", USUAL_ITEMS " itemdescription description stockcode", .is_id = true},
                  {"rating", USUAL_RATINGS, ROLE_OPTIONAL, .numeric = true},
                  {"order", USUAL_ORDERS, ROLE_ONLY_BY_NAME, .numeric = true},
                  {"count", USUAL_COUNTS, ROLE_ONLY_BY_NAME, .numeric = true}},
        .option = "--columns",
        .inspect = inspect,
        .found = shape,
        .may_lack_last_cells = true,
    };
}
