// The sizes of a figure's parts, and their places on the page.
#pragma once

#include "figures/figure.h"

// The wanted height; in the terminal, rounded up to whole lines.
double fitted_height(const Figure *figure, double wanted);
// The wanted width of a panel; in the terminal, what the room at its sides leaves.
double fitted_width(const Figure *figure, double wanted);
// Sets the size of a panel that has numbers along both axes.
void set_frame(Figure *figure, double width, double height);
// Sets the number of panels, and how many stand in a row at most.
void set_panels(Figure *figure, size_t count, size_t across);

// These put numbered ticks along a panel whose size is set, and make room for them.
void number_x_axis(Figure *figure, Range range);
void number_y_axis(Figure *figure, Range range);

// Places the title, legend, panels, axis labels and caption, for plots/theme.gp.
void lay_out_page(Figure *figure);
