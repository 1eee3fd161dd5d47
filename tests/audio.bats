load common

setup_file() {
    command -v kin-audio >/dev/null || return 0
    cd "$BATS_FILE_TMPDIR" || return
    drums swing 110 10 1 >swing.wav
    kin-audio swing.wav >swing.tsv
}

setup() {
    set -o pipefail
    needs_program kin-audio
    cd "$BATS_TEST_TMPDIR" || return
    cp "$BATS_FILE_TMPDIR"/swing.* .
}

# features NAME...: these columns of a one-row matrix, as rows of name and value.
features() {
    awk -F '\t' -v names="$*" '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
        { n = split(names, name, " "); for (i = 1; i <= n; i++) print name[i] "\t" $column[name[i]] }'
}

# Each row's name and its number of NA cells.
count_na() {
    awk -F '\t' 'NR > 1 { n = 0; for (i = 2; i <= NF; i++) n += $i == "NA"; print $1 "\t" n }'
}

# kit NAME 'PATTERN...' TEMPO...: writes NAME.tsv and NAME-labels.tsv, with a new kit for each file.
kit() {
    local name=$1 pattern tempo
    mkdir "$name"
    rows 'item category' >"$name-labels.tsv"
    for pattern in $2; do
        for tempo in "${@:3}"; do
            drums "$pattern" "$tempo" 10 "$tempo${#pattern}" >"$name/$pattern$tempo.wav"
            rows "$pattern$tempo $pattern" >>"$name-labels.tsv"
        done
    done
    kin-audio --features rhythm "$name"/*.wav >"$name.tsv"
}

# family PREFIX FILE: the id column and those whose names start so.
family() {
    cut -f "1,$(head -n 1 "$2" | tr '\t' '\n' | grep -n "^$1" | cut -d : -f 1 | paste -sd ,)" "$2"
}

# told_apart 'PATTERN PATTERN' PREFIX...: a model of each family, fitted at middling tempi, is right
# about at least 11 of 12 slower and faster recordings. (A slow beat may be counted double.)
told_apart() {
    local prefix
    kit trained "$1" 100 102 104 106 108 110 112 114 116 118 120 122
    kit unseen "$1" 82 86 90 134 142 150
    for prefix in "${@:2}"; do
        family "$prefix" trained.tsv | kin-fit -l trained-labels.tsv --penalty 0.1 >model.tsv
        family "$prefix" unseen.tsv | kin-predict model.tsv | kin-score -l unseen-labels.tsv |
            features accuracy | awk '{ print } $2 < 0.9 { low = 1 } END { exit low || !NR }'
    done
}

@test "there are 837 features in five families" {
    head -n 1 swing.tsv | tr '\t' '\n' | cut -d _ -f 1 | uniq -c | awk '{ print $2 "\t" $1 }' |
        is_rows 'item 1' 'mfcc 230' 'delta 230' 'mellin 230' 'beat 108' 'ratio 39'
    count_na <swing.tsv | is_rows 'swing 0'
}

# The expected values in the next two tests are from librosa 1.0, by tests/bench/peer_audio.py.
@test "MFCC statistics are librosa's" {
    rows 'mfcc_mean_0 -401.6358' 'mfcc_mean_1 -13.1283' 'mfcc_mean_2 11.816' 'mfcc_mean_19 6.7412' \
        'mfcc_cov_0_0 16352.9061' 'mfcc_cov_0_1 -523.5564' 'mfcc_cov_3_7 93.8702' \
        'mfcc_cov_19_19 28.8753' 'delta_mean_0 0.3602' 'delta_cov_0_0 766.8147' \
        'delta_cov_2_5 5.6354' 'delta_cov_19_19 0.8683' >expected
    features "$(cut -f 1 expected | paste -sd ' ')" <swing.tsv >actual
    close_to 0.005 expected actual
}

@test "rhythm features are librosa's" {
    rows 'mellin_0 0.3895' 'mellin_1 0.1882' 'mellin_20 0.0249' 'mellin_229 0.0065' 'beat_low_0 1' \
        'beat_low_18 0' 'beat_high_18 0' 'beat_high_24 0.7786' 'ratio_low_1:2 0.7429' \
        'ratio_high_3:1 0.402' 'ratio_high_2:1 0.0001' 'ratio_mid_1:4 0.4772' >expected
    features "$(cut -f 1 expected | paste -sd ' ')" <swing.tsv >actual
    close_to 0.01 expected actual
}

@test "the tempo is found" {
    for tempo in 085 097 133 158; do drums straight "$tempo" 12 "$tempo" >"$tempo.wav"; done
    kin-audio --stats stats.tsv ./???.wav >/dev/null
    rows 'item recording start duration tempo' '085 085 0 12 85' '097 097 0 12 97' \
        '133 133 0 12 133' '158 158 0 12 158' >expected
    close_to 0.7 expected stats.tsv
}

@test "swing is told from straight at tempi not trained on, by each family" {
    told_apart 'straight swing' mellin beat ratio
}

@test "beats in three are told from beats in two at tempi not trained on, by each family" {
    told_apart 'straight triplets' mellin beat ratio
}

@test "bars of three are told from bars of two at tempi not trained on, by the ratios" {
    told_apart 'straight waltz' ratio
}

@test "--features gives the same values as the whole" {
    kin-audio --features timbre swing.wav | cmp - <(cut -f 1-461 swing.tsv)
    kin-audio --features rhythm swing.wav | cmp - <(cut -f 1,462- swing.tsv)
}

@test "the same sound gives the same row from FLAC, AIFF, two channels and a pipe" {
    needs_program sox
    mkdir other
    sox swing.wav swing.flac
    sox swing.wav swing.aiff
    sox swing.wav -c 2 other/swing.wav
    for file in swing.flac swing.aiff other/swing.wav; do kin-audio "$file" | cmp - swing.tsv; done
    sox swing.wav -t wav - | kin-audio | sed 's/^stdin/swing/' | cmp - swing.tsv
    kin-audio <(cat swing.flac) | cut -f 2- | cmp - <(cut -f 2- swing.tsv)
}

@test "other sample rates and lossy formats give nearly the same rhythm" {
    needs_program sox
    mkdir other
    sox swing.wav -b 24 -r 48000 other/swing.wav
    sox swing.wav -r 44100 -C 6 other/swing.ogg
    for file in other/*; do
        kin-audio --features rhythm "$file" >actual
        close_to 0.05 <(cut -f 1,462- swing.tsv) actual
    done
}

@test "silence, short files and steady tones give NA and a message" {
    needs_program sox
    sox -R -D -n -r 44100 -b 16 zeros.wav trim 0 6
    sox -R -n -r 44100 -b 16 dither.wav trim 0 6 dither
    sox -R -n -r 44100 -b 16 tone.wav synth 6 sine 440 gain -6
    drums swing 110 0 1 >nothing.wav
    drums swing 110 0.9 1 >blip.wav
    drums swing 110 3 1 >brief.wav
    kin-audio {zeros,dither,nothing,blip,brief,tone,swing}.wav 2>said | count_na |
        is_rows 'zeros 837' 'dither 837' 'nothing 837' 'blip 837' 'brief 377' 'tone 377' 'swing 0'
    cut -d ';' -f 1 said | diff - <(printf 'kin-audio: %s\n' "'zeros' is silent" "'dither' is silent" \
        "'nothing' is shorter than 1 second" "'blip' is shorter than 1 second" \
        "'brief' is shorter than 4 seconds" "'tone' has no beats")
}

@test "--clip describes each stretch by itself, and says what is left over" {
    needs_program sox
    drums straight 90 8 1 >slow.wav
    drums straight 140 11 2 >fast.wav
    drums swing 110 5 3 >short.wav
    sox slow.wav fast.wav both.wav
    kin-audio --clip 8 --stats stats.tsv both.wav short.wav 2>said | count_na |
        is_rows 'both@0 0' 'both@8 0' 'short@0 0'
    rows 'item recording start duration tempo' 'both@0 both 0 8 90' 'both@8 both 8 8 140' \
        'short@0 short 0 5 110' >expected
    close_to 1.5 expected stats.tsv
    grep -F 'left out 3.0 seconds' said
}

@test "the bytes do not depend on the number of threads" {
    for seed in 1 2 3 4 5; do drums waltz "1${seed}0" "$((seed + 4))" "$seed" >"$seed.wav"; done
    kin-audio -j 1 ./?.wav >one.tsv
    kin-audio -j 4 ./?.wav | cmp - one.tsv
}

@test "files of the same name need --paths" {
    mkdir a b
    cp swing.wav a/song.wav
    cp swing.wav b/song.wav
    refused 1 'use --paths' kin-audio a/song.wav b/song.wav
    kin-audio --paths a/song.wav b/song.wav | cut -f 1 | is_rows item a/song.wav b/song.wav
}

@test "a folder stands for the sound files below it" {
    mkdir -p music/live
    cp swing.wav music/Two.WAV
    cp swing.wav music/live/one.wav
    echo 'no sound' | tee music/cover.jpg >music/._Two.WAV
    kin-audio music | cut -f 1 | LC_ALL=C sort | is_rows Two item one
}

@test "what is not sound is refused, with no output" {
    echo 'not a sound at all' >cover.txt
    refused 1 'cover.txt: not sound' kin-audio swing.wav cover.txt
    refused 1 'missing.wav: cannot open' kin-audio swing.wav missing.wav
    refused 1 'stdin: the input is empty' kin-audio </dev/null
    cp swing.wav $'caf\xe9.wav'
    refused 1 'not UTF-8' kin-audio $'caf\xe9.wav'
}

@test "damaged sound is refused" {
    needs_program sox
    sox swing.wav whole.flac
    head -c 60000 whole.flac >cut.flac
    refused 1 'cut.flac: the sound is damaged' kin-audio cut.flac
    sox swing.wav -e float -b 32 float.wav
    printf '\xff\xff\xff\xff\xff\xff\xff\xff' | dd of=float.wav bs=1 seek=9000 conv=notrunc status=none
    refused 1 'not a number' kin-audio float.wav
}

@test "a file that is cut short is refused, and one of unknown length from a pipe is not" {
    needs_program sox
    for format in wav aiff au caf ogg; do
        sox swing.wav "whole.$format"
        kin-audio "whole.$format" >/dev/null
        for lost in 3 5000; do
            head -c "-$lost" "whole.$format" >"cut.$format"
            refused 1 "cut.$format: the file is cut short" kin-audio swing.wav "cut.$format"
        done
    done
    refused 1 'stdin: the file is cut short' kin-audio < <(cat cut.wav)
    head -c "$(grep -abo OggS whole.ogg | tail -n 1 | cut -d : -f 1)" whole.ogg >pages.ogg
    refused 1 'cut short' kin-audio pages.ogg
    for format in wav aiff au flac; do
        sox swing.wav -t raw - | sox -V1 -t s16 -r 22050 -c 1 - -t "$format" - | kin-audio |
            cut -f 2- | cmp - <(cut -f 2- swing.tsv)
    done
}

@test "an MP3 file is refused if its last frame is cut, or it has fewer than it promises" {
    # Silent frames of 417 bytes; the first may hold their number, here 100.
    frames() { for ((i = 0; i < $1; i++)); do printf '\xff\xfb\x90\xc4%413s' '' | tr ' ' '\0'; done; }
    { printf '\xff\xfb\x90\xc4%17sXing   \1   \x64%384s' '' '' | tr ' ' '\0' && frames 100; } >counted.mp3
    { printf 'ID3\3     \2xx' | tr ' ' '\0' && frames 100 && printf 'TAG%125s' ''; } >tagged.mp3
    kin-audio counted.mp3 tagged.mp3 | cut -f 1 | is_rows item counted tagged
    head -c $((417 * 90)) counted.mp3 >fewer.mp3
    head -c 30000 tagged.mp3 >cut.mp3
    for file in fewer.mp3 cut.mp3; do refused 1 "$file: the file is cut short" kin-audio "$file"; done
}

@test "--stats replaces neither a recording nor an input, but its own earlier table" {
    cp swing.wav a.wav
    cp swing.wav b.wav
    refused 1 'not replaced' kin-audio --stats ./[ab].wav
    refused 2 'also an input' kin-audio --stats a.wav a.wav
    cmp a.wav swing.wav
    for _ in first again; do kin-audio --stats stats.tsv a.wav >/dev/null; done
}
