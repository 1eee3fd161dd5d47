// The exact nearest neighbours of all rows of a tree.
#pragma once

#include "nearest/candidates.h"
#include "nearest/tree.h"

// Offers to each row of the tree every other that could be among its nearest. The candidates of
// row r are at heaps + r * space->wanted.
void search_tree(const Tree *tree, const Space *space, Neighbour *heaps);
