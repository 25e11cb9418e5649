#include "rule_files.hpp"

#include <fmt/format.h>

#include <beset/json/rule_schema.hpp>
#include <beset/json/rules.hpp>
#include <beset/text/rules/difference.hpp>
#include <iostream>

#include "language.hpp"

namespace beset::cli {
namespace {

const script::Catalogue& get_catalogue() { return language().catalogue; }

int report_error(const Error& error, int status = 1) {
    std::cerr << "beset: " << utf8::escape_controls(error.message) << '\n';
    return status;
}

int print(const Result<std::string>& text) {
    if (!text) return report_error(text.error());
    return (std::cout << *text).flush() ? 0 : 1;
}

std::string title(const Rules& rules, Markup markup) {
    const std::string name = grammar::escaped(rules.name, markup);
    const std::string system = fmt::format("A ruleset of the {} system.", rules.vocabulary->system);
    return markup == Markup::markdown ? fmt::format("# {}\n\n{}", name, system) : fmt::format("{}: {}", name, system);
}

int export_rules(const Arguments& arguments) {
    const Result<script::Ruleset> opened = get_catalogue().open(arguments.value("rules"));
    return opened ? print(json::write_rules(*opened->rules)) : report_error(opened.error());
}

int describe_rules(const Arguments& arguments) {
    const Result<script::Ruleset> opened = get_catalogue().open(arguments.value("rules"));
    if (!opened) return report_error(opened.error());
    const Rules& rules = *opened->rules;
    const Markup markup = arguments.has("--markdown") ? Markup::markdown : Markup::plain;
    const std::string name = arguments.value("condition");
    const bool is_graph = arguments.has("--graph");
    const bool is_whole = !arguments.has("condition");
    if (is_whole && !is_graph) return print(fmt::format("{}\n\n{}", title(rules, markup), describe(rules, markup)));
    const Result<std::string> body = !is_graph  ? describe(rules, name, markup)
                                     : is_whole ? graph(rules)
                                                : graph(rules, name);
    if (!body) return report_error(body.error());
    if (is_graph && markup == Markup::plain) return print(*body + format_attribution_comments(rules));
    return print((is_graph ? fmt::format("```mermaid\n{}```\n", *body) : *body) + format_attributions(rules, markup));
}

/// Exits as diff does: 0 for the same, 1 for different, 2 for an error.
int diff_rules(const Arguments& arguments) {
    const std::string names[] = {arguments.value("first"), arguments.value("second")};
    const Result<script::Ruleset> first = get_catalogue().open(names[0]);
    const Result<script::Ruleset> second = get_catalogue().open(names[1]);
    if (!first || !second) return report_error(first ? second.error() : first.error(), 2);
    const Result<std::vector<Difference>> found =
        arguments.has("condition") ? differences(*first->rules, *second->rules, arguments.value("condition"))
                                   : differences(*first->rules, *second->rules);
    if (!found) return report_error(found.error(), 2);
    if (print(to_string(*found, utf8::escape_controls(names[0]), utf8::escape_controls(names[1]))) != 0) return 2;
    return found->empty() ? 0 : 1;
}

/// Appends to `problems` the findings in the rule file `name`; or, if `name` has packs, those in them and in a file
/// under them.
Result<> lint_rules(const std::string& name, std::vector<std::string>& problems) {
    const RulesName parts = get_catalogue().split_name(name, name);
    if (parts.packs.empty()) {
        const Result<LoadedRules> loaded = json::load_rules(name, make_rule_library(get_catalogue()), &problems);
        return loaded ? Result<>{Done{}} : loaded.error();
    }
    const std::string base{parts.base};
    if (Result<> linted = get_catalogue().find(base) == nullptr ? lint_rules(base, problems) : Done{}; !linted)
        return linted;
    const Result<script::Ruleset> opened = get_catalogue().open(name);
    if (!opened) return opened.error();
    for (const Pack* pack : parts.packs) {
        for (const Node* layer : pack->layers) {
            for (const Warning& warning : lint(*opened->rules, *layer))
                problems.push_back(fmt::format("{}: {}", pack->name, warning.message));
        }
    }
    return Done{};
}

int lint_files(const Arguments& arguments) {
    int status = 0;
    for (const std::string& file : arguments.values("files")) {
        std::vector<std::string> problems;
        const Result<> loaded = lint_rules(file, problems);
        for (const std::string& warning : problems) std::cout << "warning: " << warning << '\n';
        if (!loaded) std::cout << "error: " << loaded.error().message << '\n';
        if (loaded && problems.empty())
            std::cout << utf8::escape_controls(file) << ": no problems\n";
        else
            status = 1;
    }
    return status;
}

int print_schema(const Arguments& /*arguments*/) { return print(json::rule_schema(get_catalogue().systems())); }

int write_reference(const Arguments& arguments) {
    for (const GeneratedPage& page : generated_pages()) {
        const std::filesystem::path path = std::filesystem::path{arguments.value("directory")} / page.path;
        std::error_code ignored;
        std::filesystem::create_directories(path.parent_path(), ignored);
        std::ofstream file{path, std::ios::binary};
        if (!(file << page.text).flush())
            return report_error(make_error(Errc::io, {"cannot write '", path.string(), "'"}));
    }
    return 0;
}

constexpr const char* generated = "<!-- Generated by `beset reference docs`. Do not edit. -->\n";

/// With `base`, it has only the entries that `base` lacks.
std::string format_page(const std::string& heading, const Rules& rules, const Rules* base = nullptr) {
    const Markup markup = Markup::markdown;
    return fmt::format(
        "{}{} This page is made from its definitions, so it says what the engine does. \"It\" is the creature\n"
        "that has the condition. A line marked \"For the host\" is a clause that only a table can judge, and a "
        "\"Ruling\"\n"
        "settles a point that the source leaves open. beset is not affiliated with any game's publisher; see the\n"
        "[notices](../../NOTICE.md).\n\n```mermaid\n{}```\n\n{}",
        generated, heading, graph(rules, base), describe(rules, markup, base));
}

}  // namespace

std::vector<GeneratedPage> generated_pages() {
    std::vector<GeneratedPage> pages;
    for (const Rules* rules : get_catalogue().rulesets())
        pages.push_back(
            {fmt::format("rulesets/{}.md", rules->name), format_page(title(*rules, Markup::markdown), *rules)});
    for (const Pack& pack : get_catalogue().packs()) {
        const std::string heading = fmt::format(
            "# {0}\n\nA pack of rules, shown here over [{1}]({1}.md); `beset describe {0} NAME` prints an action with "
            "all\n"
            "that it inherits.",
            pack.name, pack.default_base);
        const script::Ruleset combined = get_catalogue().open(pack.name).value();
        pages.push_back({fmt::format("rulesets/{}.md", pack.name),
                         format_page(heading, *combined.rules, get_catalogue().find(pack.default_base))});
    }
    pages.push_back({"rules.schema.json", json::rule_schema(get_catalogue().systems())});
    pages.push_back(
        {"rule-words.md", fmt::format("{}# The words of rule files\n\nEverything that a [rule file](rule-files.md) can "
                                      "say. A `?` marks an optional key, and `…` a clause that also takes a\nlist. "
                                      "Wherever `\"when\"` is taken, so are `\"unless\"` and `\"with\"`. Every effect "
                                      "takes those, and `\"against-bearer\"`,\n`\"each\"` and `\"group\"`.\n{}",
                                      generated, grammar::reference(get_catalogue().systems()))});
    return pages;
}

void add_rule_subcommands(std::vector<Subcommand>& all) {
    const auto ruleset = [](const char* name) {
        return Parameter{name, "A shipped ruleset, or a rule file", Parameter::required};
    };
    const Parameter condition{"condition", "Only this condition, rule or action", Parameter::optional};
    all.push_back({"describe",
                   "Say in English what a ruleset or a condition does",
                   {ruleset("rules"),
                    condition,
                    {"--graph", "Draw the includes and auras, in Mermaid"},
                    {"--markdown", "Write Markdown"}},
                   describe_rules});
    all.push_back(
        {"diff", "Say what two rulesets do differently", {ruleset("first"), ruleset("second"), condition}, diff_rules});
    all.push_back({"lint",
                   "Check rule files, also for rules that would do nothing",
                   {{"files", "The rule files", Parameter::one_or_more}},
                   lint_files});
    all.push_back({"export", "Print a whole ruleset as a rule file", {ruleset("rules")}, export_rules});
    all.push_back({"schema", "Print the JSON Schema of rule files", {}, print_schema});
    all.push_back({"reference",
                   "Write the reference pages and the schema into a directory",
                   {{"directory", "Where to write them", Parameter::required}},
                   write_reference});
}

}  // namespace beset::cli
