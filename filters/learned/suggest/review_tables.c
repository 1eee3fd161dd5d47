#include "learned/suggest/review_tables.h"

#include "base/memory.h"
#include "tsv/writer.h"

#include <math.h>
#include <stdlib.h>

void save_evaluation(const char *path, const Evaluation *evaluations, const Labels *labels)
{
    Writer *out = writer_open(path);
    write_header(out, EVALUATION_HEADER);
    for (size_t category = 0; category < names_count(labels->categories); category++) {
        Evaluation evaluation = evaluations[category];
        write_name(out, names_get(labels->categories, category));
        write_count(out, labels->sizes[category]);
        write_count(out, evaluation.suggested);
        write_number(out, evaluation.precision);
        write_number(out, evaluation.recall);
        write_number(out, evaluation.average_precision);
        write_number(out, evaluation.auc);
        write_number(out, evaluation.chance);
        write_string(out, evaluation.is_predicted ? "yes" : "no");
        end_row(out);
    }
    writer_close(out);
}

static void write_category(Writer *out, const Review *review, size_t item, uint32_t category)
{
    bool is_none = category == NO_NAME;
    write_name(out, is_none ? text_of("") : names_get(review->labels->categories, category));
    write_number(out, is_none ? NAN : matrix_row(review->matrix, item)[category]);
}

void save_findings(const char *path, const char *header, const Review *review, Finder *finder,
                   size_t most)
{
    Findings findings = find(review, finder);
    Writer *out = writer_open(path);
    write_header(out, header);
    for (size_t i = 0; i < MIN(findings.count, most); i++) {
        Finding finding = findings.of[i];
        write_name(out, names_get(review->labels->items, finding.item));
        if (finding.own != NO_NAME)
            write_category(out, review, finding.item, finding.own);
        write_category(out, review, finding.item, finding.other);
        if (finding.own != NO_NAME)
            write_number(out, review->lists[finding.item]);
        end_row(out);
    }
    writer_close(out);
    free(findings.of);
}

void save_members(const char *path, const Review *review)
{
    const Labels *labels = review->labels;
    Writer *out = writer_open(path);
    write_header(out, MEMBERS_HEADER);
    for (size_t item = 0; item < review->matrix->rows; item++) {
        for (size_t c = 0; c < review->matrix->columns; c++) {
            if (!is_member(review, item, c))
                continue;
            write_name(out, names_get(labels->items, item));
            write_name(out, names_get(labels->categories, c));
            write_string(out, labels_count(labels, item) ? "given" : "suggested");
            end_row(out);
        }
    }
    writer_close(out);
}

enum { ITEMS_PER_TASK = 256 };

typedef struct {
    const Review *review;
    const Adjacency *adjacency;
} Evidence;

static void write_reasons(void *context, size_t task, Writer *out)
{
    const Evidence *evidence = context;
    const Labels *labels = evidence->review->labels;
    size_t categories = names_count(labels->categories);
    Reasons *reasons = allocate(categories, sizeof *reasons);
    size_t end = MIN((task + 1) * ITEMS_PER_TASK, evidence->adjacency->size);
    for (size_t item = task * ITEMS_PER_TASK; item < end; item++) {
        find_reasons(evidence->adjacency, evidence->review, item, reasons);
        for (size_t c = 0; c < categories; c++) {
            for (const Pull *pull = reasons[c].of; pull < reasons[c].of + reasons[c].count;
                 pull++) {
                write_name(out, names_get(labels->items, item));
                write_name(out, names_get(labels->categories, c));
                write_name(out, names_get(labels->items, pull->item));
                write_rounded(out, pull->share, 5);
                // Rounded up, but for the error of single precision.
                write_number(out, ceil(pull->association * (1 - 1e-7)));
                end_row(out);
            }
        }
    }
    free(reasons);
}

void save_reasons(const char *path, const Review *review, const Adjacency *adjacency)
{
    Writer *out = writer_open(path);
    write_header(out, REASONS_HEADER);
    write_in_parallel(out, adjacency->size / ITEMS_PER_TASK + 1, write_reasons,
                      &(Evidence){review, adjacency});
    writer_close(out);
}
