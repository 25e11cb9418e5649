// A program that compiles quickly. It checks that a method of consuming beset provides the headers and C++20.
#include <beset/dice/notation.hpp>
#include <beset/dice/rng.hpp>

int main() {
    using namespace beset::literals;
    beset::Rng rng{1};
    const int total = rng.roll("2d6+3"_dice);
    return total >= 5 && total <= 15 ? 0 : 1;
}
