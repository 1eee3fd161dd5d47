# shellcheck shell=bash
# MusicStrands with its listeners' tags in place of genres.
# shellcheck source=datasets/recipes/musicstrands.sh
source "$(dirname "$0")/musicstrands.sh"
