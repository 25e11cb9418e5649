#!/usr/bin/env bash
# Tests what only a process of the command shows: its flags, exit status, standard streams and environment.
# usage: process_test.sh BESET
set -u
beset=$1
directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
cd "$directory" || exit
exec </dev/null
failure_count=0

# expect RULE COMMAND...: counts a failure unless COMMAND succeeds.
expect() {
    "${@:2}" && return
    echo "failed: $1"
    failure_count=$((failure_count + 1))
}
has_text() { [[ $1 == *"$2"* ]]; }
lacks_text() { [[ -n $1 && $1 != *"$2"* ]]; }
roll_with() { printf 'add ana\nroll check ana\n' | "$beset" play srd52 "$@" 2>&1; }

printf 'rules srd52\nadd ana => error=none\n' >failing.beset
printf 'rules srd52\nadd ana\nshow ana => hp=10\n' >passing.beset
echo '{"version": 1, "extends": "srd52"}' >rules.json

expect "--json=true is on" has_text "$(roll_with --json=true)" '{"command"'
expect "--json=false is off" lacks_text "$(roll_with --json=false)" '{"command"'
expect "--real-dice=no is off" lacks_text "$(roll_with --real-dice=no)" 'Roll 1d20'
expect "the last value of a flag wins" lacks_text "$(roll_with --real-dice --real-dice=false)" 'Roll 1d20'
expect "--verbose=false is off" lacks_text "$("$beset" run --verbose=false passing.beset)" 'show'
roll_with --json=maybe >/dev/null
expect "a flag's value must be a boolean" test $? = 2

for arguments in --version --help schema "lint rules.json" "export srd52" "describe srd52" "diff srd51 srd51" \
    "conform savage --fights 1 --moves 5" "run passing.beset" "odds 1d6"; do
    read -ra words <<<"$arguments"
    "$beset" "${words[@]}" >/dev/null
    expect "$arguments succeeds" test $? = 0
    "$beset" "${words[@]}" >&- 2>/dev/null
    expect "$arguments fails if its output does" test $? != 0
done
echo 'add ana' | "$beset" play srd52 --json --autosave closed.json >&- 2>/dev/null
expect "play fails if its output does" test $? = 1
expect "a line is saved though its reply cannot be written" grep -q ana closed.json

for control in $'\e' $'\r' $'\xc2\x9b' $'\xe2\x80\xae'; do
    cp rules.json "a${control}.json"
    cp failing.beset "a${control}.beset"
    for arguments in "lint a${control}.json" "describe a${control}.json" "export a${control}.json" "play b${control}" \
        "run a${control}.beset" "run --json a${control}.beset" "conform b${control}" "odds b${control}" "b${control}"; do
        read -ra words <<<"$arguments"
        expect "${words[0]} escapes control characters" lacks_text "$("$beset" "${words[@]}" 2>&1)" "$control"
    done
done

count_replies() { "$beset" play srd51 --json | wc -l; }
expect "with --json, a line with a CR gets one reply" test "$(printf 'add a\r\nadd b\nkill a\rkill b\n' | count_replies)" -eq 3
expect "with --json, an inner CR is an error" has_text \
    "$(printf 'add a\radd b\n' | "$beset" play srd51 --json)" 'carriage return'
expect "without --json, a CR ends a line" has_text "$(printf 'add a\rshow a\r' | "$beset" play srd51)" 'name=a'
for size in 1048576 1048577 1048578 3000000; do
    expect "a line of $size bytes gets one reply" test "$(printf '%-*s\nadd b\n' $size 'add a' | count_replies)" -eq 2
done
for name in ana bo; do
    expect "rules can come from process substitution" has_text \
        "$(echo "add $name" | "$beset" play <(cat rules.json) --json --files . --autosave piped.json)" '"ok":true'
done
echo '{"version": 1, "extends": "rules.json"}' >derived.json
for files in . ./ "$PWD" "../${PWD##*/}"; do
    expect "--files $files allows its files" lacks_text \
        "$(printf 'rules derived.json\nsave s.json\nload s.json\n' | "$beset" play --json --files "$files")" error
done

mkdir -p home/.local/state/beset relative/beset
chmod 755 home/.local/state/beset
cp closed.json home/.local/state/beset/fight-1.json
expect "a relative XDG_STATE_HOME is ignored" has_text \
    "$(echo table | HOME=$PWD/home XDG_STATE_HOME=relative "$beset" play --resume)" ana
expect "--resume names its file" has_text "$(HOME=$PWD/home XDG_STATE_HOME='' "$beset" play --resume 2>&1)" fight-1.json
expect "the state directory is private" test -n "$(find home/.local/state/beset -prune -perm 700)"

expect "an argument in square brackets is read whole" has_text "$("$beset" odds '[1d6,]' 2>&1)" 'bad dice "[1d6,]"'
expect "dice may start with a minus sign" has_text "$("$beset" odds -1d4)" "mean: -2.5"

exit $((failure_count != 0))
