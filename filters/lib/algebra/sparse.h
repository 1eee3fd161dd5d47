// Products with the sparse association.
#pragma once

#include "data/graph.h"
#include "data/matrix.h"

// The edge weights, as a symmetric matrix, times a matrix with a row for each item.
Matrix graph_times(const Graph *graph, const Matrix *dense);
