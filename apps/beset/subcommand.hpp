// A subcommand of `beset`, as plain data, so that only main.cpp pays for compiling CLI11.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace beset::cli {

struct Parameter {
    enum Kind : std::uint8_t { flag, optional, required, one_or_more, any_number };

    std::string name;  ///< `--json`, or without dashes for a positional one.
    std::string help;
    Kind kind = flag;
};

/// What the command line gave, by the names of the parameters.
struct Arguments {
    std::map<std::string, std::vector<std::string>> parameter_values;
    std::map<std::string, bool> flags = {};  ///< Only those that were given; `--json=false` is false.

    [[nodiscard]] std::optional<bool> get_flag(const std::string& name) const {
        const auto found = flags.find(name);
        return found != flags.end() ? std::optional{found->second} : std::nullopt;
    }
    [[nodiscard]] const std::vector<std::string>& values(const std::string& name) const {
        return parameter_values.at(name);
    }
    /// Whether a flag is on, or another parameter has a value.
    [[nodiscard]] bool has(const std::string& name) const { return get_flag(name).value_or(!values(name).empty()); }
    [[nodiscard]] std::string value(const std::string& name, const std::string& default_value = {}) const {
        return has(name) ? values(name).back() : default_value;
    }
};

struct Subcommand {
    std::string name;
    std::string help;
    std::vector<Parameter> parameters;
    int (*run)(const Arguments&) = nullptr;  ///< Returns the exit status.
};

/// In the order that `--help` lists them.
std::vector<Subcommand> subcommands();

}  // namespace beset::cli
