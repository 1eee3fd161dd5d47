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
pitch = min(1, 70. / count("bar") * group / (group + 1)) * em
thickness = 0.92
key_mark(k) = square
# A row is named once, at its middle. In the terminal, where bars have one look, each has its own name.
bar_name(s) = in_terminal ? s.": ".text("key", int(column("rank"))) : ""
row_name(s) = !in_terminal && column("rank") == 1 ? s : ""
if (in_terminal) { name_width = widest("bar") + widest("key") + 16; key_count = 0 }
eval bar_page

plot @bars using @BOX, @bars using @VALUE, \
    @bars using (low):(column("line") + (group - 1) / 2.):(row_name(label_text("text"))) \
        with labels right offset -0.8, 0 textcolor rgb ink

eval finish
