# A matrix as coloured cells with their values, and the scale beside it.
if (diverges != 0) {
    set palette defined (-1 "#1c4f8f", -0.5 "#7fb0d6", 0 "#f7f7f5", 0.5 "#ec9c78", 1 "#a01c2a")
} else {
    set palette defined (0 "#f7f9fb", 0.5 "#7fb0d6", 1 "#123c75")
}
set cbrange [scale_low:scale_high]
unset border
set xtics font body_font textcolor rgb ink
NAMED_AXES = '$row_names using 1:2:(""):ytic(3) with labels, \
    $column_names using 1:2:(""):xtic(3) with labels'

if (in_terminal) {
    plot @NAMED_AXES, $values using 1:2:4 with labels right offset 2, 0, $intervals using 1:2:4 with labels
} else {
    scale_height = panel_height < 240 ? panel_height : 240
    scale_left = panel_left + panel_width
    set colorbox vertical user noborder size screen 12 / page_width, scale_height / page_height \
        origin screen screen_x(scale_left + 14), screen_y(panel_top + scale_height)
    set cbtics scale_step scale 0 offset -0.4, 0 format scale_format font small_font \
        textcolor rgb soft_ink
    set label scale_label center rotate by 90 textcolor rgb ink at screen \
        screen_x(scale_left + scale_room - 4), screen_y(panel_top + scale_height / 2)
    set xtics right rotate by 45 offset 0.3, 0
    plot @NAMED_AXES, \
        $cells using 1:2:(0.485):(0.48):3 with boxxyerror linecolor palette, \
        $values using 1:2:4:3 with labels font small_font textcolor rgb variable, \
        $intervals using 1:2:4:3 with labels font tiny_font textcolor rgb variable
}
