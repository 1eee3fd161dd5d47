# Every item at its place. kin-plot chose ranges that give both axes the same scale.
set border 15
plot @POINTS, @NAMES
