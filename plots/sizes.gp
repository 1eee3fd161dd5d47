# The number of items in each category.
#
#   bar       text and rank, of a category; line, from the top; value

# The theme beside this script or, for a copy that has none, kin-plot's.
beside = "\"$(dirname '".ARG0[:strstrt(ARG0."'", "'") - 1]."')/theme.gp\""
if (!exists("theme")) { theme = "< cat ".beside." 2>/dev/null || kin-plot theme --script" }
call theme ARG1 ARG2

title = either(title, "Items per category")
x_label = either(x_label, "Labelled items")
y_label = either(y_label, "Category")
least_step = 1
eval bar_page

plot @BASE, \
    @bars using @BOX:(colour(column("rank"))):ytic(tic_text("text")) \
        with boxxyerror linecolor rgb variable, \
    @bars using @VALUE with labels font small_font textcolor rgb soft_ink

eval finish
