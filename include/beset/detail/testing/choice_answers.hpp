// Random answers to the choices that a generated command requests.
#pragma once

#include <beset/detail/testing/fight_context.hpp>

namespace beset::testing::detail {

/// Queues on `encounter` a yes to `command.choice`, and a random answer to each of the first choices that `command`
/// requests on a copy of it. Calls `on_queued(name, is_yes)` for each answer, and returns their script lines.
template <class System, class OnQueued>
BESET_COLD std::string queue_choices(TestEncounter<System>& encounter, CommandGenerator& generator,
                                     const TestCommand& command, OnQueued on_queued) {
    std::string lines;
    const auto queue_choice = [&](const std::string& name, bool is_yes) {
        encounter.chance().queue_choice(name, is_yes);
        on_queued(name, is_yes);
        lines += "choose " + name + (is_yes ? "\n" : " answer=no\n");
    };
    if (*command.choice != '\0' && encounter.chance().choices_left() < 2) queue_choice(command.choice, true);
    if (!generator.has_choices()) return lines;
    TestEncounter<System> copy = encounter;
    copy.chance().set_asks_choices(true);
    while (copy.chance().choices_left() < 8 && execute_command(copy, command).error && copy.chance().pending()) {
        const PendingRequest request = *copy.chance().pending();
        if (request.kind != PendingRequest::Kind::choice) break;
        queue_choice(request.name, !generator.one_in(3));
        ScriptedDice::State dice = encounter.chance().state();
        dice.asks_choices = true;
        copy.chance() = ScriptedDice{std::move(dice)};
    }
    return lines;
}

}  // namespace beset::testing::detail
