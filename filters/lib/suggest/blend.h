// Turns the experts' opinions into calibrated probabilities, by a logistic regression on how well
// they predict the labels that they were not shown.
#pragma once

#include "suggest/experts.h"

// Items by categories.
Matrix blend_opinions(const Panel *panel);
