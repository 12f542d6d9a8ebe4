#include "semantics/source.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "semantics/lanes.hpp"

namespace semantics {
namespace {

/// Marks the lanes at `at` whose bytes `canonical` may drop or change. It reads one byte past the vector.
Lanes needing_work(const char* at, Blanks blanks) {
  const Lanes here = load_lanes(at);
  const Lanes returns = here == '\r';
  if (blanks == Blanks::Keep) return returns;
  const Lanes next = load_lanes(at + 1);
  return returns | (here == '\t') | ((here == ' ') & ((next == ' ') | (next == '\t')));
}

}  // namespace

std::string canonical(std::string bytes, Blanks blanks) {
  // One pass, in place: the text only shrinks.
  const char* from = bytes.data();
  const char* const end = from + bytes.size();
  char* to = bytes.data();
  while (from != end) {
    if (static_cast<std::size_t>(end - from) > lane_count) {
      const std::size_t clean = first_lane(needing_work(from, blanks));
      // Copying a whole vector is quicker than copying `clean` bytes, but is safe only if it overwrites no unread byte.
      if (clean == lane_count || static_cast<std::size_t>(from - to) >= lane_count) {
        std::memmove(to, from, lane_count);
      } else {
        std::memmove(to, from, clean);
      }
      from += clean;
      to += clean;
      if (clean == lane_count) continue;
    }
    const char c = *from++;
    if (c == '\r' && from != end && *from == '\n') continue;
    if (blanks == Blanks::Fold && is_blank(c)) {
      while (from != end && is_blank(*from)) ++from;
      *to++ = ' ';
    } else {
      *to++ = c;
    }
  }
  bytes.resize(static_cast<std::size_t>(to - bytes.data()));
  return bytes;
}

bool Source::holds(std::string_view part) const {
  const std::less_equal<> at_most;
  return at_most(text_.data(), part.data()) && at_most(part.data(), text_.data() + text_.size());
}

Span Source::span_of(std::string_view part) const {
  const Offset begin{static_cast<std::size_t>(part.data() - text_.data())};
  return {begin, begin + part.size()};
}

const std::vector<Offset>& Source::line_starts() const {
  if (line_starts_.empty()) {
    line_starts_.emplace_back();
    const std::string_view all = text_;
    for (std::size_t at = all.find('\n'); at != std::string_view::npos; at = all.find('\n', at + 1)) {
      line_starts_.emplace_back(at + 1);
    }
  }
  return line_starts_;
}

Line Source::line_of(Offset offset) const {
  const auto& starts = line_starts();
  return Line{static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin())};
}

Span Source::span_of(Line line) const {
  const auto& starts = line_starts();
  return {starts[line.value() - 1], line.value() < starts.size() ? starts[line.value()] - 1 : Offset{text_.size()}};
}

Place place_in(const Source& saved, const Source& folded, Offset offset) {
  // Folding keeps every LF, so only the column differs.
  const Line line = folded.line_of(offset);
  const std::string_view before = saved.text_of(line);
  const std::string_view after = folded.text_of(line);
  const std::size_t wanted = offset - folded.span_of(line).begin;
  std::size_t column = before.size() == after.size() ? wanted : 0;
  if (before.size() != after.size()) {
    for (std::size_t at = 0; at < wanted; ++at) {
      ++column;
      if (after[at] != ' ' || (at + 1 < after.size() && is_blank(after[at + 1]))) continue;
      while (column < before.size() && is_blank(before[column])) ++column;
    }
  }
  return {line, column + 1, saved.span_of(line).begin.value() + column};
}

}  // namespace semantics
