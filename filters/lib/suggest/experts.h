// Several predictors of the labels, which blend.h weighs against each other. None of them sees an
// item's own labels when it judges that item.
#pragma once

#include "data/labels.h"
#include "suggest/embedding.h"

typedef enum {
    // Kernel ridge regressions. Two items are alike if they ...
    EXPERT_COMPANY,     // keep the same company
    EXPERT_COARSE,      // lie close in the coarse embedding
    EXPERT_LINKS,       // occur together
    EXPERT_CLOSE_LINKS, // occur together and keep the same company
    KERNEL_EXPERTS,
    // Weighted means of the labels of ...
    EXPERT_PEERS = KERNEL_EXPERTS, // items that keep the same company
    EXPERT_COMPANIONS,             // the item's companions
    // A logistic regression on the smooth embedding.
    EXPERT_LOGISTIC,
    EXPERTS,
} Expert;

// What the experts say of one item and category: estimates of its probability, though those of the
// ridge regressions may lie outside 0 to 1.
typedef struct {
    float of[EXPERTS];
} Opinions;

// What the experts work from, and their opinions.
typedef struct {
    const Company *company;
    const Embedding *embedding;
    const Labels *labels;
    size_t categories;
    const uint32_t *labelled; // the items that have a label, ascending
    size_t labelled_count;
    Opinions *opinions; // items by categories
} Panel;

static inline Opinions *opinions_on(const Panel *panel, size_t item)
{
    return panel->opinions + item * panel->categories;
}

// The share of the labelled items that have the category, kept off 0 and 1.
static inline double base_rate(const Panel *panel, size_t category)
{
    return ((double)panel->labels->sizes[category] + 0.5) / ((double)panel->labelled_count + 1);
}

// The same among the items other than this one.
static inline double base_rate_without(const Panel *panel, size_t category, size_t item)
{
    size_t size = panel->labels->sizes[category] - labels_has(panel->labels, item, category);
    size_t others = panel->labelled_count - (labels_count(panel->labels, item) > 0);
    return ((double)size + 0.5) / ((double)others + 1);
}

// Fills in every opinion.
void consult_experts(const Panel *panel);

// Part of that, as OpenMP tasks: the kernel experts and EXPERT_PEERS.
typedef enum { FIRST_ROUND, SECOND_ROUND } Round;
void consult_kernels(const Panel *panel, Round round, size_t district_size);
