# A panel for each category, with the largest weights of its model.
eval grid("xtics")
set arrow @BASE_LINE arrowstyle 1
do for [i = 0:last_panel] {
    eval panel(i)
    plot @BARS
}
