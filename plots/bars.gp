# One item's values, as bars that grow left or right from the neutral one.
eval grid("xtics")
set errorbars 0.7
i = 0
plot @BARS, $whiskers with xerrorbars pointsize 0 linewidth 1.2 linecolor rgb ink
