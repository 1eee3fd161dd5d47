# Centralities as sectors: the angle is the category's size, the radius the centrality.
unset border
unset tics
if (in_terminal) {
    set style fill empty border
} else {
    set object circle at 0, 0 size radius / 2 behind fillcolor rgb 0xdadada linewidth 0
}
plot $sectors using 1:2:3:4:5:6 with circles linecolor rgb variable, \
    $spokes using 1:2:3:(in_terminal ? NaN : $4) with vectors nohead linecolor rgb 0x60d0d0d0, \
    $rings using (0):(0):(in_terminal ? NaN : $3) with circles fillstyle empty border \
        linewidth 0.7 linecolor rgb 0x90404040, \
    $divider with vectors nohead linewidth 3 linecolor rgb white, \
    @WHISKERS, \
    $leaders using 1:2:3:4:5 with vectors nohead linecolor rgb variable, \
    $rings using 1:2:(15):(in_terminal ? NaN : 6) with boxxyerror fillcolor rgb white \
        fillstyle transparent solid 0.85 noborder, \
    $rings using 1:2:4 with labels font tiny_font textcolor rgb soft_ink, \
    $left_names using 1:2:3 with labels right textcolor rgb ink, \
    $right_names using 1:2:3 with labels left textcolor rgb ink
