#include "suggest/likeness.h"

#include "base/memory.h"
#include "base/threads.h"

#include <stdlib.h>

static void index_companions(References *references, const uint32_t *items)
{
    const Company *company = references->company;
    const Companion *companions = company->companions;
    size_t *start = references->start = allocate(company->size + 1, sizeof *start);
    for (size_t i = 0; i < references->count; i++)
        for (size_t e = company->start[items[i]]; e < company->positive_end[items[i]]; e++)
            start[companions[e].other]++;
    for (size_t y = 0; y < company->size; y++)
        start[y + 1] += start[y];

    // Filling from the back moves each entry of `start` from its list's end to its beginning.
    references->keepers = allocate(start[company->size], sizeof(Companion));
    for (size_t i = references->count; i-- > 0;)
        for (size_t e = company->start[items[i]]; e < company->positive_end[items[i]]; e++)
            references->keepers[--start[companions[e].other]] =
                (Companion){(uint32_t)i, companions[e].pmi / company->length[items[i]]};
}

References references_new(const Company *company, const Embedding *embedding, const uint32_t *items,
                          size_t count)
{
    References references = {company, embedding, count,
                             .place = allocate(company->size, sizeof(uint32_t)),
                             .coarse = allocate(COARSE_DIMENSIONS * count, sizeof(float))};
    for (size_t i = 0; i < count; i++) {
        references.place[items[i]] = (uint32_t)i + 1;
        for (size_t k = 0; k < COARSE_DIMENSIONS; k++)
            references.coarse[k * count + i] = (float)matrix_row(&embedding->coarse, items[i])[k];
    }
    index_companions(&references, items);
    return references;
}

void references_free(References *references)
{
    free(references->place);
    free(references->start);
    free(references->keepers);
    free(references->coarse);
}

static void compare_company(const References *references, size_t x, size_t count, float *cosines)
{
    const Company *company = references->company;
    for (size_t e = company->start[x]; e < company->positive_end[x]; e++) {
        Companion shared = company->companions[e];
        float weight = shared.pmi / company->length[x];
        const Companion *keeper = references->keepers + references->start[shared.other];
        const Companion *end = references->keepers + references->start[shared.other + 1];
        for (; keeper < end && keeper->other < count; keeper++)
            cosines[keeper->other] += weight * keeper->pmi;
    }
}

VECTORISED static void compare_coarse(const References *references, size_t x, size_t count,
                                      float *restrict cosines)
{
    for (size_t k = 0; k < COARSE_DIMENSIONS; k++) {
        float own = (float)matrix_row(&references->embedding->coarse, x)[k];
        const float *theirs = references->coarse + k * references->count;
        for (size_t i = 0; i < count; i++)
            cosines[i] += own * theirs[i];
    }
}

static void find_links(const References *references, size_t x, size_t count, float *links)
{
    const Company *company = references->company;
    for (size_t e = company->start[x]; e < company->start[x + 1]; e++) {
        uint32_t place = references->place[company->companions[e].other];
        if (place > 0 && place <= count)
            links[place - 1] = link_strength(company, x, company->companions[e]);
    }
}

Likeness likeness_to(const References *references, const uint32_t *items, size_t count, Cells cells)
{
    size_t columns = references->count;
    Likeness likeness = {count, columns, allocate(count * columns, sizeof(float)),
                         allocate(count * columns, sizeof(float)),
                         allocate(count * columns, sizeof(float))};
#pragma omp parallel for schedule(dynamic, 16)
    for (size_t row = 0; row < count; row++) {
        size_t wanted = cells == BELOW_DIAGONAL ? row : columns;
        compare_company(references, items[row], wanted, likeness.company + row * columns);
        compare_coarse(references, items[row], wanted, likeness.coarse + row * columns);
        find_links(references, items[row], wanted, likeness.link + row * columns);
    }
    return likeness;
}

void likeness_free(Likeness *likeness)
{
    free(likeness->company);
    free(likeness->coarse);
    free(likeness->link);
}
