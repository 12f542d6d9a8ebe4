#include "checks/causes/template.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <climits>
#include <set>

#include "checks/causes/tokens.hpp"

namespace checks::causes {
namespace {

using semantics::Offset;
using semantics::Span;
using Kind = Hole::Kind;
using Texts = std::array<std::string_view, Hole::most>;

constexpr std::string_view key_tag = "line";
constexpr std::size_t longest_text = 300;
constexpr std::size_t most_matches = 300;
constexpr std::size_t most_steps = 100'000;

struct Match {
  Span span;
  Texts texts;
};

/// Finds the matches of one side by backtracking.
class SideMatcher {
 public:
  /// Only matches that touch the bytes in which `text` differs from `other` count.
  SideMatcher(std::string_view text, std::string_view other) : text_(text) {
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(text, other).in1 - text.begin());
    const auto tail = static_cast<std::size_t>(
        std::mismatch(text.rbegin(), text.rend(), other.rbegin(), other.rend()).first - text.rbegin());
    first_ = std::min(head, text.size() - tail);
    last_ = std::max(head, text.size() - tail);
  }

  std::vector<Match> matches(std::string_view side) && {
    for (begin_ = first_ - std::min(first_, longest_text); begin_ <= last_; ++begin_) {
      if (starts_piece(text_, begin_)) match(side, begin_, {});
    }
    return std::move(matches_);
  }

 private:
  void match(std::string_view side, std::size_t at, std::string_view last_hole) {
    if (++steps_ > most_steps || matches_.size() == most_matches) return;
    const std::string_view literal = side.substr(0, side.find(Hole::mark));
    if (!text_.substr(at).starts_with(literal)) return;
    at += literal.size();
    side.remove_prefix(literal.size());
    if (!starts_piece(text_, at)) return;
    const std::optional<Hole> hole = Hole::at_start_of(side);
    if (!hole) {
      if (at >= first_) matches_.push_back({{Offset{begin_}, Offset{at}}, texts_});
      return;
    }
    std::string_view& own = texts_.at(hole->index);
    const std::string_view known = own;
    for (const std::size_t size : known.empty() ? sizes(hole->kind, at, last_hole) : std::vector{known.size()}) {
      own = text_.substr(at, size);
      if (known.empty() || own == known) match(side.substr(Hole::size), at + size, own);
    }
    own = known;
  }

  /// The sizes of the texts that a hole can take at `at`.
  [[nodiscard]] std::vector<std::size_t> sizes(Kind kind, std::size_t at, std::string_view last_hole) const {
    const std::string_view rest = text_.substr(at);
    std::vector<std::size_t> all;
    if (rest.empty() || rest.front() == ' ') return all;
    if (kind == Kind::Repeats) {
      std::string_view tail = rest;
      while ((semantics::consume(tail, ", ") || semantics::consume(tail, ",")) && semantics::consume(tail, last_hole))
        all.assign(1, rest.size() - tail.size());
    } else if (kind != Kind::Text && kind != Kind::Operand) {
      const std::string_view word = words_of(rest.substr(0, rest.find_first_of(" ,", 1))).front();
      if (outputs::has_word_byte(word) && (kind == Kind::Word || kind == Hole::kind_of(word)))
        all.push_back(word.size());
    } else {
      int depth = 0;
      for (std::size_t size = 1; size <= std::min(rest.size(), longest_text); ++size) {
        const char last = rest[size - 1];
        depth += outputs::nesting_at(text_, Offset{at + size - 1});
        if (depth < 0 || (depth == 0 && last == ',' && (kind == Kind::Operand || size == 1))) break;
        if (depth == 0 && last != ' ' && last != ',' && starts_piece(rest, size)) all.push_back(size);
      }
    }
    return all;
  }

  std::string_view text_;
  std::size_t first_;
  std::size_t last_;
  std::size_t begin_ = 0;
  std::size_t steps_ = 0;
  Texts texts_;
  std::vector<Match> matches_;
};

/// `side`, with `text_for` each hole.
template <class TextFor>
std::string written(std::string_view side, TextFor text_for) {
  std::string text;
  while (!side.empty()) {
    const std::optional<Hole> hole = Hole::at_start_of(side);
    text += hole ? text_for(*hole) : std::string{side.front()};
    side.remove_prefix(hole ? Hole::size : 1);
  }
  return text;
}

/// Nothing if the two give one hole different texts.
std::optional<Texts> joined(Texts texts, const Texts& others) {
  for (std::size_t index = 0; index < Hole::most; ++index) {
    std::string_view& own = texts.at(index);
    if (own.empty()) own = others.at(index);
    if (!others.at(index).empty() && own != others.at(index)) return std::nullopt;
  }
  return texts;
}

/// Whether a template that writes an integer in another base would give it another value here.
bool changes_value(const Texts& texts, std::string_view from, std::string_view to) {
  const std::optional<Hole> one = Hole::at_start_of(from);
  const std::optional<Hole> other = Hole::at_start_of(to);
  if (!one || !other || std::set{one->kind, other->kind} != std::set{Kind::Decimal, Kind::Hex}) return false;
  const auto value_of = [&](Hole hole) { return std::strtoull(std::string{texts.at(hole.index)}.c_str(), nullptr, 0); };
  const std::array<unsigned long long, 4> widths{0xFF, 0xFFFF, 0xFFFF'FFFF, ULLONG_MAX};
  const auto [decimal, hex] = one->kind == Kind::Hex ? std::pair{*other, *one} : std::pair{*one, *other};
  return std::ranges::none_of(widths, [&](auto mask) { return (value_of(decimal) & mask) == value_of(hex); });
}

}  // namespace

std::optional<Hole> Hole::at_start_of(std::string_view side) {
  if (side.size() < size || side.front() != mark || static_cast<std::size_t>(side[2] - 'A') >= most)
    return std::nullopt;
  return Hole{static_cast<Kind>(side[1]), static_cast<std::size_t>(side[2] - 'A')};
}

Kind Hole::kind_of(std::string_view word) {
  if (word.starts_with('!') && outputs::is_numbered(word)) return Kind::Metadata;
  semantics::consume(word, "-");
  if (word.empty() || !semantics::is_digit(word.front())) return Kind::Word;
  if (word.starts_with("0x")) return Kind::Hex;
  if (std::ranges::all_of(word, semantics::is_digit)) return Kind::Decimal;
  return word.find_first_not_of("0123456789.e+-") == semantics::npos ? Kind::Float : Kind::Word;
}

std::string Template::key() const { return std::string{key_tag} + '\t' + operation + '\t' + before + '\t' + after; }

std::optional<Template> Template::from_key(std::string_view key) {
  std::vector<std::string> fields;
  boost::split(fields, key, [](char c) { return c == '\t'; });
  if (fields.size() != 4 || fields.front() != key_tag) return std::nullopt;
  return Template{fields[1], fields[2], fields[3]};
}

Gist Template::gist() const {
  std::array<std::string, Hole::most> names;
  char next_number = 'N';
  char next_text = 'A';
  const auto name_of = [&](Hole hole) {
    std::string& name = names.at(hole.index);
    if (hole.kind == Kind::Repeats) name = ", ...";
    if (hole.kind == Kind::Hex) name = "<HEX>";
    if (hole.kind == Kind::Float) name = "<FLOAT>";
    if (hole.kind == Kind::Metadata) name = "<ID>";
    if (name.empty()) name = {'<', hole.kind == Kind::Decimal ? next_number++ : next_text++, '>'};
    return name;
  };
  return {.operation = operation, .before = written(before, name_of), .after = written(after, name_of)};
}

std::string literals_of(std::string_view side) {
  return written(side, [](Hole) { return std::string{Hole::mark}; });
}

std::vector<Rewrite> rewrites(std::string_view from, std::string_view to, std::string_view text,
                              std::string_view goal) {
  bool needs_goal = false;
  written(to, [&](Hole hole) {
    needs_goal = needs_goal || !semantics::contains(from, hole.encoded());
    return std::string{};
  });
  const std::vector<Match> matches = SideMatcher{text, goal}.matches(from);
  const std::vector<Match> targets =
      needs_goal && !matches.empty() ? SideMatcher{goal, text}.matches(to) : std::vector<Match>(1);
  std::vector<Rewrite> all;
  for (const Match& match : matches) {
    for (const Match& target : targets) {
      const std::optional<Texts> texts = joined(match.texts, target.texts);
      if (!texts || all.size() == most_matches || (needs_goal && changes_value(*texts, from, to))) continue;
      Rewrite& rewrite = all.emplace_back(Rewrite{match.span});
      std::ranges::copy(*texts, rewrite.filling.begin());
      rewrite.text = written(to, [&](Hole hole) { return rewrite.filling.at(hole.index); });
    }
  }
  return all;
}

}  // namespace checks::causes
