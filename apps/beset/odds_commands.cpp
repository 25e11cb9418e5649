// The script analysis commands, with a progress bar on terminals.
#include <fmt/format.h>

#include <beset/script/runner.hpp>
#include <chrono>
#include <cstdio>

#include "interrupt.hpp"
#include "language.hpp"
#include "odds_backends.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace beset::cli {

namespace {

/// On standard error. It appears only once a command has taken a while, and is wiped at the end.
void show_progress(double done) {
    using Clock = std::chrono::steady_clock;
    constexpr std::size_t width = 40;
    thread_local std::optional<Clock::time_point> due;
    thread_local bool drawn = false;
    if (done >= 1) {
        if (std::exchange(drawn, false)) std::fputs(fmt::format("\r{}\r", std::string(width + 7, ' ')).c_str(), stderr);
        return due.reset();
    }
    if (due && Clock::now() < *due) return;
    if (due) {
        std::string bar(static_cast<std::size_t>(done * width), '#');
        bar.resize(width, ' ');
        std::fputs(fmt::format("\r[{}] {}%", bar, fixed_text(100 * done, 0)).c_str(), stderr);
        drawn = true;
    }
    due = Clock::now() + std::chrono::milliseconds{200};
}

}  // namespace

void add_odds(script::Language& language) {
    script::OddsOptions odds_options{make_odds_backends()};
    odds_options.stop = &interrupt_flag;
    if (isatty(2) != 0) odds_options.progress = show_progress;
    script::add_odds_commands(language, std::move(odds_options));
    script::add_monster_commands(language);
}

}  // namespace beset::cli
