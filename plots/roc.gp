# A ROC curve for each category, over the diagonal of chance.
#
#   point     rank, of the category; x, y, the rates of false and of true positives (columns 4 to 6).
#             NA ends a curve.
#   key       text, rank

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

title = either(title, "ROC curves")
x_label = either(x_label, "False positive rate")
y_label = either(y_label, "True positive rate")
caption = two_lines("Dashed: chance.", caption)
if (!in_terminal) { key_mark(k) = square }
if (!in_terminal) { left = 2.8 * em }
width = height = fitted(38 * em)
eval page

eval axis("x", -0.01, 1.01, 0.2)
eval axis("y", -0.01, 1.01, 0.2)
eval grid("xtics ytics")
set arrow from 0, 0 to 1, 1 arrowstyle 2
# The terminal tells curves apart by their letters.
CURVE = in_terminal ? '(mark($4)):(colour($4)) with linespoints linetype 0 pointtype variable' \
                    : '(colour($4)) with lines linewidth 2'

plot @points using (cell(5)):(cell(6)):@CURVE linecolor rgb variable

eval finish
