# A ROC curve for each category, over the diagonal of chance.
eval grid("xtics ytics")
set arrow from 0, 0 to 1, 1 back arrowstyle 2
plot $curves @CURVES linecolor rgb variable
