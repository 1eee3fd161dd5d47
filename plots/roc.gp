# A ROC curve for each category, over the diagonal of chance.
eval grid("xtics ytics")
plot $chance with vectors arrowstyle 2, $curves @CURVES linecolor rgb variable
