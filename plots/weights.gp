# A panel for each category, with the largest weights of its model.
#
#   panel     text, its heading
#   bar       text, a feature; panel; line, from the top; value

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

title = either(title, "The features that tell the categories apart")
x_label = either(x_label, "Weight")
y_label = either(y_label, "Feature")
array keys[2] = ["speaks for the category", "speaks against it"]
key_count = in_terminal ? 0 : 2
key_width = width_of(keys[1])
across = 2
bar_width = (count("panel") > 1 && !in_terminal ? 25 : 40) * em
eval bar_page

do for [i = 1:frames] {
    eval panel(i)
    set ytics ()
    # The rows of one panel stand together.
    stats [*:*] [*:*] @bars using (column("panel") == i ? $0 : NaN) nooutput
    from = first_row("bar") + int(STATS_min); to = from + int(STATS_records) - 1
    plot @BASE, \
        table every ::from::to using @BOX:(column("value") < 0 ? cool : warm):ytic(tic_text("text")) \
            with boxxyerror linecolor rgb variable, \
        table every ::from::to using @VALUE with labels font small_font textcolor rgb soft_ink, \
        for [k = 1:key_count] keyentry with points pointtype square pointsize size(4.5) \
            linecolor rgb (k == 1 ? warm : cool) title keys[k]
}

eval finish
