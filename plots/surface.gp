# Levels of the likelihood over mean and deviation, from the outermost in, and the optimum.
set border 15 front
set tics front
LEVEL = in_terminal ? CURVES : "using 1:2:4 with filledcurves closed"
plot for [i = 0:int(level_count) - 1] $levels index i @LEVEL linecolor rgb variable, \
    $optimum using 1:2:3 with points pointtype variable pointsize size(4.5) linecolor rgb white
