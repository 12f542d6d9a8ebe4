// FileCheck's regex dialect, parsed once into a tree that the search and the verifier each read on their own.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "semantics/options.hpp"

namespace semantics {

using ByteSet = std::bitset<256>;

enum class Anchor : std::uint8_t { LineStart, LineEnd, WordStart, WordEnd };

struct RegexNode {
  enum class Kind : std::uint8_t { Byte, Sequence, Alternatives, Repeat, Group, Backreference, Anchor };
  static constexpr std::size_t unbounded = std::numeric_limits<std::size_t>::max();

  Kind kind = Kind::Sequence;
  ByteSet bytes;                      ///< For Byte: the bytes it accepts, in both cases if case is ignored.
  Anchor anchor = Anchor::LineStart;  ///< For Anchor.
  std::size_t min = 0;                ///< For Repeat.
  std::size_t max = 0;                ///< For Repeat.
  std::size_t group = 0;              ///< For Group and Backreference: the group's number, from 1.
  std::vector<RegexNode> children;
};

struct Regex {
  std::string source;
  RegexNode tree;
  std::size_t id = 0;  ///< Its number in its RegexPool.
  std::size_t groups = 0;
  ByteSet alphabet;  ///< Every byte that a match may hold.
  bool may_be_empty = false;
  bool varies_in_length = false;
  bool has_anchor = false;
  bool counts_anchor = false;  ///< It has an anchor inside a repetition that must be taken at least twice.
  bool looks_behind = false;   ///< It has an anchor that depends on the byte before it.
  bool has_backreference = false;
  bool ends_in_brace = false;  ///< A digit after it would turn its last `{` into a bound.
};

/// An invalid regex. The message is the one that FileCheck prints.
class RegexError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws RegexError.
[[nodiscard]] Regex parse_regex(std::string_view source, bool ignore_case, Release release);

/// Literal text as a regex.
[[nodiscard]] std::string escape_regex(std::string_view text);

/// Parses each distinct regex once. Check files repeat a few regexes many times.
class RegexPool {
 public:
  RegexPool(bool ignore_case, Release release) : ignore_case_(ignore_case), release_(release) {}

  /// Throws RegexError. The result lives as long as the pool.
  const Regex& get(std::string_view source);

 private:
  bool ignore_case_;
  Release release_;
  std::deque<Regex> regexes_;
  std::unordered_map<std::string_view, const Regex*> by_source_;
};

}  // namespace semantics
