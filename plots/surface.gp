# Levels of a normal likelihood over mean and deviation, around its optimum.
#
#   point     mean, deviation: the optimum

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

x_label = either(x_label, "Mean")
y_label = either(y_label, "Deviation")
stats @points using (m = column("mean"), s = column("deviation")) nooutput
best = log(s) + (1 + log(2 * pi)) / 2
array levels[7] = [0.01, 0.03, 0.07, 0.15, 0.3, 0.5, 0.8]

# At (m + u s, v s), the mean negative log-likelihood is ln v + (1 + u²) / 2v² - 1/2 above the best.
# reach() solves that for u, and closing() bisects for the v at which a level's two sides meet.
reach(excess, v) = sqrt(max(2 * v**2 * (excess + 0.5 - log(v)) - 1, 0))
closing(excess, inside, outside) = abs(inside - outside) < 1e-9 ? inside : (half = (inside + outside) / 2, \
    reach(excess, half) > 0 ? closing(excess, half, outside) : closing(excess, inside, half))
array lowest[|levels|]; array highest[|levels|]
do for [k = 1:|levels|] { lowest[k] = closing(levels[k], 1., 0.); highest[k] = closing(levels[k], 1., 10.) }
# Once round level k as t goes from 0 to 2 pi, kept inside the frame.
v_at(k, t) = lowest[k] + (highest[k] - lowest[k]) * (1 - cos(t)) / 2
level_x(k, t) = m + s * sgn(sin(t)) * min(reach(levels[k], v_at(k, t)), 1.5)
level_y(k, t) = s * min(v_at(k, t), 2.4)
array colours[7] = [0x1f2f73, 0x265c9a, 0x3687b2, 0x4fb0bd, 0x89cab7, 0xc0e0bb, 0xf3f1c8]

key_count = |levels| + 1
key_text(k) = k == 1 ? sprintf("%.2f (optimum)", best) : sprintf("%.2f", best + levels[k - 1])
key_mark(k) = in_terminal ? (k == 1 ? 24 : k - 1) : k == 1 ? ring : square
key_colour(k) = k == 1 ? ink : colours[k - 1]
caption = two_lines("Levels: up to this negative log-likelihood.", caption)
if (!in_terminal) { left = tics_width(0.3 * s, 2.4 * s) + em }
width = fitted(40 * em)
height = 0.85 * width
eval page

low = m - 1.5 * s; high = m + 1.5 * s; span = spread(0)
eval x_axis(low, high)
eval y_axis(0.3 * s, 2.4 * s)
set border 15 front
set tics front
set samples 240
STYLE = in_terminal ? "linespoints linetype 0 pointtype k" : "filledcurves closed"

plot for [k = |levels|:1:-1] [t = 0:2 * pi] "+" using (level_x(k, t)):(level_y(k, t)) \
        with @STYLE linecolor rgb colours[k], \
    @points using "mean":"deviation" with points pointtype (in_terminal ? 24 : disc) \
        pointsize size(4.5) linecolor rgb white

eval finish
