# One item's values, as bars that grow left or right from the neutral one.
#
#   bar       text and rank, of a category; line, from the top; value; low, high, its interval
#   neutral   where bars start; 0 without it
#   interval  what the intervals are called

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

y_label = either(y_label, "Category")
neutral_name = count("neutral") ? sprintf("neutral (%g)", base) : ""
key_count = count("neutral") + count("interval")
key_width = max(width_of(neutral_name), widest("interval"))
eval bar_page

plot @BASE title neutral_name, \
    @bars using @BOX:(colour(column("rank"))):ytic(tic_text("text")) \
        with boxxyerror linecolor rgb variable, \
    @bars using @VALUE with labels font small_font textcolor rgb soft_ink, \
    @bars using (cell("low")):"line":(cell("high") - cell("low")):(0) @WHISKER_EDGE, \
    @bars using (cell("low")):"line":(cell("high") - cell("low")):(0) @WHISKER title setting("interval")

eval finish
