// Reads commands from standard input and carries them out.
#pragma once

#include <cctype>
#include <iostream>
#include <memory>
#include <sstream>

#include "display.hpp"
#include "opponent.hpp"
#include "save_file.hpp"

namespace tactics {

inline constexpr std::string_view help_text = R"(  move SQUARE      walk there, as in: move f4
  ACTION [TARGET]  preview an action, then confirm it, as in: attack ogre, fireball k5, bless brom nyx
  actions          list the actions, with their costs and targets
  end              end the turn
  auto             let the computer play this turn
  status [UNIT]    show a unit's conditions and features
  board            show the board
  undo             take back the last move, action or end of turn
  save [FILE]      save the fight (tactics.json)
  load [FILE]      load a saved fight
  help, quit
A unit can be named by its first letters or its square.
)";

struct TerminalOptions {
    std::uint64_t seed = 0;
    bool has_colour = false;
    bool echoes_input = false;  ///< For piped input, so that the output reads as a transcript.
};

class Terminal {
public:
    explicit Terminal(const TerminalOptions& options)
        : options_{options}, game_{std::make_unique<Game>(options.seed)} {}

    /// Plays until `quit` or the end of the input.
    void run() {
        fmt::print("Defeat the ogre and its band. The seed is {}. Type help for the commands.\n", options_.seed);
        game_->start();
        advance_to_player();
        while (const auto line =
                   read_line(game_->is_over() ? "> " : game_->world.get_name(game_->get_actor()) + "> ")) {
            try {
                if (!execute_line(*line)) return;
            } catch (const GameError& error) {
                fmt::print("error: {}\n", replace_control_characters(error.what()));
            }
        }
    }

private:
    using Tokens = std::vector<std::string>;

    static std::string replace_control_characters(std::string text) {
        std::ranges::replace_if(
            text, [](unsigned char byte) { return std::iscntrl(byte) != 0; }, '?');
        return text;
    }

    static std::string to_lower(std::string text) {
        for (char& byte : text) byte = static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
        return text;
    }

    static std::string trim_spaces(const std::string& text) {
        const std::size_t start = text.find_first_not_of(" \t\r");
        return start == std::string::npos ? "" : text.substr(start, text.find_last_not_of(" \t\r") + 1 - start);
    }

    /// Lower-case tokens, which spaces or commas separate.
    static Tokens split_tokens(std::string text) {
        std::ranges::replace(text, ',', ' ');
        std::istringstream stream{to_lower(text)};
        return {std::istream_iterator<std::string>{stream}, {}};
    }

    Display get_display() const { return {*game_, options_.has_colour}; }

    std::optional<std::string> read_line(const std::string& prompt) const {
        fmt::print("{}", prompt);
        std::fflush(stdout);
        std::string line;
        const bool has_line = static_cast<bool>(std::getline(std::cin, line));
        line = trim_spaces(line);
        if (options_.echoes_input || !has_line) fmt::print("{}\n", replace_control_characters(line));
        return has_line ? std::optional{line} : std::nullopt;
    }

    bool ask_confirmation() const {
        while (const auto line = read_line("Go ahead? [Y/n] ")) {
            const std::string answer = to_lower(*line);
            if (answer.empty() || answer == "y" || answer == "yes") return true;
            if (answer == "n" || answer == "no") return false;
            fmt::print("error: expected y or n\n");
        }
        return false;
    }

    /// Returns false for `quit`.
    bool execute_line(const std::string& line) {
        const Tokens tokens = split_tokens(line);
        if (tokens.empty()) return true;
        const std::string& command = tokens[0];
        const Tokens arguments(tokens.begin() + 1, tokens.end());
        const auto matches = [&](std::string_view name, std::size_t max_argument_count = 0) {
            if (command == name && arguments.size() > max_argument_count)
                throw GameError{"unexpected '{}' after {}", arguments[max_argument_count], name};
            return command == name;
        };
        if (matches("quit") || matches("exit")) return false;
        if (command == "help" || command == "?") {
            fmt::print("{}", help_text);
        } else if (matches("board")) {
            print_state();
        } else if (matches("status", 1)) {
            get_display().print_status(arguments.empty() ? game_->get_actor() : parse_unit(arguments[0]));
        } else if (matches("undo")) {
            game_->undo();
            print_state();
        } else if (command == "save" || command == "load") {
            transfer_file(command, arguments.empty() ? "tactics.json" : trim_spaces(line.substr(command.size())));
        } else if (game_->is_over()) {
            throw GameError{"the fight is over; you can undo, load or quit"};
        } else if (matches("actions")) {
            get_display().print_menu();
        } else if (matches("end") || matches("auto")) {
            game_->add_checkpoint();
            if (command == "auto")
                play_turn(*game_);
            else
                game_->end_turn();
            advance_to_player();
        } else if (matches("move", 1)) {
            move_actor(arguments);
        } else {
            take_action(parse_action(tokens));
        }
        return true;
    }

    void transfer_file(const std::string& command, const std::string& path) {
        if (command == "save") {
            save_game(*game_, path);
            fmt::print("Saved to {}.\n", replace_control_characters(path));
            return;
        }
        game_ = load_game(path);
        fmt::print("Loaded {}.\n", replace_control_characters(path));
        advance_to_player();
    }

    Entity parse_unit(const std::string& token) const {
        if (const auto square = parse_square(token)) {
            if (const auto unit = game_->find_occupant(*square)) return *unit;
            throw GameError{"no unit is at {}", token};
        }
        std::vector<std::string> names;
        for (const Entity unit : game_->list_units()) {
            names.push_back(game_->world.get_name(unit));
            if (to_lower(names.back()).starts_with(token)) return unit;
        }
        throw GameError{"unknown unit '{}'; expected one of {}", token, fmt::join(names, ", ")};
    }

    /// The action's name may have a space for its hyphen.
    Action parse_action(Tokens tokens) const {
        if (tokens.size() > 1 && game_->is_offered(tokens[0] + "-" + tokens[1])) {
            tokens[0] += "-" + tokens[1];
            tokens.erase(tokens.begin() + 1);
        }
        const std::vector<LegalAction> actions = game_->list_actions();
        const auto legal = std::ranges::find_if(
            actions, [&](const LegalAction& action) { return beset::Key{action.name} == beset::Key{tokens[0]}; });
        if (legal == actions.end()) {
            throw GameError{"'{}' is not a command or one of {}'s actions; type help or actions", tokens[0],
                            game_->world.get_name(game_->get_actor())};
        }
        if (!legal->done()) throw GameError{"cannot use {}: {}", legal->name, format_refusal(legal->refusal)};
        Action action{legal->name};
        if (legal->radius) {
            if (tokens.size() != 2)
                throw GameError{"{0} needs one square or unit as its centre, as in: {0} k5", action.name};
            action.centre = parse_square(tokens[1]);
            if (!action.centre) action.centre = game_->world.get_square(parse_unit(tokens[1]));
            return action;
        }
        for (const std::string& token : std::span{tokens}.subspan(1)) {
            action.targets.push_back(parse_unit(token));
            if (game_->is_dead(action.targets.back()))
                throw GameError{"{} is dead", game_->world.get_name(action.targets.back())};
        }
        if (action.targets.empty() && !legal->targets.empty() && legal->targets != std::vector{game_->get_actor()})
            throw GameError{"{} needs a target; type actions to list them", action.name};
        return action;
    }

    void take_action(const Action& action) {
        if (const auto preview = game_->preview_action(action))
            get_display().print_preview(*preview);
        else
            fmt::print("  There are too many outcomes to show the odds.\n");
        if (!ask_confirmation()) return;
        game_->add_checkpoint();
        game_->take_action(action);
        print_log();
        if (game_->is_over() || !game_->is_standing(game_->get_actor()))
            advance_to_player();
        else
            get_display().print_budgets();
    }

    void move_actor(const Tokens& arguments) {
        const auto square = arguments.empty() ? std::nullopt : parse_square(arguments[0]);
        if (!square)
            throw GameError{"move needs a square from a1 to {}", format_square({column_count - 1, row_count - 1})};
        const std::string name = format_square(*square);
        if (const auto unit = game_->find_occupant(*square))
            throw GameError{"{} is at {}", game_->world.get_name(*unit), name};
        const std::map<Square, Path> paths = game_->find_actor_paths();
        if (!paths.contains(*square)) throw GameError{"there is no path to {}", name};
        const Path& path = paths.at(*square);
        if (const auto refusal = game_->check_move(path.size())) {
            throw GameError{"cannot move {} ft to {}: {}", path.size() * feet_per_square, name,
                            format_refusal(refusal)};
        }
        const Entity actor = game_->get_actor();
        const Snapshot snapshot = get_value(take_snapshot(game_->referee));
        const auto odds = compute_path_odds(snapshot, actor, path).creatures[index_of(snapshot.get_id(actor))];
        if (odds.damage.mean() > 0) {
            fmt::print("  This move provokes an attack.\n");
            get_display().print_odds(actor, odds);
            if (!ask_confirmation()) return;
        }
        game_->add_checkpoint();
        game_->move_actor(path);
        advance_to_player();
    }

    /// Plays the turns of the opponents and of the fallen, and shows the state that follows.
    void advance_to_player() {
        print_log();
        while (!game_->is_over()) {
            const Entity actor = game_->get_actor();
            if (game_->get_side(actor) == party_side && game_->is_standing(actor)) break;
            play_turn(*game_);
            print_log();
        }
        print_state();
    }

    void print_log() {
        for (const std::string& line : game_->take_log()) fmt::print("  {}\n", line);
    }

    void print_state() const {
        get_display().print_board();
        if (game_->is_over())
            fmt::print("{}\n", game_->is_defeated(party_side) ? "Defeat: the party has fallen." : "Victory!");
        else
            get_display().print_budgets();
    }

    TerminalOptions options_;
    std::unique_ptr<Game> game_;  ///< A load builds another, so one that fails changes nothing.
};

}  // namespace tactics
