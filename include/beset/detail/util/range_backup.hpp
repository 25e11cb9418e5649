// Undo for a list, storing only the range that changed.
#pragma once

#include <algorithm>
#include <beset/base/numbers.hpp>
#include <beset/detail/util/compiler.hpp>
#include <utility>
#include <vector>

namespace beset::detail {

/// The range of a list that a command replaced, as it was.
template <class T>
class RangeBackup {
public:
    void clear() {
        items_.clear();
        is_used_ = false;
    }

    /// Call it before the items from `first` up to `last` are replaced by any others.
    BESET_OUTLINE void save(const std::vector<T>& list, std::size_t first, std::size_t last) {
        if (!std::exchange(is_used_, true)) {
            head_size_ = first;
            tail_size_ = list.size() - first;
        }
        const std::size_t end = list.size() - tail_size_;
        if (last > end) items_.insert(items_.end(), list.data() + end, list.data() + last);
        if (first < head_size_) items_.insert(items_.begin(), list.data() + first, list.data() + head_size_);
        head_size_ = lesser(head_size_, first);
        tail_size_ = lesser(tail_size_, list.size() - last);
    }

    [[nodiscard]] bool differs_from(const std::vector<T>& list) const {
        return is_used_ && !std::equal(items_.begin(), items_.end(), list.data() + head_size_,
                                       list.data() + list.size() - tail_size_);
    }

    void restore(std::vector<T>& list) const {
        if (!is_used_) return;
        const auto gap = list.erase(list.begin() + static_cast<std::ptrdiff_t>(head_size_),
                                    list.end() - static_cast<std::ptrdiff_t>(tail_size_));
        list.insert(gap, items_.begin(), items_.end());
    }

private:
    std::vector<T> items_;
    std::size_t head_size_ = 0;  ///< How many items before it, and after it, are untouched.
    std::size_t tail_size_ = 0;
    bool is_used_ = false;
};

}  // namespace beset::detail
