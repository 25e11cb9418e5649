// Bar charts in plain text.
#pragma once

#include <beset/base/numbers.hpp>
#include <beset/odds/distribution.hpp>
#include <charconv>
#include <cmath>

namespace beset {

/// With `decimals` digits after the point, in any locale.
inline std::string fixed_text(double number, int decimals) {
    char buffer[400];
    return {buffer, std::to_chars(buffer, buffer + sizeof buffer, number, std::chars_format::fixed, decimals).ptr};
}

/// `0.125` is `12.50%`.
inline std::string percent_text(double share) { return fixed_text(100 * share, 2) + '%'; }

/// One line of `bar_chart`.
struct Bar {
    std::string label;        ///< Printed first, aligned to the right.
    std::string figure;       ///< Printed before the bar.
    double length = 0;        ///< A negative one points left.
    std::string remark = {};  ///< Printed after the bar.
};

namespace detail {

/// In characters of UTF-8.
inline std::size_t get_width(std::string_view text) {
    std::size_t width = 0;
    for (const char byte : text) width += (static_cast<unsigned char>(byte) & 0xc0U) != 0x80 ? 1 : 0;
    return width;
}

inline std::string pad_left(const std::string& text, std::size_t width) {
    return std::string(width - get_width(text), ' ') + text;
}

}  // namespace detail

/// A line for each bar, scaled so that the longest to the left and the longest to the right fill `width` together.
inline std::vector<std::string> bar_chart(const std::vector<Bar>& bars, int width = 40) {
    std::size_t label_width = 0;
    std::size_t value_width = 0;
    double left = 0;
    double right = 0;
    for (const Bar& bar : bars) {
        label_width = greater(label_width, detail::get_width(bar.label));
        value_width = greater(value_width, detail::get_width(bar.figure));
        left = greater(left, -bar.length);
        right = greater(right, bar.length);
    }
    const auto count_cells = [&](double length) {
        return length > 0 ? static_cast<std::size_t>(std::lround(length / greater(left + right, 1e-9) * width)) : 0;
    };
    std::vector<std::string> lines;
    lines.reserve(bars.size());
    for (const Bar& bar : bars) {
        std::string& line = lines.emplace_back(detail::pad_left(bar.label, label_width));
        line.append("  ").append(detail::pad_left(bar.figure, value_width)).append(" ");
        line.append(detail::pad_left(std::string(count_cells(-bar.length), '#'), count_cells(left)));
        line.append("|").append(count_cells(bar.length), '#');
        if (!bar.remark.empty()) line.append(" ").append(bar.remark);
    }
    return lines;
}

/// At most `rows` bars and two for the tails, which gather what would print as nothing; wide ranges share bars.
inline std::vector<std::string> histogram(const Distribution& totals, int rows = 40) {
    constexpr double invisible = 0.00005;
    const int first = totals.quantile(invisible);
    const int last = totals.quantile(1 - totals.residual() - invisible);
    const int step = (last - first) / greater(rows, 1) + 1;
    std::vector<Bar> bars;
    const auto add = [&](std::string label, double chance) {
        if (chance > 0) bars.push_back({std::move(label), percent_text(chance), chance});
    };
    add('<' + std::to_string(first), totals.at_most(first - 1));
    for (int from = first; from <= last; from += step) {
        // The label names only totals that can occur, such as the multiples of 10 for 1d10*10.
        int low = from;
        int high = lesser(from + step - 1, last);
        while (low < high && totals.exactly(low) == 0) ++low;
        while (low < high && totals.exactly(high) == 0) --high;
        add(low == high ? std::to_string(low) : std::to_string(low) + ".." + std::to_string(high),
            totals.between(low, high));
    }
    add('>' + std::to_string(last), totals.at_least(last + 1));
    return bar_chart(bars);
}

}  // namespace beset
