// Chooses the prefixes under which to write checks that only some RUN lines may read.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace checks {

/// RUN lines, by their index.
using CallSet = std::set<std::size_t>;

struct ReadPrefix {
  std::string name;
  CallSet readers;
};

/// Each prefix of `calls`, which has those of each call, with its readers. The most widely read come first.
[[nodiscard]] std::vector<ReadPrefix> prefixes_by_readers(std::span<const std::vector<std::string>> calls);

/// Prefixes of which each call in `wanted` reads exactly one, and no other call reads any. Earlier ones are preferred.
/// Nothing if there are none, or if a long search has found none.
[[nodiscard]] std::optional<std::vector<const ReadPrefix*>> cover(std::span<const ReadPrefix> prefixes,
                                                                  const CallSet& wanted);

}  // namespace checks
