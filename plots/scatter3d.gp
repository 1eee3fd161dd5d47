# A few items on stems, in a box seen at a slant. Places are parts of the frame, from 0 to 1.
#
#   point     x, y; rank, of the category that it is labelled with
#   bar       a stem, from x, y on the floor to to_x, to_y
#   name      text; x, y and rank, of its point; to_x, to_y, the middle of the text
#   key       text, rank
#   width_range, depth_range, height_range   the values along the box's three axes
#   depth_x, depth_y                         how far its depth carries; depth_label

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

depth_x = number("depth_x", 0); depth_y = number("depth_y", 0)
place(across, deep, up) = sprintf(" %.6f, %.6f ", across * (1 - depth_x) + deep * depth_x, \
                                                  up * (1 - depth_y) + deep * depth_y)
numbers(name) = tics_width(low_of(name), high_of(name)) + em

left = numbers("height_range")
right = numbers("depth_range")
width = fitted(46 * em)
height = 0.8 * width
below = 2 * em
depth_label = setting("depth_label")
if (in_terminal) { caption = two_lines("In depth: ".depth_label.".", caption); depth_label = "" }
eval page

eval axis("x", 0, 1, 1); eval axis("y", 0, 1, 1)
unset border
unset tics
slant = atan2(depth_y * height, depth_x * width) * 180 / pi
eval "set label drawn(depth_label) center rotate by slant textcolor rgb ink at".place(1, 0.5, 0) \
    ."offset screen 0.8 * right / page_width, -2 * em / page_height"

# The lines on the floor, the left wall and the back wall where axis k is at t.
line_to(a, b) = "set arrow from".a."to".b."nohead back linecolor rgb shade_of_line; "
rules(k, t) = k == 1 ? line_to(place(t, 1, 0), place(t, 0, 0)).line_to(place(t, 1, 0), place(t, 1, 1)) : \
              k == 2 ? line_to(place(0, t, 0), place(1, t, 0)).line_to(place(0, t, 0), place(0, t, 1)) : \
                       line_to(place(0, 1, t), place(0, 0, t)).line_to(place(0, 1, t), place(1, 1, t))
tic(k, t) = k == 1 ? place(t, 0, 0)."center offset 0, -0.8" : \
            k == 2 ? place(1, t, 0)."left offset 1.2, 0" : place(0, 0, t)."right offset -0.8, 0"
shade_of_line = faint
do for [k = 1:3] {
    range = word("width_range depth_range height_range", k); a = low_of(range); b = high_of(range)
    step = round_step(b - a, min((k == 1 ? width / 2.5 : k == 2 ? height / 1.8 : height) / (3 * em), 6))
    do for [n = ceil(a / step):floor(b / step)] {
        t = (n * step - a) / (b - a)
        if (!in_terminal) { eval rules(k, t) }
        eval "set label shown(format_for(a, b, step), n * step) font small_font " \
            ."textcolor rgb soft_ink at".tic(k, t)
    }
}
shade_of_line = rule
do for [k = 1:3] { eval rules(k, 0).rules(k, 1) }

plot @bars using "x":"y":(0):(column("to_y") - column("y")) \
        with vectors nohead linewidth 1.2 linecolor rgb soft_ink, \
    @bars using "x":"y" with points pointtype (in_terminal ? 0 : disc) pointsize size(1.8) \
        linecolor rgb soft_ink, \
    @POINTS, @NAMES

eval finish
