// Loads a rule file and the files that it extends, and maps each compile error to its source location.
#pragma once

#include <fmt/format.h>

#include <beset/detail/compiler/pack.hpp>
#include <beset/detail/json/ability_tags.hpp>
#include <beset/detail/json/declaration_reader.hpp>
#include <beset/detail/json/implicit_declarations.hpp>
#include <beset/detail/json/rule_reader.hpp>
#include <beset/json/rule_writer.hpp>
#include <beset/rules/loaded.hpp>
#include <beset/text/rules/lint.hpp>
#include <deque>

namespace beset::json {

/// Files that extend each other, the first included.
inline constexpr std::size_t max_rule_files = 16;

/// What rule files can refer to. The vocabularies and the functions must outlive the rules that are loaded.
struct RuleLibrary {
    std::span<const Rules* const> rulesets = {};      ///< For "extends"; their systems can be named too.
    std::span<const Vocabulary* const> systems = {};  ///< Further ones for "system".
    std::span<const Native> natives = {};             ///< By default, those of the ruleset that is extended.
    bool files = true;                                ///< Whether "extends" may name a file.
    FileScope file_scope = {};                        ///< The files that it may name.
    std::span<const Pack> packs = {};                 ///< For "use", and for a `BASE+PACK` in "extends".
    /// If set, the file is laid over these rules, which replace the ruleset that it extends. It then needs neither
    /// "extends" nor "system", and if it has one, that must be of their system.
    const Rules* base = nullptr;
    std::span<const std::string> base_files = {};  ///< The files that `base` has, which "extends" does not read again.

    /// `systems`, then those of `rulesets` that are not among them.
    [[nodiscard]] std::vector<const Vocabulary*> all_systems() const {
        std::vector<const Vocabulary*> all{systems.begin(), systems.end()};
        for (const Rules* rules : rulesets) {
            const Vocabulary* system = rules->vocabulary->get_system();
            if (std::find(all.begin(), all.end(), system) == all.end()) all.push_back(system);
        }
        return all;
    }
};

namespace detail {

/// The name of a ruleset whose file gives none: the stem of `path`, made into a name that a rule file could give.
inline std::string derive_ruleset_name(const std::filesystem::path& path) {
    std::string name{truncate_utf8(utf8::escape_controls(path.stem().string()), grammar::max_name_size)};
    return grammar::name_problem(name) == nullptr ? name : "unnamed";
}

class RuleLoader {
public:
    explicit RuleLoader(const RuleLibrary& library) : library_{library} {}

    /// Appends the lint findings for `document` to `warnings`, unless that is null.
    Result<LoadedRules> load(Result<Document> document, std::vector<std::string>* warnings = nullptr) {
        if (!document) return document.error();
        files_.push_back({std::move(*document)});
        const Value name = files_[0].document.root().find("name");
        std::string title = name ? std::string{name.string()} : derive_ruleset_name(files_[0].document.name());
        if (const char* error = name ? grammar::name_problem(title) : nullptr) name.fail(error);
        while (vocabulary_ == nullptr) {
            File& file = files_.back();
            const std::optional<Error> error = read_header(file.document.root());
            if (!file.document.ok()) return file.document.error();
            if (error) return *error;
        }

        if (library_.base != nullptr) {
            base_ = library_.base;
            title = fmt::format("{}+{}", base_->name, title);
            if (base_->vocabulary->get_system() != vocabulary_)
                return make_error(Errc::bad_rules, {files_.back().document.root().format_location(),
                                                    ": the file is for the ", vocabulary_->system, " system, and ",
                                                    base_->name, " is for ", base_->vocabulary->system});
        }
        select_packs();
        if (auto error = read_files([](File& file) { return DeclarationReader{file.tree, file.origins}; }))
            return *error;
        beset::detail::VocabularyBuilder words{*vocabulary_, list_layers()};
        const ImplicitDeclarations implicit_declarations{words};
        // After an invalid declaration, the compiler reports it.
        if (!words.error) {
            const grammar::Lexicon lexicon{words.vocabulary};
            if (auto error = read_files([&](File& file) { return RuleReader{lexicon, file.tree, file.origins}; }))
                return *error;
        }
        const AbilityTagResolver tag_resolver{list_layers()};
        for (File& file : files_) tag_resolver.resolve(file.tree.nodes[0]);
        Result<LoadedRules> loaded = compile(title, 0, implicit_declarations);
        if (!loaded) return loaded;
        for (std::size_t index = files_.size() - 1; index > 0; --index) {
            if (!files_[index].is_strict) continue;
            // A file that compiles only with those that extend it has no findings of its own.
            const Result<LoadedRules> partial = compile(title, index, implicit_declarations);
            if (auto error = partial ? lint_file(files_[index], partial->rules(), nullptr) : std::nullopt)
                return *error;
        }
        if (auto error = lint_file(files_[0], loaded->rules(), warnings)) return *error;
        return loaded;
    }

private:
    struct File {
        Document document;
        grammar::TreeBuilder tree = {};
        std::vector<Value> origins = {};
        std::vector<const Pack*> packs = {};  ///< Those directly below it, earliest first.
        bool is_strict = false;               ///< A finding of `lint` is an error.

        [[nodiscard]] Value origin(const Node& node) const {
            return origins[static_cast<std::size_t>(&node - tree.nodes.data())];
        }
    };

    /// Reads each file, the base first, with the reader that `make_reader` returns. Returns the first error.
    template <class MakeReader>
    std::optional<Error> read_files(MakeReader make_reader) {
        for (auto file = files_.rbegin(); file != files_.rend(); ++file) {
            make_reader(*file).read(file->document.root());
            if (!file->document.ok()) return file->document.error();
        }
        return std::nullopt;
    }

    /// Removes each pack that lies below already, and fails at one that is for another system.
    void select_packs() {
        std::vector<const Pack*> selected;
        for (auto file = files_.rbegin(); file != files_.rend(); ++file) {
            for (const Pack* pack : std::exchange(file->packs, {})) {
                const Rules* default_base = find_ruleset(pack->default_base);
                if (default_base != nullptr && default_base->vocabulary->get_system() != vocabulary_) {
                    const Value root = file->document.root();
                    root.find(root.find("use") ? "use" : "extends")
                        .fail(fmt::format("the pack '{}' is for the {} system, not for {}", pack->name,
                                          default_base->vocabulary->system, vocabulary_->system));
                } else if ((base_ == nullptr || !pack->is_part_of(*base_)) &&
                           std::find(selected.begin(), selected.end(), pack) == selected.end()) {
                    selected.push_back(pack);
                    file->packs.push_back(pack);
                }
            }
        }
    }

    /// The layers up to that of `files_[file_index]`. Valid until `read_files` is called again.
    [[nodiscard]] std::vector<const Node*> list_layers(std::size_t file_index = 0) const {
        std::vector<const Node*> layers;
        if (base_ != nullptr) layers.push_back(base_->code);
        for (std::size_t index = files_.size(); index-- > file_index;) {
            for (const Pack* pack : files_[index].packs)
                layers.insert(layers.end(), pack->layers.begin(), pack->layers.end());
            layers.push_back(files_[index].tree.nodes.data());
        }
        return layers;
    }

    /// Compiles the layers up to that of `files_[file_index]`.
    [[nodiscard]] Result<LoadedRules> compile(std::string_view title, std::size_t file_index,
                                              const ImplicitDeclarations& implicit_declarations) const {
        std::vector<const Node*> layers = list_layers(file_index);
        const grammar::TreeBuilder implicit_layer = implicit_declarations.make_layer(layers);
        layers.push_back(implicit_layer.nodes.data());
        CompileError compile_error;
        const std::span<const Native> natives =
            library_.natives.empty() && base_ != nullptr ? base_->natives : library_.natives;
        Result<LoadedRules> loaded = LoadedRules::compile(*vocabulary_, title, layers, natives, &compile_error);
        if (!loaded) return locate_error(compile_error, loaded.error());
        return loaded;
    }

    /// Returns a strict file's first finding that is not advice, and appends the others to `warnings` unless it is
    /// null.
    static std::optional<Error> lint_file(const File& file, const Rules& rules, std::vector<std::string>* warnings) {
        std::optional<Error> error;
        if (!file.is_strict && warnings == nullptr) return error;
        for (const Warning& warning : lint(rules, file.tree.nodes[0])) {
            std::string message = fmt::format("{}: {}", file.origin(*warning.node).format_location(), warning.message);
            if (file.is_strict && !warning.is_advice && !error)
                error = make_error(Errc::bad_rules, {message});
            else if (warnings != nullptr)
                warnings->push_back(std::move(message));
        }
        return error;
    }

    /// Null if the library has none of that name.
    [[nodiscard]] const Rules* find_ruleset(std::string_view name) const {
        for (const Rules* rules : library_.rulesets) {
            if (same_name(rules->name, name)) return rules;
        }
        return nullptr;
    }

    void read_used_pack(Value name) {
        std::vector<std::string_view> names;
        for (const Pack& pack : library_.packs) names.emplace_back(pack.name);
        const std::size_t index = name.one_of(names, "pack");
        if (name.ok()) files_.back().packs.push_back(&library_.packs[index]);
    }

    /// Reads a file's header, and finds its system, its ruleset or the next file. Returns the error of that file.
    std::optional<Error> read_header(Value root) {
        if (const Value version = root.find("version"); version.is(Type::number) && version.number() > rules_version)
            version.fail(
                fmt::format("this file needs a newer version of beset, which reads up to version {}", rules_version));
        root.only({"$schema", "version", "name", "attribution", "system", "extends", "use", "declare", "drop",
                   "drop-actions", "conditions", "features", "also", "actions", "amend"});
        if (!root.find("version"))
            root.fail(make_error(Errc::missing_value, {fmt::format("add \"version\": {}", rules_version)}));
        files_.back().is_strict = root.ok() && root.at("version").integer(1, rules_version) > 1;
        visit_items(root.find("use"), [&](Value name) { read_used_pack(name); });
        const Value system = root.find("system");
        const Value extends = root.find("extends");
        if (!system && !extends && library_.base != nullptr) {
            vocabulary_ = library_.base->vocabulary->get_system();
            return std::nullopt;
        }
        if (!system == !extends)
            root.fail(R"(give either "extends", to change a ruleset, or "system", to start from nothing)");
        if (!root.ok()) return std::nullopt;
        if (extends) return extend(extends);
        const std::vector<const Vocabulary*> systems = library_.all_systems();
        std::vector<std::string_view> names;
        names.reserve(systems.size());
        for (const Vocabulary* known : systems) names.emplace_back(known->system);
        const std::size_t index = system.one_of(names, "system");
        if (root.ok()) vocabulary_ = systems[index]->get_system();
        return std::nullopt;
    }

    /// Whether `name` is a ruleset, or a file that the last file may extend. Either hides a pack.
    [[nodiscard]] bool is_defined(std::string_view name) const {
        const std::string& referrer = files_.back().document.name();
        std::error_code ignored;
        return find_ruleset(name) != nullptr ||
               (library_.files && library_.file_scope.contains_reference(referrer, name) &&
                std::filesystem::is_regular_file(resolve_reference(referrer, name), ignored));
    }

    std::optional<Error> extend(Value extends) {
        const RulesName split_name =
            split_rules_name(extends.string(), is_defined(extends.string()) ? std::span<const Pack>{} : library_.packs);
        const std::string_view name = split_name.base;
        files_.back().packs.insert(files_.back().packs.begin(), split_name.packs.begin(), split_name.packs.end());
        base_ = find_ruleset(name);
        if (base_ != nullptr) {
            vocabulary_ = base_->vocabulary->get_system();
            return std::nullopt;
        }
        std::vector<std::string_view> names;
        for (const Rules* rules : library_.rulesets) names.emplace_back(rules->name);
        const std::filesystem::path path = resolve_reference(files_.back().document.name(), name);
        if (library_.files && !library_.file_scope.contains_reference(files_.back().document.name(), name)) {
            extends.fail(library_.file_scope.make_access_error(name));
            return std::nullopt;
        }
        std::error_code ignored;
        if (!library_.files || std::any_of(name.begin(), name.end(), grammar::is_control) ||
            !std::filesystem::is_regular_file(path, ignored)) {
            const bool file = library_.files && name.find_first_of("./") != std::string_view::npos;
            extends.fail(file ? make_error(Errc::io, {"there is no file ", quote(path.string())})
                              : unknown_among(name, names, "ruleset"));
        }
        for (const std::string& base_file : library_.base_files) {
            if (library_.base == nullptr || !std::filesystem::equivalent(path, base_file, ignored)) continue;
            vocabulary_ = library_.base->vocabulary->get_system();
            return std::nullopt;
        }
        for (const File& file : files_) {
            if (extends.ok() && std::filesystem::equivalent(path, file.document.name(), ignored))
                extends.fail(make_error(Errc::bad_rules, {"a cycle of files that extend each other, through '",
                                                          file.document.name(), "'"}));
        }
        if (files_.size() == max_rule_files)
            extends.fail(make_error(
                Errc::limit, {fmt::format("more than the limit of {} files extend each other", max_rule_files)}));
        if (!extends.ok()) return std::nullopt;
        Result<Document> document = Document::read(path);
        if (!document) return document.error();
        files_.push_back({std::move(*document)});
        return std::nullopt;
    }

    /// The value that the first node to satisfy `predicate` was read from, searching from the outermost file.
    template <class Predicate>
    std::optional<Value> find_origin(Predicate predicate) const {
        for (const File& file : files_) {
            for (std::size_t i = 0; i < file.origins.size(); ++i) {
                if (predicate(file.tree.nodes[i])) return file.origins[i];
            }
        }
        return std::nullopt;
    }

    /// A compile error may lie in the ruleset that is extended; then the location is the entry that caused it.
    [[nodiscard]] BESET_COLD Error locate_error(const CompileError& compile_error, const Error& error) const {
        const auto changes = [](const char* name) {
            return [name](const Node& node) {
                return get_info(node.op).category == OpCategory::entry && same_name(node.text, name);
            };
        };
        for (const File& file : files_) {
            const Node* layer = file.tree.nodes.data();
            const Node* dice =
                compile_error.problem == problem::misplaced_dice ? beset::detail::misplaced_dice(*layer) : nullptr;
            if (dice != nullptr)
                return make_error(error.code, {file.origin(*dice).format_location(), ": ", compile_error.problem});
            if (const auto table_error = beset::detail::find_table_error(*layer); table_error.node != nullptr)
                return make_error(error.code,
                                  {file.origin(*table_error.node).format_location(), ": ", table_error.problem});
        }
        if (compile_error.problem == problem::unknown_condition || compile_error.problem == problem::unknown_action) {
            const Op dropping = compile_error.problem == problem::unknown_action ? Op::drop_action : Op::drop;
            const auto drop = find_origin(
                [&](const Node& node) { return node.op == dropping && same_name(node.text, compile_error.name); });
            if (drop && compile_error.name != compile_error.within)
                return make_error(error.code, {drop->format_location(), ": '", compile_error.name,
                                               "' is dropped, but '", compile_error.within, "' still refers to it"});
        }
        std::optional<Value> origin = find_origin([&](const Node& node) {
            const bool sets = node.op == Op::set_stat && node.value < std::ssize(vocabulary_->stats) &&
                              vocabulary_->stats[static_cast<std::size_t>(node.value)].name == compile_error.name;
            return sets || node.text == compile_error.name;
        });
        if (!origin) origin = find_origin(changes(compile_error.within));
        if (!origin) origin = find_origin(changes(compile_error.name));
        if (const Value use = files_[0].document.root().find("use"); !origin && use) origin = use;
        if (!origin) origin = find_origin([&](const Node& node) { return node.op == Op::includes; });
        return make_error(error.code,
                          {origin.value_or(files_[0].document.root()).format_location(), ": ", error.message});
    }

    const RuleLibrary& library_;
    std::deque<File> files_;  ///< Each extends the next.
    const Rules* base_ = nullptr;
    const Vocabulary* vocabulary_ = nullptr;  ///< The system's.
};

}  // namespace detail

}  // namespace beset::json
