// A parallel loop that reports its progress.
#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

namespace suite {

/// A callback for progress reports.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// Calls `work` with each index below `count`, on up to `jobs` threads. Only one thread at a time calls `progress`.
inline void for_each_index(std::size_t count, std::size_t jobs, const Progress& progress,
                           const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      if (const std::unique_lock lock{reporting, std::try_to_lock}) progress(index, count);
      work(index);
    }
  };
  std::vector<std::future<void>> others;
  while (others.size() + 1 < std::min(jobs, count)) others.push_back(std::async(std::launch::async, take_turns));
  take_turns();
  for (std::future<void>& other : others) other.get();
}

}  // namespace suite
