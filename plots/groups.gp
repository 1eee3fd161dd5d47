# A group of bars for each row of a matrix.
eval grid("xtics")
set arrow @BASE_LINE arrowstyle 1
small_font = tiny_font
i = 0
plot @BARS
