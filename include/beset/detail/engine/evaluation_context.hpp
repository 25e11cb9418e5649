// What an expression is evaluated against.
#pragma once

#include <beset/play/explanation.hpp>
#include <beset/play/world.hpp>
#include <beset/rules/amount.hpp>

namespace beset {

template <GameSystem System, WorldView View>
class Evaluator;

namespace detail {

/// The id type of a world or of a context.
template <class Owner>
using IdOf = typename Owner::Id;

/// The instance that standing rules have.
template <class Id>
inline constexpr Instance<Id> no_instance{.parts = 1};

/// The numbers that a running hook or action holds.
struct Registers {
    int amount = 0;
    int locals[max_locals] = {};
    Outcome outcome = {};
};
inline constexpr Registers no_registers{};

template <class Id>
struct EvaluationContext {
    const Scene<Id>* scene;
    const Instance<Id>* instance;
    const Registers* registers;
    Id self;
    std::uint8_t subject = 0;  ///< The stat or permit that is being folded.
    std::uint8_t slot = 0;     ///< The part of the instance that has the clause.
    bool is_absent = false;    ///< `self` has left the world.
    std::optional<Id> viewpoint =
        {};  ///< If set, distance and sight are from this creature to `self`, not the scene's.

    [[nodiscard]] std::optional<Id> get_creature(Role role) const {
        switch (role) {
            case Role::bearer: return scene->bearer;
            case Role::source: return instance->from();
            case Role::other:
            case Role::targets: return scene->other;
            case Role::origin: return scene->origin ? scene->origin : scene->other;
            case Role::third: return scene->third;
            default: return self;
        }
    }
};

/// The context of a clause of `instance`, whose bearer is `scene.bearer`.
template <class Id>
BESET_INLINE EvaluationContext<Id> make_context(const Scene<Id>& scene, const Instance<Id>& instance, unsigned slot = 0,
                                                unsigned subject = 0) {
    return {&scene,
            &instance,
            &no_registers,
            scene.bearer,
            static_cast<std::uint8_t>(subject),
            static_cast<std::uint8_t>(slot)};
}

/// The flags that an action or an instance passes on to its saves, its damage and the instances that it applies.
inline constexpr Flags origin_flags = Flag::spell | Flag::magical | Flag::area;

/// What is behind a save, damage or an application.
template <class Id>
struct Origin {
    std::optional<Id> source = {};
    ActionId action = no_id;
    ConditionId condition = no_id;
    Flags flags = {};
    const Args* args = &no_args;

    /// Adds all but `source` to `scene`, which borrows the arguments.
    constexpr void mark_scene(Scene<Id>& scene) const {
        scene.origin_action = action;
        scene.applying = condition;
        scene.flags = (scene.flags | flags).set(Flag::has_args, !args->is_empty());
        if (!args->is_empty()) scene.args = args;
    }
};

template <class Id>
constexpr Origin<Id> get_origin(const Rules& rules, const Instance<Id>& instance) {
    const ActionId action = instance.get_origin_action();
    const bool is_spell = action != no_id && has_bit(rules.actions[action].flags, index_of(Flag::spell));
    return {instance.from(), action, instance.id(),
            Flags{}.set(Flag::magical, instance.magical != 0).set(Flag::spell, is_spell)};
}

}  // namespace detail
}  // namespace beset
