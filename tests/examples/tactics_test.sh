#!/usr/bin/env bash
# Drives the tactics game through its input. Usage: tactics_test.sh PROGRAM
# With the seed 1, Mira acts first, from c6; then the archer, the wolf and Nyx.
set -euo pipefail

program=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
cd "$directory"
check_count=0

# play_lines LINE...: puts the transcript in $output.
play_lines() {
    output=$(printf '%s\n' "$@" | "$program" --seed "${seed:-1}") || fail_test "the exit status is $?"
}

fail_test() {
    printf '%s\n\nFAILED: %s: %s\n' "$output" "$title" "$1"
    exit 1
}
expect_text() {
    local text
    for text; do
        [[ $output == *"$text"* ]] || fail_test "the output lacks '$text'"
        ((++check_count))
    done
}
expect_no_text() {
    [[ $output != *"$1"* ]] || fail_test "the output has '$1'"
    ((++check_count))
}
expect_equal_files() {
    diff "$1" "$2" || fail_test "$1 and $2 differ"
    ((++check_count))
}

title="The board and the menu show units, costs, targets and refusals"
play_lines actions "sleep ogre" y actions "status ogre"
expect_text " 6 + + M = + + + + + . = c . .    ogre    [||||||||||] 85/85" \
    "magic-missile  action, level 1 slot         up to 3 of Brom Nyx Sela ogre archer cultist" \
    "fireball       not now: it has already spent a slot in this turn" \
    "fire-bolt      not now: not enough action left" \
    "sleep: from Mira, rounds left: 10, needs concentration" "incapacitated: part of sleep"

title="A preview has the odds and their reasons, and changes nothing"
play_lines "save before.json" "fire-bolt cultist" n "save after.json" end "attack ogre" n
# +6 against 13 and 2 of cover needs a 9. Then 2d10 on 11 faces and 4d10 on one make 7.15.
expect_text "Mira hits: 60% (critical 5%)" "+2: cover" "cultist: 7.2 damage on average (0 to 40)"
# +7 and 2 for height against 12 needs a 3.
expect_text "Nyx hits: 90% (critical 5%)" "+2: high ground"
expect_equal_files before.json after.json

title="An area has exact odds when it catches its caster"
play_lines "fireball e5" n
expect_text "Mira saves: 45%" "Mira: 21.6 damage on average (4 to 48)"

title="Walls block moves, spells and areas"
play_lines "move g1" "fireball f1" n "move c3" "fire-bolt archer" "fireball g2"
expect_text "error: there is no path to g1" "Brom saves: 35%" \
    "error: cannot use fire-bolt: something is in the way" "error: cannot use fireball: something is in the way"
expect_no_text "ogre saves"

title="Leaving a foe's reach provokes an attack, unless the unit disengaged"
# Mira is put next to the ogre, by an edit of her coordinates.
sed 's/"x": 10,/"x": 40,/' before.json >adjacent.json
play_lines "load adjacent.json" "move g6" y
expect_text "This move provokes an attack" "ogre acts: opportunity-attack, on Mira"
play_lines "load adjacent.json" disengage y "move g6"
expect_text "Mira moves to g6"
expect_no_text "opportunity-attack"

title="Undo restores the state and the dice, also across the opponents' turns"
play_lines "save before.json" "move d7" "magic-missile ogre" y end undo undo undo "save after.json" undo
expect_text "ogre takes" "Nyx's turn begins" "error: there is no command to undo"
expect_equal_files before.json after.json

title="A loaded fight continues as the saved one does"
play_lines "sleep ogre" y "save first.json" end auto "save expected.json"
seed=2 play_lines "load first.json" "save second.json" end auto "save actual.json"
expect_equal_files first.json second.json
expect_equal_files expected.json actual.json

title="A save opens when the entities get other ids"
sed -e '/"units"/,$ { s/"Mira"/"-"/; s/"ogre"/"Mira"/; s/"-"/"ogre"/; }' first.json >swapped.json
play_lines "load swapped.json" "status ogre"
expect_text "ogre at j5: 85/85 hp" "sleep: from Mira"

title="A load or a save that fails changes nothing"
sed 's/"name": "sleep"/"name": "sleeep"/' first.json >misspelt.json
echo "some notes" >notes.txt
play_lines "save before.json" "load misspelt.json" "load notes.txt" "load absent.json" "save notes.txt" "save after.json"
expect_text "unknown condition 'sleeep'" "'notes.txt' is not a save of this game" "'absent.json' does not exist" \
    "'notes.txt' exists and is not a save of this game"
expect_equal_files before.json after.json
expect_equal_files notes.txt <(echo "some notes")

title="Bad input is an error that names its cause, and changes nothing"
play_lines "save before.json" "dance {}" move "move z9" "move n9" "move e5" attack "attack dragon" "attack ogre" \
    "attack mira" fireball "end now" "save after.json"
expect_text "'dance' is not a command" "move needs a square from a1 to n9" "cannot move 55 ft to n9" "Brom is at e5" \
    "attack needs a target" "unknown unit 'dragon'" "ogre is 35 ft away, and the sling reaches 30 ft" \
    "a unit cannot attack itself" "fireball needs one square" "unexpected 'now' after end"
expect_equal_files before.json after.json
if output=$("$program" --seed x 2>&1 </dev/null); then fail_test "--seed x is accepted"; fi
expect_text "--seed needs a whole number"

title="Case, spacing and short names make no difference"
play_lines "magic-missile ogre cultist" y "save expected.json"
play_lines $'  Magic  MISSILE j5,\tCult\r' YES "save actual.json"
expect_equal_files expected.json actual.json

title="A seeded fight is played to its end"
# shellcheck disable=SC2046  # Each word is a line.
play_lines $(printf 'auto %.0s' {1..40})
expect_text "Victory!" "ogre dies" "error: the fight is over"

echo "tactics: $check_count checks passed"
