# Every item by its values for two categories.
#
#   point     rank (column 4), of its label among the two (0 for neither, -1 for both); x, y (5, 6)
#   name      text; x, y and rank, of its point; to_x, to_y, the middle of the text
#   key       text, rank
#   points    how many there are
#   x_range, y_range   what holds the points and the names
#   neutral   where the dashed lines are, if anywhere
#   scale     root, if x and y are the square roots of probabilities

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

if (!in_terminal) { left = tics_width(low_of("y_range"), high_of("y_range")) + em }
width = fitted(44 * em)
height = 0.9 * width
if (key_count == 0) { colour(rank) = 0x707070 }
if (key_count > 0 && !in_terminal) {
    mark(rank) = rank < 0 ? star : rank == 0 || rank == key_ranks[1] ? disc : square
}
eval page

eval x_axis(low_of("x_range"), high_of("x_range"))
eval y_axis(low_of("y_range"), high_of("y_range"))
neutral = number("neutral", NaN)
if (low_of("x_range") < neutral && neutral < high_of("x_range")) {
    set arrow from neutral, graph 0 to neutral, graph 1 arrowstyle 2
}
if (low_of("y_range") < neutral && neutral < high_of("y_range")) {
    set arrow from graph 0, first neutral to graph 1, first neutral arrowstyle 2
}
if (setting("scale") eq "root") {
    set xtics (); set ytics ()
    do for [p in "0 0.01 0.1 0.25 0.5 0.75 1"] { set xtics add ("".p sqrt(p)); set ytics add ("".p sqrt(p)) }
}

plot @POINTS, @NAMES

eval finish
