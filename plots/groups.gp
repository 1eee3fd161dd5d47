# A group of bars for each row of a matrix.
#
#   bar       text, its row; rank, the number of its column; line, from the top; value
#   key       text and rank, of a column
#   neutral   where bars start; 0 without it

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

group = count("key")
pitch = em
thickness = 0.92
# A row is named once, at its middle. In the terminal, where bars have one look, each has its own name.
name_of(s) = column("rank") == 1 ? s : ""
middle = (group - 1) / 2.
if (in_terminal) {
    name_of(s) = s.": ".text("key", int(column("rank")))
    name_width = widest("bar") + widest("key") + 16
    middle = key_count = 0
}
eval bar_page

plot @BASE, \
    @bars using @BOX:(shade(column("rank") / group)) with boxxyerror linecolor rgb variable, \
    @bars using @VALUE with labels font tiny_font textcolor rgb soft_ink, \
    @bars using (base):(column("line") + middle):(""):ytic(name_of(tic_text("text"))) with labels, \
    for [k = 1:key_count] keyentry with points pointtype square pointsize size(4.5) \
        linecolor rgb shade(1. * k / group) title drawn(text("key", k))

eval finish
