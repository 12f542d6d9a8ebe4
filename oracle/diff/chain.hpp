// Of some proposed pairs of a row and a position, the best set in which both rise together, as in patience diff.
#pragma once

#include <algorithm>
#include <map>

#include "oracle/diff/rows.hpp"

namespace oracle::diff {

struct Link {
  RowId row;
  std::size_t position = 0;
};

/// The indices of the links of the longest chain, in order. `links` must be sorted by row. Of chains that are as
/// long, it takes the one that ends first.
inline std::vector<std::size_t> longest_chain(const std::vector<Link>& links) {
  struct Chain {
    std::size_t length = 0;
    std::size_t last = semantics::npos;
  };
  std::map<std::size_t, Chain> best;  // By the position at which they end. Later ones are longer.
  std::vector<Chain> before(links.size());
  for (std::size_t first = 0, end = 0; first < links.size(); first = end) {
    for (; end < links.size() && links[end].row == links[first].row; ++end) {
      if (const auto next = best.lower_bound(links[end].position); next != best.begin())
        before[end] = std::prev(next)->second;
    }
    for (std::size_t index = first; index < end; ++index) {
      const std::size_t length = before[index].length + 1;
      auto next = best.upper_bound(links[index].position);
      if (next != best.begin() && std::prev(next)->second.length >= length) continue;
      while (next != best.end() && next->second.length <= length) next = best.erase(next);
      best[links[index].position] = {length, index};
    }
  }
  std::vector<std::size_t> chain;
  for (Chain tail = best.empty() ? Chain{} : best.rbegin()->second; tail.length > 0; tail = before[tail.last])
    chain.push_back(tail.last);
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace oracle::diff
