#!/usr/bin/env bash
# Checks the include layers and the number of public headers, with no compiler. Prints each violation.
set -euo pipefail
cd "$(dirname "$0")/../.."

max_public_header_count=86
exit_status=0

report_violations() {
    printf 'error: %s\n%s\n' "$1" "$2"
    exit_status=1
}

# check_layer NAME DIRECTORIES ALLOWED: the files in DIRECTORIES, under include/beset, may include only each other and
# ALLOWED. Both are alternatives of a regular expression. Of other libraries, only fmt, nlohmann and catch2 are checked.
layer_directories=()
check_layer() {
    local violations
    layer_directories+=("$2")
    violations=$(grep -rnE '^ *# *include *("|<(beset|fmt|nlohmann|catch2)/)' include/beset |
        grep -E "^include/beset/($2)/" | grep -vE "include <(beset/)?($2${3:+|$3})/") || return 0
    report_violations "the layer '$1' may include only: $2${3:+|$3}" "$violations"
}

base='base|detail/util'
dice='dice|detail/dice'
rules='rules|detail/compiler'
play='play|detail/engine'
systems='systems|detail/systems'
rulesets='rulesets|detail/rulesets'
odds='odds|detail/odds'
text='text|detail/text|detail/grammar'
json='json|detail/json'
testing='testing|detail/testing'
script='script|detail/script'
up_to_play="$base|$dice|$rules|$play"
core="$up_to_play|$systems|$rulesets|$odds"

check_layer base "$base" ""
check_layer dice "$dice" "$base"
check_layer rules "$rules" "$base|$dice"
check_layer play "$play" "$base|$dice|$rules"
check_layer systems "$systems" "$up_to_play"
check_layer rulesets "$rulesets" "$up_to_play|$systems"
check_layer odds "$odds" "$up_to_play"
check_layer text "$text" "$core|fmt"
check_layer json "$json" "$core|$text|fmt|nlohmann"
check_layer testing "$testing" "$core|$text|fmt|catch2"
check_layer script "$script" "$core|$text|$json|$testing|fmt|nlohmann"

if violations=$(find include -type f | grep -vE "^include/beset/($(IFS='|' && echo "${layer_directories[*]}"))/"); then
    report_violations "these files are in no layer of $0" "$violations"
fi

for directory in apps examples bindings; do
    if [[ -d $directory ]] && violations=$(grep -rnE '^ *# *include.*beset/detail/' $directory); then
        report_violations "$directory/ may include nothing from beset/detail/" "$violations"
    fi
done

public_header_count=$(find include -name '*.hpp' ! -path '*/detail/*' | wc -l)
if ((public_header_count > max_public_header_count)); then
    report_violations "there are $((public_header_count)) public headers, and the limit is $max_public_header_count" \
        "Move internal headers to include/beset/detail/."
fi
exit $exit_status
