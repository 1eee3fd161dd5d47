# A few items on stems, in a box that kin-plot has projected.
unset border
unset tics
plot $grid using 1:2:3:(in_terminal ? NaN : $4) with vectors nohead linecolor rgb faint, \
    $edges with vectors nohead linecolor rgb rule, \
    $stems with vectors nohead linewidth 1.2 linecolor rgb soft_ink, \
    $stems using 1:2 with points pointtype (in_terminal ? 0 : 7) \
        pointsize size(1.8) linecolor rgb soft_ink, \
    $ticks_below using 1:2:3 with labels center offset 0, -1 font small_font \
        textcolor rgb soft_ink, \
    $ticks_right using 1:2:3 with labels left offset 1.2, 0 font small_font \
        textcolor rgb soft_ink, \
    $ticks_left using 1:2:3 with labels right offset -0.8, 0 font small_font \
        textcolor rgb soft_ink, \
    $depth_label using 1:2:3 with labels left textcolor rgb ink, \
    @NAMES
