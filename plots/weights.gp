# A panel for each category, with the largest weights of its model.
eval grid("xtics")
do for [i = 0:last_panel] {
    eval panel(i)
    plot @BARS
}
