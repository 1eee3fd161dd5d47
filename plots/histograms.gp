# A panel for each row of a matrix, all on one scale.
eval grid("ytics")
do for [i = 0:last_panel] {
    eval panel(i)
    plot @COLUMNS, $bin_names using 1:2:(""):xtic(3) with labels
}
