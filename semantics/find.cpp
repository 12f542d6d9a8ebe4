#include "semantics/find.hpp"

#include <algorithm>
#include <boost/algorithm/searching/knuth_morris_pratt.hpp>
#include <cstring>

#include "semantics/lanes.hpp"
#include "semantics/text.hpp"

namespace semantics {
namespace {

/// Calls `visit` for each position where the needle's first byte and one other may match, until it returns true, and
/// returns that position or npos. Bits in `ignored` are left out of the comparison, which lets it ignore case.
template <class Visit>
std::size_t scan(std::string_view text, std::string_view needle, std::size_t from, char ignored, Visit visit) {
  if (from > text.size() || needle.size() > text.size() - from) return npos;
  if (needle.empty()) return from;
  std::size_t other = needle.size() - 1;
  const std::size_t starts = text.size() - other;
  const Lanes loose = spread(ignored);
  const Lanes head = spread(needle.front()) | loose;
  Lanes tail = spread(needle.back()) | loose;
  const auto fitting = [&](std::size_t start) {
    const char* at = &text[start];
    return ((load_lanes(at) | loose) == head) & ((load_lanes(at + other) | loose) == tail);
  };
  while (from + lane_count <= starts) {
    const std::size_t lane = first_lane(fitting(from));
    from += lane;
    if (lane != lane_count) {
      if (visit(from)) return from;
      // Lines often start and end alike, so the byte that told this one apart is the better one to test.
      other = 0;
      while (other + 1 < needle.size() && (text[from + other] | ignored) == (needle[other] | ignored)) ++other;
      tail = spread(needle[other]) | loose;
      ++from;
      continue;
    }
    // After one vector without a candidate, more are likely, so test four with a single branch.
    while (from + (4 * lane_count) <= starts &&
           first_lane(fitting(from) | fitting(from + lane_count) | fitting(from + (2 * lane_count)) |
                      fitting(from + (3 * lane_count))) == lane_count) {
      from += 4 * lane_count;
    }
  }
  for (; from < starts; ++from) {
    if ((text[from] | ignored) == (needle.front() | ignored) && visit(from)) return from;
  }
  return npos;
}

}  // namespace

std::size_t find(std::string_view text, std::string_view needle, std::size_t from) {
  std::size_t compared = 0;
  bool found = false;
  const std::size_t stop = scan(text, needle, from, 0, [&](std::size_t at) {
    found = std::memcmp(text.data() + at, needle.data(), needle.size()) == 0;
    compared += needle.size();
    return found || compared > 4096 + (16 * (at - from));
  });
  if (found || stop == npos || needle.empty()) return stop;
  // On repetitive text most candidates are false and the scan turns quadratic, so a linear search takes over. That of
  // the C library is linear only on some systems.
  const auto at = boost::algorithm::knuth_morris_pratt_search(text.begin() + static_cast<std::ptrdiff_t>(stop),
                                                              text.end(), needle.begin(), needle.end())
                      .first;
  return at == text.end() ? npos : static_cast<std::size_t>(at - text.begin());
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, to_lower, to_lower);
}

std::size_t find_ignoring_case(std::string_view text, std::string_view needle, std::size_t from) {
  return scan(text, needle, from, 'a' - 'A',
              [&](std::size_t at) { return equal_ignoring_case(text.substr(at, needle.size()), needle); });
}

std::size_t find_either(std::string_view text, char one, char other) {
  std::size_t at = 0;
  for (; at + lane_count <= text.size(); at += lane_count) {
    const Lanes bytes = load_lanes(text.data() + at);
    const std::size_t lane = first_lane((bytes == spread(one)) | (bytes == spread(other)));
    if (lane != lane_count) return at + lane;
  }
  for (; at < text.size(); ++at) {
    if (text[at] == one || text[at] == other) return at;
  }
  return npos;
}

std::size_t count_byte(std::string_view text, char byte) {
  constexpr std::size_t worth_vectors = 8 * lane_count;
  std::size_t count = 0;
  if (text.size() < worth_vectors) {
    for (std::size_t at = text.find(byte); at != npos; at = text.find(byte, at + 1)) ++count;
    return count;
  }
  while (text.size() >= lane_count) {
    // Each lane is a signed byte, so the sums are added up after at most 127 rounds.
    Lanes sums{};
    for (int round = 0; round < 127 && text.size() >= lane_count; ++round, text.remove_prefix(lane_count)) {
      sums -= load_lanes(&text.front()) == spread(byte);
    }
    for (std::size_t lane = 0; lane < lane_count; ++lane) count += static_cast<unsigned char>(sums[lane]);
  }
  return count + static_cast<std::size_t>(std::ranges::count(text, byte));
}

}  // namespace semantics
