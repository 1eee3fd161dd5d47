# The look of every figure. kin-plot defines the variables and $tables, then loads this file, which
# draws the page around the panels, and then the script of the kind.
# Lengths are in pixels. Text is never enhanced, so `_`, `&` and `@` are drawn as they are.

set encoding utf8
set datafile separator tab
set zero 0
set clip one
set clip two

in_terminal = format eq "text"
title_font = sprintf("sans-serif Bold,%g", title_size)
heading_font = sprintf("sans-serif Bold,%g", body_size)
body_font = sprintf("sans-serif,%g", body_size)
small_font = sprintf("sans-serif,%g", small_size)
tiny_font = sprintf("sans-serif,%g", tiny_size)

# Each format has its own idea of a point's size; size(radius) evens them out.
if (format eq "svg") {
    set terminal svg size page_width, page_height noenhanced font body_font background "white"
    size(radius) = radius / 4.5
}
if (format eq "png") {
    set terminal pngcairo size 2 * page_width, 2 * page_height noenhanced font body_font \
        fontscale 1.5 linewidth 2 background "white"
    size(radius) = radius / 1.5
}
if (format eq "pdf") {
    set terminal pdfcairo size page_width / 96, page_height / 96 noenhanced font body_font \
        fontscale 0.5625 linewidth 1.5 background "white"
    size(radius) = radius / 4
}
if (in_terminal) {
    eval sprintf("set terminal dumb nofeed noenhanced size %d, %d %s", \
        page_width / 8 + 1, page_height / 16 + 1, use_colour != 0 ? "ansirgb" : "mono")
    size(radius) = 1
}

# A terminal may be dark or light.
ink = in_terminal ? 0x888888 : 0x222222
soft_ink = in_terminal ? 0x888888 : 0x595959
rule = 0x999999
faint = 0xe9e9e9
white = 0xffffff

set style fill solid noborder
set style arrow 1 nohead linecolor rgb soft_ink linewidth 0.7
set style arrow 2 nohead linecolor rgb soft_ink linewidth 1 dashtype 2
unset key

# The page: title, legend, axis labels and caption, at the places that kin-plot chose.
set multiplot
set lmargin at screen 0
set rmargin at screen 1
set bmargin at screen 0
set tmargin at screen 1
unset border
unset tics
# Lines of text are given by their middles, which in the terminal lie between two rows.
shift = in_terminal ? 8 : 0
plot [0:page_width] [page_height + shift:shift] \
    $title using 1:2:3 with labels left font title_font textcolor rgb ink, \
    $headings using 1:2:3 with labels left font heading_font textcolor rgb ink, \
    $caption using 1:2:3 with labels left font small_font textcolor rgb soft_ink, \
    $x_label using 1:2:3 with labels center textcolor rgb ink, \
    $y_label using 1:2:3 with labels center rotate by 90 textcolor rgb ink, \
    $key_texts using 1:2:3 with labels left textcolor rgb ink, \
    $key_points using 1:2:3:4 with points pointtype variable pointsize size(4.5) \
        linecolor rgb variable, \
    $key_lines using 1:2:3:4:5 with vectors nohead linewidth 2 linecolor rgb variable, \
    $key_dashes using 1:2:3:4 with vectors arrowstyle 2

# `eval panel(i)` moves to a panel, counted from 0. gnuplot rounds margins down, hence the 0.01.
screen_x(x) = (x + 0.01) / page_width
screen_y(y) = 1 - (y - 0.01) / page_height
panel_x(i) = panel_left + (i % int(panels_across)) * column_pitch
panel_y(i) = panel_top + (i / int(panels_across)) * row_pitch
panel(i) = sprintf("set lmargin at screen %.9f; set rmargin at screen %.9f; ", \
                   screen_x(panel_x(i)), screen_x(panel_x(i) + panel_width)) \
         . sprintf("set tmargin at screen %.9f; set bmargin at screen %.9f", \
                   screen_y(panel_y(i)), screen_y(panel_y(i) + panel_height))
last_panel = int(panels) - 1
eval panel(0)

set xrange [x_low:x_high]
set yrange [y_low:y_high]
set border 3 back linecolor rgb rule
set xtics () nomirror scale 0 font small_font textcolor rgb soft_ink
set ytics () nomirror scale 0 textcolor rgb ink
if (x_step > 0) {
    set xtics x_step out scale (in_terminal ? 0 : 0.5) format x_format
}
if (y_step > 0) {
    set ytics y_step out scale (in_terminal ? 0 : 0.5) format y_format font small_font \
        textcolor rgb soft_ink
}
if (!in_terminal) {
    set xtics offset 0, (format eq "svg" ? 0.45 : 0.25)
    set ytics offset 0.3, 0
}

# `eval grid("x")` rules the panel; in the terminal that would hide the data.
grid(tics) = in_terminal ? "" : "set grid ".tics." back linetype 1 linecolor rgb faint"

# Layers that several kinds draw.
BARS = '$base with vectors arrowstyle 2, \
    $bars index i using 1:2:3:4:5:6:7 with boxxyerror linecolor rgb variable, \
    $values index i using 1:2:3 with labels font small_font textcolor rgb soft_ink, \
    $row_names index i using 1:2:(""):ytic(3) with labels'
# The terminal tells curves apart by their letters.
CURVES = in_terminal ? 'using 1:2:3:4 with linespoints linetype 0 pointtype variable' \
                     : 'using 1:2:4 with lines linewidth 2'
# A pale edge keeps them in sight on dark colours.
WHISKERS = '$whiskers with vectors heads size screen 4 / page_width, 90 fixed linewidth 2.6 \
        linecolor rgb 0x60ffffff, \
    $whiskers with vectors heads size screen 4 / page_width, 90 fixed linewidth 1.1 \
        linecolor rgb ink'
COLUMNS = '$bars index i using 1:2:3:4 with boxes linecolor rgb variable'
POINTS = '$points using 1:2:3:4 with points pointtype variable pointsize size(point_radius) \
        linecolor rgb variable'
NAMES = '$named_points using 1:2:3 with points pointtype variable pointsize size(6.4) \
        linecolor rgb white, \
    $leaders with vectors arrowstyle 1, \
    $named_points using 1:2:3 with points pointtype variable pointsize size(4.8) linecolor rgb ink, \
    $named_points using 1:2:3:4 with points pointtype variable pointsize size(3.6) \
        linecolor rgb variable, \
    $plates using 1:2:3:(in_terminal ? NaN : $4) with boxxyerror fillcolor rgb white \
        fillstyle transparent solid 0.8 noborder, \
    $names using 1:2:3 with labels font small_font textcolor rgb ink'
