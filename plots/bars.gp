# One item's values, as bars that grow left or right from the neutral one.
eval grid("xtics")
i = 0
plot @BARS, @WHISKERS
