// Hand-written baseline for simulated fights: no rules engine, and every number compiled in. Each creature has 30 hit
// points, AC 15, +5 to hit and 2d6+3 damage, and attacks the weakest foe. One side takes all its turns first.
// Usage: baseline_fights duel|melee|afflicted. `melee` is four against four. `afflicted` adds modular5e's blessed 1d4,
// bleeding 1d4, and restrained with a DC 15 repeat save.
// Build with -O2. Prints nanoseconds per fight, then the first side's win rate.
#include <bit>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string_view>

namespace {

std::uint64_t state[4]{0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9, 0x94d049bb133111eb, 0x2545f4914f6cdd1d};

/// xoshiro256++.
std::uint64_t generate_bits() {
    const auto result = std::rotl(state[0] + state[3], 23) + state[0];
    const auto shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = std::rotl(state[3], 45);
    return result;
}

int roll_die(std::uint64_t sides) { return static_cast<int>(((generate_bits() >> 32) * sides) >> 32) + 1; }

/// Returns the damage dealt. `mode` is 1 for advantage, -1 for disadvantage and 0 for neither.
int roll_attack(int mode, int bonus) {
    int face = roll_die(20);
    if (mode != 0) {
        const int second = roll_die(20);
        if (mode > 0 ? second > face : second < face) face = second;
    }
    if (face + 5 + bonus < 15) return 0;
    const int damage = roll_die(6) + roll_die(6) + 3;
    return face == 20 ? damage + roll_die(6) + roll_die(6) : damage;
}

/// Returns true if the first side wins.
template <int PerSide, bool Afflicted>
bool run_fight() {
    int hp[2 * PerSide];
    int restrained[2 * PerSide];
    int alive_count[2]{PerSide, PerSide};
    for (int actor = 0; actor < 2 * PerSide; ++actor) {
        hp[actor] = 30;
        restrained[actor] = Afflicted;
    }
    for (;;) {
        for (int actor = 0; actor < 2 * PerSide; ++actor) {
            if (hp[actor] <= 0) continue;
            const int side = actor / PerSide;
            const int first_foe = (1 - side) * PerSide;
            int target = first_foe;
            for (int foe = first_foe + 1; foe < first_foe + PerSide; ++foe)
                if (hp[foe] > 0 && (hp[target] <= 0 || hp[foe] < hp[target])) target = foe;
            hp[target] -=
                Afflicted ? roll_attack(restrained[target] - restrained[actor], roll_die(4)) : roll_attack(0, 0);
            if (hp[target] <= 0 && --alive_count[1 - side] == 0) return side == 0;
            if constexpr (Afflicted) {
                if ((hp[actor] -= roll_die(4)) <= 0 && --alive_count[side] == 0) return side == 1;
                if (restrained[actor] && roll_die(20) + roll_die(4) >= 15) restrained[actor] = 0;
            }
        }
    }
}

template <int PerSide, bool Afflicted>
void measure_fights(int fight_count) {
    int win_count = 0;
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < fight_count; ++i) win_count += run_fight<PerSide, Afflicted>();
    const std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;
    std::printf("%.1f %.4f\n", elapsed.count() / fight_count, static_cast<double>(win_count) / fight_count);
}

}  // namespace

int main(int argc, char** argv) {
    const std::string_view workload = argc > 1 ? argv[1] : "";
    if (workload == "duel")
        measure_fights<1, false>(10'000'000);
    else if (workload == "melee")
        measure_fights<4, false>(2'000'000);
    else if (workload == "afflicted")
        measure_fights<4, true>(2'000'000);
    else
        return 2;
}
