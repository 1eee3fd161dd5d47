# Every item by its values for two categories, over the lines where either is neutral.
plot $neutral with vectors arrowstyle 2, @POINTS, @NAMES
