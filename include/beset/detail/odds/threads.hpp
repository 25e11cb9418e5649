// Running one task on several threads, of which any may fail to start. `std::thread` reports that failure only by
// throwing, so the platform's own call is used. Define BESET_NO_THREADS to use the calling thread alone.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#if defined(BESET_NO_THREADS) || (defined(__wasm__) && !defined(_REENTRANT) && !defined(__EMSCRIPTEN_PTHREADS__))
#elif defined(_WIN32)
#define BESET_WINDOWS_THREADS
#include <process.h>
#elif __has_include(<pthread.h>)
#define BESET_POSIX_THREADS
#include <pthread.h>
#endif

namespace beset::detail {

/// Receives the index of the thread that runs it.
using ThreadTask = std::function<void(std::size_t index)>;

#if defined(BESET_POSIX_THREADS) || defined(BESET_WINDOWS_THREADS)

/// The destructor joins the thread if it was started.
class NativeThread {
public:
    NativeThread() = default;
    NativeThread(const NativeThread&) = delete;
    NativeThread& operator=(const NativeThread&) = delete;
    ~NativeThread() {
        if (is_started_) join();
    }

    /// False if the thread could not be created.
    bool start(std::function<void()> task) {
        task_ = std::move(task);
        is_started_ = create_thread();
        return is_started_;
    }

private:
#ifdef BESET_POSIX_THREADS
    bool create_thread() { return pthread_create(&handle_, nullptr, run_task, this) == 0; }
    void join() const { (void)pthread_join(handle_, nullptr); }

    static void* run_task(void* argument) {
        static_cast<const NativeThread*>(argument)->task_();
        return nullptr;
    }

    pthread_t handle_ = {};
#else
    bool create_thread() { return _beginthread(run_task, 0, this) != static_cast<std::uintptr_t>(-1); }
    // Waiting on the thread's handle would need windows.h.
    void join() const { is_finished_->wait(false); }

    static void run_task(void* argument) {
        const auto& self = *static_cast<const NativeThread*>(argument);
        // A copy, because `self` may be destroyed as soon as the flag is set.
        const std::shared_ptr<std::atomic<bool>> is_finished = self.is_finished_;
        self.task_();
        is_finished->store(true);
        is_finished->notify_one();
    }

    std::shared_ptr<std::atomic<bool>> is_finished_ = std::make_shared<std::atomic<bool>>(false);
#endif
    std::function<void()> task_;
    bool is_started_ = false;
};

/// Runs `task` on up to `thread_count` threads, of which index 0 is the calling one. Returns how many ran it.
template <class Thread = NativeThread>
std::size_t run_on_threads(std::size_t thread_count, const ThreadTask& task) {
    while (true) {
        std::atomic<unsigned> started_count = 0;  // Zero until every start has been attempted.
        const auto run_if_all_started = [&](std::size_t index) {
            started_count.wait(0);
            if (started_count == thread_count) task(index);
        };
        std::vector<Thread> helpers(thread_count - 1);
        unsigned count = 1;
        while (count < thread_count &&
               helpers[count - 1].start([&run_if_all_started, count] { run_if_all_started(count); }))
            ++count;
        started_count = count;
        started_count.notify_all();
        run_if_all_started(0);
        if (count == thread_count) return count;
        // The stacks may have exhausted the address space, and the task needs some of it for its heap.
        helpers.clear();
        thread_count = (count - 1) / 2 + 1;
    }
}

#else

inline std::size_t run_on_threads(std::size_t /*thread_count*/, const ThreadTask& task) {
    task(0);
    return 1;
}

#endif

}  // namespace beset::detail
