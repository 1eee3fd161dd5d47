# A panel for each category, with the largest weights of its model.
#
#   panel     text, its heading
#   bar       text, a feature; panel; line, from the top; value

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

bar_colour(unused) = column("value") < 0 ? cool : warm
eval bar_page

do for [i = 1:frames] {
    eval panel(i)
    set ytics ()
    # The rows of one panel stand together.
    stats [*:*] [*:*] @bars using (column("panel") == i ? $0 : NaN) nooutput
    from = first_row("bar") + int(STATS_min); to = from + int(STATS_records) - 1
    plot table every ::from::to using @BOX, table every ::from::to using @VALUE
}

eval finish
