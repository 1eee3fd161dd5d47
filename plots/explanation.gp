# The items that pull one towards a category, to the right, and away from it, to the left.
#
#   bar       text, an item; line, from the top; value, its share
#   key       text: first for the bars to the right, then for those to the left

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

bar_colour(unused) = column("value") < 0 ? cool : warm
key_colour(k) = k == 1 ? warm : cool; key_mark(k) = square
# Bars have one look in the terminal, so a key would say nothing there.
if (in_terminal) { key_count = 0 }
eval bar_page

plot @bars using @BOX, @bars using @VALUE

eval finish
