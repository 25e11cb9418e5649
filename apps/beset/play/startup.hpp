// Opens the rules and the save that the command line of `beset play` names.
#pragma once

#include <fmt/format.h>

#include <beset/script/runner.hpp>

#include "autosave.hpp"
#include "interactive_session.hpp"
#include "language.hpp"
#include "play.hpp"

namespace beset::cli {

class Startup {
public:
    /// Borrows all of them. `autosave` is null if there is none.
    Startup(const PlayOptions& options, InteractiveSession& interactive_session, PlaySettings& settings,
            Autosave* autosave)
        : options_{options},
          interactive_session_{interactive_session},
          session_{interactive_session.session()},
          settings_{settings},
          autosave_{autosave} {}

    /// Sets up the interactive session, the settings and the autosave, and writes no save. Returns the warnings to
    /// show.
    Result<script::List> open_fight() {
        if (autosave_ != nullptr) {
            // Any other failure is reported when the first change cannot be saved.
            const Result<> locked = autosave_->acquire_lock();
            if (!locked && autosave_->is_locked_elsewhere()) return locked.error();
        }
        if (!options_.rules.empty()) {
            const script::Reply reply = session_.execute(script::ParsedLine{"rules", {options_.rules}, {}, {}, {}});
            if (reply.error) return *reply.error;
        }
        const Result<Origin> origin = load_initial_save();
        if (!origin) return origin.error();
        read_bestiaries();
        // The initial rules and save are not commands, so `undo` cannot undo them.
        session_.forget_history();

        if (autosave_ != nullptr && *origin == Origin::resumed) autosave_->mark_saved(reads_autosave_);
        settings_.real_dice = options_.real_dice.value_or(settings_.real_dice || is_waiting_for_roll());
        if (options_.asks_choices) settings_.asks_choices = options_.asks_choices;
        interactive_session_.set_dice_options(
            {settings_.real_dice, settings_.asks_choices.value_or(options_.is_interactive), Rng{options_.seed}});
        interactive_session_.attach_fight(*origin);
        if (autosave_ != nullptr && *origin != Origin::resumed) autosave_->mark_saved(false);

        if (options_.json || !options_.files_directory.empty()) session_.restrict_files(options_.files_directory);
        if (!options_.json) session_.set_home_directory(options_.home_directory);
        return warnings_;
    }

private:
    using Origin = InteractiveSession::Origin;

    Result<Origin> load_initial_save() {
        namespace fs = std::filesystem;
        std::error_code ignored;
        reads_autosave_ = fs::is_regular_file(options_.autosave, ignored) &&
                          !fs::is_empty(options_.autosave, ignored) &&
                          (options_.load.empty() || fs::equivalent(options_.load, options_.autosave, ignored));
        const std::string& path = reads_autosave_ ? options_.autosave : options_.load;
        if (path.empty()) return Origin::created;
        Result<json::Save> save = json::Save::read(path);
        if (!save) return save.error();
        const Result<PlaySettings> saved_settings = read_settings(*save, path);
        if (!saved_settings) return saved_settings.error();
        settings_ = *saved_settings;

        const bool resumes = reads_autosave_ || options_.resumes;
        if (resumes && session_.fight() != nullptr && !script::has_same_rules(session_, *save, path)) {
            if (save->names().empty()) return Origin::created;
            const script::RulesLabels labels = script::label_rules(session_, *save);
            return make_error(Errc::bad_value,
                              {json::quote_path(path), " holds a fight in ", labels.saved, ", not ", labels.current,
                               "; omit the rules to resume it, or convert a copy with --load"});
        }
        if (const Result<> loaded = get_serializer().load_save(session_, *save, path); !loaded) return loaded.error();
        if (const std::string change = script::describe_rules_change(session_, *save, path); !change.empty())
            warnings_.push_back(fmt::format("{}: {}", save->get_source_name(), change));
        return resumes ? Origin::resumed : Origin::loaded;
    }

    /// A bestiary that cannot be read stays in the settings, and does not keep the fight from opening.
    void read_bestiaries() {
        for (const std::string& path : settings_.bestiary_paths) {
            const script::Reply reply = session_.execute(script::ParsedLine{"bestiary", {path}, {}, {}, {}});
            if (reply.error)
                warnings_.push_back(fmt::format("the fight's bestiary is unavailable: {}", reply.error->message));
        }
    }

    /// Only a fight that was played with real dice can have been saved in that state.
    bool is_waiting_for_roll() {
        const std::optional<PendingRequest> request = session_.pending();
        return request && request->kind == PendingRequest::Kind::roll && !interactive_session_.waiting().empty();
    }

    const PlayOptions& options_;
    InteractiveSession& interactive_session_;
    script::Session& session_;
    PlaySettings& settings_;
    Autosave* autosave_;
    bool reads_autosave_ = false;
    script::List warnings_;
};

}  // namespace beset::cli
