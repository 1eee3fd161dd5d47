#include "base/memory.h"
#include "cli/shared_options.h"
#include "counting/explanation.h"
#include "names/matcher.h"
#include "tables/choices_table.h"
#include "tables/labels_table.h"
#include "tables/meetings_table.h"
#include "tsv/writer.h"

#include <stdlib.h>

static const char *choices_path;
static size_t number = 5, min_size = 1;
static double decay = DEFAULT_DECAY;

static const Program program = {
    .name = "kin-explain",
    .summary = "show who pulls an item towards a category, and away from it",
    .operands = "ITEM CATEGORY [FILE...]",
    .reads = "pairs, such as kin-cooccur's, and the labels of some or all of their items",
    .writes = "item share association profile explained category count [d0 d1 ...]",
    .details = "The shares, with a last row for the rest, add up to the affinity minus 0.5. The "
               "count is how often the two items occur together, and the association is that, "
               "weakened by the entries between them. The profile is the part of the pulling "
               "item's own labelled company that has the category.",
    .example = "kin-explain -l genres.tsv Madonna Pop pairs.tsv",
    .options =
        (const Option[]){
            LABEL_OPTIONS(true),
            {"for", .value = "FILE", .text = &choices_path,
             .help =
                 "in place of ITEM CATEGORY, explain each row of this table, such as kin-top's"},
            {"number", 'n', "N", .count = &number, .least = 1,
             .help = "the most items to list in each direction"},
            MIN_SIZE_OPTION(&min_size),
            DECAY_OPTION(&decay),
            COLUMNS_OPTION,
            ENCODING_OPTION,
            {0},
        },
};

typedef struct {
    uint32_t item, category;
} Question;

static void write_columns(Writer *out, size_t gaps)
{
    Text names = text_of("item share association profile explained category count");
    for (Text name; text_split(&names, ' ', &name);)
        write_name(out, name);
    for (size_t gap = 0; gap < gaps; gap++) {
        char *name = format_string("d%zu", gap);
        write_string(out, name);
        free(name);
    }
    end_row(out);
}

static void write_explanation(Writer *out, const Labels *labels, const Meetings *meetings,
                              Question question, Explanation explanation)
{
    Text explained = names_get(labels->items, question.item);
    MeetingCounts rest = meetings_of(meetings, explained, text_of(""));
    for (size_t i = 0; i < explanation.count; i++) {
        Pull pull = explanation.pulls[i];
        Text name = pull.item == NO_NAME ? text_of("(rest)") : names_get(labels->items, pull.item);
        write_name(out, name);
        write_number(out, pull.share);
        write_number(out, pull.association);
        write_number(out, pull.profile);
        write_name(out, explained);
        write_name(out, names_get(labels->categories, question.category));

        MeetingCounts counts = pull.item == NO_NAME ? rest : meetings_of(meetings, explained, name);
        write_number(out, counts.total);
        rest.total -= counts.total;
        for (size_t gap = 0; gap < meetings_gaps(meetings); gap++) {
            write_number(out, counts.at_gap[gap]);
            rest.at_gap[gap] -= counts.at_gap[gap];
        }
        end_row(out);
    }
}

int main(int argc, char **argv)
{
    Strings operands = parse_arguments(&program, argc, argv);
    if (!choices_path && operands.count < 2)
        fail_usage("there is nothing to explain; give an ITEM and a CATEGORY, or --for FILE");
    Choices choices =
        choices_path
            ? read_choices(choices_path, main_reading())
            : (Choices){&(Choice){.item = operands.values[0], .category = operands.values[1]}, 1};
    Strings files = input_files(operands, choices_path ? 0 : 2);
    Meetings *meetings = meetings_new();
    for (size_t i = 0; i < choices.count; i++)
        meetings_ask(meetings, choices.of[i].item);
    Graph graph = read_graph_visiting(files.values, files.count, main_reading(), decay,
                                      gather_meetings, meetings);
    Labels labels = read_labels(given.labels, label_reading(), graph.items, min_size);

    Question *questions = allocate(choices.count, sizeof *questions);
    for (size_t i = 0; i < choices.count; i++) {
        questions[i].item = require_name(graph.items, choices.of[i].item, "item");
        questions[i].category = require_name(labels.categories, choices.of[i].category, "category");
    }

    AffinityTerms terms = affinity_terms(&graph, &labels);
    Writer *out = writer_open(NULL);
    write_columns(out, meetings_gaps(meetings));
    for (size_t i = 0; i < choices.count; i++) {
        Explanation explanation =
            explain(&graph, &terms, questions[i].item, questions[i].category, number);
        write_explanation(out, &labels, meetings, questions[i], explanation);
        free(explanation.pulls);
    }
    writer_close(out);
    free(questions);
    return 0;
}
