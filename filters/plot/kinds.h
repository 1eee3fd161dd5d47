// The kinds of figure. Each reads its input and fills the table for the script of its name in
// plots/, whose opening comment describes the rows.
#pragma once

#include "plot/figure.h"
#include "plot/request.h"

typedef void Preparation(Figure *figure, const Request *request);

// bar_kinds.c
Preparation prepare_bars, prepare_sizes, prepare_weights, prepare_groups;
// cloud_kinds.c
Preparation prepare_map, prepare_scatter;
// distribution_kinds.c
Preparation prepare_histograms, prepare_curves, prepare_surface;
// Each in the file of its name.
Preparation prepare_explanation, prepare_heatmap, prepare_roc, prepare_scatter3d, prepare_spie;
