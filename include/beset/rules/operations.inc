// The operation table: one row for each `Op`. The enumeration, `op_info`, the C++ words, the rule-file grammar, the
// English descriptions, the schema and the reference are generated from it.
//
// BESET_NODE(op, category, payload, reads)                           has no spelling of its own
// BESET_WORD(op, category, payload, reads, spelling, slots, English[, precedence])
// BESET_VALUE(op, category, C++ type, reads, spelling, English)      has no operands; also defines `dsl::op`
// BESET_EFFECT(op, operand count, targets, spelling, English[, slots])                   also defines `dsl::op(…)`
//
// `category` is an `OpCategory`, `payload` a `Payload`, `reads` bits of `Reads`, and `targets` bits of `Targets`.
// A file defines the macros that it needs before it includes this one. A macro that it leaves undefined expands to
// the next more general one, and BESET_NODE to nothing.
// clang-format off
#ifndef BESET_NODE
#define BESET_NODE(op, category, payload, reads)
#endif
#ifndef BESET_WORD
#define BESET_WORD(op, category, payload, reads, ...) BESET_NODE(op, category, payload, reads)
#endif
#ifndef BESET_VALUE
#define BESET_VALUE(op, category, Type, reads, spelling, text) BESET_WORD(op, category, none, reads, spelling, {}, text)
#endif
#ifndef BESET_EFFECT
#define BESET_EFFECT(op, ...) BESET_NODE(op, effect, none, 0)
#endif

// Amounts and tests. `evaluate` gives them meaning.
BESET_NODE(number, amount, none, 0)  // value.
BESET_WORD(ability_word, amount, ability, 0, "ability", {{"ability", SlotType::ability}}, "{0}")
BESET_WORD(skill_word, amount, none, 0, "skill", {{"skill", SlotType::skill}}, "{0}")
BESET_WORD(type_word, amount, damage_type, 0, "type", {{"type", SlotType::type}}, "{0}")
BESET_WORD(place_word, amount, none, 0, "place", {{"place", SlotType::place}}, "{0}")
BESET_WORD(dice, amount, none, random, "dice", {{"count", SlotType::amount}, {"sides", SlotType::amount}},
           "{0} dice of {1} sides")
BESET_VALUE(value, amount, Amount, instance | instance_value, "value", "the value")
BESET_VALUE(stacks, amount, Amount, instance, "stacks", "the stack count")
BESET_VALUE(dc, amount, Amount, instance | instance_dc, "dc", "the DC")
BESET_VALUE(scratch, amount, Amount, instance | instance_scratch, "scratch", "the running count")
BESET_VALUE(origin_level, amount, Amount, instance, "origin-level", "the level of the action that applied it")
BESET_VALUE(tag, amount, Amount, instance, "tag", "the tag")
BESET_WORD(stat, amount, stat, sheet | stat_effects, "stat", {a_stat}, "{its} {0}")
BESET_WORD(sheet_stat, amount, stat, sheet, "sheet", {a_stat}, "{its} written {0}")
BESET_WORD(stacks_of, amount, condition, conditions, "stacks-of", {a_condition}, "{its} {0} count")
BESET_WORD(tagged_stacks, amount, condition, conditions | instance, "tagged-stacks", {a_condition},
           "{its} {0} count with this tag")
BESET_WORD(add, amount, none, 0, "+", {an_amount, an_amount}, "{0} + {1}", Precedence::sum)
BESET_WORD(subtract, amount, none, 0, "-", {an_amount, an_amount}, "{0} − {1}", Precedence::sum)
BESET_WORD(multiply, amount, none, 0, "*", {an_amount, an_amount}, "{0} × {1}", Precedence::product)
BESET_WORD(divide, amount, none, 0, "/", {an_amount, an_amount}, "{0} ÷ {1}", Precedence::product)
BESET_WORD(least, amount, none, 0, "min", {an_amount, an_amount}, "the lesser of {0} and {1}")
BESET_WORD(most, amount, none, 0, "max", {an_amount, an_amount}, "the greater of {0} and {1}")
BESET_WORD(mix, amount, none, 0, "mix", {an_amount, an_amount}, "a hash of {0} and {1}")
BESET_WORD(choose, amount, none, 0, "if", {a_test, {"yes", SlotType::amount}, {"no", SlotType::amount}},
           "{1} if {0}, else {2}")
BESET_WORD(lookup, amount, none, 0, "lookup", {{"index", SlotType::amount}, {"entries", SlotType::amounts}},
           "entry {0}, counting from 0, of {1}")
BESET_WORD(ignoring, suffix, condition, conditions, "ignoring", {a_condition, an_amount}, "{1} (leaving {0} aside)")
BESET_WORD(equal, test, none, 0, "==", {an_amount, an_amount}, "{0} <is|is not> {1}", Precedence::comparison)
BESET_WORD(less, test, none, 0, "<", {an_amount, an_amount}, "{0} is <less than|at least> {1}", Precedence::comparison)
BESET_WORD(at_most, test, none, 0, "<=", {an_amount, an_amount}, "{0} is <at most|more than> {1}", Precedence::comparison)
BESET_WORD(both, test, none, 0, "and", {a_test, a_test}, "{0} <and|or> {1}", Precedence::both)
BESET_WORD(either, test, none, 0, "or", {a_test, a_test}, "{0} <or|and> {1}", Precedence::either)
BESET_WORD(negate, test, none, 0, "not", {a_test}, "it is not so that {0}", Precedence::negation)
BESET_WORD(has, test, condition, conditions, "has", {a_condition}, "{it} <has|does not have> {0}")
BESET_WORD(may, test, permit, conditions | life, "may", {a_permit}, "{it} is <allowed|forbidden> '{0}'")
BESET_VALUE(dead, test, Test, life, "dead", "{it} is <dead|alive>")
BESET_WORD(flagged, test, instance_flag, instance, "flagged", {{"flag", SlotType::instance_flag}},
           "this <was|was not> applied with {0}")
BESET_VALUE(has_source, test, Test, instance, "has-source", "this has <a|no> source")
BESET_VALUE(amount, amount, Amount, amount, "amount", "the amount")
BESET_WORD(local, amount, local, locals, "local", {{"local", SlotType::local}}, "{0}")
BESET_VALUE(total, amount, Amount, outcome | total, "total", "the roll's total")
BESET_VALUE(natural, amount, Amount, outcome | total, "natural", "the natural roll")
BESET_VALUE(raises, amount, Amount, outcome | total, "raises", "the number of raises")
BESET_WORD(arg, amount, arg, args, "arg", {{"argument", SlotType::arg}}, "the stated {0}")
BESET_VALUE(distance, amount, Amount, space, "distance", "the distance")
BESET_VALUE(dice_count, amount, Amount, damage_dice, "dice-count", "the number of damage dice")
BESET_VALUE(ability, amount, WordAmount<Ability>, ability, "ability", "the ability")
BESET_VALUE(place, amount, WordAmount<Place>, place, "place", "the place")
BESET_VALUE(action_name, amount, Amount, action, "action-name", "a hash of the action's name")
BESET_WORD(spent, amount, budget, turn, "spent", {a_budget}, "{its} spent {0}")
BESET_WORD(of, suffix, role, remote, "of", {a_role, an_amount}, "{1}, asked about {0}")
BESET_WORD(native, amount, function, sheet | flags, "native", {a_name}, "the result of the C++ function {0}")
BESET_WORD(flag, test, flag, flags, "flag", {{"flag", SlotType::flag}}, "{0}")
BESET_WORD(roll_in, test, none, roll, "rolling", {{"rolls", SlotType::rolls}}, "the roll <is|is not> {0}")
BESET_WORD(ability_in, test, none, ability, "with", {{"abilities", SlotType::qualities}}, "the ability <is|is not> {0}")
BESET_WORD(skill_in, test, none, skill, "with", {{"skills", SlotType::qualities}}, "the skill <is|is not> {0}")
BESET_WORD(type_in, test, damage_type, damage_type, "with", {{"types", SlotType::qualities}}, "the damage <is|is not> {0}")
BESET_NODE(arg_is, test, arg, args)  // value: an Arg; aux: the index of one of its words.
BESET_VALUE(place_is_tag, test, Test, place | instance, "place-is-tag", "the place <is|is not> the tagged one")
BESET_VALUE(stat_is_tag, test, Test, subject | instance, "stat-is-tag", "the stat <is|is not> the tagged one")
BESET_WORD(doing, test, action, action, "doing", {{"action", SlotType::name}}, "the action <is|is not> {0}")
BESET_WORD(applying, test, condition, applying, "applying", {a_condition}, "the new condition <is|is not> {0}")
BESET_WORD(has_from, test, condition, conditions | remote, "has-from-bearer", {a_condition},
           "{it} <has|does not have> {0} from the bearer")
BESET_WORD(can, test, permit, sheet | conditions | life | turn, "can", {a_permit}, "{it} <has|has no> '{0}' available")
BESET_VALUE(success, test, Test, outcome, "success", "the roll <succeeded|failed>")
BESET_VALUE(critical, test, Test, outcome, "critical", "the roll <was|was not> critical")
BESET_VALUE(fumble, test, Test, outcome, "fumble", "the roll <was|was not> a fumble")
BESET_VALUE(fresh, test, Test, instance | turn, "fresh", "this <was|was not> gained in the bearer's present turn")
BESET_VALUE(direct, test, Test, part, "direct", "this <was applied directly|came with another condition>")
BESET_VALUE(own_turn, test, Test, turn, "own-turn", "it <is|is not> {its} turn")
BESET_VALUE(in_combat, test, Test, turn, "in-combat", "combat <is|is not> running")
BESET_VALUE(has_damage, test, Test, action, "has-damage", "the action <has|has no> damage")
BESET_VALUE(deals_damage, test, Test, action, "deals-damage", "the action <can|cannot> deal damage")
BESET_VALUE(other_is_bearer, test, Test, other, "other-is-bearer", "the other creature <is|is not> the bearer")
BESET_VALUE(other_is_source, test, Test, other | source, "other-is-source", "the other creature <is|is not> the source")
BESET_VALUE(other_is_ally, test, Test, other | remote | sheet, "other-is-ally",
            "the other creature <is|is not> a living ally")
BESET_VALUE(toward_source, test, Test, toward | source, "toward-source", "the move <is|is not> toward the source")
BESET_VALUE(source_in_sight, test, Test, source | sight, "source-in-sight", "{it} <can|cannot> see the source")
BESET_VALUE(other_in_sight, test, Test, other | sight, "other-in-sight", "{it} <can|cannot> see the other creature")
BESET_VALUE(stated_skill, amount, WordAmount<Skill>, skill, "skill", "the skill")
BESET_VALUE(incoming_type, amount, WordAmount<DamageType>, damage_type, "damage-type", "the damage type")
BESET_WORD(typed, amount, none, 0, "typed", {an_amount, {"type", SlotType::type_amount}}, "{0} {1}")
BESET_VALUE(target_number, amount, Amount, outcome | total, "target-number", "the number to beat")
BESET_VALUE(other_natural, amount, Amount, outcome | total, "other-natural", "the natural roll that did not count")
BESET_WORD(can_turn, test, none, outcome | total | rolls_dice, "can-turn", {an_amount},
           "adding {0} <can|cannot> change the roll's result")
BESET_WORD(save_against, test, condition, applying, "against", {a_condition}, "that <is|is not> on account of {0}")
BESET_WORD(caused_by, test, action, action, "caused-by", {an_action}, "that <comes|does not come> from {0}")
BESET_WORD(arg_default, amount, arg, action, "default", {{"argument", SlotType::arg}}, "the action's default {0}")
BESET_WORD(immune, test, condition, conditions, "immune", {a_condition}, "{it} <is|is not> immune to {0}")
BESET_WORD(lists, test, action, conditions, "lists", {an_action}, "{it} <lists|does not list> {0}")
BESET_WORD(uses_left, amount, counted, conditions | turn, "uses-left", {a_condition}, "{its} remaining uses of {0}")
BESET_WORD(budget_left, amount, budget, sheet | conditions | turn, "left", {a_budget}, "{its} remaining {0}")
BESET_WORD(has_budget, test, budget, sheet, "has-budget", {a_budget}, "{its} sheet <gives|does not give> {0}")
BESET_WORD(ally, test, role, sheet | remote, "ally", {a_role}, "{it} <is|is not> an ally of {0}")
BESET_WORD(sees, test, role, sight, "sees", {a_role}, "{it} <can|cannot> see {0}")
BESET_WORD(distance_to, amount, role, space | remote, "distance-to", {a_role}, "{its} distance to {0}")
BESET_VALUE(end_distance, amount, Amount, space | toward, "end-distance", "the distance to the other end of the move")
BESET_WORD(any_near, test, none, space | remote, "any-near", {a_radius, a_test},
           "<some|no> other creature within {0} of {it} is such that {1}")
BESET_WORD(count_near, amount, none, space | remote, "count-near", {a_radius, a_test},
           "the number of other creatures within {0} of {it} such that {1}")

// Steps. `run_step` gives them meaning. They act on `Role::self`: the bearer, until `on` or `each_ally` changes it.
BESET_NODE(sequence, step, none, 0)  // [steps…].
BESET_WORD(branch, step, none, 0, "if", {a_test, {"then", SlotType::step}, make_optional_slot("else", SlotType::step)},
           "if {0}:{1}[otherwise:{2}]")
BESET_WORD(pick, step, none, rolls_dice, "pick", {an_amount, {"among", SlotType::cases}}, "{0} picks one of:{1}")
BESET_WORD(table, step, none, rolls_dice, "table", {an_amount, {"rows", SlotType::steps}}, "{0} selects a row:{1}")
BESET_WORD(row, step, none, 0, "row", {{"min", SlotType::amount}, {"to", SlotType::amount}, {"do", SlotType::steps}},
           "from {0} to {1}:{2}")
BESET_WORD(ask, step, none, 0, "ask", {a_name, {"yes", SlotType::step}, make_optional_slot("no", SlotType::step),
           make_option_slot("default", SlotType::test, Op::choice)},
           "if {it} chooses {0}[ (by default {3})]:{1}[otherwise:{2}]")
BESET_WORD(on, step, role, 0, "as", {a_role, {"do", SlotType::steps}}, "with {0} as the creature:{1}")
BESET_WORD(each_ally, step, none, 0, "each-ally", {{"steps", SlotType::steps}}, "for each living ally:{0}")
BESET_WORD(each_target, step, none, 0, "each-target", {{"steps", SlotType::steps}, times},
           "with each target as the other creature[, in turn, {1} times in all]:{0}")
BESET_WORD(each_near, step, none, 0, "each-near", {a_radius, guard, make_option_slot("most", SlotType::amount, Op::with_times),
           {"do", SlotType::steps}}, "for each other creature within {0} of {it}[, {1}][, at most {2}]:{3}")
BESET_WORD(repeat, step, none, rolls_dice, "repeat", {an_amount, {"do", SlotType::steps}}, "{0} times:{1}")
BESET_WORD(take, step, action, 0, "take", {an_action, to, a_choice, make_optional_slot("then", SlotType::step), with_level,
           make_option_slot("upcast", SlotType::yes, Op::upcast)},
           "{it} takes the action {0}[ on {1}][ at level {4}][, at a higher level if it must{5}][, if it chooses to (by default {2})]"
           "[, and if it does, with that action's result as the roll:{3}]")
BESET_WORD(let, step, local, rolls_dice, "let", {{"local", SlotType::local}, {"be", SlotType::amount}}, "let {0} be {1}")
BESET_WORD(harm, step, none, rolls_dice, "harm", {an_amount, of_type, at_place},
           "{it} takes damage of {0}[ (type: {1})][ (place: {2})]")
BESET_WORD(lose, step, none, rolls_dice, "lose", {an_amount, at_place}, "{it} loses health equal to {0}[ (place: {1})]")
BESET_WORD(heal, step, none, rolls_dice, "heal", {an_amount, at_place, to}, "{it} heals[ {2}] by {0}[ (place: {1})]")
BESET_WORD(shield, step, none, rolls_dice, "shield", {an_amount, to}, "{it} <gains|gives> temporary health of {0}[ to {1}]")
BESET_WORD(deal, step, none, rolls_dice, "deal", {an_amount, of_type, at_place, to, from, a_save, with_dc,
           make_option_slot("save-negates", SlotType::yes, Op::save_negates), make_option_slot("as-incoming", SlotType::yes, Op::as_incoming),
           with_flag, make_option_slot("splash", SlotType::amount, Op::with_splash)},
           "{it} <is dealt|deals> damage of {0}[ (type: {1})][ (place: {2})][ to {3}][ and all within {10} of it][ from {4}]"
           "[, like the incoming damage{8}][, flagged {9}][, with a {5} save][ (DC: {6})][ for {7}]")
BESET_WORD(make_attack, step, role, 0, "attack", {a_role, make_option_slot("damage", SlotType::amount, Op::with_damage), of_type,
           make_option_slot("bonus", SlotType::amount, Op::with_bonus), with_ability, with_flag},
           "{it} attacks {0}[ for {1}][ (type: {2})][ at a bonus of {3}][ with {4}][, flagged {5}]")
BESET_WORD(add_damage, step, none, takes_riders | rolls_dice, "add-damage", {an_amount, of_type},
           "the damage gains {0}[ (type: {1})]")
BESET_WORD(apply, step, condition, 0, "apply", {a_condition, with_stacks, with_value, with_dc, with_tag, from,
           make_optional_slot("lasts", SlotType::clock), make_option_slot("inherit", SlotType::yes, Op::inherit), to, a_save,
           make_option_slot("repeat-save", SlotType::ability_amount, Op::with_repeat_save),
           make_option_slot("concentration", SlotType::test, Op::with_concentration),
           make_option_slot("without", SlotType::condition, Op::without),
           make_option_slot("flag", SlotType::instance_flag, Op::with_instance_flag), with_flag},
           "{it} <gains|gives> {0}[ (stacks: {1})][ (value: {2})][ (DC: {3})][ (tag: {4})][ to {8}][ from {5}][ {6}]"
           "[, with the source, clock and concentration of this{7}][, unless <it|the recipient> makes a {9} save]"
           "[, until <it|the recipient> makes a {10} save at the end of a turn][ (concentration: {11})][, without {12}][, with {13}][, flagged {14}]")
BESET_WORD(remove, step, condition, 0, "remove", {a_condition, with_stacks, with_tag, from},
           "{it} loses {0}[ (stacks: {1})][ (tag: {2})][ that came from {3}]")
BESET_WORD(end, step, none, instance, "end", {}, "this ends")
BESET_WORD(end_each, step, none, 0, "end-each", {a_test, make_optional_slot("on-success-of", SlotType::step)},
           "each of {its} conditions ends for which {0}[, if this roll for it succeeds:{1}]")
BESET_WORD(save_again, step, none, instance, "save-again", {}, "the repeat save of this is made now")
BESET_WORD(save_again_with_advantage, step, none, instance, "save-again-with-advantage", {},
           "the repeat save of this is made now, with advantage")
BESET_WORD(restack, step, none, instance | rolls_dice, "restack", {an_amount}, "the stack count changes by {0}")
BESET_WORD(set_value, step, none, instance | instance_value | rolls_dice, "set-value", {an_amount},
           "the value becomes {0}")
BESET_WORD(set_scratch, step, none, instance | instance_scratch | rolls_dice, "set-scratch", {an_amount},
           "the running count becomes {0}")
BESET_WORD(set_stat, step, written_stat, rolls_dice, "set", {a_stat, {"to", SlotType::amount}},
           "{its} written {0} becomes {1}")
BESET_WORD(kill, step, none, 0, "die", {}, "{it} dies")
BESET_WORD(revive, step, none, 0, "revive", {}, "{it} lives again, with at least 1 health")
BESET_WORD(push, step, none, rolls_dice, "push", {an_amount, from}, "{it} is pushed away[ from {1}] by {0}")
BESET_WORD(teleport, step, none, 0, "teleport", {}, "{it} appears at the action's centre")
BESET_WORD(roll, step, roll, 0, "roll", {a_roll, with_ability, make_option_slot("skill", SlotType::skill_amount, Op::with_skill), with_dc,
           make_option_slot("modifier", SlotType::amount, Op::with_modifier), make_option_slot("against", SlotType::role, Op::against),
           make_option_slot("as-asked", SlotType::yes, Op::as_asked), with_flag},
           "{it} makes one {0} roll[ with {1}][ ({2})][ (DC: {3})][ modified by {4}][ against {5}][, as asked{6}][, flagged {7}]")
BESET_WORD(report, step, none, action_result, "report", {a_test, {"raises", SlotType::amount}},
           "the action succeeds if {0}, with raises of {1}")
BESET_WORD(tell, step, none, rolls_dice, "tell", {a_name, make_optional_slot("amount", SlotType::amount)},
           "the host is told {0}[ ({1})]")
BESET_WORD(cancel, step, none, cancellable, "cancel", {}, "that is cancelled")
BESET_WORD(postpone, step, none, postponable, "postpone", {}, "the action counts as done, but has no effect now")
BESET_WORD(refund, step, none, postponable, "refund", {}, "the action spends no uses and no declared budget")
BESET_WORD(set_amount, step, none, settable_amount | rolls_dice, "set-amount", {an_amount}, "the amount becomes {0}")
BESET_WORD(boost, step, none, boostable | rolls_dice, "boost", {an_amount}, "the roll gains {0}")
BESET_WORD(grant_advantage, step, none, settable_mode, "grant-advantage", {}, "the roll has advantage")
BESET_WORD(impose_disadvantage, step, none, settable_mode, "impose-disadvantage", {}, "the roll has disadvantage")
BESET_WORD(retarget, step, role, retargetable, "retarget", {a_role}, "the attack is made on {0} instead")
BESET_WORD(reroll, step, none, revisable, "reroll", {}, "the die that counted is rolled again")
BESET_WORD(reroll_keep_best, step, none, revisable, "reroll-keep-best", {},
           "the die that counted is rolled again, and the better counts")
BESET_WORD(raise_target, step, none, revisable | rolls_dice, "raise-target", {an_amount}, "the number to beat gains {0}")
BESET_WORD(shift_degree, step, none, revisable | rolls_dice, "shift-degree", {an_amount},
           "the roll's degree of success changes by {0}")
BESET_WORD(succeed, step, none, revisable, "succeed", {}, "the roll succeeds")
BESET_WORD(fail, step, none, revisable, "fail", {}, "the roll fails")
BESET_WORD(spend, step, budget, rolls_dice, "spend", {a_budget, an_amount, with_level},
           "{it} spends {1} of {its} {0} budget[ (level: {2})]")
BESET_WORD(spend_uses, step, counted, rolls_dice, "spend-uses", {a_condition, an_amount}, "{it} spends {1} of {its} uses of {0}")
BESET_WORD(refill, step, none, 0, "refill", {}, "{its} turn's budget refills")
BESET_WORD(grant_turn, step, none, 0, "grant-turn", {}, "{it} gets an extra turn after this one")
BESET_WORD(call, step, function, sheet, "call", {a_name}, "the C++ function {0} runs")

// Options, which follow the operands of an effect, a step or a clause.
BESET_NODE(when, option, none, 0)  // [test].
BESET_NODE(each, option, none, 0)  // Every instance counts, not just the strongest.
BESET_NODE(group, option, none, 0)  // text: of the effects in one group only the best bonus and the worst penalty count.
BESET_NODE(priority, option, none, 0)  // value: hooks with a lower one run first; the default is 0.
BESET_NODE(with_stacks, option, none, rolls_dice)  // [amount].
BESET_NODE(with_value, option, none, rolls_dice)  // [amount].
BESET_NODE(with_dc, option, none, rolls_dice)  // [amount].
BESET_NODE(with_tag, option, none, rolls_dice)  // [amount].
BESET_NODE(with_type, option, none, rolls_dice)  // [amount].
BESET_NODE(with_place, option, none, rolls_dice)  // [amount].
BESET_NODE(with_ability, option, none, rolls_dice)  // [amount].
BESET_NODE(with_skill, option, none, rolls_dice)  // [amount].
BESET_NODE(with_modifier, option, none, rolls_dice)  // [amount].
BESET_NODE(with_bonus, option, none, rolls_dice)  // [amount].
BESET_NODE(with_damage, option, none, rolls_dice)  // [amount].
BESET_NODE(with_times, option, none, rolls_dice)  // [amount].
BESET_NODE(with_save, option, none, rolls_dice)  // [an ability].
BESET_NODE(with_repeat_save, option, none, rolls_dice)  // [an ability].
BESET_NODE(with_level, option, none, 0)  // [amount]: of a budget that has levels.
BESET_NODE(with_splash, option, none, 0)  // [amount]: a radius around each recipient.
BESET_NODE(with_width, option, none, 0)  // [amount]: of an area that extends from the actor toward the centre.
BESET_NODE(from_centre, option, none, 0)  // A range is from the centre of the instance that offers the action.
BESET_NODE(upcast, option, none, 0)  // If the action is not legal at its level, the higher ones are tried.
BESET_NODE(with_uses, option, none, 0)  // [amount] that a hook spends of its entry's uses.
BESET_NODE(with_recharge, option, none, 0)  // [amount]: the lowest face that restores the uses.
BESET_NODE(with_die, option, none, 0)  // [amount]: the sides of the recharge die.
BESET_NODE(with_concentration, option, none, 0)  // [test].
BESET_NODE(with_flag, option, flag, 0)  // value: a Flag of what the step does.
BESET_NODE(with_instance_flag, option, instance_flag, 0)  // value: its index.
BESET_NODE(without, option, condition, 0)  // text: a part that the new instance omits.
BESET_NODE(watch_radius, option, none, 0)  // [a literal number]: the hook is on the events of others within it.
BESET_NODE(choice, option, none, 0)  // [test]: the bearer is asked, and this is the default answer.
BESET_NODE(pays, option, budget, 0)  // value: a Permit of which a hook spends one.
BESET_NODE(save_negates, option, none, 0)  // A successful save avoids all the damage, not half.
BESET_NODE(as_incoming, option, none, 0)  // The damage has the type, magic and arguments of the event's.
BESET_NODE(to, option, role, 0)  // value: a Role.
BESET_NODE(from, option, role, 0)  // value: a Role.
BESET_NODE(against, option, role, 0)  // value: a Role.
BESET_NODE(as_asked, option, none, 0)  // The keys given with the action apply to this roll, and win over its options.
BESET_NODE(inherit, option, none, 0)  // The new instance takes this one's source, clock, repeat save, concentration and flags.
BESET_WORD(until_start, clock, role, 0, "until-start", {a_role}, "until the start of the next turn of {0}")
BESET_WORD(until_end, clock, role, 0, "until-end", {a_role}, "until the end of the next turn of {0}")
BESET_WORD(this_turn, clock, none, 0, "this-turn", {}, "until this turn ends")
BESET_WORD(rounds, clock, none, rolls_dice, "rounds", {an_amount}, "for {0} rounds")

// Effects. aux: a Scope; value: a mask of subjects. One with no operand sets its bit in `EffectFlags`.
BESET_EFFECT(advantage, 0, on_rolls, "advantage", "advantage on {0}")
BESET_EFFECT(disadvantage, 0, on_rolls, "disadvantage", "disadvantage on {0}")
BESET_EFFECT(deny_advantage, 0, on_rolls, "deny-advantage", "no advantage on {0}")
BESET_EFFECT(auto_fail, 0, on_rolls, "auto-fail", "automatic failure of {0}")
BESET_EFFECT(auto_critical, 0, on_rolls, "auto-critical", "every success is critical on {0}")
BESET_EFFECT(auto_succeed, 0, on_rolls, "auto-succeed", "automatic success of {0}")
BESET_EFFECT(deny_critical, 0, on_rolls, "deny-critical", "no success is critical on {0}")
BESET_EFFECT(forbid, 0, on_attacks | on_permits, "forbid", "forbids {0}")
BESET_EFFECT(allow, 0, on_permits, "allow", "whatever forbids it, allows {0}")
BESET_EFFECT(halve, 0, on_numbers, "halve", "halves {0}")
BESET_EFFECT(twice, 0, on_numbers, "double", "doubles {0}")
BESET_EFFECT(zero, 0, on_numbers, "zero", "reduces {0} to 0")
BESET_EFFECT(modify, 1, on_rolls | on_numbers, "modify", "changes {0} by {1}", {by})
BESET_EFFECT(boost_dice, 1, on_rolls, "boost-dice", "adds {1} to each die of {0}, up to its top face", {by})
BESET_EFFECT(widen_critical, 1, on_rolls, "widen-critical", "widens the critical range of {0} by {1}", {by})
BESET_EFFECT(replace, 1, on_numbers, "replace", "replaces {0} with {1}", {by})
BESET_EFFECT(scale, 2, on_numbers, "scale", "scales {0} by {1}/{2}, rounding down", {{"times", SlotType::amount}, {"over",
             SlotType::amount}})
BESET_EFFECT(scale_up, 2, on_numbers, "scale-up", "scales {0} by {1}/{2}, rounding up", {{"times", SlotType::amount},
             {"over", SlotType::amount}})
BESET_EFFECT(cap, 1, on_numbers, "cap", "caps {0} at {1}", {{"at", SlotType::amount}})
BESET_EFFECT(at_least, 1, on_numbers, "floor", "raises {0} to at least {1}", {{"at", SlotType::amount}})
BESET_EFFECT(reroll_low, 1, on_rolls | on_damage, "reroll-low", "on {0}, a die that shows {1} or less is rolled again, once",
             {{"at-most", SlotType::amount}})
BESET_EFFECT(min_face, 1, on_rolls | on_damage, "min-face", "on {0}, a die that shows less than {1} counts as that", {{"at", SlotType::amount}})
BESET_EFFECT(extra_roll, 1, on_rolls | on_damage, "extra-roll", "on {0}, there are further attempts ({1}) and the best counts",
             {{"times", SlotType::amount}})

// Clauses of a condition or a standing rule. Their spellings are in the grammar.
BESET_NODE(summary, prose, none, 0)  // text.
BESET_NODE(note, prose, none, 0)  // text: what only a table can judge.
BESET_NODE(ruling, prose, none, 0)  // text: how an open point was settled.
BESET_NODE(alias, clause, none, 0)  // text: another name.
// text: a condition; aux: 1 if it is present even where `when` fails. [when?, with_value?].
BESET_NODE(includes, clause, condition, 0)
BESET_NODE(inflicts, clause, condition, 0)  // text: a condition.
BESET_NODE(immune_to, clause, condition, 0)  // text: a condition, which is refused and suppressed.
BESET_NODE(suppresses, clause, condition, 0)  // text: a condition.
BESET_NODE(takes, clause, input, 0)  // value: an Input that must be given.
BESET_NODE(accepts, clause, input, 0)  // value: an Input that may be given. [default tag?].
BESET_NODE(stacking, clause, none, 0)  // aux: a Stacking; value: the most stacks.
BESET_NODE(lasts, clause, none, 0)  // [a clock option]: used when the application has none.
BESET_NODE(lasts_while, clause, none, 0)  // [test]: refused while false, and ends when it becomes so.
BESET_NODE(only_if, clause, none, 0)  // [test]: refused while false.
BESET_NODE(derived, clause, none, 0)  // [test]: in force by itself while true.
BESET_NODE(stands_for, clause, condition, 0)  // text: a condition; aux: how many of its stacks are applied instead.
BESET_NODE(trait, clause, none, 0)  // value: a Trait.
BESET_NODE(initial_value, clause, none, rolls_dice)  // [amount]: the value when an application gives none.
BESET_NODE(initial_dc, clause, none, 0)  // [amount]: the same for the DC.
BESET_NODE(uses, clause, none, 0)  // value: a Period. [count, with_recharge?, with_die?].
BESET_NODE(granted_by, clause, action, 0)  // text: an action, which gives this feature to those who list it.
// text: the condition of those within the radius of the bearer. [radius, when?, with_value?, with_dc?].
BESET_NODE(aura, clause, condition, 0)
BESET_NODE(zone, clause, condition, 0)  // As `aura`, around the centre of the instance.
BESET_NODE(hook, clause, event, 0)  // value: an Event. [options…, steps…].
BESET_NODE(offers, clause, none, 0)  // [action] that the bearer may take.
BESET_NODE(invites, clause, none, 0)  // [action] that anyone may take with the bearer as its target.

// Clauses of an action, besides the prose and `when`, which chooses among actions of one name.
BESET_NODE(demands, clause, none, 0)  // text: the reason it is refused otherwise. [test].
BESET_NODE(needs, clause, permit, 0)  // value: a Permit. [when?].
BESET_NODE(spends, clause, budget, 0)  // value: a Permit. [amount, with_level?, when?].
BESET_NODE(anytime, clause, none, 0)  // [when?]: it may be taken off-turn.
BESET_NODE(makes, clause, roll, 0)  // value: the RollKind that is made as asked; aux: 1 if it is a spell. [when?].
BESET_NODE(like, clause, action, 0)  // text: an action whose clauses it also has, and which it counts as.
BESET_NODE(abstract, clause, none, 0)  // It is only a trait for `like`, and cannot be taken.
BESET_NODE(sets_flag, clause, flag, 0)  // value: a Flag.
BESET_NODE(preset, clause, arg, 0)  // value: an Arg. [the value when the request gives none].
BESET_NODE(max_targets, clause, none, 0)  // [amount].
BESET_NODE(range, clause, none, 0)  // [amount, from_centre?].
BESET_NODE(area, clause, none, 0)  // [radius, when?, with_width?].
BESET_NODE(concentrates, clause, none, 0)  // It ends the actor's concentration, and sustains what it applies.
BESET_NODE(spends_uses, clause, counted, 0)  // text: a condition or a rule. [amount, when?].
BESET_NODE(reports, clause, none, 0)  // text: a notice that the result shows as yes or no.
BESET_NODE(does, clause, none, 0)  // [steps…].

// Clauses of a declaration.
BESET_NODE(value_range, clause, none, 0)  // aux: a Notation. [minimum, maximum].
BESET_NODE(value_name, clause, none, 0)  // text: the name of the next value, counting from 0.
BESET_NODE(default_value, clause, none, 0)  // value.
BESET_NODE(level_count, clause, none, 0)  // value.
BESET_NODE(period, clause, none, 0)  // value: a Period.

// Entries of a rulebook. text: the name.
BESET_NODE(condition, entry, none, 0)  // [clauses and effects…].
BESET_NODE(rule, entry, none, 0)  // [summary, note, ruling, hook and effects…], in force for everyone.
BESET_NODE(action, entry, none, 0)  // [action clauses…].
BESET_NODE(amend, entry, none, 0)  // [clauses…] added to an earlier layer's condition or rule.
BESET_NODE(drop, entry, none, 0)  // An earlier layer's condition or rule.
BESET_NODE(drop_action, entry, none, 0)  // An earlier layer's action.
// text: a licence notice that must accompany the rules. It has no name and no effect on play.
BESET_NODE(attribution, entry, none, 0)
BESET_NODE(declare, entry, none, 0)  // aux: a WordKind. [clauses…] of a word that the ruleset adds to its system's.

#undef BESET_NODE
#undef BESET_WORD
#undef BESET_VALUE
#undef BESET_EFFECT
