# shellcheck shell=bash
# What the analyses of music may claim from kin-score's tables.

# Held-out rows are not independent: their AUC has up to twice the variance that kin-score's test
# assumes, which about squares its p-value. So a category is predicted if the root of that, times
# the number of tests, is at most this.
level=0.1

# evaluate MODELS SCORES: each category's row in a reader's terms, for the best of so many models.
evaluate() {
    kin-select -F --cols items --cols auc --cols recall --cols p_value "$2" |
        awk -F '\t' -v OFS='\t' -v models="$1" -v count="$(($(wc -l <"$2") - 2))" -v level="$level" '
            NR == 1 { print $1, $2, $3, "percent_named", "percent_by_guessing", "predicted"; next }
            { predicted = $5 == "NA" ? "NA" : sqrt($5) * models * count <= level ? "yes" : "no" }
            { print $1, $2, $3, int(100 * $4 + 0.5), int(100 / count + 0.5), predicted }'
}
