// Weighted means of the neighbours' labels. Each returns a new matrix of items by categories.
#pragma once

#include "learned/suggest/adjacency.h"
#include "learned/suggest/training.h"

// *second_hand becomes the vote of the neighbours' neighbours, without the item itself. The weights
// must be symmetric.
Floats vote(const Training *training, const Adjacency *adjacency, Floats *second_hand);
