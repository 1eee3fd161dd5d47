#include "suggest/suggest.h"

#include "base/memory.h"
#include "base/messages.h"
#include "suggest/blend.h"

#include <stdlib.h>

static void require_room(size_t items, size_t categories)
{
    size_t bytes = items * categories * (sizeof(Opinions) + sizeof(double));
    if (bytes > memory_available())
        fail("%zu items by %zu categories need %zu MB, more than there is; drop small categories "
             "with --min-size, or rare items with kin-cooccur --min-lists",
             items, categories, bytes >> 20);
}

Matrix suggest(const Graph *graph, const Labels *labels)
{
    enum { STAGES = 4 };
    size_t size = graph->size, categories = names_count(labels->categories);
    require_room(size, categories);
    uint32_t *labelled = allocate(size, sizeof *labelled);
    size_t labelled_count = 0;
    for (uint32_t x = 0; x < size; x++)
        if (labels_count(labels, x))
            labelled[labelled_count++] = x;

    Company company = company_of(graph);
    progress("learning", 1, STAGES);
    Embedding embedding = embed(&company);
    progress("learning", 2, STAGES);
    Opinions *opinions = allocate(size * categories, sizeof *opinions);
    Panel panel = {&company, &embedding, labels, categories, labelled, labelled_count, opinions};
    consult_experts(&panel);
    progress("learning", 3, STAGES);
    Matrix probabilities = blend_opinions(&panel);
    progress_clear();

    free(opinions);
    free(labelled);
    embedding_free(&embedding);
    company_free(&company);
    return probabilities;
}
