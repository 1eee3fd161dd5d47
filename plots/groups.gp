# A group of bars for each row of a matrix.
eval grid("xtics")
small_font = tiny_font
i = 0
plot @BARS
