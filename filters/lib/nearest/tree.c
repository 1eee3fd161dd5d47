#include "nearest/tree.h"

#include "algebra/dense.h"
#include "base/memory.h"
#include "base/sort.h"
#include "mds/kernel.h"
#include "mds/rows.h"

#include <math.h>
#include <stdlib.h>

enum { CENTRE_SAMPLE = 63, AXES_SAMPLE = 2048, SPLIT_SAMPLE = 128, TURNED_TOGETHER = 256 };
// With fewer rows for each column than this, turning them costs more than it saves.
enum { ROWS_WORTH_TURNING = 12 };

// Where the coordinates of the tree come from.
typedef struct {
    double *centre;
    // Either the principal axes, in the columns of a matrix, or just the columns by their variance.
    Matrix axes;
    uint32_t *columns;
} Frame;

static Matrix sample_rows(const Matrix *matrix, const uint32_t *rows, size_t count, size_t most)
{
    size_t size = MIN(count, most);
    uint32_t *chosen = allocate(size, sizeof *chosen);
    for (size_t i = 0; i < size; i++)
        chosen[i] = rows[i * count / size];
    Matrix sample = pick_rows(matrix, chosen, size);
    free(chosen);
    return sample;
}

// Single precision is finest near the origin. Medians, unlike means, keep most rows there even if
// a few lie very far out.
static double *median_row(const Matrix *matrix, const uint32_t *rows, size_t count)
{
    Matrix sample = sample_rows(matrix, rows, count, CENTRE_SAMPLE);
    double *medians = allocate(sample.columns, sizeof *medians);
    for (size_t column = 0; column < sample.columns; column++) {
        uint32_t *order = sorted_order(sample.values + column, sample.rows, sample.columns);
        medians[column] = matrix_row(&sample, order[sample.rows / 2])[column];
        free(order);
    }
    matrix_free(&sample);
    return medians;
}

// Ends a stage where most of the variance is behind it, if enough axes are left to be worth a look.
static void plan_stages(Tree *tree, const double *variances, const uint32_t *columns)
{
    double total = sum_of(variances, tree->axes), behind = 0, share_left = 0.2;
    size_t earliest = 8;
    for (size_t end = 1; 2 * end <= tree->axes && tree->stages + 1 < MOST_STAGES; end++) {
        behind += variances[columns ? columns[end - 1] : end - 1];
        if (end >= earliest && total - behind <= share_left * total) {
            tree->stage_end[tree->stages++] = end;
            earliest = 3 * end;
            share_left /= 3;
        }
    }
    tree->stage_end[tree->stages++] = tree->axes;
}

static Frame find_frame(Tree *tree, const Matrix *matrix, const uint32_t *rows)
{
    Frame frame = {.centre = median_row(matrix, rows, tree->count)};
    Matrix sample = sample_rows(matrix, rows, tree->count, AXES_SAMPLE);
    centre_and_scale(&sample, NULL);
    double *variances = NULL;
    if (tree->count >= ROWS_WORTH_TURNING * tree->axes) {
        Matrix scatter = matrix_product(&sample, TRANSPOSED, &sample, AS_IS);
        variances = symmetric_eigen(&scatter, tree->axes, &frame.axes);
        matrix_free(&scatter);
    } else {
        variances = allocate(tree->axes, sizeof *variances);
        for (size_t row = 0; row < sample.rows; row++)
            for (size_t axis = 0; axis < tree->axes; axis++)
                variances[axis] += matrix_row(&sample, row)[axis] * matrix_row(&sample, row)[axis];
        frame.columns = descending_order(variances, tree->axes, 1);
    }
    plan_stages(tree, variances, frame.columns);
    free(variances);
    matrix_free(&sample);
    return frame;
}

// A new array of the rows' coordinates in the frame, row by row.
static float *coordinates_in(const Frame *frame, const Matrix *matrix, const uint32_t *rows,
                             size_t count)
{
    size_t axes = matrix->columns;
    float *coordinates = allocate(count * axes, sizeof *coordinates);
#pragma omp parallel for schedule(dynamic) if (count > TURNED_TOGETHER)
    for (size_t start = 0; start < count; start += TURNED_TOGETHER) {
        Matrix part = pick_rows(matrix, rows + start, MIN(TURNED_TOGETHER, count - start));
        for (size_t row = 0; row < part.rows; row++)
            for (size_t axis = 0; axis < axes; axis++)
                matrix_row(&part, row)[axis] -= frame->centre[axis];
        if (!frame->columns) {
            Matrix turned = matrix_product(&part, AS_IS, &frame->axes, AS_IS);
            matrix_free(&part);
            part = turned;
        }
        float *out = coordinates + start * axes;
        for (size_t row = 0; row < part.rows; row++)
            for (size_t axis = 0; axis < axes; axis++)
                *out++ =
                    (float)matrix_row(&part, row)[frame->columns ? frame->columns[axis] : axis];
        matrix_free(&part);
    }
    return coordinates;
}

typedef struct {
    Tree *tree;
    const uint32_t *rows;
    const float *coordinates;
    uint64_t *order; // a sort key in the high half, and an index into `rows` in the low
} Builder;

static const float *point_at(const Builder *builder, size_t place)
{
    return builder->coordinates + (uint32_t)builder->order[place] * builder->tree->axes;
}

static size_t widest_axis(const Builder *builder, size_t start, size_t count)
{
    size_t axes = box_axes(builder->tree), size = MIN(count, SPLIT_SAMPLE), widest = 0;
    float means[BOX_AXES] = {0}, spreads[BOX_AXES] = {0};
    for (size_t i = 0; i < size; i++) {
        const float *point = point_at(builder, start + i * count / size);
        for (size_t axis = 0; axis < axes; axis++)
            means[axis] += point[axis] / (float)size;
    }
    for (size_t i = 0; i < size; i++) {
        const float *point = point_at(builder, start + i * count / size);
        for (size_t axis = 0; axis < axes; axis++)
            spreads[axis] += fabsf(point[axis] - means[axis]);
    }
    for (size_t axis = 1; axis < axes; axis++)
        widest = spreads[axis] > spreads[widest] ? axis : widest;
    return widest;
}

static void fill_leaf(const Builder *builder, Node node)
{
    Tree *tree = builder->tree;
    float *lines = leaf_lines(tree, node.first), *squares = lines + tree->axes * LEAF_SIZE;
    size_t start = node.first * LEAF_SIZE, count = leaf_count(tree, node.first);
    for (size_t slot = 0; slot < LEAF_SIZE; slot++) {
        // A short leaf is padded with copies of its last point.
        size_t place = start + MIN(slot, count - 1);
        tree->rows[start + slot] = builder->rows[(uint32_t)builder->order[place]];
        const float *point = point_at(builder, place);
        for (size_t axis = 0; axis < tree->axes; axis++)
            lines[axis * LEAF_SIZE + slot] = point[axis];
    }
    for (size_t stage = 0, axis = 0; stage < tree->stages; stage++, squares += LEAF_SIZE)
        for (; axis < tree->stage_end[stage]; axis++)
            for (size_t slot = 0; slot < LEAF_SIZE; slot++)
                squares[slot] += lines[axis * LEAF_SIZE + slot] * lines[axis * LEAF_SIZE + slot];

    Box *box = &tree->boxes[node.index];
    for (size_t axis = 0; axis < box_axes(tree); axis++, lines += LEAF_SIZE) {
        float low = lines[0], high = lines[0];
        for (size_t slot = 1; slot < count; slot++) {
            low = MIN(low, lines[slot]);
            high = MAX(high, lines[slot]);
        }
        box->low[axis] = low;
        box->high[axis] = high;
    }
}

static void build_node(const Builder *builder, Node node)
{
    if (is_leaf(node)) {
        fill_leaf(builder, node);
        return;
    }
    Tree *tree = builder->tree;
    size_t start = node.first * LEAF_SIZE, end = MIN(node.end * LEAF_SIZE, tree->count);
    size_t axis = widest_axis(builder, start, end - start);
    for (size_t place = start; place < end; place++)
        builder->order[place] = (sort_key(point_at(builder, place)[axis]) & HIGH_HALF) |
                                (uint32_t)builder->order[place];
    sort_records(builder->order + start, end - start, 1, HIGH_HALF);

    Node left = left_child(node), right = right_child(node);
#pragma omp task if (node.end - node.first >= 16)
    build_node(builder, left);
    build_node(builder, right);
#pragma omp taskwait

    Box *box = &tree->boxes[node.index];
    const Box *a = &tree->boxes[left.index], *b = &tree->boxes[right.index];
    for (size_t i = 0; i < BOX_AXES; i++) {
        box->low[i] = MIN(a->low[i], b->low[i]);
        box->high[i] = MAX(a->high[i], b->high[i]);
    }
}

Tree tree_build(const Matrix *matrix, const uint32_t *rows, size_t count)
{
    size_t slots = round_up(count, LEAF_SIZE);
    Tree tree = {.count = count, .leaves = slots / LEAF_SIZE, .axes = matrix->columns};
    Frame frame = find_frame(&tree, matrix, rows);
    float *coordinates = coordinates_in(&frame, matrix, rows, count);

    tree.rows = allocate(slots, sizeof *tree.rows);
    tree.boxes = allocate(2 * tree.leaves, sizeof *tree.boxes);
    tree.lines = allocate_aligned(slots * (tree.axes + tree.stages), sizeof *tree.lines);
    Builder builder = {&tree, rows, coordinates, allocate(count, sizeof *builder.order)};
    for (size_t i = 0; i < count; i++)
        builder.order[i] = i;
#pragma omp parallel if (tree.leaves >= 16)
#pragma omp single
    build_node(&builder, (Node){0, 0, tree.leaves});

    free(builder.order);
    free(coordinates);
    free(frame.centre);
    free(frame.columns);
    matrix_free(&frame.axes);
    return tree;
}

void tree_free(Tree *tree)
{
    free(tree->rows);
    free(tree->boxes);
    free(tree->lines);
}
