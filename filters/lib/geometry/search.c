// The rows of one leaf walk the tree together. Single precision only ever rules rows out, by bounds
// that allow for its rounding; whatever is left is measured in double precision.
#include "geometry/search.h"

#include "base/memory.h"
#include "base/messages.h"
#include "geometry/kernel.h"

#include <float.h>
#include <stdlib.h>

// A tile of distances fills twelve of the sixteen vector registers.
enum { TILE_SEEKERS = 3, TILE_VECTORS = 4, TILE_WIDTH = TILE_VECTORS * LANES };

// One bit for each slot of a leaf.
typedef uint64_t Slots;

typedef struct {
    const Tree *tree;
    const Space *space;
    Neighbour *heaps;
    float rounding; // bounds the relative error of a sum over all axes

    // About the seekers, the rows whose neighbours are being sought.
    size_t leaf;
    const uint32_t *rows;
    const float *lines;
    float *factors;          // each one's coordinates, times -2
    float blur[LEAF_SIZE];   // how far rounding may have moved it and a row near it
    float limits[LEAF_SIZE]; // no row matters whose squared distance is certainly above this
} Search;

static Neighbour *heap_of(const Search *search, size_t seeker)
{
    return search->heaps + search->rows[seeker] * search->space->wanted;
}

static void update_limit(Search *search, size_t seeker)
{
    // Values are scaled to about 1, so this is further than any row, and its square is finite.
    const double everywhere = 1e9;
    float reach = (float)MIN(heap_of(search, seeker)->distance, everywhere) + search->blur[seeker];
    search->limits[seeker] = reach * reach * (1 + search->rounding);
}

// Those of the seekers that have some of the box within their limit.
KERNEL static Slots within_reach(const Search *search, const Box *box, Slots seekers)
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
    return reached & seekers;
}

// Offers a seeker the rows of a tile whose squared distance may fall short of its limit.
KERNEL static void offer_rows(Search *search, size_t seeker, size_t start, const float *excess)
{
    uint32_t near = 0;
    for (uint32_t i = 0; i < TILE_WIDTH; i++)
        near |= (bits_of(excess[i]) >> 31) << i;
    float first_limit = search->limits[seeker];
    for (; near; near &= near - 1) {
        size_t i = (size_t)__builtin_ctz(near);
        float fall = (first_limit - search->limits[seeker]) - first_limit * search->rounding;
        if (start + i >= search->tree->count || excess[i] + fall > 0)
            continue;
        candidates_offer(search->space, heap_of(search, seeker), search->rows[seeker],
                         search->tree->rows[start + i]);
        update_limit(search, seeker);
    }
}

#define EACH_IN_TILE                                                                               \
    _Pragma("GCC unroll 4") for (size_t s = 0; s < TILE_SEEKERS; s++)                              \
        _Pragma("GCC unroll 4") for (size_t v = 0; v < TILE_VECTORS; v++)

// Finds |a|² + |b|² - 2ab - limit for some seekers a and the rows b from `start` on. Returns false
// as soon as none is negative.
KERNEL_PART bool measure_tile(const Search *search, const size_t *seekers, size_t start,
                              float (*excess)[TILE_WIDTH])
{
    const Tree *tree = search->tree;
    const float *lines = leaf_lines(tree, start / LEAF_SIZE) + start % LEAF_SIZE;
    float shrink = 1 - search->rounding;
    Lanes sums[TILE_SEEKERS][TILE_VECTORS];
    EACH_IN_TILE
    sums[s][v] = (Lanes){0} - search->limits[seekers[s]];

    for (size_t stage = 0, axis = 0; stage < tree->stages; stage++) {
        for (; axis < tree->stage_end[stage]; axis++) {
            EACH_IN_TILE
            sums[s][v] += search->factors[seekers[s] * tree->axes + axis] *
                          LANES_AT(lines + axis * LEAF_SIZE + v * LANES);
        }
        size_t squares = (tree->axes + stage) * LEAF_SIZE;
        LaneBits signs = {0};
        EACH_IN_TILE
        {
            sums[s][v] += shrink * (search->lines[squares + seekers[s]] +
                                    LANES_AT(lines + squares + v * LANES));
            signs |= (LaneBits)sums[s][v];
        }
        uint64_t words[4];
        memcpy(words, &signs, sizeof words);
        if (!((words[0] | words[1] | words[2] | words[3]) & 0x8000000080000000U))
            return false;
    }
    EACH_IN_TILE
    LANES_AT(&excess[s][v * LANES]) = sums[s][v];
    return true;
}

KERNEL static void scan_leaf(Search *search, size_t leaf, Slots seekers)
{
    size_t list[LEAF_SIZE + TILE_SEEKERS] = {0}, count = 0;
    for (; seekers; seekers &= seekers - 1)
        list[count++] = (size_t)__builtin_ctzll(seekers);
    for (size_t i = count; i < count + TILE_SEEKERS; i++)
        list[i] = list[count - 1];

    size_t end = leaf * LEAF_SIZE + leaf_count(search->tree, leaf);
    for (size_t start = leaf * LEAF_SIZE; start < end; start += TILE_WIDTH) {
        for (size_t first = 0; first < count; first += TILE_SEEKERS) {
            float excess[TILE_SEEKERS][TILE_WIDTH];
            if (measure_tile(search, list + first, start, excess))
                for (size_t s = 0; s < MIN(TILE_SEEKERS, count - first); s++)
                    offer_rows(search, list[first + s], start, excess[s]);
        }
    }
}

// Four times the squared distance between the middles.
static float box_distance(const Box *a, const Box *b)
{
    float sum = 0;
    for (size_t axis = 0; axis < BOX_AXES; axis++) {
        float gap = (a->low[axis] + a->high[axis]) - (b->low[axis] + b->high[axis]);
        sum += gap * gap;
    }
    return sum;
}

static void visit(Search *search, const Box *home, Node node, Slots seekers)
{
    const Box *boxes = search->tree->boxes;
    seekers = within_reach(search, &boxes[node.index], seekers);
    if (!seekers)
        return;
    if (is_leaf(node)) {
        scan_leaf(search, node.first, seekers);
        return;
    }
    Node left = left_child(node), right = right_child(node);
    bool left_first =
        box_distance(home, &boxes[left.index]) <= box_distance(home, &boxes[right.index]);
    visit(search, home, left_first ? left : right, seekers);
    visit(search, home, left_first ? right : left, seekers);
}

// Searches a subtree that holds the seekers, from their own leaf outwards. Returns that leaf's box.
static const Box *search_outwards(Search *search, Node node, Slots seekers)
{
    if (is_leaf(node)) {
        scan_leaf(search, node.first, seekers);
        return &search->tree->boxes[node.index];
    }
    Node left = left_child(node), right = right_child(node);
    bool is_left = search->leaf < left.end;
    const Box *home = search_outwards(search, is_left ? left : right, seekers);
    visit(search, home, is_left ? right : left, seekers);
    return home;
}

static void search_from_leaf(Search *search, size_t leaf)
{
    const Tree *tree = search->tree;
    size_t count = leaf_count(tree, leaf);
    search->leaf = leaf;
    search->rows = tree->rows + leaf * LEAF_SIZE;
    search->lines = leaf_lines(tree, leaf);
    for (size_t seeker = 0; seeker < count; seeker++) {
        for (size_t axis = 0; axis < tree->axes; axis++)
            search->factors[seeker * tree->axes + axis] =
                -2 * search->lines[axis * LEAF_SIZE + seeker];
        float square = 0;
        for (size_t stage = 0; stage < tree->stages; stage++)
            square += search->lines[(tree->axes + stage) * LEAF_SIZE + seeker];
        // The constant covers products that underflow.
        search->blur[seeker] = 2 * FLT_EPSILON * sqrtf(square) + 1e-17F;
        update_limit(search, seeker);
    }
    search_outwards(search, (Node){0, 0, tree->leaves}, UINT64_MAX >> (LEAF_SIZE - count));
}

void search_tree(const Tree *tree, const Space *space, Neighbour *heaps)
{
#pragma omp parallel
    {
        Search search = {
            .tree = tree,
            .space = space,
            .heaps = heaps,
            .rounding = 2 * FLT_EPSILON * (float)(tree->axes + 2 * tree->stages + 4),
            .factors = allocate(LEAF_SIZE * tree->axes, sizeof(float)),
        };
#pragma omp for schedule(dynamic)
        for (size_t leaf = 0; leaf < tree->leaves; leaf++) {
            search_from_leaf(&search, leaf);
            if (thread_index() == 0)
                progress("finding neighbours", leaf, tree->leaves);
        }
        free(search.factors);
    }
}
