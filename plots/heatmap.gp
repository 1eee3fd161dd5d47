# A matrix as coloured cells with their values, and the scale beside it.
#
#   cell      x, y, counted from 1; value; low, high, its interval (columns 4 to 8)
#   row       text, y
#   column    text, x
#   content   correlation, count, bridges (counts with an uncoloured diagonal) or value
#   centre    where the colours diverge, if they do
#   quantity, interval   what the values and the intervals are called

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

content = setting("content")
are_counts = content eq "count" || content eq "bridges"
has_intervals = count("interval") > 0
if (has_intervals) { caption = two_lines("Under each value: its ".setting("interval").".", caption) }

# The scale. The diagonal of bridges would drown out the rest.
coloured(unused) = content eq "bridges" && $4 == $5 ? NaN : cell(6)
least_shown = most_shown = 0.
extend(x) = (least_shown = min(x, least_shown), most_shown = max(x, most_shown))
stats @cells using (cover(coloured(0)), extend(cell(6)), \
                    has_intervals ? extend(cell(7)) + extend(cell(8)) : 0) nooutput
middle = number("centre", NaN)
if (known(middle)) {
    reach = content eq "correlation" && middle == 0 ? 1 : max(max(high - middle, middle - low), 0)
    low = middle - reach; high = middle + reach
    set palette defined (-1 "#1c4f8f", -0.5 "#7fb0d6", 0 "#f7f7f5", 0.5 "#ec9c78", 1 "#a01c2a")
} else {
    if (are_counts) { low = 0.; high = max(high, 1.) }
    set palette defined (0 "#f7f9fb", 0.5 "#7fb0d6", 1 "#123c75")
}
span = spread(0)
darkness(x) = known(middle) ? abs(2 * (x - low) / span - 1) : (x - low) / span
ink_on(x) = !known(x) ? soft_ink : darkness(x) > 0.66 ? white : are_counts && x == 0 ? grey : ink
if (in_terminal) { ink_on(x) = ink }

# The texts. Intervals are short, as in "-.12, .30".
value_format = format_for(low, high, are_counts ? 1 : span / 25)
short(s) = s[1:2] eq "0." ? s[2:] : s[1:3] eq "-0." ? "-".s[3:] : s
pair(a, b) = known(a) ? short(shown(value_format, a)).", ".short(shown(value_format, b)) : ""
longest = shown(value_format, least_shown)
if (strlen(shown(value_format, most_shown)) > strlen(longest)) { longest = shown(value_format, most_shown) }
text_width = width_of(longest)
pair_width = width_of(short(longest).", ".short(longest)) * (in_terminal ? 1 : 0.65)
if (has_intervals) { text_width = max(text_width, pair_width) }

# The size follows from the cells'. The terminal has no slanted text, and numbers its columns.
across_cells = count("column"); down_cells = count("row")
if (in_terminal) {
    cell_width = text_width + 8; cell_height = 16 * (1 + has_intervals); edge = 1; lift = 0
    is_square = across_cells == down_cells && text("row", 1) eq text("column", 1)
    row_name(s) = is_square ? sprintf("%s %2d", s, column("y")) : s
    column_name(s) = sprintf("%d", column("x"))
    legend = ""
    do for [i = 1:!is_square * across_cells] { legend = legend.sprintf("%d: ", i).text("column", i).". " }
    caption = two_lines(legend, caption)
    left = widest("row") + 40
    ALIGN = "right offset 2, 0"
} else {
    cell_width = max(text_width + 0.7 * em, min(max(27. / across_cells, 2.7), 6.7) * em)
    cell_height = max(min(40. / down_cells, 3), has_intervals ? 2.7 : 1.7) * em
    edge = 0.5; lift = has_intervals * 0.19
    ALIGN = "center"
    row_name(s) = s
    column_name(s) = s
    left = max(widest("row") + em, 0.71 * widest("column") - cell_width * across_cells / 2)
    left = max(left, 0.71 * width_of(text("column", 1)) - cell_width / 2)
    right = tics_width(low, high) + 4.5 * em
    below = 0.71 * widest("column") + 1.5 * em
    set xtics right rotate by 45 offset 0.3, 0
}
indent = in_terminal ? 8. : 0
width = across_cells * cell_width + indent
height = (down_cells - 1 + 2 * edge) * cell_height
eval page

unset border
set tics scale 0 font body_font textcolor rgb ink
set xtics (); set ytics ()
set xrange [0.5 - indent / cell_width:across_cells + 0.5]
set yrange [down_cells + edge:1 - edge]
set cbrange [low:high]
if (in_terminal) { unset colorbox } else {
    scale_height = min(height, 20 * em)
    step = max(round_step(span, scale_height / (3.3 * em)), are_counts)
    set cbtics step offset -0.4, 0 format format_for(low, high, step) \
        font small_font textcolor rgb soft_ink
    set colorbox vertical user noborder size screen em / page_width, scale_height / page_height \
        origin screen screen_x(frame_right + 1.2 * em), screen_y(frame_top + scale_height)
    eval "set label drawn(setting('quantity')) center rotate by 90 textcolor rgb ink" \
        .at(frame_right + right - em / 3, frame_top + scale_height / 2)
}
# On a page of a given size, values are left out of cells that are too small for them.
has_room = width / across_cells >= 0.9 * text_width && height / down_cells >= (1 + has_intervals) * 0.9 * em
INTERVALS = !(has_intervals && has_room) ? "keyentry with lines notitle" : cells.' \
    using 4:($5 + (in_terminal ? 0.5 : lift)):(pair(cell(7), cell(8))):(ink_on(coloured(0))) \
    with labels font tiny_font textcolor rgb variable'

plot @rows using (1):"y":(""):ytic(row_name(tic_text("text"))) with labels, \
    @columns using "x":(1):(""):xtic(column_name(tic_text("text"))) with labels, \
    @cells using 4:5:(0.485):(in_terminal ? NaN : 0.48):(coloured(0)) \
        with boxxyerror linecolor palette, \
    @cells using 4:($5 - lift):(has_room ? shown(value_format, cell(6)) : ""):(ink_on(coloured(0))) \
        with labels @ALIGN font small_font textcolor rgb variable, \
    @INTERVALS

eval finish
