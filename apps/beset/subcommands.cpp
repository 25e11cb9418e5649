#include "rule_files.hpp"
#include "subcommand.hpp"

namespace beset::cli {

Subcommand run_subcommand();
Subcommand conform_subcommand();
Subcommand odds_subcommand();
Subcommand worth_subcommand();
Subcommand play_subcommand();

std::vector<Subcommand> subcommands() {
    std::vector<Subcommand> all;
    all.push_back(play_subcommand());
    all.push_back(run_subcommand());
    all.push_back(conform_subcommand());
    add_rule_subcommands(all);
    all.push_back(odds_subcommand());
    all.push_back(worth_subcommand());
    return all;
}

}  // namespace beset::cli
