#include "autosave.hpp"

#include <beset/json/save.hpp>
#include <beset/script/runner.hpp>

#include "language.hpp"
#include "state_directory.hpp"

namespace beset::cli {

Autosave::Autosave(std::string path, script::Session& session, const PlaySettings& settings)
    : path_{std::move(path)}, session_{session}, settings_{settings} {}

bool Autosave::is_archive(const std::filesystem::path& path) {
    return path.filename().string().find(json::archive_marker) != std::string::npos;
}

Result<> Autosave::acquire_lock() {
    if (lock_ && !lock_->get_error()) return Done{};
    std::error_code error;
    resolved_path_ = json::resolve_path(path_, error);
    if (error) return json::make_write_error(path_, error.message());
    lock_.emplace(get_lock_path(resolved_path_), json::LockedFile::OpenMode::open_or_create);
    if (lock_->is_contended()) {
        return make_error(Errc::io, {json::quote_path(path_), " is open in another beset process; close that one, or ",
                                     "play a copy with --load"});
    }
    if (lock_->get_error()) return json::make_write_error(path_, lock_->get_error().message());
    return Done{};
}

void Autosave::mark_saved(bool is_in_file) {
    if (session_.fight() == nullptr) return;
    saved_ = get_fingerprint();
    if (!is_in_file) return;
    // If the file holds more than this, such as comments or another program's data, the first write archives it.
    if (const Result<std::string> text = serialize_fight()) saved_text_ = *text;
}

Result<> Autosave::write() {
    if (const Result<> locked = acquire_lock(); !locked) return locked.error();
    Result<std::string> text = serialize_fight();
    if (!text) return text.error();
    std::error_code ignored;
    const Result<std::string> old_text = std::filesystem::is_regular_file(resolved_path_, ignored)
                                             ? json::read_file(resolved_path_, json::Limits{}.bytes)
                                             : std::string{};
    if (!old_text) return old_text.error();
    if (old_text->size() > json::Limits{}.bytes) return json::make_write_error(path_, "the file is not a save");

    if (*old_text != *text) {
        const bool was_replaced = session_.get_replacement_count() != saved_.replacement_count;
        const bool is_other_content = *old_text != saved_text_ || (was_replaced && saved_.creature_count != 0);
        if (!old_text->empty() && is_other_content) {
            if (const Result<> archived = write_archive(*old_text); !archived) return archived.error();
            // If the next step fails, its retries must not archive the same text again.
            saved_text_ = *old_text;
            saved_.creature_count = 0;
        }
        if (const Result<> written = json::write_atomically(resolved_path_, *text); !written) return written.error();
    }
    saved_ = get_fingerprint();
    saved_text_ = *std::move(text);
    return Done{};
}

Autosave::Fingerprint Autosave::get_fingerprint() const {
    script::SessionFight& fight = *session_.fight();
    const ScriptedDice& dice = fight.game->dice();
    return {session_.get_replacement_count(),
            fight.roster.members().size(),
            {fight.game->hash(), session_.undo_depth(), dice.faces_left(), dice.choices_left(),
             dice.fallback().value_or(Rng{}).state()},
            session_.get_state<script::WaitingCommand>().line,
            settings_};
}

Result<std::string> Autosave::serialize_fight() const {
    return get_serializer().write_save(session_, path_, write_settings(settings_, path_));
}

Result<> Autosave::write_archive(std::string_view text) {
    const Result<std::filesystem::path> archive = json::write_archive(resolved_path_, text, archive_index_);
    if (!archive) return archive.error();
    archive_paths_.push_back(archive->string());
    return Done{};
}

}  // namespace beset::cli
