#include "learned/suggest/review_tables.h"

#include "base/memory.h"
#include "tables/labels_table.h"

#include <math.h>
#include <stdlib.h>

void save_evaluation(const char *path, Evaluations evaluations, const Labels *labels)
{
    Writer *out = writer_open(path);
    write_header(out, EVALUATION_HEADER);
    for (size_t category = 0; category < names_count(labels->categories); category++) {
        Evaluation evaluation = evaluations.of[category];
        write_name(out, names_get(labels->categories, category));
        write_count(out, labels->sizes[category]);
        write_count(out, evaluation.suggested);
        write_number(out, evaluation.precision);
        write_number(out, evaluation.recall);
        write_number(out, evaluation.average_precision);
        write_number(out, evaluation.auc);
        write_number(out, evaluation.chance);
        write_string(out, evaluations.is_predicted[category] ? "yes" : "no");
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
    write_header(out, EXACT_LABELS_HEADER);
    for (size_t item = 0; item < review->matrix->rows; item++)
        for (size_t c = 0; c < review->matrix->columns; c++)
            if (is_member(review, item, c))
                write_label(out, names_get(labels->items, item), names_get(labels->categories, c),
                            labels_count(labels, item) ? "given" : "suggested");
    writer_close(out);
}
