// The text of the board, the menu, a status and a preview.
#pragma once

#include <fmt/ranges.h>

#include "game.hpp"

namespace tactics {

class Display {
public:
    Display(const Game& game, bool has_colour) : game_{game}, world_{game.world}, has_colour_{has_colour} {}

    /// The map, with the units beside it in the order of turns.
    void print_board() const {
        const std::vector<Entity> units = game_.list_units();
        const std::map<Square, Path> paths = game_.find_actor_paths();
        const std::size_t max_step_count = game_.is_over() ? 0 : game_.count_affordable_steps();
        std::string heading = "  ";
        for (int column = 0; column < column_count; ++column) heading += fmt::format(" {:c}", 'a' + column);
        fmt::print("\n{}    Round {}\n", paint(dim, heading), game_.referee.turn().round);
        for (int row = 0; row < row_count; ++row) {
            std::string line = paint(dim, fmt::format("{:2}", row + 1));
            for (int column = 0; column < column_count; ++column) {
                const auto path = paths.find({column, row});
                line += " " + format_cell({column, row}, path != paths.end() && path->second.size() <= max_step_count);
            }
            const auto index = static_cast<std::size_t>(row);
            fmt::print("{}{}\n", line, index < units.size() ? "  " + format_unit(units[index]) : "");
        }
        fmt::print("{}\n", paint(dim, "   # wall   = crate (cover)   ^ high ground   + can move to"));
    }

    /// What the actor has left in this turn.
    void print_budgets() const {
        const Entity actor = game_.get_actor();
        std::vector<std::string> parts{fmt::format("{} ft of movement", game_.get_budget("move"))};
        for (const char* name : {"action", "bonus-action", "reaction"}) {
            if (game_.get_budget(name) > 0) parts.emplace_back(name);
        }
        if (const int count = game_.get_budget("strike"); count > 0) parts.push_back(fmt::format("attack x{}", count));
        for (int level = 1; level <= 9; ++level) {
            const int count = get_value(game_.referee.left(actor, get_rules().find_permit("slots"), level));
            if (count > 0) parts.push_back(fmt::format("level {} slot x{}", level, count));
        }
        fmt::print("{} has {}\n", format_name(actor), fmt::join(parts, ", "));
    }

    void print_menu() const {
        for (const LegalAction& action : game_.list_actions()) {
            if (action.refusal.kind == beset::Refusal::Kind::unavailable) continue;
            if (action.done())
                fmt::print("  {:<14} {:<28} {}\n", action.name, format_costs(action), format_aim(action));
            else
                fmt::print("{}\n", paint(dim, fmt::format("  {:<14} not now: {}", action.name,
                                                          format_refusal(action.refusal))));
        }
    }

    void print_status(Entity unit) const {
        const Weapon& weapon = world_.get_type(unit).weapon;
        fmt::print("{} at {}: {}, AC {}, speed {} ft\n", format_name(unit), format_square(world_.get_square(unit)),
                   game_.is_dead(unit) ? "dead" : fmt::format("{}/{} hp", game_.get_hp(unit), get_max_hp(unit)),
                   game_.referee.stat(unit, d20::stats::ac), game_.referee.stat(unit, d20::stats::speed));
        fmt::print("  {}: {}, range {} ft\n", weapon.name, *weapon.attack.damage, weapon.range);
        for (const auto& status : get_value(game_.referee.list_statuses(unit))) {
            if (status.is_internal) continue;
            const std::vector<std::string> details = list_details(status);
            fmt::print("  {}{}{}\n", status.name, details.empty() ? "" : ": ", fmt::join(details, ", "));
        }
    }

    void print_preview(const beset::Preview<Entity>& preview) const {
        if (preview.creatures.empty()) fmt::print("  No unit is affected.\n");
        for (const auto& roll : preview.rolls) {
            const bool is_attack = roll.kind == d20::attack;
            std::string line = fmt::format("{} {}: {}", format_name(roll.actor), is_attack ? "hits" : "saves",
                                           format_percent(roll.success / roll.probability));
            if (is_attack) line += fmt::format(" (critical {})", format_percent(roll.critical / roll.probability));
            if (roll.probability < 0.995) line += fmt::format(", if it has to ({})", format_percent(roll.probability));
            fmt::print("  {}\n", line);
            print_reasons(reason_lines(roll.explanation, game_.get_namer()));
        }
        for (const auto& creature : preview.creatures) print_odds(creature.id, creature);
        for (const auto& damage : preview.damage) {
            for (const char* rider : damage.riders) print_reasons({fmt::format("more damage: {}", rider)});
            print_reasons(reason_lines(damage.explanation, game_.get_namer()));
        }
    }

    /// How `odds` differ from the present state of `unit`.
    void print_odds(Entity unit, const beset::CreatureOdds& odds) const {
        std::vector<std::string> parts;
        if (odds.damage.mean() > 0) {
            parts.push_back(fmt::format("{:.1f} damage on average ({} to {})", odds.damage.mean(), odds.damage.lowest(),
                                        odds.damage.highest()));
        } else if (odds.health.lowest() > game_.get_hp(unit)) {
            parts.push_back(fmt::format("heals {:.1f} on average", odds.health.mean() - game_.get_hp(unit)));
        }
        if (odds.dead > 0) parts.push_back("dead " + format_percent(odds.dead));
        // Conditions that are gained with one probability, as one and those that it includes are, share an entry.
        std::map<std::string, std::vector<std::string_view>> gained_by_percent;
        for (std::size_t index = 0; index < odds.conditions.size(); ++index) {
            const auto& condition = get_rules()[static_cast<beset::ConditionId>(index)];
            if (!is_shown(condition)) continue;
            const double probability = odds.conditions[index];
            if (!get_value(game_.referee.has(unit, condition.name))) {
                if (probability > 0) gained_by_percent[format_percent(probability)].emplace_back(condition.name);
            } else if (probability + odds.dead < 0.995) {
                parts.push_back(
                    fmt::format("loses {} {}", condition.name, format_percent(1 - probability - odds.dead)));
            }
        }
        for (const auto& [percent, names] : gained_by_percent)
            parts.push_back(fmt::format("{} {}", fmt::join(names, "/"), percent));
        if (!parts.empty()) fmt::print("  {}: {}\n", format_name(unit), fmt::join(parts, ", "));
    }

private:
    // Parameters of the ANSI sequence that selects a style.
    static constexpr std::string_view dim = "2", reverse = "7", green = "32", yellow = "33", cyan = "1;36",
                                      red = "1;31";

    std::string paint(std::string_view style, const std::string& text) const {
        return has_colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : text;
    }
    std::string paint_side(Entity unit, const std::string& text) const {
        return paint(game_.get_side(unit) == party_side ? cyan : red, text);
    }
    std::string format_name(Entity unit) const { return paint_side(unit, world_.get_name(unit)); }
    int get_max_hp(Entity unit) const { return get_value(game_.referee.stat(unit, d20::stats::max_hp)); }

    static std::string format_percent(double probability) {
        if (probability > 0 && probability < 0.005) return "<1%";
        return fmt::format("{:.0f}%", 100 * probability);
    }

    void print_reasons(const std::vector<std::string>& lines) const {
        for (const std::string& line : lines) fmt::print("      {}\n", paint(dim, line));
    }

    std::string format_cell(Square square, bool is_reachable) const {
        if (const auto unit = game_.find_occupant(square)) {
            const std::string symbol = paint_side(*unit, world_.get_name(*unit).substr(0, 1));
            return *unit == game_.get_actor() ? paint(reverse, symbol) : symbol;
        }
        const Terrain terrain = get_terrain(square);
        std::string symbol(1, static_cast<char>(terrain));
        if (terrain == Terrain::wall) return symbol;
        if (is_reachable) return paint(green, terrain == Terrain::floor ? "+" : symbol);
        return paint(terrain == Terrain::floor ? dim : yellow, symbol);
    }

    std::string format_unit(Entity unit) const {
        const std::string name = fmt::format("{:<8}", world_.get_name(unit));
        if (game_.is_dead(unit)) return paint(dim, "  " + name + "dead");
        constexpr int bar_width = 10;
        const int hp = game_.get_hp(unit);
        const int max_hp = get_max_hp(unit);
        const auto filled_width = static_cast<std::size_t>((hp * bar_width + max_hp - 1) / max_hp);
        std::string line = fmt::format("{} {}[{:<{}}] {:>2}/{}", unit == game_.get_actor() ? '>' : ' ',
                                       paint_side(unit, name), std::string(filled_width, '|'), bar_width, hp, max_hp);
        for (const auto& status : get_value(game_.referee.list_statuses(unit))) {
            if (status.is_internal || status.kind != beset::StatusKind::applied) continue;
            line += " " +
                    paint(yellow, status.stacks > 1 ? fmt::format("{} x{}", status.name, status.stacks) : status.name);
        }
        return line;
    }

    static std::string format_costs(const LegalAction& action) {
        std::vector<std::string> parts;
        for (const auto& cost : action.costs) {
            const std::string_view name = cost.name;
            if (name == "slots")
                parts.push_back(fmt::format("level {} slot", cost.level));
            else if (name == "move")
                parts.push_back(fmt::format("{} ft", cost.amount));
            else if (name != "one-slot-a-turn")
                parts.emplace_back(name == "strike" ? "attack" : name);
        }
        return fmt::format("{}", fmt::join(parts, ", "));
    }

    std::string format_aim(const LegalAction& action) const {
        if (action.radius)
            return fmt::format("a square within {} ft; radius {} ft", action.range.value_or(0), *action.radius);
        std::vector<std::string> names;
        for (const Entity target : action.targets) {
            const bool is_in_range = !game_.check_weapon({action.name, {target}}, world_.get_square(game_.get_actor()));
            if (is_in_range && !game_.is_dead(target)) names.push_back(format_name(target));
        }
        if (names.empty()) return action.targets.empty() ? "-" : "no target in range";
        const int max_count = action.max_targets.value_or(1);
        return fmt::format("{}{}", max_count > 1 ? fmt::format("up to {} of ", max_count) : "", fmt::join(names, " "));
    }

    std::vector<std::string> list_details(const beset::ConditionStatus<Entity>& status) const {
        std::vector<std::string> details;
        if (status.kind == beset::StatusKind::implied) return {fmt::format("part of {}", status.implied_by)};
        if (status.kind == beset::StatusKind::feature) details.emplace_back("feature");
        if (status.is_suppressed) details.emplace_back("suppressed");
        if (status.stacks > 1) details.push_back(fmt::format("x{}", status.stacks));
        if (status.value != beset::Dice{}) details.push_back(to_string(status.value));
        if (status.source) details.push_back("from " + format_name(*status.source));
        if (status.clock.kind == beset::ClockKind::rounds) {
            details.push_back(fmt::format("rounds left: {}", status.clock.count));
        } else if (status.clock.kind != beset::ClockKind::none) {
            details.push_back(fmt::format("until {}'s turn {}", format_name(status.clock.owner),
                                          status.clock.kind == beset::ClockKind::start ? "starts" : "ends"));
        }
        if (status.repeat_save) details.push_back(fmt::format("a DC {} save ends it", status.repeat_save->dc));
        if (status.is_sustained) details.emplace_back("needs concentration");
        if (status.uses_left) details.push_back(fmt::format("uses left: {}", *status.uses_left));
        return details;
    }

    const Game& game_;
    const World& world_;
    bool has_colour_;
};

}  // namespace tactics
