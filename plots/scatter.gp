# Every item by its values for two categories.
if (x_low < neutral && neutral < x_high) {
    set arrow from first neutral, graph 0 to first neutral, graph 1 back arrowstyle 2
}
if (y_low < neutral && neutral < y_high) {
    set arrow from graph 0, first neutral to graph 1, first neutral back arrowstyle 2
}
plot @POINTS, @NAMES
