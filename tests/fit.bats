#!/usr/bin/env bats
load common
load models

# The intercept and the weights of the first output of the model on standard input, as one row.
coefficients() {
    awk -F '\t' '$1 == "kind" && seen++ { exit } $1 ~ /^(intercept|weight)$/ { row = row "\t" $4 }
        END { print substr(row, 2) }'
}

# agrees 'COEFFICIENTS' OPTION...
agrees() {
    kin-fit "${@:2}" "$FIXTURES/features.tsv" >model.tsv
    close_to 1e-6 <(coefficients <model.tsv) <(rows "$1")
}

auc() {
    kin-score -q -l "$1" | cell '(all)' auc
}

mean() {
    awk '{ sum += $1 } END { print sum / NR }'
}

@test "logistic coefficients are glmnet's" {
    labels=(-l "$FIXTURES/labels.tsv")
    agrees '5.6002769 -0.0012104 -1.3373852 -1.1510823' "${labels[@]}" --penalty 0.05
    agrees '4.0266492 -0.7526402 -0.8542193' "${labels[@]}" --alpha 1 --penalty 0.1
    agrees '3.0151765 0.0021506 -0.3654719 -0.7076743' "${labels[@]}" --alpha 0 --penalty 0.2 --no-scale
    agrees '5.0798128 -0.0003286 -1.4080315 -1.1102801' "${labels[@]}" --penalty 0.05 --balance
}

@test "linear coefficients are glmnet's, and least squares without a penalty" {
    agrees '2.8926645 0.0436118 -0.4169628 -0.5984431' --targets "$FIXTURES/targets.tsv" --penalty 0.3
    agrees '1.8934276 0.0530481 -0.7448447 -0.5834273' --targets "$FIXTURES/targets.tsv" --penalty 0
}

@test "a fit is optimal on tall and wide tables, for any mix of the penalty" {
    for case in '1 80 12 1' '2 80 12 0' '3 20 60 0' '4 20 60 0.05' '5 20 60 1' '6 700 5 0.5'; do
        read -r seed size columns alpha <<<"$case"
        random_table "$seed" "$size" "$columns" 0.3
        kin-fit -q -l y.tsv --alpha "$alpha" --penalty 0.004 --no-scale x.tsv >model.tsv
        kin-predict model.tsv x.tsv >p.tsv
        # Each slope of the loss must balance the penalty.
        awk -F '\t' -v alpha="$alpha" -v n="$size" -v columns="$columns" '
            FILENAME == "model.tsv" { if ($1 == "weight" && $2 == "A") weight[$3] = $4; next }
            FNR == 1 { next }
            FILENAME == "p.tsv" { residual[FNR] = (FNR % 2 == 0) - $2; next }
            { for (j = 1; j <= columns; j++) slope[j] += residual[FNR] * $(j + 1) / n }
            END {
                for (j = 1; j <= columns; j++) {
                    b = weight["f" j] + 0
                    off = sqrt((slope[j] - 0.004 * ((1 - alpha) * b + alpha * ((b > 0) - (b < 0)))) ^ 2)
                    if (b == 0) off -= 0.004 * alpha
                    if (off > worst) worst = off
                }
                printf "%.12f\n", worst
            }' model.tsv p.tsv x.tsv | between 0 1e-8
    done
}

@test "a wide table with a slight penalty is solved to the end" {
    random_table 2 30 200 0.3
    for alpha in 0 0.5 1; do
        kin-fit -l y.tsv --model linear --alpha "$alpha" --penalty 1e-6 x.tsv 2>said |
            kin-predict - x.tsv | cell r1 A | between 0.9999 1.0001
        run -1 grep 'stopped short' said
    done
}

@test "the chosen penalty finds a signal, even one that only a difference of columns shows" {
    random_table 1 100 30 0.6
    kin-fit -q -l y.tsv --folds 5 x.tsv | auc y.tsv | between 0.9 1
    awk -F '\t' -v OFS='\t' 'NR > 1 { $3 = $2 + (NR % 2) / 200 + $4 / 1000 } 1' <(
        random_table 2 200 4 0 && cat x.tsv
    ) >twins.tsv
    kin-fit -q -l y.tsv --folds 5 twins.tsv | auc y.tsv | between 0.95 1
}

@test "with shuffled labels the held-out AUC falls to chance, though features are screened" {
    random_table 7 60 150 0.8
    kin-fit -q -l y.tsv --screen 0.05 --folds 5 x.tsv | auc y.tsv | between 0.85 1
    for seed in 1 2 3 4 5 6 7 8 9 10; do
        shuffled "$seed" y.tsv >noise.tsv
        kin-fit -q -l noise.tsv --screen 0.05 --folds 5 x.tsv | auc noise.tsv
    done | mean | between 0.42 0.58
}

@test "leaving one out does not rank worse than chance where there is nothing to learn" {
    random_table 3 31 4 0
    kin-fit -q -l y.tsv --folds loo --penalty 10 x.tsv | auc y.tsv | between 0.5 0.5
    kin-fit -q -l y.tsv --folds loo --penalty 10 --balance x.tsv | auc y.tsv | between 0.5 0.5
}

@test "held-out predictions are those of a model fitted to the other folds alone" {
    random_table 4 60 12 0.4
    kin-fit -q -l y.tsv --folds 3 --print-folds x.tsv >folds.tsv
    for fold in 1 test; do
        awk -F '\t' -v want="$fold" 'NR == FNR { f[$1] = $2; next }
            FNR == 1 || (f[$1] == 1) == (want == "test")' folds.tsv x.tsv >"rows-$fold.tsv"
    done
    for options in '--screen 0.3 --min-share 0.1' --balance '--model gaussian'; do
        read -ra options <<<"$options"
        kin-fit -q -l y.tsv "${options[@]}" --fold-file folds.tsv x.tsv >held-out.tsv
        kin-fit -q -l y.tsv "${options[@]}" --folds 3 x.tsv | cmp - held-out.tsv
        kin-fit -q -l y.tsv "${options[@]}" rows-1.tsv | kin-predict - rows-test.tsv >direct.tsv
        [[ $(wc -l <direct.tsv) == 21 ]]
        grep -wFf <(cut -f 1 direct.tsv) held-out.tsv >same-rows.tsv
        close_to 1e-12 <(kin-select -F --cols A --cols B direct.tsv) same-rows.tsv
    done
}

@test "--via sees no attribute of a held-out row" {
    random_table 5 60 6 0.5
    awk -F '\t' -v OFS='\t' '{ print $1, (NR == 1 ? "yes" : NR % 2), (NR == 1 ? "graded" : $2 + $3) }' \
        x.tsv >via.tsv
    awk -F '\t' -v OFS='\t' '{ print $1, (NR == 1 ? "fold" : NR <= 21 ? 1 : NR <= 41 ? 2 : 3) }' \
        x.tsv >folds.tsv
    awk -F '\t' -v OFS='\t' 'NR > 1 && NR <= 21 { $2 = 1; $3 = NR } 1' via.tsv >changed.tsv
    for file in via changed; do
        kin-fit -q -l y.tsv --fold-file folds.tsv --via "$file.tsv" x.tsv >"$file.out"
    done
    cmp <(head -n 21 via.out) <(head -n 21 changed.out)
    run -1 cmp via.out changed.out
    auc y.tsv <via.out | between 0.8 1
    kin-fit -q -l y.tsv --fold-file folds.tsv --via via.tsv --keep-features x.tsv >both.out
    run -1 cmp via.out both.out

    both=(kin-fit -q -l y.tsv --fold-file folds.tsv --via via.tsv --keep-features x.tsv --via-only)
    for _ in first again; do "${both[@]}" only.out | cmp - both.out; done
    cmp <(sed 1d only.out) <(sed 1d via.out)
    refused 2 'also an input' "${both[@]}" via.tsv
    refused 1 changed.tsv "${both[@]}" changed.tsv
}

@test "folds are stratified, follow the seed, and keep groups whole" {
    random_table 6 40 2 0
    kin-fit -q -l y.tsv --folds 4 --print-folds x.tsv >folds.tsv
    paste folds.tsv y.tsv | sed 1d | cut -f 2,4 | sort | uniq -c | awk '{ print $1 }' | uniq | is_rows 5
    kin-fit -q -l y.tsv --folds 4 --seed 2 --print-folds x.tsv >other.tsv
    run -1 cmp folds.tsv other.tsv

    awk '{ print $1 "\t" (NR == 1 ? "group" : "g" int(NR / 4)) }' y.tsv >groups.tsv
    head -n 30 y.tsv >some.tsv
    for folds in 3 loo; do
        kin-fit -q -l some.tsv --folds "$folds" --groups groups.tsv --print-folds x.tsv |
            paste - groups.tsv | sed 1d | cut -f 2,4 | sort -u | wc -l | between 11 11
    done
    kin-fit -q -l y.tsv --folds 3 --groups <(sed s/^r/R/ groups.tsv) x.tsv |
        cmp - <(kin-fit -q -l y.tsv --folds 3 --groups groups.tsv x.tsv)
    refused 1 'one group but two folds' kin-fit -l y.tsv --fold-file folds.tsv --groups groups.tsv x.tsv
    refused 1 "'r40' has no fold" kin-fit -l y.tsv --fold-file <(head -n 40 folds.tsv) x.tsv
    refused 1 'second fold' kin-fit -l y.tsv --fold-file <(cat folds.tsv && rows 'r1 9') x.tsv
}

@test "--groups keeps a row's copy from giving its label away" {
    random_table 8 40 60 0
    for file in x y; do sed -n '2,$s/^/copy-/p' "$file.tsv" >copies && cat copies >>"$file.tsv"; done
    awk '{ group = $1; sub(/copy-/, "", group); print $1 "\t" (NR == 1 ? "group" : group) }' y.tsv >g.tsv
    kin-fit -q -l y.tsv --alpha 0 --folds 10 x.tsv | auc y.tsv | between 0.9 1
    kin-fit -q -l y.tsv --alpha 0 --folds 10 --groups g.tsv x.tsv | auc y.tsv | between 0.2 0.7
}

@test "rows without a label are predicted but change nothing; rows with NA get NA" {
    random_table 9 40 3 0.5
    kin-fit -q -l y.tsv --folds 4 x.tsv >before.tsv
    rows 'new 9 9 9' 'silent NA NA NA' >>x.tsv
    rows 'silent A' >>y.tsv
    kin-fit -l y.tsv --folds 4 x.tsv >after.tsv 2>said
    grep -q '1 row with an NA not trained on' said
    head -n 41 after.tsv | cmp - before.tsv
    tail -n 1 after.tsv | is_rows 'silent NA NA'
    close_to 1e-12 <(grep new after.tsv) <(kin-fit -q -l y.tsv x.tsv | kin-predict -q - x.tsv | grep new)
}

@test "constant and equal columns, separable rows and lone members give finite results" {
    rows 'item same x twin huge' 'a 0.7 1 1 1e200' 'b 0.7 2 2 3e200' 'c 0.7 3 3 2e200' \
        'd 0.7 7 7 1e200' 'e 0.7 8 8 2e200' 'f 0.7 9 9 3e200' >x.tsv
    rows 'item category' 'a low' 'b low' 'c low' 'd high' 'e high' 'f high' 'f lone' >y.tsv
    for options in '--penalty 0' '--alpha 1' '--alpha 0 --balance' '--model gaussian'; do
        read -ra options <<<"$options"
        [[ ${options[1]} != gaussian ]] || sed -i 's/e200//' x.tsv
        kin-fit -q -l y.tsv "${options[@]}" x.tsv >model.tsv
        kin-predict model.tsv x.tsv >all.tsv
        cell a low <all.tsv | between 0.7 1
        kin-fit -q -l y.tsv "${options[@]}" --folds loo x.tsv >>all.tsv
        run -1 grep -wE 'NA|same' model.tsv all.tsv
    done
    cut -f 1,2 x.tsv | kin-fit -q -l y.tsv | kin-predict - x.tsv | cell a lone | between 0.1666 0.1667
}

@test "--screen is Pearson's chi-square, and --min-share drops the nearly constant" {
    # 'most' splits 8:2 against 2:8, for a chi-square of 7.2 and a p-value of 0.00729.
    awk 'BEGIN { print "item\tmost\trare" >"x.tsv"; print "item\tcategory" >"y.tsv"
        for (i = 0; i < 20; i++) {
            print "r" i "\t" (i < 8 || i >= 18) "\t" (i < 2) >"x.tsv"
            print "r" i "\t" (i < 10 ? "A" : "B") >"y.tsv"
        } }'
    kept() { kin-fit -q -l y.tsv --alpha 0 --penalty 1 "$@" x.tsv | kin-predict --weights - | cut -f 1; }
    kept --screen 0.0073 | is_rows feature most
    kept --screen 0.0072 | is_rows feature
    kept --min-share 0.1 | is_rows feature most rare
    kept --min-share 0.11 | is_rows feature most
}

@test "--balance gives each category the same weight, among the others too" {
    # Among the rest, x is 1 for half of the categories but for few of the rows.
    awk 'BEGIN { print "item\tx" >"x.tsv"; print "item\tcategory" >"y.tsv"
        for (i = 0; i < 44; i++) {
            print "r" i "\t" (i >= 38 && i < 42) >"x.tsv"
            print "r" i "\t" (i < 38 ? "big" : i < 40 ? "small" : "rare") >"y.tsv"
        } }'
    kin-fit -q -l y.tsv --penalty 0 --balance x.tsv | kin-predict - x.tsv | cell r40 rare | between 0.4999 0.5001
    kin-fit -q -l y.tsv --penalty 0 x.tsv | kin-predict - x.tsv | cell r0 rare | between 0.0499 0.0501
}

@test "targets get the kind of model that suits each, and may have gaps" {
    paste "$FIXTURES/targets.tsv" <(cut -f 3 "$FIXTURES/features.tsv") | sed '2s/4.1/NA/' >targets.tsv
    kin-fit --targets targets.tsv "$FIXTURES/features.tsv" | grep -wE '^(kind|rows)' | cut -f 2,4 |
        is_rows 'energy linear' 'energy 11' 'swing logistic' 'swing 12'
    refused 1 'not all 0 and 1' kin-fit --targets targets.tsv --model logistic "$FIXTURES/features.tsv"
}

@test "a gaussian model is the closed form, for features and for counts on an axis" {
    rows 'item x y' 'a 1 5' 'b 3 5' 'c 2 1' 'd 8 9' >x.tsv
    rows 'item category' 'a A' 'b A' 'c B' 'd B' >y.tsv
    kin-fit -q -l y.tsv --model gaussian x.tsv | kin-predict --curves - | sed 1d >curves.tsv
    # A's y does not vary, so it gets the root of 8 / 3.
    close_to 1e-7 curves.tsv <(rows 'A 2 1 5 1.6329932' 'B 5 3 5 4')

    rows 'item at=-1 at=0 at=3' 'a 1 2 0' 'b 0 0 1' 'c 1 0 1' 'd 0 0 0' >x.tsv
    kin-fit -q -l y.tsv --model gaussian x.tsv | kin-predict --curves - >curves.tsv
    close_to 1e-12 curves.tsv <(rows 'category mean deviation' 'A 0.5 1.5' 'B 1 2')
}

@test "a multinomial model has the members' shares, with 20 average rows added" {
    rows 'item x y unseen' 'a 3 0 0' 'b 1 4 0' >x.tsv
    rows 'item category' 'a A' 'b B' >y.tsv
    kin-fit -q -l y.tsv --model multinomial x.tsv >model.tsv
    # A has 43 of x and 40 of y, and B 41 and 44.
    rows 'item x y unseen' 'new 2 1 7' | kin-predict --nll model.tsv | sed 1d >nll.tsv
    close_to 1e-6 nll.tsv <(rows 'new 2.0452421 2.1166200')
    kin-predict model.tsv x.tsv | cell a A | between 0.5533 0.5534
    refused 1 'negative count' kin-predict model.tsv <(rows 'item x y' 'new 1 -1')
    refused 1 'negative count' kin-fit -l y.tsv --model multinomial <(rows 'item x' 'a 1' 'b -1')
    refused 1 'this is multinomial' kin-predict --curves model.tsv
}

@test "the inner folds take a ridge for many weak features, and the mix for a few strong ones" {
    alpha() { kin-fit -q -l y.tsv x.tsv | awk '$1 == "alpha" && $2 == "A" { print $3 }'; }
    random_table 1 100 300 0.5 0
    alpha | is_rows 0.5
    random_table 1 100 300 0 0
    awk -F '\t' -v OFS='\t' 'NR > 1 { for (j = 2; j <= NF; j += 2) $j += NR % 2 / 15 } 1' x.tsv >weak.tsv
    mv weak.tsv x.tsv
    alpha | is_rows 0
}

@test "a permutation test finds a signal, and is seldom fooled by noise" {
    random_table 1 40 5 0.8
    kin-fit -q -l y.tsv --folds 4 --permutations 99 x.tsv >test.tsv
    cell A p_value <test.tsv | between 0.01 0.01
    cell A chance <test.tsv | between 0.58 0.75
    kin-fit -q -l y.tsv --folds 4 x.tsv | kin-score -q -l y.tsv | cell A auc >direct
    cell A auc <test.tsv | diff direct -
    for seed in {1..30}; do
        shuffled "$seed" y.tsv >noise.tsv
        kin-fit -q -l noise.tsv --folds 4 --permutations 19 x.tsv | cell '(all)' p_value
    done | mean | between 0.4 0.65
}

@test "copies of a row are no further evidence for a permutation test" {
    random_table 2 24 3 0
    for file in x y; do
        awk 'NR == 1; NR > 1 { for (i = 0; i < 8; i++) { row = $0; sub(/\t/, "@" i "\t", row); print row } }' \
            "$file.tsv" >"$file-clips.tsv"
    done
    kin-fit -q -l y-clips.tsv --folds 4 --permutations 99 x-clips.tsv | cell A chance | between 0.63 0.85
    # Groups that hold both labels keep them.
    awk '{ print $1 "\t" (NR == 1 ? "group" : int(NR / 6)) }' y.tsv >albums.tsv
    kin-fit -q -l y.tsv --folds 4 --permutations 99 --groups albums.tsv x.tsv | cell A chance | between 0.6 0.85
}

@test "the clips of a recording share a fold, unless --groups says otherwise" {
    random_table 8 40 2 0
    for file in x y; do awk 'NR > 1 { sub(/^r[0-9]*/, "a@b" NR % 10 "@" NR * 30) } 1' "$file.tsv" >"$file.clips"; done
    places() { kin-fit -l y.clips --folds 5 --print-folds "$@" x.clips | sed 's/@[0-9]*\t/ /' | sort -u | wc -l; }
    places 2>said | is_rows 11
    grep -q '40 rows named NAME@START for clips of 10 recordings' said
    places --groups <(awk '{ print $1 "\t" (NR == 1 ? "group" : NR) }' y.clips) | between 20 41
}

@test "--exclusive scales the probabilities of a row to sum to 1" {
    random_table 4 30 3 0.5
    sed -i '2~3s/[AB]$/C/' y.tsv
    scaled() { awk -F '\t' -v OFS='\t' -v CONVFMT=%.15g 'NR > 1 { s = $2 + $3 + $4; $2 /= s; $3 /= s; $4 /= s } 1'; }
    close_to 1e-5 <(kin-fit -q -l y.tsv --folds 3 x.tsv | scaled) <(kin-fit -q -l y.tsv --folds 3 --exclusive x.tsv)
    kin-fit -q -l y.tsv x.tsv >model.tsv
    close_to 1e-5 <(kin-predict model.tsv x.tsv | scaled) <(kin-predict --exclusive model.tsv x.tsv)
}

@test "the output is the same for any number of threads" {
    random_table 10 300 80 0.3
    for options in '--seed 1' '--folds 3'; do
        read -ra options <<<"$options"
        kin-fit -q -j 1 -l y.tsv --inner-folds 3 "${options[@]}" x.tsv >one.tsv
        OMP_WAIT_POLICY=passive kin-fit -q -j 3 -l y.tsv --inner-folds 3 "${options[@]}" x.tsv | cmp - one.tsv
    done
}

@test "what cannot be fitted is refused" {
    random_table 1 6 2 0
    refused 2 'either -l LABELS or --targets' kin-fit x.tsv
    refused 2 "--folds cannot be '1'" kin-fit -l y.tsv --folds 1 x.tsv
    refused 2 'add --folds' kin-fit -l y.tsv --via x.tsv x.tsv
    refused 2 'gaussian model takes no' kin-fit -l y.tsv --model gaussian --penalty 1 x.tsv
    refused 1 'empty' kin-fit -l y.tsv /dev/null
    refused 1 'one category' kin-fit -l <(grep -v B y.tsv) x.tsv
    refused 1 'every row to learn from has an NA' kin-fit -l y.tsv <(sed '2,$s/\t[^\t]*$/\tNA/' x.tsv)
    refused 1 'none of its ids' kin-fit --targets "$FIXTURES/targets.tsv" x.tsv
    refused 1 'negative count' kin-fit -l y.tsv --model gaussian <(rows 'item a=1 a=2' 'r1 1 -1' 'r2 1 1')
}
