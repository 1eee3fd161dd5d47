// Has gnuplot draw a figure, and delivers the result.
#pragma once

#include "figures/figure.h"

// An empty figure in the format that the path's ending names; NULL means the terminal.
Figure *figure_for(const char *path);

// Runs plots/KIND.gp. Nothing is written unless that succeeds, and gnuplot never sees the path.
void draw_figure(Figure *figure, const char *kind, const char *path);
