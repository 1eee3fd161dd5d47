# A panel for each row of a matrix, all on one scale.
#
#   panel     text, its heading
#   column    text, x
#   bar       panel, x, value

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

title = either(title, "Pitch profiles")
x_label = either(x_label, "Pitch class, from the tonic")
y_label = either(y_label, "Share of notes")
stats @bars using (cover(0.), cover(cell("value"))) nooutput
span = spread(0); low = low - (low < 0) * 0.06 * span; high = high + 0.06 * span

if (!in_terminal) { left = tics_width(low, high) + em }
width = fitted(max(count("column") * (widest("column") + 0.35 * em), 40 * em))
height = (count("panel") == 1 ? 20 : count("panel") <= 6 ? 13 : 8) * em
eval page

set xrange [0.3:count("column") + 0.7]
set xtics () scale 0
eval y_axis(low, high)
eval grid("ytics")
set boxwidth 0.8

# Where names would collide, every second or third stands.
every_name = ceil(count("column") * 0.9 * small * widest("column") / width)
do for [i = 1:count("column"):max(every_name, 1)] { set xtics add (drawn(text("column", i)) i) }

do for [i = 1:frames] {
    eval panel(i)
    plot @bars using "x":(column("panel") == i ? cell("value") : NaN) with boxes linecolor rgb slate
}

eval finish
