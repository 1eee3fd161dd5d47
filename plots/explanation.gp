# The items that pull one towards a category, to the right, and away from it, to the left.
eval grid("xtics")
i = 0
plot @BARS
