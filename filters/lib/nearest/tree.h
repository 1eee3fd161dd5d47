// A k-d tree over rows, in single precision and along their principal axes, where a few
// coordinates say most about a distance.
#pragma once

#include "data/matrix.h"

enum { LEAF_SIZE = 64, BOX_AXES = 16, MOST_STAGES = 4 };

// Node 0 is the root. A node over the leaves from `first` to `end` - 1 has the first half of them
// under the next node, and the rest under the node that follows that subtree.
typedef struct {
    size_t index, first, end;
} Node;

typedef struct {
    float low[BOX_AXES], high[BOX_AXES];
} Box;

typedef struct {
    size_t count, leaves, axes;
    uint32_t *rows; // leaf by leaf; only the last leaf may be short
    Box *boxes;     // one for each node, on the leading axes
    // A distance is added up in stages, and given up once it is too large.
    size_t stages, stage_end[MOST_STAGES];
    // Each leaf has a line of LEAF_SIZE floats for each axis, then one for each stage with the
    // squared lengths within that stage.
    float *lines;
} Tree;

Tree tree_build(const Matrix *matrix, const uint32_t *rows, size_t count);
void tree_free(Tree *tree);

static inline float *leaf_lines(const Tree *tree, size_t leaf)
{
    return tree->lines + leaf * (tree->axes + tree->stages) * LEAF_SIZE;
}

static inline size_t leaf_count(const Tree *tree, size_t leaf)
{
    return leaf + 1 < tree->leaves ? LEAF_SIZE : tree->count - leaf * LEAF_SIZE;
}

static inline size_t box_axes(const Tree *tree)
{
    return tree->axes < BOX_AXES ? tree->axes : BOX_AXES;
}

static inline bool is_leaf(Node node)
{
    return node.end - node.first == 1;
}

static inline Node left_child(Node node)
{
    return (Node){node.index + 1, node.first, (node.first + node.end) / 2};
}

static inline Node right_child(Node node)
{
    size_t middle = (node.first + node.end) / 2;
    return (Node){node.index + 2 * (middle - node.first), middle, node.end};
}
