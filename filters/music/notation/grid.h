// ChordPro's grids: bars of cells, `|: C . G~F . | % . . . :|`, with margins on either side.
#pragma once

#include "music/notation/chart.h"

// Starts as {0}.
typedef struct {
    Passage bars[2]; // the last but one, and the last
    bool owes_bar;   // %% has filled the next bar, which is written empty
} Grid;

void read_grid_line(Chart *chart, Grid *grid, Text line);
