#!/usr/bin/env bats
# The models in fixtures/models are as version 1 wrote them. Never make them again: users have
# files like them.
load common
load models

new_song() {
    rows 'song length other swing tempo' 'new 4 NA 1 120'
}

@test "a stored logistic model predicts as it did" {
    # 1 / (1 + exp(-(5.6002769 - 0.0012104 * 120 - 1.3373852 - 1.1510823 * 4)))
    close_to 1e-5 <(new_song | kin-predict "$FIXTURES/logistic-1.tsv") \
        <(rows 'song Rock Jazz' 'new 0.380678 0.619322')
}

@test "a stored linear model predicts as it did" {
    close_to 1e-5 <(new_song | kin-predict "$FIXTURES/linear-1.tsv") <(rows 'song energy' 'new 5.315345')
    close_to 1e-5 <(kin-predict --weights "$FIXTURES/linear-1.tsv") \
        <(rows 'feature energy' 'tempo 1.10543' 'swing -0.208481' 'length -0.657531')
}

@test "a stored gaussian model predicts as scikit-learn's GaussianNB" {
    close_to 1e-7 <(new_song | kin-predict "$FIXTURES/gaussian-1.tsv") \
        <(rows 'song Rock Jazz' 'new 0.29809088 0.70190912')
}

@test "a stored model of counts gives SciPy's negative log-likelihoods, at any places" {
    rows 'song fifths=3 fifths=0 fifths=1' 'new 1 2 1' 'empty 0 0 0' >x.tsv
    close_to 1e-7 <(kin-predict --nll "$FIXTURES/gaussian-counts-1.tsv" x.tsv) \
        <(rows 'song Rock Jazz' 'new 8.7168476 9.3252731' 'empty NA NA')
    refused 1 'named fifths=NUMBER' kin-predict "$FIXTURES/gaussian-counts-1.tsv" <(sed s/fifths/x/g x.tsv)
}

@test "kin-fit still writes version 1" {
    cd "$FIXTURES"
    close_to 1e-6 logistic-1.tsv <(kin-fit -q -l labels.tsv --penalty 0.05 features.tsv)
    close_to 1e-6 linear-1.tsv <(kin-fit --targets targets.tsv --penalty 0.3 features.tsv)
    close_to 1e-9 gaussian-1.tsv <(kin-fit -q -l labels.tsv --model gaussian features.tsv)
    close_to 1e-9 gaussian-counts-1.tsv <(kin-fit -q -l labels.tsv --model gaussian counts.tsv)
}

@test "any names pass through a model, and it may be gzipped or get CRLF" {
    printf 'item\tend\t"""I>vi"""\t7" single\na\t1\t0\t2\nb\t2\t1\t1\nc\t3\t1\t0\n' >x.tsv
    printf 'item\tcategory\na\tkind\nb\t#1 R&B\nc\t#1 R&B\n' >y.tsv
    kin-fit -q -l y.tsv --alpha 0 --penalty 0.1 x.tsv >model.tsv
    kin-predict --weights model.tsv | cut -f 1 | diff - <(printf '%s\n' feature end '"""I>vi"""' '"7"" single"')
    sed 's/$/\r/' model.tsv | gzip >saved.gz
    kin-predict saved.gz x.tsv | cmp - <(kin-predict model.tsv x.tsv)
    kin-predict model.tsv x.tsv | cell a kind | between 0.6 1
}

@test "a model that is cut anywhere is refused" {
    for ((lines = 1; lines < 13; lines++)); do
        head -n "$lines" "$FIXTURES/linear-1.tsv" >cut.tsv
        refused 1 cut.tsv kin-predict cut.tsv "$FIXTURES/features.tsv"
    done
}

@test "damaged, newer and mismatched models are refused" {
    damaged() { refused 1 "$1" kin-predict <(sed "$3" "$FIXTURES/$2-1.tsv") "$FIXTURES/features.tsv"; }
    damaged 'install a newer one' linear 1s/-1/-2/
    damaged ":6: the 'intercept' of 'energy' belongs here" linear /intercept/d
    damaged 'given twice' linear s/swing/tempo/
    damaged 'is unknown' linear s/linear/forest/
    damaged 'above 0' gaussian '5s/20.*/0/'
    damaged 'the same axes' gaussian 4,5d
    damaged 'number of outputs' logistic /Jazz/d
    damaged 'rows follow' linear /^end/p
    damaged "needs a column 'speed'" linear s/tempo/speed/
    refused 1 'not a model' kin-predict "$FIXTURES/features.tsv" "$FIXTURES/features.tsv"
    refused 1 'this is a regression' kin-predict --curves "$FIXTURES/linear-1.tsv"
}
