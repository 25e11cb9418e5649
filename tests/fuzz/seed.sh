#!/usr/bin/env bash
# usage: seed.sh TARGET DIRECTORY. Creates DIRECTORY/seeds and DIRECTORY/words, its dictionary, from the project's own files.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir "$2/seeds"
cd "$2/seeds"

printf '"%s"\n' kh kl d20 '1d1!' 1000d10000 1000000000 2147483647 -2147483648 32767 65535 255 >../words
printf '"%s"\n' '[fire]' 500000 0,0 centre= to= features= unless= without= on-save=none >>../words
[[ $1 == notation ]] || grep -rhoE '"[a-z][a-z.-]{1,24}"' "$root/include/beset" | sort -u >>../words

case $1 in
    notation)
        printf 2d6+3 >plain
        printf '4d6kh3 - 2D20kl1 + d8! - 1000000000' >mixed
        ;;
    script) # A file for each case, under its rules.
        find "$root/tests/cases" -name '*.beset' -exec awk '
            /^rules / { if (file) close(file); file = ""; rules = $0; next }
            /^use / && !file { rules = rules "\n" $0; next }
            /^case / { if (file) close(file); file = ++count; print rules >file }
            file && !/^(#|odds fight|worth)/ { print >file }' {} +
        ;;
    rules) # Rules that extend nothing are the quickest to try.
        cp "$root"/examples/homebrew/*.json "$root"/tests/fuzz/*.json .
        for base in srd52 savage kronorus; do
            sed "s/\"version\": [0-9]*,/& \"extends\": \"$base\",/" "$root/tests/cases/mechanisms.json" >"$base.json"
        done
        ;;
    save) grep -rl --include='*.json' '"beset-save"' "$root/tests" | xargs -I {} cp {} . ;;
esac
