// The rows of one leaf walk the tree together. Single precision only ever rules rows out, by bounds
// that allow for its rounding; whatever is left is measured in double precision.
#include "nearest/search.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/messages.h"
#include "mds/kernel.h"

#include <float.h>
#include <stdlib.h>

// A tile of distances fills twelve of the sixteen vector registers.
enum { TILE_QUERIES = 3, TILE_VECTORS = 4, TILE_WIDTH = TILE_VECTORS * LANES };

// One bit for each slot of a leaf.
typedef uint64_t Slots;

typedef struct {
    float square; // at most its squared distance, but for the blur
    uint32_t row;
} Candidate;

// The rows that single precision cannot rule out as one row's neighbours. Most are outdone later in
// the search, so they are measured exactly only at its end, or when too many have gathered.
typedef struct {
    uint32_t row;
    float slack;  // what rounding may take from a squared distance, however small
    float blur;   // how far rounding the coordinates may have moved this row and one near it
    float *least; // a heap of the lowest squares so far, with their highest on top
    Candidate *candidates;
    size_t count;
} Shortlist;

typedef struct {
    const Tree *tree;
    const Space *space;
    Neighbour *heaps;
    float rounding;  // bounds the relative error of a sum over all axes
    size_t capacity; // of a shortlist

    // About the queries, the rows whose neighbours are being sought.
    size_t leaf;
    const float *lines;
    float *factors; // each one's coordinates, times -2
    Shortlist lists[LEAF_SIZE];
    float limits[LEAF_SIZE]; // no row matters whose square is above this
} Search;

static bool is_higher(float a, float b)
{
    return a > b;
}

DEFINE_HEAP(squares, float, is_higher)

// Drops the candidates that are outdone. If more than `most` are left, offers them to the heap.
static void settle(Search *search, size_t query, size_t most)
{
    Shortlist *list = &search->lists[query];
    float limit = search->limits[query];
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->candidates[kept] = list->candidates[i];
        kept += list->candidates[i].square <= limit;
    }
    list->count = kept > most ? 0 : kept;
    Neighbour *heap = search->heaps + list->row * search->space->wanted;
    for (size_t i = list->count; i < kept; i++)
        candidates_offer(search->space, heap, list->row, list->candidates[i].row);
    float reach = (float)heap->distance + list->blur;
    search->limits[query] = MIN(limit, reach * reach * (1 + search->rounding));
}

// Out of line, so that the loop over the tiles keeps its registers.
__attribute__((noinline)) static void shortlist(Search *search, size_t query, Candidate candidate)
{
    Shortlist *list = &search->lists[query];
    if (candidate.square > search->limits[query] || candidate.row == list->row)
        return;
    list->candidates[list->count++] = candidate;
    if (candidate.square < list->least[0]) {
        squares_replace_root(list->least, search->space->wanted, candidate.square);
        // A square falls short of the true one by at most 2 rounding (|a|² + |b|²), and
        // |b|² <= 2 |a|² + 2 square; so enough rows are certainly no further than this.
        float certain = (list->least[0] + list->slack) * (1 + 8 * search->rounding);
        search->limits[query] = MIN(search->limits[query], certain);
    }
    if (list->count == search->capacity)
        settle(search, query, 3 * search->capacity / 4);
}

// Those of the queries that have some of the box within their limit.
KERNEL static Slots within_reach(const Search *search, const Box *box, Slots queries)
{
    float squares[LEAF_SIZE] = {0};
    for (size_t axis = 0; axis < box_axes(search->tree); axis++) {
        const float *line = search->lines + axis * LEAF_SIZE;
        float low = box->low[axis], high = box->high[axis];
#pragma GCC unroll 8
        for (size_t slot = 0; slot < LEAF_SIZE; slot++) {
            float gap = line[slot] - clamped(line[slot], low, high);
            squares[slot] += gap * gap;
        }
    }
    Slots reached = 0;
    for (size_t slot = 0; slot < LEAF_SIZE; slot++)
        reached |= (Slots)(squares[slot] <= search->limits[slot]) << slot;
    return reached & queries;
}

// Shortlists the rows of a tile that are within a query's limit.
INLINED void shortlist_tile(Search *search, size_t query, size_t start, const float *squares)
{
    uint32_t near = 0; // a bit for each row, so that the comparisons are vector code
    for (uint32_t i = 0; i < TILE_WIDTH; i++)
        near |= (uint32_t)(squares[i] <= search->limits[query]) << i;
    for (; near; near &= near - 1) {
        size_t i = (size_t)__builtin_ctz(near);
        if (start + i < search->tree->count)
            shortlist(search, query, (Candidate){squares[i], search->tree->rows[start + i]});
    }
}

#define EACH_IN_TILE                                                                               \
    _Pragma("GCC unroll 4") for (size_t s = 0; s < TILE_QUERIES; s++)                              \
        _Pragma("GCC unroll 4") for (size_t v = 0; v < TILE_VECTORS; v++)

// Finds the squared distances between some queries and the rows from `start` on. Returns false as
// soon as all are past their query's limit.
INLINED bool measure_tile(const Search *search, const size_t *queries, size_t start,
                          float (*squares)[TILE_WIDTH])
{
    const Tree *tree = search->tree;
    const float *lines = leaf_lines(tree, start / LEAF_SIZE) + start % LEAF_SIZE;
    // A square |a|² + |b|² - 2ab cannot be rounded up past the true one if the first two terms are
    // multiplied by this.
    float shrink = 1 - search->rounding;
    Lanes sums[TILE_QUERIES][TILE_VECTORS];
    EACH_IN_TILE
    sums[s][v] = (Lanes){0};

    for (size_t stage = 0, axis = 0; stage < tree->stages; stage++) {
        for (; axis < tree->stage_end[stage]; axis++) {
            EACH_IN_TILE
            sums[s][v] += search->factors[queries[s] * tree->axes + axis] *
                          LANES_AT(lines + axis * LEAF_SIZE + v * LANES);
        }
        size_t lengths = (tree->axes + stage) * LEAF_SIZE;
        LaneBits past = ~(LaneBits){0}; // in the sign bits
        EACH_IN_TILE
        {
            sums[s][v] += shrink * (search->lines[lengths + queries[s]] +
                                    LANES_AT(lines + lengths + v * LANES));
            past &= (LaneBits)(search->limits[queries[s]] - sums[s][v]);
        }
        // limit - sum is negative where a row is past the limit; all signs set rules the tile out.
        uint64_t words[4];
        memcpy(words, &past, sizeof words);
        if (!(~(words[0] & words[1] & words[2] & words[3]) & 0x8000000080000000U))
            return false;
    }
    EACH_IN_TILE
    LANES_AT(&squares[s][v * LANES]) = sums[s][v];
    return true;
}

KERNEL static void scan_leaf(Search *search, size_t leaf, Slots queries)
{
    // The last query fills up the last tile.
    size_t list[LEAF_SIZE + TILE_QUERIES], count = 0;
    for (; queries; queries &= queries - 1) {
        size_t query = (size_t)__builtin_ctzll(queries);
        for (size_t i = 0; i < TILE_QUERIES; i++)
            list[count + i] = query;
        count++;
    }

    size_t end = leaf * LEAF_SIZE + leaf_count(search->tree, leaf);
    for (size_t start = leaf * LEAF_SIZE; start < end; start += TILE_WIDTH) {
        for (size_t first = 0; first < count; first += TILE_QUERIES) {
            float squares[TILE_QUERIES][TILE_WIDTH];
            if (measure_tile(search, list + first, start, squares))
                for (size_t s = 0; s < MIN(TILE_QUERIES, count - first); s++)
                    shortlist_tile(search, list[first + s], start, squares[s]);
        }
    }
}

// Four times the squared distance between the middles.
static float box_distance(const Box *a, const Box *b)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t axis = 0; axis < BOX_AXES; axis++) {
        float gap = (a->low[axis] + a->high[axis]) - (b->low[axis] + b->high[axis]);
        sum += gap * gap;
    }
    return sum;
}

static void visit(Search *search, const Box *home, Node node, Slots queries)
{
    const Box *boxes = search->tree->boxes;
    queries = within_reach(search, &boxes[node.index], queries);
    if (!queries)
        return;
    if (is_leaf(node)) {
        scan_leaf(search, node.first, queries);
        return;
    }
    Node left = left_child(node), right = right_child(node);
    bool left_first =
        box_distance(home, &boxes[left.index]) <= box_distance(home, &boxes[right.index]);
    visit(search, home, left_first ? left : right, queries);
    visit(search, home, left_first ? right : left, queries);
}

// Searches a subtree that holds the queries, from their own leaf outwards. Returns that leaf's box.
static const Box *search_outwards(Search *search, Node node, Slots queries)
{
    if (is_leaf(node)) {
        scan_leaf(search, node.first, queries);
        return &search->tree->boxes[node.index];
    }
    Node left = left_child(node), right = right_child(node);
    bool is_left = search->leaf < left.end;
    const Box *home = search_outwards(search, is_left ? left : right, queries);
    visit(search, home, is_left ? right : left, queries);
    return home;
}

static void search_from_leaf(Search *search, size_t leaf)
{
    const Tree *tree = search->tree;
    size_t count = leaf_count(tree, leaf);
    Slots queries = 0;
    search->leaf = leaf;
    search->lines = leaf_lines(tree, leaf);
    for (size_t query = 0; query < count; query++) {
        for (size_t axis = 0; axis < tree->axes; axis++)
            search->factors[query * tree->axes + axis] =
                -2 * search->lines[axis * LEAF_SIZE + query];
        float square = 0;
        for (size_t stage = 0; stage < tree->stages; stage++)
            square += search->lines[(tree->axes + stage) * LEAF_SIZE + query];
        queries |= (Slots)1 << query;
        Shortlist *list = &search->lists[query];
        list->row = tree->rows[leaf * LEAF_SIZE + query];
        // The constants cover products that underflow.
        list->slack = 8 * search->rounding * square + 1e-33F;
        list->blur = 2 * FLT_EPSILON * sqrtf(square) + 1e-17F;
        search->limits[query] = FLT_MAX;
        for (size_t i = 0; i < search->space->wanted; i++)
            list->least[i] = INFINITY;
    }
    search_outwards(search, (Node){0, 0, tree->leaves}, queries);
    for (size_t query = 0; query < count; query++)
        settle(search, query, 0);
}

void search_tree(const Tree *tree, const Space *space, Neighbour *heaps)
{
    // A sum of n products is off by at most about n epsilons of the sum of their sizes.
    float rounding = 2 * FLT_EPSILON * (float)(tree->axes + 2 * tree->stages + 4);
#pragma omp parallel if (tree->leaves > 2)
    {
        Search search = {tree, space, heaps, rounding, .capacity = 2 * space->wanted + 64};
        search.factors = allocate(LEAF_SIZE * tree->axes, sizeof *search.factors);
        float *least = allocate(LEAF_SIZE * space->wanted, sizeof *least);
        Candidate *candidates = allocate(LEAF_SIZE * search.capacity, sizeof *candidates);
        for (size_t query = 0; query < LEAF_SIZE; query++)
            search.lists[query] = (Shortlist){.least = least + query * space->wanted,
                                              .candidates = candidates + query * search.capacity};
#pragma omp for schedule(dynamic) nowait
        for (size_t leaf = 0; leaf < tree->leaves; leaf++) {
            search_from_leaf(&search, leaf);
            if (thread_index() == 0)
                progress("finding neighbours", leaf, tree->leaves);
        }
        free(least);
        free(candidates);
        free(search.factors);
    }
}
