# A panel for each category: what was observed, under the normal curve that was fitted to it.
eval grid("ytics")
do for [i = 0:last_panel] {
    eval panel(i)
    plot @COLUMNS, $curves index i with lines linewidth 2 linecolor rgb ink
}
