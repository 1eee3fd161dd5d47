# Centralities as sectors: the angle is the category's size, the radius the centrality. Lengths are
# centralities, so the rim is at 100.
#
#   sector    text and rank, of a category; from, to, in degrees clockwise from the top; value;
#             low, high, its interval; x, y, the inner end of the text
#   items     1, or 2 for mirrored halves
#   radius    of the rim, in ems: the least at which the names keep apart

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

radius = number("radius", 16) * em

stats @sectors using (cover(-100), cover(100), cover(column("y"))) nooutput
left = right = below = 0
width = 2 * (radius + widest("sector") + 1.8 * em)
height = (high - low) / 100 * radius + 2 * em
eval page

unit = max(100 / radius, (high - low) / max(height - em, em))
set xrange [-unit * width / 2:unit * width / 2]
set yrange [(low + high - unit * height) / 2:(low + high + unit * height) / 2]
unset border
unset tics
set angles degrees
if (in_terminal) { set style fill empty border }

# The rings' numbers stand on the largest sector, or on the line between two items.
is_pair = number("items", 1) == 2
x = is_pair ? 0 : min(1.6 * em * unit, 40)
ring_step = radius < 9 * em ? 50 : 25
do for [r = ring_step:100:ring_step] {
    y = sqrt(max(r**2 - x**2, 0))
    set label sprintf("%d%%", r) at x, y center front font small_font textcolor rgb soft_ink
    if (in_terminal) { continue }
    set object circle at 0, 0 size r front fillstyle empty border rgb 0x90404040 linewidth 0.7
    set object rectangle center x, y size 2.9 * em * unit, em * unit front fillcolor rgb white \
        fillstyle transparent solid 0.85 noborder
}
if (!in_terminal) { set object circle at 0, 0 size 50 behind fillcolor rgb pale linewidth 0 }

# gnuplot's angles run anticlockwise from the right.
SECTOR = '(0):(0):(cell("value") > 0 ? cell("value") : NaN) \
    :(90 - max(column("from"), column("to"))):(90 - min(column("from"), column("to")))'
middle(unused) = (column("from") + column("to")) / 2
INTERVAL = '(cell("low") * sin(middle(0))):(cell("low") * cos(middle(0))) \
    :((cell("high") - cell("low")) * sin(middle(0))):((cell("high") - cell("low")) * cos(middle(0)))'

plot @sectors using @SECTOR:(colour(column("rank"))) with circles linecolor rgb variable, \
    for [edge in in_terminal ? "" : "from to"] @sectors \
        using (0):(0):(100 * sin(column(edge))):(100 * cos(column(edge))) \
        with vectors nohead linecolor rgb 0x60d0d0d0, \
    for [once = 1:is_pair] @sectors using (0):($0 == 0 ? -100 : NaN):(0):(200) \
        with vectors nohead linewidth 3 linecolor rgb white, \
    @sectors using @INTERVAL @WHISKER_EDGE, \
    @sectors using @INTERVAL @WHISKER, \
    @sectors using (100 * sin(middle(0))):(100 * cos(middle(0))) \
        :(column("x") - sgn(column("x")) * 3 * unit - 100 * sin(middle(0))) \
        :(column("y") - 100 * cos(middle(0))) \
        :(colour(column("rank"))) with vectors nohead linecolor rgb variable, \
    @sectors using "x":"y":(column("x") < 0 ? label_text("text") : "") with labels right textcolor rgb ink, \
    @sectors using "x":"y":(column("x") > 0 ? label_text("text") : "") with labels left textcolor rgb ink

eval finish
