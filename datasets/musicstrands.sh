#!/usr/bin/env bash
# musicstrands.sh PIPELINE EVENTS REPORT [OPTION...]: draws the paper's figures into
# REPORT/musicstrands, for a report that PIPELINE has made with these options.
set -o errexit -o nounset -o pipefail
pipeline=$1 events=$2 report=$3
shift 3

# The report's members.tsv is its labels after all their options, so only these matter here.
counting=() naming=() names='' encoding='' label_encoding='' name_encoding='' of_ratings=''
[[ $pipeline != kin-ratings ]] || of_ratings=1
while (($#)); do
    [[ $1 != --*=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
    case $1 in
    --pairs | --baskets) counting+=("$1") of_ratings='' ;;
    --every | --header | --no-header) counting+=("$1") ;;
    --gaps | --top | --min-rating | --min-lists | --memory | --columns | --separator) counting+=("$1" "$2") ;;
    --split-items) counting+=(--split "$2") ;;
    --encoding) counting+=("$1" "$2") encoding=$2 ;;
    --label-encoding) label_encoding=$2 ;;
    --name-encoding) name_encoding=$2 ;;
    --name-columns) naming+=("$1" "$2") ;;
    --names) names=$2 ;;
    --caption) export KINDRED_CAPTION=$2 && shift ;;
    esac
    shift
done
[[ ! $of_ratings ]] || counting=(--min-rating max --min-lists 5 "${counting[@]}")
encoding=${name_encoding:-${label_encoding:-$encoding}}

paper=("$report/members.tsv" "$report/musicstrands")
[[ $names ]] || exec kin-musicstrands "$events" "${paper[@]}" "${counting[@]}"
kin-cooccur "$events" "${counting[@]}" |
    kin-join --names "$names" "${naming[@]}" ${encoding:+--encoding "$encoding"} |
    kin-musicstrands - "${paper[@]}" --pairs --quiet
