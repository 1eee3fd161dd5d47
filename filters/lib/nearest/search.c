// The rows of one leaf walk the tree together. Single precision only ever rules rows out, by bounds
// that allow for its rounding; whatever is left is measured in double precision.
#include "nearest/search.h"

#include "base/memory.h"
#include "base/messages.h"
#include "mds/kernel.h"
#include "nearest/shortlist.h"

#include <float.h>
#include <stdlib.h>

// A tile of distances fills twelve of the sixteen vector registers.
enum { TILE_QUERIES = 3, TILE_VECTORS = 4, TILE_WIDTH = TILE_VECTORS * LANES };

// One bit for each slot of a leaf.
typedef uint64_t Slots;

typedef struct {
    const Tree *tree;
    // A square |a|² + |b|² - 2ab cannot be rounded up past the true one if the first two terms are
    // multiplied by this.
    float shrink;

    // About the queries, the rows whose neighbours are being sought.
    size_t leaf;
    const float *lines;
    float *factors; // each one's coordinates, times -2
    Shortlist lists[LEAF_SIZE];
    float limits[LEAF_SIZE]; // those of the lists, side by side
} Search;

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
            shortlist_add(&search->lists[query],
                          (Candidate){squares[i], search->tree->rows[start + i]});
    }
    search->limits[query] = search->lists[query].limit;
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
    float shrink = search->shrink;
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

static void search_from_leaf(Search *search, size_t leaf, const Space *space, Neighbour *heaps)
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
        uint32_t row = tree->rows[leaf * LEAF_SIZE + query];
        queries |= (Slots)1 << query;
        shortlist_start(&search->lists[query], row, heaps + row * space->wanted, square);
        search->limits[query] = search->lists[query].limit;
    }
    search_outwards(search, (Node){0, 0, tree->leaves}, queries);
    for (size_t query = 0; query < count; query++)
        shortlist_settle(&search->lists[query]);
}

void search_tree(const Tree *tree, const Space *space, Neighbour *heaps)
{
    // A sum of n products is off by at most about n epsilons of the sum of their sizes.
    float rounding = 2 * FLT_EPSILON * (float)(tree->axes + 2 * tree->stages + 4);
#pragma omp parallel if (tree->leaves > 2)
    {
        Search search = {tree, .shrink = 1 - rounding};
        search.factors = allocate(LEAF_SIZE * tree->axes, sizeof *search.factors);
        for (size_t query = 0; query < LEAF_SIZE; query++)
            search.lists[query] = shortlist_new(space, rounding);
#pragma omp for schedule(dynamic) nowait
        for (size_t leaf = 0; leaf < tree->leaves; leaf++) {
            search_from_leaf(&search, leaf, space, heaps);
            if (thread_index() == 0)
                progress("finding neighbours", leaf, tree->leaves);
        }
        for (size_t query = 0; query < LEAF_SIZE; query++)
            shortlist_free(&search.lists[query]);
        free(search.factors);
    }
}
