# Every item at its place, with one scale on both axes.
#
#   point     rank (column 4), of its category (0 for none); x, y (5, 6)
#   name      text; x, y and rank, of its point; to_x, to_y, the middle of the text
#   key       text, rank
#   points    how many there are
#   x_range, y_range   what holds the points and the names

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

x_span = high_of("x_range") - low_of("x_range"); x_middle = low_of("x_range") + x_span / 2
y_span = high_of("y_range") - low_of("y_range"); y_middle = low_of("y_range") + y_span / 2
left = right = 0; below = 0.3 * em
width = fitted(61 * em)
height = width * y_span / x_span
eval page

unit = max(x_span / width, y_span / height)
eval x_axis(x_middle - unit * width / 2, x_middle + unit * width / 2)
eval y_axis(y_middle - unit * height / 2, y_middle + unit * height / 2)
set border 15
# Only distances mean anything.
unset tics
if (key_count == 0) { colour(rank) = palette[1] }

plot @POINTS, @NAMES

eval finish
