# One item's values, as bars that grow left or right from the neutral one.
#
#   bar       text and rank, of a category; line, from the top; value; low, high, its interval
#   neutral   where bars start; 0 without it

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

eval bar_page
INTERVAL = '(cell("low")):"line":(cell("high") - cell("low")):(0)'

plot @bars using @BOX, @bars using @VALUE, \
    @bars using @INTERVAL @WHISKER_EDGE, @bars using @INTERVAL @WHISKER

eval finish
