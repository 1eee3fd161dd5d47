#!/usr/bin/env bats
# kin-authors, kin-style and kin-genres.
load common
load models

songs() {
    "$SAMPLERS/songs" .
}

has_files() {
    local name
    for name; do [[ -s out/$name ]] || return; done
}

# The words of out/index.html, without markup, style or script.
page_text() {
    sed -z -E 's|<script|\x01|g; s|</script>|\x02|g; s|\x01[^\x02]*\x02||g; s|<[^>]*>||g' out/index.html
}

@test "kin-authors reports on the named pieces and on no other without a label" {
    songs
    kin-authors notes.tsv writers.tsv --folds 4 --item 'Disputed 1' --item 'song 2' -o out
    has_files predictions.tsv scores.tsv model.tsv roc.svg weights.svg index.html
    cell '(all)' auc <out/scores.tsv | between 0.9 1
    cell 'Disputed 1' 'Writer A' <out/disputed.tsv | between 0.8 1
    cut -f 1 out/predictions.tsv | grep -v '^Song' | diff - <(printf 'piece\nDisputed 1\n')
    page_text >page
    run -1 grep -E 'Stray|no verdict|apart no better than chance' page
    cut -f 1,3,10,11 out/verdicts.tsv | grep -x 'Disputed 1.Writer A.clear.yes'
    grep -F 'Disputed 1 is most likely by Writer A' page
    grep -F 'the notes and chords of 72 credited pieces' page
    grep -F 'What tells them apart' page
    cut -f 1,2 out/members.tsv | sed 1d | sort | diff - <(sed 1d writers.tsv | sort)
    kin-predict out/model.tsv out/features.tsv | cell Stray 'Writer A' | between 0 1
}

@test "kin-authors says when it does no better than chance" {
    songs
    shuffled 1 writers.tsv >noise.tsv
    kin-authors notes.tsv noise.tsv --folds 4 --permutations 19 --item 'Disputed 1' -o out
    sed 1d out/test.tsv | cut -f 7 | is_rows absent absent absent absent
    page_text >page
    grep -F 'no verdict on Disputed 1' page
    run -1 grep -E 'most likely by|What tells them apart' page
}

@test "kin-authors calls a signal weak if it beats only a few shuffles" {
    songs
    kin-authors notes.tsv writers.tsv --folds 3 --permutations 19 --item 'Disputed 1' -o out
    page_text >page
    grep -F 'no verdict on Disputed 1: the signal is too weak' page
    run -1 grep -E 'most likely by|can be told apart' page
}

@test "kin-authors names no writer for a piece that fits several, and says what it used" {
    song() { printf '{ns}\n{t: %s}\n{key: C}\n%s\n' "$@"; }
    {
        for n in {1..12}; do song "a$n" '[C][F]' && song "b$n" '[C][G]'; done
        song 01_-_Half_Way '[C]' && song Plain '[C][F]'
    } | kin-chords >notes.tsv
    { rows 'piece writer' && printf 'a%s\tAnn\n' {1..12} && printf 'b%s\tBo\n' {1..12}; } >writers.tsv
    kin-authors notes.tsv writers.tsv --folds 3 --item 'Half Way' --item Plain -o out
    page_text >page
    grep -F 'no verdict on 01_-_Half_Way: the music points to no writer' page
    grep -F 'Plain is most likely by Ann' page
    grep -F 'the chords of 24 credited pieces' page
    run -1 grep contour page

    # Having written most of the pieces is no evidence about one more.
    { cat writers.tsv && printf 'more%s\tAnn\n' {1..150}; } >uneven.tsv
    for n in {1..150}; do song "more$n" '[C][F]'; done | kin-chords | sed 1d >>notes.tsv
    kin-authors notes.tsv uneven.tsv --folds 3 --item 'Half Way' --item Plain -o out
    cell 01_-_Half_Way Ann <out/disputed.tsv | between 0.75 0.93
    cut -f 1,11 out/verdicts.tsv | LC_ALL=C sort | is_rows '01_-_Half_Way no' 'Plain yes' 'item settled'
}

@test "a failure to count the chords stops kin-authors, and a warning reaches the notes" {
    songs
    grep -v '^Song 1.*:m' notes.tsv >some.tsv
    kin-authors some.tsv writers.tsv --folds 3 --permutations 1 -o out 2>said
    grep -c 'pieces without chords' said out/notes.txt | is_rows said:1 out/notes.txt:1

    # A copy of the programs, in which kin-bag fails on chords alone.
    mkdir -p broken/bin
    cp -R "$ROOT/pipelines" broken
    ln -s "$KINDRED_OUT"/bin/* broken/bin
    rm broken/bin/kin-{bag,authors}
    cp "$ROOT/pipelines/kin-authors" broken/bin
    printf '#!/bin/bash\n[[ $* != *--ngram* ]] || { echo no memory >&2; exit 1; }\nexec %q "$@"\n' \
        "$KINDRED_OUT/bin/kin-bag" >broken/bin/kin-bag
    chmod +x broken/bin/*-{bag,authors}
    refused 1 'no memory' broken/bin/kin-authors notes.tsv writers.tsv -o bad
    [[ ! -e bad ]]
}

@test "kin-authors takes melodies without chords, in all pieces or in some" {
    songs
    grep -v ':m' notes.tsv >melodies.tsv
    grep -v '^Song 1.*:m' notes.tsv >some.tsv
    for file in melodies some; do
        kin-authors "$file.tsv" writers.tsv --folds 3 --permutations 1 -o out
        cell '(all)' items <out/scores.tsv | between 72 72
    done
    refused 1 "did you mean 'Disputed 1'" kin-authors notes.tsv writers.tsv --item 'Disputd 1' -o bad
    [[ ! -e bad ]]
}

@test "kin-style fits the closed form over an artist's chords" {
    rows 'piece onset duration pitch chord tonic mode' >notes.tsv
    add() {
        local chord onset=0
        for chord in "${@:3}"; do rows "$1 $((onset++)) 1  $chord $2 major"; done >>notes.tsv
    }
    add a C C F C Bb && add b G G C && add c C C G D A && add d D A E && add new E A D
    rows 'piece artist' 'a flat' 'b flat' 'c sharp' 'd sharp' >artists.tsv
    kin-style notes.tsv artists.tsv --folds 2 -o out
    has_files predictions.tsv scores.tsv model.tsv curves.svg surface.svg index.html
    # 0 -1 0 -2 0 -1, and 0 1 2 3 1 2.
    close_to 1e-6 out/curves.tsv \
        <(rows 'category mean deviation' 'flat -0.666667 0.745356' 'sharp 1.5 0.957427')
    close_to 1e-5 out/likelihoods.tsv \
        <(rows 'item rank category value' 'new 1 flat 2.95009' 'new 2 sharp 11.841775')
    page_text >page
    grep -F 'tell no artist apart better than chance' page
    run -1 grep -E 'sounds most like|Whose piece' page
}

@test "kin-style tells the sample's writers apart with each model, and ranks by the best" {
    songs
    kin-style notes.tsv writers.tsv --item 'Disputed 2' -o out
    cell '(all)' gaussian <out/accuracy.tsv | between 0.7 1
    cell '(all)' logistic <out/accuracy.tsv | between 0.6 1
    cell '(all)' multinomial <out/accuracy.tsv | between 0.6 1
    best=$(tail -n 1 out/auc.tsv | cut -f 2- | tr '\t' '\n' | sort -g | tail -n 1)
    cell '(all)' auc <out/scores.tsv | between "$best" "$best"
    page_text >page
    grep -F "come from the $(cell '(all)' model <out/best.tsv) model" page
    grep -F 'Disputed 2 sounds most like Writer B' page
    grep -F 'always giving the same name, scores 33.' page
    sed -n 2p out/ranking.tsv | cut -f 1,3 | diff - <(printf 'Disputed 2\tWriter B\n')
}

@test "kin-style does not rank by curves that cannot tell the artists apart" {
    # Both play the same chords equally often, in another order.
    for song in {1..12}; do
        printf 'C F G Am%.0s\n' 1 2 3 >"up$song.txt" && printf 'C Am G F%.0s\n' 1 2 3 >"down$song.txt"
        rows "up$song up" "down$song down"
    done >artists.tsv
    echo 'C F G Am C F' >new.txt
    kin-chords --key C ./*.txt | kin-style - <(rows "piece artist" && cat artists.tsv) -o out
    cell '(all)' gaussian <out/auc.tsv | between 0.3 0.7
    cell '(all)' auc <out/scores.tsv | between 1 1
    cut -f 1-3 out/ranking.tsv | is_rows 'item rank category' 'new 1 up' 'new 2 down'
}

@test "kin-genres scores four sources on the same tracks and folds" {
    "$SAMPLERS/tracks" .
    sed -i -E '2s/\t[-0-9.]+/\tNA/g; 3d' audio.tsv
    sed -i 9d attributes.tsv
    kin-genres attributes.tsv audio.tsv genres.tsv --folds 3 -o out
    has_files scores.tsv attributes.tsv scores.svg attributes.svg index.html
    cell '(all)' attributes <out/scores.tsv | between 0.87 0.95
    for source in audio 'predicted attributes' 'audio and predicted'; do
        cell '(all)' "$source" <out/scores.tsv | between 0.75 0.86
    done
    cell Swing Jazz <out/attributes.tsv | between 0.7 1
    page_text >page
    grep -F 'telling genres apart is the attributes.' page
    grep -E 'Jazz is marked by .*Swing' page
    kin-genres attributes.tsv audio.tsv genres.tsv --fold-file out/folds.tsv -o again
    cmp out/scores.tsv again/scores.tsv
}

@test "kin-genres takes tracks with commas in their names" {
    "$SAMPLERS/tracks" .
    sed -i '2,$s/^/Hello, /' attributes.tsv audio.tsv genres.tsv
    kin-genres attributes.tsv audio.tsv genres.tsv --folds 3 -o out
    cell '(all)' attributes <out/scores.tsv | between 0.87 0.95
}

@test "kin-genres learns nothing from attributes that the audio cannot predict" {
    "$SAMPLERS/tracks" .
    paste <(cut -f 1 audio.tsv) <(head -n 1 audio.tsv | cut -f 2- && sed 1d audio.tsv | cut -f 2- | tac) >noise.tsv
    kin-genres attributes.tsv noise.tsv genres.tsv --folds 3 -o out
    cell '(all)' 'predicted attributes' <out/scores.tsv | between 0.4 0.6
    page_text | grep -F 'How well the audio does for'
}

@test "kin-genres and kin-style claim nothing of shuffled labels" {
    "$SAMPLERS/tracks" . && songs
    for seed in 1 2 3; do
        shuffled "$seed" genres.tsv >noise.tsv
        kin-genres attributes.tsv audio.tsv noise.tsv --folds 3 -o out
        is_rows 'category rank item value' <out/telling.tsv
        page_text >page
        grep -F 'this page claims nothing' page
        run -1 grep -E 'best source|marked by|What marks' page
        shuffled "$seed" writers.tsv >noise.tsv
        kin-style notes.tsv noise.tsv --item 'Disputed 1' -o out
        page_text >page
        grep -F 'this page names none' page
        run -1 grep -E 'sounds most like|most clearly' page
    done
}

@test "a bad input ends an analysis with its cause" {
    "$SAMPLERS/tracks" . && songs
    # ends_with TEXT COMMAND...
    ends_with() {
        refused 1 "$@" -o out
        tail -n 1 refused.err | grep -F -- "$1"
    }
    sed '5s/^\([^\t]*\t\)[^\t]*/\1oops/' notes.tsv >bad-notes.tsv
    sed '5s/^\([^\t]*\t\)[^\t]*/\1oops/' attributes.tsv >bad-matrix.tsv
    rows 'item category' 'x A' 'y B' >strangers.tsv
    for analysis in kin-authors kin-style; do
        ends_with oops "$analysis" bad-notes.tsv writers.tsv
        ends_with strangers.tsv "$analysis" notes.tsv strangers.tsv
        ends_with 'did you mean' "$analysis" notes.tsv writers.tsv --item 'Disputd 1'
    done
    ends_with bad-matrix.tsv:5 kin-genres bad-matrix.tsv audio.tsv genres.tsv
    ends_with bad-matrix.tsv:5 kin-genres attributes.tsv bad-matrix.tsv genres.tsv
    ends_with strangers.tsv kin-genres attributes.tsv audio.tsv strangers.tsv
    printf 'T:a\nK:C\nCDE\n\nT:b\nK:C\nCEG\n' >book.abc
    ends_with 'did you mean' kin-tunes book.abc --item aa
    ends_with 'no label matches' kin-tunes book.abc --popularity strangers.tsv
}

@test "the real songs reach the figures of the manual" {
    needs_data
    cd "$KINDRED_DATA"
    out=$BATS_TEST_TMPDIR
    kin-chords --keys beatles/keylab beatles/chordlab | kin-authors - beatles/authors.tsv --item 'In My Life' -o "$out"
    sed 1d "$out/verdicts.tsv" | cut -f 1,11 | is_rows '11_-_In_My_Life no'
    cell '(all)' auc <"$out/scores.tsv" | between 0.62 0.75
    cell '(all)' signal <"$out/test.tsv" | is_rows weak
    kin-style bands/notes.tsv bands/artists.tsv -o "$out"
    cell '(all)' auc <"$out/scores.tsv" | between 0.74 0.85
    kin-authors bands/notes.tsv bands/artists.tsv --folds 10 --permutations 1 -o "$out"
    cell '(all)' auc <"$out/scores.tsv" | between 0.79 0.9
    kin-authors songbook/notes.tsv songbook/composers.tsv --folds 10 --permutations 1 -o "$out"
    cell '(all)' auc <"$out/scores.tsv" | between 0.51 0.75
}

@test "CAL500's genres are predicted from its attributes and its audio" {
    needs_data
    cd "$KINDRED_DATA/cal500"
    for case in 'attributes 0.826' 'audio 0.688'; do
        kin-fit -l genres.tsv --folds 10 "${case% *}.tsv" |
            kin-score -l genres.tsv | cell '(all)' auc | between "${case#* }" 0.9
    done
}
