# The items that pull one towards a category, to the right, and away from it, to the left.
eval grid("xtics")
set arrow @BASE_LINE arrowstyle 1
i = 0
plot @BARS
