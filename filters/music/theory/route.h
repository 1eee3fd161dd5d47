// The order in which a score is played.
#pragma once

#include "music/theory/score.h"

// Fills in the score's route through its repeats and endings. `order` is that of its parts,
// as in "AABA"; if it is empty or names a part that is not there, they are played as written.
// Returns false if the route is past MAX_PLAYED_SIGNS, or MAX_GROWTH times the written length.
bool plan_route(Score *score, Text order);
