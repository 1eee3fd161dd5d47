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

x_label = either(x_label, "Dimension 1")
y_label = either(y_label, "Dimension 2")
x_span = high_of("x_range") - low_of("x_range"); x_middle = low_of("x_range") + x_span / 2
y_span = high_of("y_range") - low_of("y_range"); y_middle = low_of("y_range") + y_span / 2

if (!in_terminal) { left = tics_width(low_of("y_range"), high_of("y_range")) + em }
width = fitted(65 * em)
height = width * y_span / x_span
eval page

unit = max(x_span / width, y_span / height)
x_low = x_middle - unit * width / 2; x_high = x_middle + unit * width / 2
step = x_step(x_low, x_high)
eval axis("x", x_low, x_high, step)
eval axis("y", y_middle - unit * height / 2, y_middle + unit * height / 2, step)
set border 15
if (key_count == 0) { colour(rank) = palette[1] }

plot @points using 5:6:(mark($4)):(colour($4)) \
        with points pointtype variable pointsize size(point_radius) linecolor rgb variable, \
    @NAMES, @KEY

eval finish
