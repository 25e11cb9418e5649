// The terrain, and what the game derives from it: lines of sight, cover, height and paths. It does not use beset.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tactics {

inline constexpr int feet_per_square = 5;

struct Square {
    int column = 0;
    int row = 0;

    friend auto operator<=>(const Square&, const Square&) = default;
};

/// Consecutive squares, without the one that they start from.
using Path = std::vector<Square>;

enum class Terrain : char { floor = '.', wall = '#', crate = '=', high_ground = '^' };

inline constexpr std::array<std::string_view, 9> terrain_rows = {
    "^^....#.....^^",  //
    "^^....#.....^^",  //
    "...=..#..=....",  //
    "..............",  //
    "..............",  //
    "...=......=...",  //
    "......##......",  //
    "......##..^^..",  //
    "..........^^..",
};
inline constexpr int row_count = static_cast<int>(terrain_rows.size());
inline constexpr int column_count = static_cast<int>(terrain_rows[0].size());

inline bool is_on_map(Square square) {
    return square.column >= 0 && square.column < column_count && square.row >= 0 && square.row < row_count;
}

/// Everything outside the map is a wall.
inline Terrain get_terrain(Square square) {
    if (!is_on_map(square)) return Terrain::wall;
    return Terrain{terrain_rows[static_cast<std::size_t>(square.row)][static_cast<std::size_t>(square.column)]};
}

inline bool is_walkable(Square square) {
    return get_terrain(square) != Terrain::wall && get_terrain(square) != Terrain::crate;
}

/// The column's letter and the row's number, such as `c4`.
inline std::string format_square(Square square) {
    return static_cast<char>('a' + square.column) + std::to_string(square.row + 1);
}

/// The inverse of `format_square`; nothing if `text` is not a square of the map.
inline std::optional<Square> parse_square(std::string_view text) {
    static_assert(row_count <= 9, "a row number is one digit");
    if (text.size() != 2) return std::nullopt;
    const Square square{text[0] - 'a', text[1] - '1'};
    return is_on_map(square) ? std::optional{square} : std::nullopt;
}

inline int count_steps(Square from, Square to) {
    return std::max(std::abs(from.column - to.column), std::abs(from.row - to.row));
}

/// The squares nearest to the straight line from `from` to `to`. Swapping the ends gives the same squares between them.
inline Path trace_line(Square from, Square to) {
    const int step_count = count_steps(from, to);
    Path line;
    for (int step = 1; step <= step_count; ++step) {
        const auto interpolate = [&](int start, int end) {
            return (2 * (start * (step_count - step) + end * step) + step_count) / (2 * step_count);
        };
        line.push_back({interpolate(from.column, to.column), interpolate(from.row, to.row)});
    }
    return line;
}

/// False if a wall is on the line or at either end.
inline bool has_line_of_sight(Square from, Square to) {
    const auto is_wall = [](Square square) { return get_terrain(square) == Terrain::wall; };
    return !is_wall(from) && std::ranges::none_of(trace_line(from, to), is_wall);
}

/// The last square before the first obstacle on the straight line.
inline Square find_line_end(Square from, Square to) {
    Square end = from;
    for (const Square next : trace_line(from, to)) {
        if (!is_walkable(next)) break;
        end = next;
    }
    return end;
}

/// Whether the line from `attacker` passes a crate that is next to `target`.
inline bool has_cover(Square attacker, Square target) {
    const Path line = trace_line(target, attacker);
    return !line.empty() && get_terrain(line.front()) == Terrain::crate;
}

inline bool has_high_ground(Square attacker, Square target) {
    return get_terrain(attacker) == Terrain::high_ground && get_terrain(target) != Terrain::high_ground;
}

/// A shortest path from `start` to each square that can be reached without entering `occupied`.
inline std::map<Square, Path> find_paths(Square start, const std::set<Square>& occupied) {
    constexpr Square offsets[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    std::map<Square, Path> paths{{start, {}}};
    std::vector<Square> queue{start};
    for (std::size_t index = 0; index < queue.size(); ++index) {
        const Square current = queue[index];
        for (const Square offset : offsets) {
            const Square next{current.column + offset.column, current.row + offset.row};
            if (!is_walkable(next) || occupied.contains(next) || paths.contains(next)) continue;
            Path& path = paths[next] = paths.at(current);
            path.push_back(next);
            queue.push_back(next);
        }
    }
    return paths;
}

}  // namespace tactics
