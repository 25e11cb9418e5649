#include "console.hpp"

#include <algorithm>
#include <beset/script/runner.hpp>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <memory>

#include "interrupt.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#ifdef BESET_HAS_LIBEDIT
#include <histedit.h>
#include <sys/ioctl.h>

#include "line_history.hpp"
#endif

namespace beset::cli {

namespace {

class StreamConsole : public Console {
public:
    using Terminator = script::LineReader::Terminator;

    StreamConsole(std::istream& in, bool prompts, Terminator terminator = Terminator::any)
        : reader_{in, terminator}, prompts_{prompts} {}

    ReadStatus read(const std::string& prompt, std::string& line) override {
        if (prompts_) std::cout << prompt << std::flush;
        if (!reader_.next(line)) return ReadStatus::end;
        interrupt_flag = false;
        return ReadStatus::line;
    }

private:
    script::LineReader reader_;
    bool prompts_;
};

/// Stops a running analysis, and does nothing during a read. Some platforms reset the handler each time it is called.
void set_interrupt_flag(int signal) {
    interrupt_flag = true;
    (void)std::signal(signal, set_interrupt_flag);
}

#ifdef BESET_HAS_LIBEDIT

/// The first interrupts a read or stops an analysis. A second with no read between ends the process.
void note_interrupt(int signal) {
    if (!interrupt_flag.exchange(true)) return;
    (void)std::signal(signal, SIG_DFL);
    (void)std::raise(signal);
}

class EditedConsole : public Console {
public:
    explicit EditedConsole(std::string history_file) : history_file_{std::move(history_file)} {
        // libedit drops what its locale cannot spell, and scripts are UTF-8.
        if (std::setlocale(LC_CTYPE, "") == nullptr || MB_CUR_MAX == 1) (void)std::setlocale(LC_CTYPE, "C.UTF-8");
        editor_.reset(el_init("beset", stdin, stdout, stderr));
        history_.emplace(history_file_);
        EditLine* editor = editor_.get();
        el_set(editor, EL_CLIENTDATA, this);
        el_set(editor, EL_EDITOR, "emacs");
        el_set(editor, EL_SIGNAL, 1);
        el_set(editor, EL_HIST, history, history_->get_handle());
        el_set(
            editor, EL_PROMPT, +[](EditLine* of) { return self(of).prompt_.data(); });
        el_set(
            editor, EL_ADDFN, "complete", "Complete a word", +[](EditLine* of, int) { return self(of).on_tab(); });
        el_set(editor, EL_BIND, "^I", "complete", nullptr);
        el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
        el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
        el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
        el_source(editor, nullptr);

        struct sigaction action = {};
        action.sa_handler = note_interrupt;
        sigaction(SIGINT, &action, nullptr);
    }

    ReadStatus read(const std::string& prompt, std::string& line) override {
        prompt_ = prompt;
        interrupt_flag = false;
        int size = 0;
        const char* text = el_gets(editor_.get(), &size);
        const bool interrupted = interrupt_flag.exchange(false);
        if (text == nullptr) {
            std::cout << '\n';
            return interrupted ? ReadStatus::interrupt : ReadStatus::end;
        }
        line = script::trimmed(text);
        if (!line.empty()) history_->add_line(line);
        if (!line.empty() && !history_file_.empty()) LineHistory::append_to_file(history_file_, line);
        return ReadStatus::line;
    }

    [[nodiscard]] std::size_t width() const override {
        winsize size{};
        return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
    }

private:
    static EditedConsole& self(EditLine* editor) {
        void* data = nullptr;
        el_get(editor, EL_CLIENTDATA, &data);
        return *static_cast<EditedConsole*>(data);
    }

    static bool continues_character(char c) { return (static_cast<unsigned char>(c) & 0xc0U) == 0x80; }

    /// Types as much as all the completions share; if that is nothing more, lists them.
    unsigned char on_tab() {
        const LineInfo* info = el_line(editor_.get());
        const std::string line{info->buffer, info->cursor};
        const Completions found = complete ? complete(line) : Completions{};
        if (found.candidates.empty()) return CC_REFRESH_BEEP;
        const std::string& first = found.candidates[0];
        std::size_t size = first.size();
        for (const std::string& candidate : found.candidates) {
            while (candidate.compare(0, size, first, 0, size) != 0 || continues_character(first[size])) --size;
        }
        const std::string typed = line.substr(found.start);
        if (found.candidates.size() > 1 && size <= typed.size()) {
            list(found.candidates);
            return CC_REDISPLAY;
        }
        const bool is_complete = found.candidates.size() == 1 && !first.ends_with('=') && !first.ends_with('/');
        el_deletestr(editor_.get(),
                     static_cast<int>(std::count_if(typed.begin(), typed.end(), std::not_fn(continues_character))));
        el_insertstr(editor_.get(), (first.substr(0, size) + (is_complete ? " " : "")).c_str());
        return CC_REFRESH;
    }

    void list(const std::vector<std::string>& candidates) const {
        std::size_t column_width = 0;
        for (const std::string& candidate : candidates) column_width = greater(column_width, candidate.size() + 2);
        const std::size_t column_count = greater<std::size_t>(width() / column_width, 1);
        for (std::size_t i = 0; i < candidates.size(); ++i)
            std::cout << (i % column_count == 0 ? "\n" : std::string(column_width - candidates[i - 1].size(), ' '))
                      << candidates[i];
        std::cout << '\n' << std::flush;
    }

    std::string history_file_;
    std::string prompt_;
    std::optional<LineHistory> history_;  ///< Loaded once the locale is set.
    std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{nullptr, el_end};
};

#endif

bool is_terminal(std::FILE* file) {
#ifdef _WIN32
    return _isatty(_fileno(file)) != 0;
#else
    return isatty(fileno(file)) != 0;
#endif
}

}  // namespace

std::unique_ptr<Console> stream_console(std::istream& in, bool requires_line_feed) {
    using Terminator = StreamConsole::Terminator;
    return std::make_unique<StreamConsole>(in, false, requires_line_feed ? Terminator::line_feed : Terminator::any);
}

std::unique_ptr<Console> terminal_console([[maybe_unused]] const std::string& history_file) {
#ifdef BESET_HAS_LIBEDIT
    if (output_is_terminal()) return std::make_unique<EditedConsole>(history_file);
#endif
    (void)std::signal(SIGINT, set_interrupt_flag);
    return std::make_unique<StreamConsole>(std::cin, true);
}

bool input_is_terminal() { return is_terminal(stdin); }
bool output_is_terminal() { return is_terminal(stdout); }

}  // namespace beset::cli
