// The data of a command's chart, for `format=csv` and `format=json`.
#pragma once

#include <fmt/format.h>

#include <beset/detail/script/reply_json.hpp>
#include <beset/text/chart.hpp>

namespace beset::script {

enum class Format : std::uint8_t { chart, csv, json };

inline Format read_format(Call& call) {
    static constexpr const char* formats[] = {"chart", "csv", "json"};
    return call.enum_key<Format>("format", formats, "format");
}

struct DataTable {
    const char* name;  ///< Their key in JSON.
    std::vector<const char*> columns;
    const char* key_prefix =
        "mean.";  ///< In CSV, it precedes a key of the reply that is also the name of one of `columns`.
    std::vector<std::vector<std::optional<Value>>> rows = {};
    bool omits_keys = false;  ///< The reply has figures that the rows lack.
};

/// Text that a spreadsheet would run as a formula starts with an apostrophe.
inline std::string format_csv_cell(const Value& value) {
    std::string text = text_of(value);
    if (std::holds_alternative<std::int64_t>(value) || std::holds_alternative<double>(value)) return text;
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted += '"';
}

namespace detail {

/// Whether the rows alone would mislead: they do not show who wins a fight, nor what an analysis leaves out.
inline bool needs_key_columns(const Reply& reply) {
    return reply.find("draws") != nullptr || reply.find("unmodelled") != nullptr || reply.find("idle") != nullptr;
}

/// One rectangular table: the columns of `data_table`, then if needed a column for each key of the reply, filled in the
/// first row.
inline void write_csv(Reply& reply, const DataTable& data_table) {
    const auto entries =
        std::span{reply.entries}.first(data_table.omits_keys || needs_key_columns(reply) ? reply.entries.size() : 0);
    std::string heading;
    for (const char* column : data_table.columns) beset::detail::append_item(heading, column, ",");
    std::string key_cells;
    for (const ReplyEntry& entry : entries) {
        const bool is_taken = find_name(data_table.columns, entry.key).has_value();
        heading += fmt::format(",{}", format_csv_cell(is_taken ? data_table.key_prefix + entry.key : entry.key));
        key_cells += fmt::format(",{}", format_csv_cell(entry.value));
    }
    reply.text.push_back(std::move(heading));
    if (data_table.rows.empty()) reply.text.push_back(std::string(data_table.columns.size() - 1, ',') + key_cells);
    for (const auto& row : data_table.rows) {
        std::string& line = reply.text.emplace_back();
        for (const auto& cell : row)
            line.append(&cell == row.data() ? "" : ",").append(cell ? format_csv_cell(*cell) : "");
        line += &row == data_table.rows.data() ? key_cells : std::string(entries.size(), ',');
    }
}

}  // namespace detail

/// Appends `data_table` and the reply's entries to `reply.text`: as CSV with a header row, or as one JSON object.
inline void report_data_table(Reply& reply, Format format, const DataTable& data_table) {
    if (format == Format::csv) return detail::write_csv(reply, data_table);
    json::Json rows(json::Json::value_t::array);
    for (const auto& row : data_table.rows) {
        json::Json cells = json::make_object(row.size());
        for (std::size_t i = 0; i < row.size(); ++i)
            json::add_member(cells, data_table.columns[i], row[i] ? make_value_json(*row[i]) : json::Json());
        rows.push_back(std::move(cells));
    }
    json::Json object = json::make_object(reply.entries.size() + 1);
    for (const ReplyEntry& entry : reply.entries) json::add_member(object, entry.key, make_value_json(entry.value));
    json::add_member(object, data_table.name, std::move(rows));
    reply.text.push_back(json::dump_compact(object));
}

/// Makes the reply's text a distribution, whose values are called `noun`. Add the reply's keys first.
inline void report_distribution(Reply& reply, Format format, const char* noun, const Distribution& totals) {
    if (format == Format::chart) {
        reply.text.push_back(fmt::format("{}:", noun));
        for (std::string& line : histogram(totals)) reply.text.push_back(fmt::format("  {}", line));
        return;
    }
    DataTable data_table{"distribution", {noun, "chance", "at-least"}};
    for (const auto [total, chance] : totals) data_table.rows.push_back({std::int64_t{total}, chance, 0.0});
    double tail = 0;
    for (auto row = data_table.rows.rbegin(); row != data_table.rows.rend(); ++row)
        (*row)[2] = lesser(tail += *std::get_if<double>(&*(*row)[1]), 1.0);
    report_data_table(reply, format, data_table);
}

/// Answers `exactly.N`, `at-least.N`, `at-most.N` and `percentile.N`.
inline std::optional<Result<Value>> distribution_key(const Distribution& totals, std::string_view key) {
    const auto number = [&](std::string_view prefix) -> std::optional<int> {
        const auto integer = parse_integer(key_after(key, prefix).value_or(""));
        return integer ? std::optional{saturate(*integer)} : std::nullopt;
    };
    if (const auto total = number("exactly")) return Value{totals.exactly(*total)};
    if (const auto total = number("at-least")) return Value{totals.at_least(*total)};
    if (const auto total = number("at-most")) return Value{totals.at_most(*total)};
    if (const auto percent = number("percentile")) return Value{std::int64_t{totals.quantile(*percent / 100.0)}};
    return std::nullopt;
}

}  // namespace beset::script
