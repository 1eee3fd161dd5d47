# A group of bars for each row of a matrix.
eval grid("xtics")
set arrow @BASE_LINE arrowstyle 1
small_size = tiny_size + 1
i = 0
plot @BARS
