# The number of items in each category.
eval grid("xtics")
i = 0
plot @BARS
