#!/usr/bin/env bats
load common
load models

tied() {
    rows 'item A' 'a 0.9' 'b 0.7' 'c 0.7' 'd 0.5' 'e 0.5' 'f 0.5' 'g 0.2' 'h 0' 'unlabelled 1' >p.tsv
    rows 'item category' 'a A' 'b A' 'c B' 'd A' 'e B' 'f B' 'g A' 'h B' >y.tsv
}

@test "scores are scikit-learn's and SciPy's, ties included" {
    tied
    kin-score -l y.tsv p.tsv | sed -n 2p | cut -f 1-6,10,11 >scores.tsv
    close_to 1e-9 scores.tsv <(rows 'A 0.65625 0.6845238095 0.625 0.625 0.6693609648 0.2758079253 4')
}

@test "the interval of an AUC is DeLong's" {
    tied
    # A's items beat 1, 7/8, 1/2 and 1/4 of the rest, which lose to 3/8, 5/8, 5/8 and 1 of them.
    kin-score -l y.tsv p.tsv | cell A auc_low | between 0.23486 0.23487
    kin-score -l y.tsv p.tsv | cell A auc_high | between 1 1
}

@test "--roc has a point for each distinct score" {
    tied
    kin-score -l y.tsv --roc p.tsv | is_rows 'category threshold fpr tpr' 'A NA 0 0' 'A 0.9 0 0.25' \
        'A 0.7 0.25 0.5' 'A 0.5 0.75 0.75' 'A 0.2 0.75 1' 'A 0 1 1'
}

@test "the last row judges each item's highest column, whatever its letter case" {
    rows 'item b A C' 'a 1 5 2' 'b 1 5 2' 'c 1 5 2' 'd 1 5 2' 'e 7 5 2' 'f 1 2 3' 'g NA NA NA' >p.tsv
    rows 'item category' 'a A' 'b A' 'c A' 'd B' 'e B' 'f A' 'g B' >y.tsv
    kin-score -l y.tsv p.tsv >scores.tsv
    cell '(all)' accuracy <scores.tsv | between 0.6666 0.6667
    cell '(all)' balanced_accuracy <scores.tsv | between 0.625 0.625
    cut -f 1,2,6,7 scores.tsv | is_rows 'category auc log_loss recall' 'b 0.75 NA 0.5' \
        'A 0.375 NA 0.75' 'C NA NA NA' '(all) 0.5625 NA 0.625'
}

@test "--cross agrees with the AUC of each column alone" {
    for seed in 1 2 3; do
        random_table "$seed" 50 2 0.3
        sed -i -E '2,$s/([0-9]\.[0-9])[0-9]*/\1/g; 5s/[^\t]*$/NA/' x.tsv
        kin-score -l y.tsv --cross x.tsv | cell f2 A >cross
        cut -f 1,3 x.tsv | sed 1s/f2/A/ | kin-score -l y.tsv | cell A auc | close_to 1e-12 cross /dev/stdin
    done
}

@test "--measure compares files on the items that all of them have" {
    rows 'item category' 'a A' 'b A' 'c B' 'd B' >y.tsv
    rows 'item A B' 'a 0.9 0.1' 'b 0.1 0.9' 'c 0.2 0.8' 'd 0.3 0.7' >first.tsv
    rows 'item B A' 'd 0.1 0.9' 'c 0.9 0.1' 'a 0.5 0.5' >second.tsv
    kin-score -l y.tsv --measure auc first.tsv | is_rows 'category auc' 'A 0.5' 'B 0.5' '(all) 0.5'
    kin-score -l y.tsv --measure auc first.tsv second.tsv |
        is_rows 'category first second' 'A 1 0.5' 'B 1 0.5' '(all) 1 0.5'
    refused 2 'add --measure' kin-score -l y.tsv first.tsv second.tsv
}

@test "predictions for other categories, and none at all, are refused" {
    tied
    refused 1 'use --cross' kin-score -l y.tsv <(sed 1s/A/tempo/ p.tsv)
    refused 1 empty kin-score -l y.tsv /dev/null
}
