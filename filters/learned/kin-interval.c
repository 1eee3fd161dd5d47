#include "base/memory.h"
#include "cli/shared_options.h"
#include "learned/bootstrap/runs_table.h"
#include "learned/pairs/choices_table.h"
#include "tables/lists_table.h"
#include "tsv/writer.h"

#include <stdlib.h>

static double level = 0.95;
static const char *core_path, *estimate_path, *lists_path;

static const Program program = {
    .name = "kin-interval",
    .summary = "turn matrices from resampled runs into intervals",
    .reads = "a matrix for each run of kin-cooccur --resample, in a file each or one after another",
    .writes = "item category low high",
    .details = "Rows and columns are matched by name. A run that lacks a cell takes no part in its "
               "interval, which is NA if fewer than two runs are left. Runs too few for "
               "percentiles give the wider interval of Student's t.\n"
               "Resampling biases the runs. With --estimate, each interval is widened by that "
               "bias, and holds the value from all the lists.\n"
               "With --core, it writes category rank item value low high kept stable. An item is "
               "stable if it is kept in its category's core in at least 80% of the runs.",
    .example = "kin-interval --estimate centrality.tsv --core core.tsv centrality.*.tsv",
    .options =
        (const Option[]){
            {"level", .value = "X", .number = &level, .least = 0.01, .most = 0.9999,
             .help = "the share of the runs that an interval should cover"},
            {"estimate", .value = "FILE", .text = &estimate_path,
             .help = "the matrix from the lists as they are"},
            {"core", .value = "FILE", .text = &core_path,
             .help = "say how stable the items in this table from kin-top are"},
            {"lists", .value = "FILE", .text = &lists_path,
             .help = "as given to kin-top: items in too few lists do not compete for a core"},
            {"labels", 'l', "FILE", .text = &given.labels,
             .help = "as given to kin-top: only a category's own items compete for its core"},
            ENCODING_OPTION,
            {0},
        },
};

static const double STABLE_SHARE = 0.8;
enum { ITEMS_PER_TASK = 256 };

typedef struct {
    const Runs *runs;
    const Coverage *coverage;
    uint32_t *order;
} Printing;

static void write_interval(Writer *out, Interval interval)
{
    write_number(out, interval.low);
    write_number(out, interval.high);
}

static void write_items(void *context, size_t task, Writer *part)
{
    const Printing *printing = context;
    const Runs *runs = printing->runs;
    double *room = allocate(runs->count, sizeof *room);
    size_t end = MIN((task + 1) * ITEMS_PER_TASK, names_count(runs->items));
    for (size_t i = task * ITEMS_PER_TASK; i < end; i++) {
        uint32_t item = printing->order[i];
        if (estimate_path && item >= runs->estimate.rows)
            continue;
        for (size_t category = 0; category < names_count(runs->categories); category++) {
            write_name(part, names_get(runs->items, item));
            write_name(part, names_get(runs->categories, category));
            write_interval(part, cell_interval(runs, printing->coverage, item, category, room));
            end_row(part);
        }
    }
    free(room);
}

// A name that no run has is NO_NAME here, which lies past the end of every run.
static CoreMember *find_members(const Runs *runs, Choices core)
{
    CoreMember *members = allocate(core.count, sizeof *members);
    size_t found = 0;
    for (size_t i = 0; i < core.count; i++) {
        members[i].item = names_find(runs->items, text_of(core.of[i].item));
        members[i].category = names_find(runs->categories, text_of(core.of[i].category));
        found += members[i].item != NO_NAME && members[i].category != NO_NAME;
    }
    if (found == 0)
        fail_at(core_path, 0, "no row matches a cell of the runs; make both from the same lists");
    return members;
}

// The items that kin-top --lists chose this core from. NULL stands for all.
static bool *find_competitors(const Runs *runs, Choices core)
{
    if (!lists_path)
        return NULL;
    double last_rank = 1;
    for (size_t i = 0; i < core.count; i++)
        last_rank = MAX(core.of[i].rank, last_rank);
    size_t items = names_count(runs->items), size = (size_t)MIN(last_rank, (double)items);
    return may_be_core(lists_path, runs->items, size * names_count(runs->categories));
}

static void write_core(Writer *out, const Runs *runs, const Coverage *coverage, Choices core)
{
    CoreMember *members = find_members(runs, core);
    bool *competes = find_competitors(runs, core);
    Labels labels = {0};
    if (given.labels) {
        Matrix shape = {names_count(runs->items), names_count(runs->categories),
                        .row_names = runs->items, .column_names = runs->categories};
        labels = read_column_labels(given.labels, label_reading(), &shape);
    }
    measure_stability(runs, competes, given.labels ? &labels : NULL, members, core.count);
    double *room = allocate(runs->count, sizeof *room);
    write_header(out, "category rank item value low high kept stable");
    for (size_t i = 0; i < core.count; i++) {
        write_string(out, core.of[i].category);
        write_number(out, core.of[i].rank);
        write_string(out, core.of[i].item);
        write_number(out, core.of[i].value);
        write_interval(out,
                       cell_interval(runs, coverage, members[i].item, members[i].category, room));
        write_number(out, members[i].kept);
        write_string(out, members[i].kept >= STABLE_SHARE ? "yes" : "no");
        end_row(out);
    }
}

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    if ((lists_path || given.labels) && !core_path)
        fail_usage(lists_path ? "--lists goes with --core" : "-l goes with --core");
    Runs runs = read_runs(files.values, files.count, estimate_path, main_reading());
    if (runs.count < 2)
        fail("there is only one run; give a matrix for each seed of kin-cooccur --resample");
    if (runs.count < runs_needed(level))
        note("%zu runs are few for a level of %g, so the intervals are wide and rough; use at "
             "least %zu",
             runs.count, level, runs_needed(level));

    Coverage coverage = coverage_of(&runs, level);
    Writer *out = writer_open(NULL);
    if (core_path) {
        write_core(out, &runs, &coverage, read_choices(core_path, main_reading()));
    } else {
        write_header(out, "item category low high");
        write_in_parallel(out, names_count(runs.items) / ITEMS_PER_TASK + 1, write_items,
                          &(Printing){&runs, &coverage, names_order(runs.items)});
    }
    writer_close(out);
    return 0;
}
