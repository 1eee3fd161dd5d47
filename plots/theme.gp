# What every figure shares: its look, the reading of its table, and the page around its frame.
#
# A script starts with `call theme TABLE OUT`, sets `width` and `height`, runs `eval page`, and plots.
# OUT ends in .svg, .png or .pdf. Without it, or as .txt or .ans (in colour), the figure is text.
# An ending alone is standard output.
# A function with the argument `unused` takes none; gnuplot wants one.
# Lengths are in pixels, 96 to the inch, or in multiples of `em`, the size of the font.

max(a, b) = a > b ? a : b
min(a, b) = a < b ? a : b
either(text, otherwise) = text ne "" ? text : otherwise

# gnuplot would run a file name that starts with `<` or `|`.
as_path(name) = name[1:1] eq "/" ? name : "./".name
table = ARG1 eq "$table" ? ARG1 : as_path(ARG1) # kin-plot gives a data block
output = strlen(ARG2) <= 4 ? "" : as_path(ARG2)
ends_in(endings) = strlen(ARG2) > 3 && strstrt(endings, ARG2[strlen(ARG2) - 3:]) > 0
is_svg = ends_in(".svg .SVG"); is_png = ends_in(".png .PNG"); is_pdf = ends_in(".pdf .PDF")
in_terminal = ARG2 eq "" || ends_in(".txt .ans")
if (ARG1 eq "" || !(is_svg || is_png || is_pdf || in_terminal)) {
    exit error "usage: gnuplot -c KIND.gp TABLE OUT.svg (or .png, .pdf)"
}


# ---- The table

set encoding utf8
set datafile separator tab
header = ""
stats table every ::0::0 using (header = strcol(1), 0) nooutput
if (header ne "part") { exit error "the table must be a file that kin-plot KIND --data wrote" }
set datafile columnheaders

# As column(), but NA gives NaN instead of dropping the row.
cell(name) = strcol(name) eq "NA" ? NaN : column(name)
known(x) = x == x

# One pass over the head finds where each part starts, and keeps the texts and the key's ranks. Rows
# with a text all lie within it; what follows belongs to the last part, and is not counted.
array names[32]; array firsts[32]; array counts[32]; array widths[32]; array letters[32]
array texts[700]; array key_ranks[64]; array key_ems[64]
parts = 0; part = ""
start_part(row) = (parts = parts + 1, names[parts] = part = strcol(1), firsts[parts] = row, \
                   widths[parts] = letters[parts] = 0)
measure(text, ems) = (widths[parts] = max(widths[parts], in_terminal ? strlen(text) / 1.5 : ems), \
                      letters[parts] = max(letters[parts], ems / strlen(text)))
read_key(k) = (key_ranks[k] = cell("rank"), key_ems[k] = $3)
read_text(row, text) = (texts[row + 1] = text, measure(text, $3), \
                        part eq "key" ? read_key(row - firsts[parts] + 1) : 0)
stats table every ::0::|texts| - 1 using (strcol(1) eq part ? 0 : start_part(int($0)), \
    strcol(2) eq "" ? 0 : read_text(int($0), strcol(2)), 0) nooutput
if (parts == 0) { exit error "the table must be a file, since gnuplot reads it several times" }
do for [i = 1:parts] { counts[i] = (i < parts ? firsts[i + 1] : int(STATS_records)) - firsts[i] }

find(name) = int(sum [k = 1:parts] (names[k] eq name ? k : 0))
first_row(name) = firsts[find(name)]
count(name) = find(name) ? counts[find(name)] : 0
widest(name) = find(name) ? widths[find(name)] * em : 0
text(name, i) = i <= count(name) ? texts[first_row(name) + i] : ""
# A setting is the text of a part, over several rows if it is long. A range is two numbers.
text_from(name, i) = i > count(name) ? "" : text(name, i).text_from(name, i + 1)
setting(name) = text_from(name, 1)
number(name, otherwise) = setting(name) eq "" ? otherwise : real(setting(name))
low_of(name) = real(word(setting(name), 1))
high_of(name) = real(word(setting(name), 2))

# `plot @points using ...` draws the rows of the part `point`, and so on. Without any, it draws nothing.
rows_of(name) = (k = find(name), k == 0 ? "for [none = 1:0] table" : \
    sprintf("table every ::%d", firsts[k]).(k < parts ? sprintf("::%d", firsts[k + 1] - 1) : ""))
panels = rows_of("panel"); rows = rows_of("row"); columns = rows_of("column")
sectors = rows_of("sector"); named = rows_of("name"); bars = rows_of("bar")
cells = rows_of("cell"); points = rows_of("point")


# ---- The look

font = either(setting("font"), "sans-serif")
em = number("font_size", 12.0)

# 0 fits the page to the frame. Otherwise the frame is fitted to the page.
page_width = number("page_width", in_terminal ? 640 : 0); page_height = number("page_height", 0)
# Left to itself, a page is no wider than keeps its text above 7 points on a sheet of A4.
widest_page = page_width > 0 ? page_width : 63 * em

# No text is smaller than a size that was asked for, and a narrow page has no room for a large title.
small = count("font_size") ? 1 : 11 / 12.
large = in_terminal || widest_page < 45 * em ? 1 : 15 / 12.
font_of(style, size) = sprintf("%s%s,%g", font, style, size * em)
title_font = font_of(" Bold", large)
heading_font = font_of(" Bold", 1)
body_font = font_of("", 1)
small_font = font_of("", small)

# A terminal may be dark or light.
ink = in_terminal ? 0x888888 : 0x222222
soft_ink = in_terminal ? 0x888888 : 0x595959
rule = 0x999999; grey = 0xaaaaaa; pale = 0xdadada; faint = 0xe9e9e9; white = 0xffffff
warm = 0xc8553d; cool = 0x3a76af; slate = 0x66788a

# Categories by rank. The first twelve stay apart under each kind of colour blindness; five of them
# are Okabe and Ito's. Each later one is as far as can be from all before it, in normal vision.
array palette[40] = [ \
    0x0072b2, 0xe69f00, 0x009e73, 0x990077, 0x56b4e9, 0xd55e00, 0x112288, 0x55e6a0, 0xbb9955, 0x552233, \
    0xbb0033, 0x004400, 0xeeaaff, 0x88bb11, 0xff9999, 0x8877ff, 0xff5599, 0x773300, 0x116666, 0x996699, \
    0x667700, 0x008811, 0xaacc77, 0x665533, 0xff66dd, 0x55cccc, 0x6699ff, 0x8822aa, 0x444466, 0xaa5555, \
    0xff6655, 0xccbb33, 0xddaacc, 0x880044, 0x668855, 0x77dd66, 0xff9966, 0x5555aa, 0x996600, 0xbbbbff]
# Rank 0 is no label, and -1 both of a scatter plot's.
colour(rank) = rank > 40 ? grey : rank > 0 ? palette[int(rank)] : rank == 0 ? pale : ink

# gnuplot's point types. The shift in each round of four keeps the closest colours on different
# marks. The terminal draws type 0 as a dot, and the others as letters.
star = 3; square = 5; ring = 6; disc = 7; triangle = 9; diamond = 13
array marks[4] = [disc, triangle, square, diamond]
mark(rank) = rank > 0 && rank <= 40 ? marks[int(1.25 * (rank - 1)) % 4 + 1] : rank < 0 ? star : disc
if (in_terminal) { mark(rank) = rank > 40 ? 15 : rank < 0 ? 24 : rank }
# The pointsize for a radius, of which each format has its own idea.
size(radius) = in_terminal ? 1 : radius * em / 12 / (is_svg ? 4.5 : is_png ? 1.5 : 4)

set zero 0
set clip one
set clip two
set border 3 back linecolor rgb rule
set style fill solid noborder
set style line 1 linecolor rgb faint                    # the grid
set style line 2 linecolor rgb soft_ink dashtype 2      # neutral values, and chance
set style arrow 1 nohead linecolor rgb soft_ink linewidth 0.7
set style arrow 2 nohead linestyle 2
set tics out nomirror scale (in_terminal ? 0 : 0.5) font small_font textcolor rgb soft_ink
if (!in_terminal) { set xtics offset 0, (is_svg ? 0.45 : 0.25); set ytics offset 0.3, 0 }
unset key
# In the terminal a grid would hide the data.
grid(tics) = in_terminal ? "" : "set grid ".tics." back linestyle 1"


# ---- Text. It is never enhanced, so `_`, `&` and `@` are drawn as they are, and never evaluated.

replace(s, old, new) = !strstrt(s, old) ? s : (done = "", rest = s, sum [k = 1:strlen(s)] \
    (at = strstrt(rest, old), at ? (done = done.rest[:at - 1].new, rest = rest[at + strlen(old):], 0) : 0), \
    done.rest)
# gnuplot would copy "&#x" and "]]>" into an SVG as markup, and fill a PNG or PDF with the box that
# stands for a letter which no font has.
no_font = setting("no_font")
with_font(s) = (kept = s, sum [n = 1:strlen(no_font)] (kept = replace(kept, no_font[n:n], "�"), 0), kept)
drawn(s) = is_svg ? replace(replace(s, "&#x", "&#x26;#x"), "]]>", "]]&#x3e;") : \
           in_terminal ? s : with_font(s)
# The row's text for a tic, and for `with labels`, which reads escapes a second time.
tic_text(name) = drawn(strcol(name))
label_text(name) = replace(tic_text(name), '\', '\\')

# Of a text that the table does not measure, such as a number.
width_of(s) = strlen(s) * (in_terminal ? 8 : 0.6 * em)
# Breaks lines at spaces, after at most n letters.
break_at(s, n) = (gap = n + 1, sum [k = 2:n + 1] (gap = s[k:k] eq " " ? k : gap, 0), \
                  strstrt(s[:n + 1], "\n") ? strstrt(s, "\n") : gap)
wrap(s, n) = strlen(s) <= n ? s : (cut = break_at(s, n), \
             s[:cut - 1]."\n".wrap(s[cut + (strstrt(" \n", s[cut:cut]) > 0):], n))
two_lines(a, b) = a eq "" || b eq "" ? a.b : a."\n".b
lines(s) = s eq "" ? 0 : strstrt(s, "\n") ? 1 + lines(s[strstrt(s, "\n") + 1:]) : 1
line_of(s, i) = i > 1 ? line_of(s[strstrt(s, "\n") + 1:], i - 1) : s[:strstrt(s."\n", "\n") - 1]
letter(name) = find(name) ? max(letters[find(name)], 0.5) : 0.55
# For a room in pixels, by the mean width of that part's letters.
wrapped(s, name, scale, room) = \
    wrap(s, max(int(room / (in_terminal ? 8 : letter(name) * scale * em)), 8))


# ---- Axes

# `stats ... using (cover(x))` widens low:high to hold x. spread() makes sure that they differ.
low = 1e300; high = -1e300
cover(x) = (low = x < low ? x : low, high = x > high ? x : high, 0)
spread(unused) = (low > high ? (low = 0., high = 1.) : 0, reach = max(abs(low), abs(high)), \
    half = high - low > max(reach * 1e-12, 1e-100) ? 0 : reach > 1e-90 ? reach / 10 : 1., \
    low = low - half, high = high + half, high - low)
# The least of 1, 2 and 5 times a power of ten that cuts a span into at most n parts.
round_step(span, n) = (least = span / max(n, 3.), power = 10.**floor(log10(least)), \
    power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10))
# A format that tells apart numbers from a to b that are a step apart.
format_for(a, b, step) = (last = floor(log10(step) + 1e-9), \
    first = floor(log10(max(max(abs(a), abs(b)), step))), \
    first < -6 || first > 8 ? sprintf("%%.%dg", first - last + 1) : sprintf("%%.%df", max(-last, 0)))
shown(format, x) = !known(x) ? "NA" : sprintf(format, x <= 0 && sprintf(format, -x) eq sprintf(format, 0.) ? 0. : x)
tics_width(a, b) = (digits = format_for(a, b, round_step(b - a, 10)), \
                    max(width_of(sprintf(digits, a)), width_of(sprintf(digits, b))))
x_step(a, b) = round_step(b - a, width / max(tics_width(a, b) + 1.6 * em, 4 * em))
y_step(a, b) = round_step(b - a, height / (3.6 * em))
# `eval axis("x", a, b, step)` sets a range and its tics.
axis(name, a, b, step) = sprintf("set %srange [%.17e:%.17e]; set %stics %.17e format '%s'; ", \
                                 name, a, b, name, step, format_for(a, b, step)) \
                       . sprintf("%s_unit = %.17e / %s", name, b - a, name eq "x" ? "width" : "height")
x_axis(a, b) = axis("x", a, b, x_step(a, b))
y_axis(a, b) = axis("y", a, b, y_step(a, b))


# ---- The page. A script may change any of these before `eval page`.

title = setting("title"); caption = setting("caption")
x_label = setting("x_label"); y_label = setting("y_label")
# The room around a frame, for its tics.
left = in_terminal ? 72 : 4 * em; right = in_terminal ? 0 : em; below = 1.6 * em
# The key stands above the frame. gnuplot's own would give each entry the room of the widest.
key_count = count("key")
key_text(k) = text("key", k); key_mark(k) = mark(key_ranks[k]); key_colour(k) = colour(key_ranks[k])
key_width(k) = (2.4 + in_terminal) * em + (in_terminal || k > count("key") ? width_of(key_text(k)) : \
                           widest("key") > 16 * em ? widest("key") : key_ems[k] * em)

margin = in_terminal ? 16 : em
line = in_terminal ? 16 : 1.3 * em
# The terminal has only whole characters, of 8 by 16, and no more than its width.
snap(length, cell) = in_terminal ? ceil(length / cell) * 1. * cell : 1. * ceil(length)
fitted(w) = in_terminal ? 8. * max(floor(min(w, page_width - 2 * margin - left - right) / 8), 24) : w
# From the top left of the page. gnuplot rounds down, hence the 0.01.
screen_x(x) = (x + 0.01) / page_width
screen_y(y) = 1 - (y - 0.01) / page_height
at(x, y) = sprintf(" at screen %.9f, %.9f ", screen_x(x), screen_y(y))
line_at(x, top) = at(x, top + (in_terminal ? 0 : line / 2))

# gnuplot has no procedures, so `eval page` runs this block line by line.
$page << END
# Across the page. A wide one has two panels in a row.
frames = max(count("panel"), 1)
across = frames > 1 && !in_terminal && widest_page >= 50 * em ? 2 : 1
down = (frames + across - 1) / across
frame_left = snap(margin + left + (y_label ne "" && !in_terminal) * line, 8)
gutter = left + right + margin
sides = frame_left + (across - 1) * gutter + right + margin
room = max((widest_page - sides) / across, em)
width = in_terminal ? snap(width, 8) : page_width > 0 ? room : min(width, room)
if (page_width == 0) { page_width = max(sides + across * width, 46 * em) }
page_width = snap(in_terminal ? max(page_width, sides + width) : page_width, 8)
frame_right = frame_left + across * (width + gutter) - gutter

# The texts, in lines, and the key's entries, which fill lines as words do.
title = wrapped(title, "title", 1.2 * large, page_width - 2 * margin)
caption = wrapped(caption, "caption", 1.03 * small, page_width - 2 * margin)
x_label = wrapped(x_label, "x_label", 1, page_width - 2 * margin)
heading(i) = wrapped(text("panel", i), "panel", 1.1, left + width + right)
headings = 0
do for [i = 1:count("panel")] { headings = max(headings, snap(lines(heading(i)) * (in_terminal ? 16 : 1.5 * em) + 1, 16)) }
next_x = page_width; key_rows = 0
do for [k = 1:key_count] { next_x = place_key(k) }

# Down the page.
key_top = in_terminal ? (lines(title) + 1) * line : (large > 1 ? 1.6 : 1) * em + lines(title) * large * line
frame_top = key_top + (key_count > 0) * snap(key_rows * line + 0.4 * em, 16) + in_terminal * lines(y_label) * line
below = snap(below, 16)
foot = (lines(x_label) + lines(caption)) * line + (in_terminal ? (caption ne "") * line : 0.8 * em)
around = frame_top + down * (headings + below + margin) - margin + foot
height = page_height > 0 ? max((page_height - around) / down, em) : snap(height, 16)
if (page_height == 0 && !in_terminal) { height = max(height, ceil(widest("y_label") / down)) }
if (page_height == 0) { page_height = snap(around + down * height, 16) }
frame_bottom = frame_top + down * (headings + height + below + margin) - below - margin

eval open_output
half_label = (lines(x_label) > 1 ? page_width : widest("x_label") + 8) / 2
x_centre = max(min((frame_left + frame_right) / 2, page_width - half_label), half_label)
y_place = at(margin + em / 2, (frame_top + frame_bottom) / 2)."center rotate by 90"
if (in_terminal) { y_place = at(margin, frame_top - line) }
caption_top = page_height - lines(caption) * line - !in_terminal * 0.4 * em
eval write(100, "title", "font title_font textcolor rgb ink", margin, !in_terminal * 0.6 * large * em, large)
eval write(200, "x_label", "center textcolor rgb ink", x_centre, frame_bottom + below, 1)
eval write(300, "caption", "font small_font textcolor rgb soft_ink", margin, caption_top, 1)
eval "set label 1 drawn(y_label) textcolor rgb ink".y_place
do for [k = 1:key_count] { eval key_entry.line_at(key_x[k] + !in_terminal * 0.4 * em, key_top + key_y[k]) }
if (frames > 1) { set multiplot }
eval panel(1)
END
# Writes a variable's text line by line, since each format has its own idea of their distance.
write(tag, name, style, x, top, scale) = sprintf("do for [i = 1:lines(%s)] { eval 'set label %d + i \
    drawn(line_of(%s, i)) %s'.line_at(%f, %f + (i - 1) * %f) }", name, tag, name, style, x, top, scale * line)
array key_x[64]; array key_y[64]
place_key(k) = (next_x + key_width(k) > page_width ? (next_x = margin, key_rows = key_rows + 1) : 0, \
                key_x[k] = next_x, key_y[k] = (key_rows - 1) * line, snap(next_x + key_width(k), 8))
key_entry = "set label 10 + k drawn(key_text(k)) front textcolor rgb ink point pointtype key_mark(k) \
    pointsize size(4.5) linecolor rgb key_colour(k) \
    offset screen (in_terminal ? 17 : 0.8 * em) / page_width, !in_terminal * -0.1 * em / page_height"
page = 'do for [page_line = 1:|$page|] { eval $page[page_line] }'

# `eval panel(i)` moves to a frame, counted from 1. The page's texts and the key go with the first.
panel_x(i) = frame_left + (i - 1) % across * (width + gutter)
panel_y(i) = frame_top + headings + (i - 1) / across * (headings + height + below + margin)
panel(i) = (i > 1 ? "unset label; " : "") \
    . sprintf("set lmargin at screen %.9f; ", screen_x(panel_x(i))) \
    . sprintf("set rmargin at screen %.9f; ", screen_x(panel_x(i) + width)) \
    . sprintf("set tmargin at screen %.9f; ", screen_y(panel_y(i))) \
    . sprintf("set bmargin at screen %.9f; ", screen_y(panel_y(i) + height)) \
    . sprintf("set label 5 drawn(heading(%d)) font heading_font textcolor rgb ink", i) \
    . line_at(panel_x(i) - left, panel_y(i) - headings)


# ---- The formats

# sed mends what gnuplot has no setting for: it gives an SVG its title and description, and trims
# the terminal's lines. Between single quotes the shell reads only a quote, and as_xml() leaves none.
quoted(s) = "'".replace(s, "'", "'\\''")."'"
as_xml(s) = replace(replace(replace(replace(replace(replace(s, \
    "&", "&amp;"), "<", "&lt;"), ">", "&gt;"), "'", "&#39;"), "\\", "&#92;"), "\n", " ")
element(name, s) = "/^<".name.">/c\\\n<".name.">".as_xml(s)."</".name.">\n"
svg_edits(unused) = "/<use /b\n".element("title", title).element("desc", caption) \
                    ."s/<title>.*<.title>//"
through_sed(script) = "| LC_ALL=C exec sed '".script."'".(output eq "" ? "" : " >".quoted(output))

# A PNG has two pixels for each of the SVG's.
terminal = is_svg ? "svg size page_width, page_height linewidth em / 12" : \
    is_png ? "pngcairo size 2 * page_width, 2 * page_height fontscale 1.5 linewidth em / 6" : \
    is_pdf ? "pdfcairo size page_width / 96, page_height / 96 fontscale 0.5625 linewidth em / 8" : \
    "dumb nofeed size page_width / 8 + 1, page_height / 16 + 1 ".(ends_in(".ans") ? "ansirgb" : "mono")
# Opening the file first makes it an error if that fails.
open_output = "set terminal ".terminal." noenhanced".(in_terminal ? "" : " font body_font background 'white'") \
    . (output eq "" ? "" : "; set output output") \
    . (is_svg ? "; set output through_sed(svg_edits(0))" : "") \
    . (in_terminal ? '; set output through_sed("s/\014//; s/ *$//; ${/^$/d;}")' : "")
# Every script ends with `eval finish`, which completes the file.
finish = "unset multiplot; unset output"


# ---- Layers that several kinds draw

# The part `name`: a ringed point, a line from it to the edge of its name, and a pale plate under that.
half_width(unused) = (0.46 * column("width") * em + 2) * x_unit
half_height(unused) = 0.62 * em * y_unit
towards(from, to, half) = min(max(from, to - half), to + half) - from
NAMES = named.' using "x":"y":(mark(column("rank"))) with points pointtype variable pointsize size(6.4) \
        linecolor rgb white, \
    '.named.' using "x":"y":(towards(column("x"), column("to_x"), half_width(0))) \
        :(towards(column("y"), column("to_y"), half_height(0))) with vectors arrowstyle 1, \
    '.named.' using "x":"y":(mark(column("rank"))) with points pointtype variable pointsize size(4.8) \
        linecolor rgb ink, \
    '.named.' using "x":"y":(mark(column("rank"))):(colour(column("rank"))) with points \
        pointtype variable pointsize size(3.6) linecolor rgb variable, \
    '.named.' using "to_x":"to_y":(half_width(0)):(in_terminal ? NaN : half_height(0)) with boxxyerror \
        fillcolor rgb white fillstyle transparent solid 0.8 noborder, \
    '.named.' using "to_x":"to_y":(label_text("text")) with labels font small_font textcolor rgb ink'
# A keyentry without a title draws nothing, and does not read the table.
if (count("name") == 0) { NAMES = "keyentry with lines notitle" }
# The part `point`, which shrink as they grow many for their frame.
POINTS = points.' using 5:6:(mark($4)):(colour($4)) with points pointtype variable linecolor rgb variable \
    pointsize size(min(max(2 * sqrt(sqrt(width * height / number("points", 1)) / em), 0.9), 4))'

# Horizontal bars grow from `base`, a line of `pitch` each. `eval bar_page` takes the place of
# `eval page`, and leaves room for the bars' names and, at their ends, their values.
base = number("neutral", 0); pitch = 1.7 * em; thickness = 0.72
name_width = widest("bar"); least_step = 0
$bar_page << END
cover_bar(unused) = cover(base) + cover(cell("value")) + cover(cell("low")) + cover(cell("high"))
stats @bars using (cover_bar(0), column("line")) nooutput
last_line = STATS_max; has_negative = low < base; span = spread(0)
value_format = format_for(low, high, least_step ? least_step : span / 80)
left = name_width + em; width = fitted(34 * em)
height = (last_line + 1) * (in_terminal ? 16 : pitch)
if (in_terminal) { thickness = 0 }
eval page
value_gap = in_terminal ? em : em / 2
room = max(width_of(shown(value_format, low)), width_of(shown(value_format, high))) + 2.5 * value_gap
room = span * room / max(width - (1 + has_negative) * room, width / 4)
low = low - has_negative * room
eval axis("x", low, high + room, max(x_step(low, high + room), least_step)); eval grid("xtics")
set yrange [last_line + 1:0]; set ytics () scale 0 font body_font textcolor rgb ink
if (has_negative && !in_terminal) { set arrow from base, 0.5 to base, last_line + 0.5 back arrowstyle 2 }
END
bar_page = 'do for [bar_line = 1:|$bar_page|] { eval $bar_page[bar_line] }'
bar_end(unused) = known(cell("value")) ? cell("value") : base
# The middle of a value's text, clear of its bar and its whisker.
value_x(unused) = (end = bar_end(0), clear = (width_of(value_text(0)) / 2 + value_gap) * x_unit, \
                   end < base ? min(cell("low"), end) - clear : max(cell("high"), end) + clear)
value_text(unused) = height / (last_line + 1) < 0.8 * em ? "" : shown(value_format, cell("value"))
BOX = '(base):"line":(min(base, bar_end(0))):(max(base, bar_end(0))) \
    :(column("line") - thickness / 2.):(column("line") + thickness / 2.):(bar_colour(0)) \
    :ytic(bar_name(tic_text("text"))) with boxxyerror linetype 2 linecolor rgb variable'
bar_colour(unused) = colour(column("rank")); bar_name(s) = s
VALUE = '(value_x(0)):"line":(value_text(0)) with labels font small_font textcolor rgb soft_ink'

# With a pale edge under them, whiskers stay in sight on dark colours.
WHISKER = 'with vectors heads size screen 4 / page_width, 90 fixed \
    linewidth 1.1 linecolor rgb ink'
WHISKER_EDGE = 'with vectors heads size screen 4 / page_width, 90 fixed \
    linewidth 2.6 linecolor rgb 0x60ffffff'
