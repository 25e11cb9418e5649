#include <beset/detail/odds/threads.hpp>

#include "test.hpp"

namespace BESET_TEST_FILE {

using namespace beset;

namespace {

/// Fails to start while `Capacity` threads of its type are running.
template <int Capacity>
class LimitedThread {
public:
    ~LimitedThread() { running_count -= is_started_ ? 1 : 0; }

    bool start(std::function<void()> task) {
        is_started_ = running_count < Capacity && thread_.start(std::move(task));
        running_count += is_started_ ? 1 : 0;
        return is_started_;
    }

    static inline int running_count = 0;

private:
    detail::NativeThread thread_;
    bool is_started_ = false;
};

/// How often each index ran, up to the count that `run_on_threads` returned.
template <int Capacity>
std::vector<int> count_runs(std::size_t max_thread_count) {
    std::vector<int> run_counts(max_thread_count);
    const std::size_t thread_count = detail::run_on_threads<LimitedThread<Capacity>>(
        max_thread_count, [&](std::size_t index) { ++run_counts[index]; });
    CHECK(LimitedThread<Capacity>::running_count == 0);
    for (std::size_t index = thread_count; index < max_thread_count; ++index) CHECK(run_counts[index] == 0);
    run_counts.resize(thread_count);
    return run_counts;
}

}  // namespace

TEST_CASE("A task runs once on each thread, and on fewer threads if some cannot be started") {
    CHECK(count_runs<9>(4) == std::vector<int>(4, 1));
    CHECK(count_runs<4>(9) == std::vector<int>(3, 1));
    CHECK(count_runs<0>(9) == std::vector<int>(1, 1));
}

}  // namespace BESET_TEST_FILE
