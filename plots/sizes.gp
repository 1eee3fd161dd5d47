# The number of items in each category.
#
#   bar       text and rank, of a category; line, from the top; value

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

least_step = 1
eval bar_page

plot @bars using @BOX, @bars using @VALUE

eval finish
