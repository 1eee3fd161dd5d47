# A panel for each category: what was observed, under the normal curve that was fitted to it.
#
#   panel     text, its heading; rank, of the category; mean, deviation
#   bar       panel, rank, x; value, the share that was observed there
#   spacing   the least distance between two bars

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

title = either(title, "Observed chords and fitted normal curves")
x_label = either(x_label, "Place on the circle of fifths, from the tonic")
y_label = either(y_label, "Share of chords")
spacing = number("spacing", 1)
array means[count("panel")]; array deviations[count("panel")]
density(z) = exp(-min(z**2, 1e3) / 2) / sqrt(2 * pi)
normal(x, i) = spacing * density((x - means[i]) / deviations[i]) / deviations[i]

stats @panels using (i = int(column("panel")), means[i] = column("mean"), \
                     deviations[i] = column("deviation"), cover(min(normal(means[i], i), 1))) nooutput
stats @bars using (cover(column("value")), column("x")) nooutput
x_low = STATS_min - 0.7 * spacing; x_high = STATS_max + 0.7 * spacing

if (!in_terminal) { left = tics_width(0, high) + em }
width = fitted(40 * em)
height = (count("panel") == 1 ? 20 : count("panel") <= 6 ? 13 : 8) * em
eval page

step = x_step(x_low, x_high)
eval axis("x", x_low, x_high, spacing == 1 && width / (x_high - x_low) > 1.5 * em ? 1 : step)
eval y_axis(0, 1.06 * max(high, 1e-9))
eval grid("ytics")
set boxwidth 0.8 * spacing
set samples 160

do for [i = 1:frames] {
    eval panel(i)
    plot @bars using "x":(column("panel") == i ? column("value") : NaN):(colour(column("rank"))) \
            with boxes linecolor rgb variable, \
        normal(x, i) with lines linewidth 2 linecolor rgb ink
}

eval finish
