// A session that suspends a command for real dice or a choice, and resumes it when the answer is entered.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <beset/script/print.hpp>
#include <beset/script/runner.hpp>

namespace beset::cli {

/// It does no input or output. While a command waits, the fight is as it was before that command.
class InteractiveSession {
public:
    struct DiceOptions {
        bool real_dice = false;  ///< Otherwise `rng` rolls what is not queued.
        bool asks_choices = false;
        Rng rng = {};
    };

    /// How a fight came into the session.
    enum class Origin : std::uint8_t {
        created,
        loaded,  ///< From a save that may be loaded many times, so its generator and queued faces are not used.
        resumed  ///< From its own autosave, whose generator continues.
    };

    InteractiveSession(const script::Language& language, const DiceOptions& options)
        : session_{language}, options_{options} {}

    [[nodiscard]] script::Session& session() { return session_; }

    /// Takes effect at the next `attach_fight`.
    void set_dice_options(const DiceOptions& options) { options_ = options; }

    /// The line that waits for an answer; empty if none does.
    [[nodiscard]] const std::string& waiting() { return session_.get_state<script::WaitingCommand>().line; }
    /// What it waits for.
    [[nodiscard]] const std::optional<PendingRequest>& request() const { return request_; }
    /// What the waiting command does up to the choice that it waits for.
    [[nodiscard]] const Log<CreatureId>& get_partial_log() const { return partial_log_; }
    /// The line that the latest reply answers, which after an answer is the one that waited.
    [[nodiscard]] const script::ParsedLine& answered() const { return answered_; }
    [[nodiscard]] bool wants_card() const { return request_ && request_->name == "action card"; }

    /// A reply whose error is `no_answer` leaves its command waiting.
    script::Reply enter(const std::string& text) {
        answered_ = script::parse_line(text);
        const script::ParsedLine line = answered_;
        if (line.error) return session_.execute(line);
        if (is_one_of(line, {"load", "restore", "rules", "case"})) return open(line);
        if (!request_)
            return is_one_of(line, {"cancel"}) ? make_failure(line, "no command is waiting") : try_command(text);
        if (is_one_of(line, {"cancel", "undo"})) return cancel();
        if (script::trimmed(text) == waiting()) return try_command(text);
        if (is_one_of(line, {"show", "table", "ask", "odds", "explain", "why", "save", "snapshot"}))
            return session_.execute(line);
        if (is_one_of(line, {"dice", "choose", "cards", "seed"}) ||
            session_.language().find(line.command, nullptr) == nullptr)
            return answer(line);
        return make_failure(line, fmt::format("'{}' is waiting for an answer; give it, or type cancel", waiting()));
    }

    /// Runs `rules`, `load`, `restore` or `case`, which begin another fight.
    script::Reply open(const script::ParsedLine& line) {
        std::optional<Rng> generator = deferred_generator_;
        if (!generator && session_.fight() != nullptr) generator = dice().fallback();
        script::Reply reply = session_.execute(line);
        if (!reply.error)
            attach_fight(is_one_of(line, {"load", "restore"}) ? Origin::loaded : Origin::created, generator);
        return reply;
    }

    /// Sets up the dice of the session's new fight. A saved one may have a command waiting. A loaded one rolls with
    /// `generator`, or else with a new one.
    void attach_fight(Origin origin, std::optional<Rng> generator = {}) {
        if (session_.fight() == nullptr) return;
        if (origin != Origin::created) deferred_generator_.reset();
        if (origin == Origin::created && request_) dice().clear();
        const std::string line = origin != Origin::created && dice().pending() ? waiting() : "";
        stop_waiting();
        if (origin == Origin::loaded && line.empty()) dice().unqueue(dice().faces_left());
        if (options_.real_dice) {
            dice().set_fallback(std::nullopt);
        } else if (origin == Origin::loaded) {
            if (!generator) generator = make_generator();
            // The waiting command is run again when it is answered, and must roll what it rolled before.
            if (!line.empty() && dice().fallback())
                deferred_generator_ = generator;
            else
                dice().set_fallback(generator);
        } else if (!dice().fallback()) {
            dice().set_fallback(make_generator());
        }
        dice().set_asks_choices(options_.asks_choices);
        if (!line.empty()) wait_for_answer(line);
    }

    /// Drops the waiting command, and the answers that it has had.
    script::Reply cancel() {
        script::Reply reply;
        reply.command = "cancel";
        reply.add("cancelled", waiting());
        dice().clear();
        stop_waiting();
        return reply;
    }

private:
    static bool is_one_of(const script::ParsedLine& line, std::initializer_list<std::string_view> commands) {
        for (const std::string_view command : commands) {
            if (same_name(line.command, command)) return true;
        }
        return false;
    }

    static script::Reply make_failure(const script::ParsedLine& line, std::string message) {
        script::Reply reply;
        reply.command = line.command;
        reply.error = Error{Errc::bad_value, std::move(message)};
        return reply;
    }

    ScriptedDice& dice() { return session_.fight()->game->dice(); }

    Rng make_generator() { return std::exchange(options_.rng, Rng{Rng{options_.rng}.next()}); }

    void stop_waiting() {
        if (deferred_generator_) dice().set_fallback(std::exchange(deferred_generator_, std::nullopt));
        session_.get_state<script::WaitingCommand>().line.clear();
        request_.reset();
        partial_log_.clear();
    }

    void wait_for_answer(std::string text) {
        session_.get_state<script::WaitingCommand>().line = std::move(text);
        request_ = dice().pending();
        partial_log_.clear();
        if (request_->kind == PendingRequest::Kind::choice) compute_partial_log();
    }

    /// With real dice, `seed` seeds only the generator of `auto`.
    script::Reply execute(const script::ParsedLine& line) {
        script::Reply reply = session_.execute(line);
        if (options_.real_dice && !reply.error && is_one_of(line, {"seed"})) {
            options_.rng = dice().fallback().value_or(options_.rng);
            dice().set_fallback(std::nullopt);
        }
        return reply;
    }

    script::Reply try_command(const std::string& text) {
        answered_ = script::parse_line(text);
        script::Reply reply = execute(answered_);
        const bool is_waiting = reply.error && reply.error->code == Errc::no_answer && dice().pending();
        if (is_waiting && !dice().pending()->refused) {
            wait_for_answer(std::string{script::trimmed(text)});
            return reply;
        }
        if (is_waiting) reply.error = make_error(Errc::bad_value, {reply.error->message});
        if (is_waiting && !request_) reply.error->message += "; 'dice clear' forgets the queued faces";
        // Answers must not go to the next command when this one turns out to fail.
        if (!is_waiting && reply.error && request_) dice().clear();
        if (!is_waiting) stop_waiting();
        return reply;
    }

    /// A command that stops leaves no events, so it is played with a no, read up to the choice, and undone.
    void compute_partial_log() {
        const ScriptedDice before = dice();
        const std::size_t depth = session_.undo_depth();
        int answered = 0;
        for (const QueuedChoice& choice : before.state().choices) answered += choice.name == request_->name ? 1 : 0;
        dice().set_asks_choices(false);
        dice().set_fallback(before.fallback().value_or(Rng{}));
        const std::size_t creature_count = session_.fight()->roster.members().size();
        const Log<CreatureId> log = session_.execute(waiting()).log;
        const bool adds_creature = session_.fight()->roster.members().size() != creature_count;
        if (session_.undo_depth() > depth) session_.undo();
        dice() = before;
        if (adds_creature) return;  // The log refers to a creature that has no name after the undo.
        for (const Record<CreatureId>& record : log) {
            if (record.what == Happened::chose && record.text == request_->name && answered-- == 0) return;
            partial_log_.add(record, log.reasons(record));
        }
        partial_log_.clear();
    }

    /// Whether `reply` refuses an answer, so that the command still waits.
    [[nodiscard]] bool is_rejection(const script::Reply& reply) const {
        return reply.error && reply.error->code != Errc::no_answer && request_;
    }

    /// Returns to the state before a rejected answer in `line`.
    void roll_back(const ScriptedDice& before, const script::ParsedLine& line) {
        dice() = before;
        if (dice().pending()) wait_for_answer(waiting());
        answered_ = line;
    }

    script::Reply answer(const script::ParsedLine& line) {
        if (!is_one_of(line, {"dice", "choose", "cards", "seed"})) {
            if (!line.keys.empty()) return make_failure(line, "an answer has no keys; the whole line was dropped");
            std::vector<std::string> tokens{line.command};
            tokens.insert(tokens.end(), line.arguments.begin(), line.arguments.end());
            return answer_by_token(line, tokens);
        }
        const ScriptedDice before = dice();
        const std::string text = waiting();
        script::Reply reply = execute(line);
        if (!reply.error) reply = try_command(text);
        if (!is_rejection(reply)) return reply;
        roll_back(before, line);
        if (line.arguments.size() < 2) return reply;
        // One word at a time, to keep the faces before the invalid one.
        if (request_->kind == PendingRequest::Kind::roll && line.keys.empty() &&
            is_one_of(line, {wants_card() ? "cards" : "dice"}))
            return answer_by_token(line, line.arguments);
        reply.error->message += "; the whole line was dropped";
        return reply;
    }

    /// An invalid word is dropped with those after it. The answers before it are kept.
    script::Reply answer_by_token(const script::ParsedLine& line, std::span<const std::string> tokens) {
        const std::string text = waiting();
        script::Reply reply;
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            if (!request_) {
                reply.text.push_back(fmt::format("{} was not needed", script::quote_input(tokens[index])));
                continue;
            }
            const ScriptedDice before = dice();
            std::string error = queue(tokens[index]);
            reply = error.empty() ? try_command(text) : make_failure(line, std::move(error));
            if (is_rejection(reply)) {
                roll_back(before, line);
                if (index != 0) reply.error->message += fmt::format("; kept {}", quote_tokens(tokens.first(index)));
                if (tokens.size() > 1)
                    reply.error->message += fmt::format("; dropped {}", quote_tokens(tokens.subspan(index)));
            }
            if (reply.error && reply.error->code != Errc::no_answer) break;
        }
        return reply;
    }

    static std::string quote_tokens(std::span<const std::string> tokens) {
        return script::quote_input(fmt::to_string(fmt::join(tokens, " ")));
    }

    /// Queues one word as the answer to the request. Returns what is wrong with it, if anything.
    std::string queue(const std::string& token) {
        if (request_->kind == PendingRequest::Kind::choice) {
            const bool yes = same_name(token, "yes") || same_name(token, "y");
            if (!yes && !same_name(token, "no") && !same_name(token, "n")) return "answer yes or no, or type cancel";
            dice().queue_choice(request_->name, yes);
            return "";
        }
        if (same_name(token, "auto")) {
            dice().queue(options_.rng.die(request_->sides));
            return "";
        }
        if (wants_card()) return queue_card(token);
        const std::optional<std::int64_t> face = script::parse_integer(token);
        if (face && *face >= 1 && *face <= request_->sides) {
            dice().queue(static_cast<int>(*face));
            return "";
        }
        return fmt::format("a d{} has no face {}; type what each die shows, with nothing added, or auto, or cancel",
                           request_->sides, script::quote_input(token));
    }

    /// The cards dealt from this deck so far are the latest faces in the queue.
    std::string queue_card(const std::string& token) {
        const std::vector<int> faces = dice().state().faces;
        const auto dealt = static_cast<std::size_t>(greater(savage::deck_size - request_->sides, 0));
        std::uint64_t deck = bit(savage::deck_size) - 1;
        for (const int face : std::span{faces}.last(lesser(dealt, faces.size()))) {
            std::uint64_t rest = deck;
            for (int skipped = 1; skipped < face && rest != 0; ++skipped) rest &= rest - 1;
            deck &= ~(rest & (~rest + 1));
        }
        const std::optional<unsigned> card = script::find_card(token, deck);
        if (!card) return fmt::format("a card is like 2c, 10d, Jh, As or joker, not {}", script::quote_input(token));
        if (!has_bit(deck, *card)) return fmt::format("{} has been dealt already", script::quote_input(token));
        dice().queue(std::popcount(deck & (bit(*card) - 1)) + 1);
        return "";
    }

    script::Session session_;
    DiceOptions options_;
    std::optional<Rng> deferred_generator_;  ///< Replaces the generator of a loaded fight once no command waits.
    std::optional<PendingRequest> request_;
    Log<CreatureId> partial_log_;
    script::ParsedLine answered_;
};

}  // namespace beset::cli
