# A matrix as coloured cells with their values, and the scale above it.
#
#   cell      x, y, counted from 1; value; low, high, its interval (columns 4 to 8)
#   row       text, y
#   column    text, x
#   content   correlation, count, bridges (counts with an uncoloured diagonal) or value
#   centre    where the colours diverge, if they do
#   intervals is there if cells have any

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

content = setting("content")
are_counts = content eq "count" || content eq "bridges"
has_intervals = count("intervals") > 0

# The scale, of five colours. The diagonal of bridges would drown out the rest.
coloured(unused) = content eq "bridges" && $4 == $5 ? NaN : cell(6)
least = most = 0.
stats @cells using (least = min(cell(6), least), most = max(cell(6), most), cover(coloured(0))) nooutput
middle = number("centre", NaN)
if (known(middle)) {
    reach = content eq "correlation" && middle == 0 ? 1 : max(max(high - middle, middle - low), 0)
    low = middle - reach; high = middle + reach
    array colours[5] = [0x1c4f8f, 0x7fb0d6, 0xf7f7f5, 0xec9c78, 0xa01c2a]
} else {
    if (are_counts) { low = 0.; high = 4. * max(ceil(high / 4), 1) }
    array colours[5] = [0xf7f9fb, 0xbbd4e8, 0x7fb0d6, 0x4876a5, 0x123c75]
}
span = spread(0)
stop(k) = sprintf("%d '#%06x'", k, colours[k])
eval "set palette defined (".stop(1).", ".stop(2).", ".stop(3).", ".stop(4).", ".stop(5).")"
darkness(x) = known(middle) ? abs(2 * (x - low) / span - 1) : (x - low) / span
ink_on(x) = in_terminal ? ink : !known(x) ? soft_ink : darkness(x) > 0.66 ? white : are_counts && x == 0 ? grey : ink
value_format = format_for(low, high, are_counts ? 1 : span / 25)
key_count = in_terminal ? 0 : 5
key_text(k) = shown(content eq "correlation" && middle == 0 ? "%g" : value_format, low + span * (k - 1) / 4)
key_mark(k) = square; key_colour(k) = colours[k]

# Columns go by number where their names would take too much room, or cannot be slanted.
across_cells = count("column"); down_cells = count("row")
is_square = across_cells == down_cells && text("row", 1) eq text("column", 1)
is_numbered = in_terminal || is_square && widest("column") > widest_page / 5
row_name(s) = is_numbered && is_square ? sprintf("%s %2d", s, column("y")) : s
column_name(s) = is_numbered ? sprintf("%d", column("x")) : s
do for [i = is_numbered * !is_square * across_cells:1:-1] {
    caption = two_lines(sprintf("%d: ", i).text("column", i), caption)
}
left = max(widest("row") + (is_numbered ? 2.7 : 0.5) * em, !is_numbered * 0.71 * width_of(text("column", 1)))
below = is_numbered ? 1.6 * em : 0.71 * widest("column") + em
right = 0

# Numbers lose their leading zero where they must, as intervals always do: "-.12, .30".
short(s) = s[1:2] eq "0." ? s[2:] : s[1:3] eq "-0." ? "-".s[3:] : s
digits = max(strlen(shown(value_format, least)), strlen(shown(value_format, most)))
text_width = digits * (in_terminal ? 8 : 0.54 * small * em)
cell_width = in_terminal ? text_width + 8 : max(text_width + 0.7 * em, min(27. / across_cells, 6.7) * em)
fits(n) = n * text_width <= min(cell_width, (widest_page - left - 2 * margin) / across_cells)
value_text(x) = fits(1) || in_terminal ? shown(value_format, x) : short(shown(value_format, x))
bound(k) = known(cell(k)) ? short(shown(value_format, cell(k))) : ""
cell_lines = 1 + has_intervals * (2 - fits(2))
cell_height = in_terminal ? 16 * cell_lines : max(min(40. / down_cells, 3), 0.4 + 1.1 * cell_lines) * em
edge = in_terminal ? 1 : 0.5
width = across_cells * cell_width
height = (down_cells - 1 + 2 * edge) * cell_height
eval page

unset border
unset colorbox
unset tics
set xrange [0.5:across_cells + 0.5]
set yrange [down_cells + edge:1 - edge]
set cbrange [low:high]
# Values are left out of cells that are too small for them.
row_height = height / (down_cells - 1 + 2 * edge)
has_room = width / across_cells >= 0.75 * text_width && row_height >= cell_lines * 0.9 * em
cell_text(n) = n == 1 ? value_text(cell(6)) : cell_lines == 3 || !known(cell(7)) ? bound(5 + n) : bound(7).", ".bound(8)
drop(n) = in_terminal ? (n - 1.) / cell_lines : (n - (cell_lines + 1) / 2.) * 1.1 * em / row_height
SLANT = is_numbered ? "center offset 0, -0.7" : "right rotate by 45 offset 0.3, -0.4"

plot @rows using (0.5):"y":(row_name(label_text("text"))) with labels right offset -0.6, 0 textcolor rgb ink, \
    @columns using "x":(down_cells + edge):(column_name(label_text("text"))) with labels @SLANT textcolor rgb ink, \
    @cells using 4:5:(0.485):(in_terminal ? NaN : 0.48):(coloured(0)) with boxxyerror linecolor palette, \
    for [n = 1:has_room * cell_lines] @cells using 4:($5 + drop(n)):(cell_text(n)):(ink_on(coloured(0))) \
        with labels font small_font textcolor rgb variable

eval finish
