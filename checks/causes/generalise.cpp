#include "checks/causes/generalise.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "checks/causes/tokens.hpp"
#include "outputs/instructions.hpp"

namespace checks::causes {
namespace {

using outputs::has_word_byte;
using Kind = Hole::Kind;

constexpr std::size_t most_tokens = 160;

int nesting_of(std::string_view token) { return token.size() == 1 ? outputs::nesting_at(token, {}) : 0; }

bool is_value(std::string_view word) {
  return (word.size() > 1 && word.front() == '%') || !outputs::register_bank(word).empty();
}

/// One side of a template while its holes are being found.
struct Side {
  TokenRun tokens;
  /// For each token: nothing while it is literal, or else the hole that starts there, or an empty text inside a hole.
  std::vector<std::optional<std::string>> holes{tokens.size()};

  [[nodiscard]] std::vector<std::size_t> literal_words() const {
    std::vector<std::size_t> words;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (!holes[at] && has_word_byte(tokens[at])) words.push_back(at);
    }
    return words;
  }

  /// Makes each free occurrence of `run` into the hole.
  void cover(TokenRun run, Hole hole) {
    for (std::size_t at = 0; at + run.size() <= tokens.size(); ++at) {
      const std::span own = std::span{holes}.subspan(at, run.size());
      if (!std::ranges::equal(tokens.subspan(at, run.size()), run) ||
          std::ranges::any_of(own, &std::optional<std::string>::has_value))
        continue;
      std::ranges::fill(own, "");
      own.front() = hole.encoded();
    }
  }

  [[nodiscard]] std::string text() const {
    std::string all;
    for (std::size_t at = 0; at < tokens.size(); ++at) all += holes[at].value_or(std::string{tokens[at]});
    return all;
  }
};

/// The longest free run of tokens that starts at these two places and could be the text of a hole.
std::size_t shared_size(const Side& one, std::size_t first, const Side& other, std::size_t other_first) {
  if (!has_word_byte(one.tokens[first]) && nesting_of(one.tokens[first]) <= 0) return 0;
  std::size_t longest = 0;
  int depth = 0;
  bool has_word = false;
  for (std::size_t at = first, there = other_first; at < one.tokens.size() && there < other.tokens.size();
       ++at, ++there) {
    const std::string_view token = one.tokens[at];
    const bool is_arrow = token == ">" && at > first && one.tokens[at - 1] == "-";
    depth += is_arrow ? 0 : nesting_of(token);
    if (one.holes[at] || other.holes[there] || token != other.tokens[there] || depth < 0) break;
    has_word = has_word || has_word_byte(token);
    if (depth == 0 && has_word && (has_word_byte(token) || (nesting_of(token) < 0 && !is_arrow)))
      longest = at + 1 - first;
  }
  return longest;
}

/// Finds the template of one stretch in which two lines differ.
class Generaliser {
 public:
  explicit Generaliser(const Difference& difference) : old_{difference.was}, new_{difference.is} {}

  /// Its operation is not set.
  std::optional<Template> generalise() {
    if (old_.tokens.size() > most_tokens || new_.tokens.size() > most_tokens) return std::nullopt;
    while (holes_ + 1 < Hole::most && cover_longest_shared()) {
    }
    for (Side* side : {&old_, &new_}) {
      for (const std::size_t at : side->literal_words()) {
        if (Hole::kind_of(side->tokens[at]) == Kind::Metadata) add_hole(*side, at, Kind::Metadata);
      }
    }
    gains_words = !new_.literal_words().empty();
    changes_words = gains_words || !old_.literal_words().empty();
    if (!gains_words) cover_lost_operands();
    cover_change_of_kind();
    const auto has_value = [](const Side& side) {
      return std::ranges::any_of(side.literal_words(), [&](std::size_t at) { return is_value(side.tokens[at]); });
    };
    if (has_value(old_) || has_value(new_)) return std::nullopt;
    return Template{"", with_repeats(old_.text()), with_repeats(new_.text())};
  }

  bool gains_words = false;
  bool changes_words = false;
  bool loses_text = false;  ///< Through a hole.

 private:
  bool cover_longest_shared() {
    TokenRun longest;
    for (std::size_t first = 0; first < old_.tokens.size(); ++first) {
      for (std::size_t other = 0; other < new_.tokens.size(); ++other) {
        const std::size_t size = old_.tokens[first] == new_.tokens[other] ? shared_size(old_, first, new_, other) : 0;
        if (size > longest.size()) longest = old_.tokens.subspan(first, size);
      }
    }
    if (longest.empty()) return false;
    for (Side* side : {&old_, &new_}) side->cover(longest, {Kind::Text, holes_});
    ++holes_;
    return true;
  }

  void add_hole(Side& side, std::size_t at, Kind kind) {
    if (holes_ + 1 < Hole::most) side.holes[at] = Hole{kind, holes_++}.encoded();
  }

  /// Text may be lost through a hole only if none is gained. Else `mul 8` could become `shl 2` just as `mul 4` does.
  void cover_lost_operands() {
    for (const std::size_t at : old_.literal_words()) {
      if (!is_value(old_.tokens[at]) && Hole::kind_of(old_.tokens[at]) == Kind::Word) continue;
      const bool is_delimited = at > 0 && at + 1 < old_.tokens.size() && old_.tokens[at + 1] != " ";
      add_hole(old_, at, is_delimited ? Kind::Operand : Kind::Word);
      loses_text = true;
    }
  }

  /// A number that is written in another way is the one kind of new text that a hole may have.
  void cover_change_of_kind() {
    if (old_.tokens.size() != 1 || new_.tokens.size() != 1) return;
    const Kind was = Hole::kind_of(old_.tokens.front());
    const Kind is = Hole::kind_of(new_.tokens.front());
    if (was == is || was == Kind::Word || is == Kind::Word) return;
    add_hole(old_, 0, was);
    add_hole(new_, 0, is);
  }

  [[nodiscard]] std::string with_repeats(std::string side) const {
    const std::string repeats = Hole{Kind::Repeats, Hole::most - 1}.encoded();
    for (std::size_t index = 0; index < holes_; ++index) {
      const std::string hole = Hole{Kind::Text, index}.encoded();
      const std::size_t at = side.find(std::string{hole}.append(", ").append(hole));
      if (at == semantics::npos) continue;
      std::string_view rest = std::string_view{side}.substr(at + hole.size());
      while (semantics::consume(rest, ", " + hole)) {
      }
      return side.substr(0, at + hole.size()) + repeats + std::string{rest};
    }
    return side;
  }

  Side old_;
  Side new_;
  std::size_t holes_ = 0;
};

/// All that differs, unless the line has the same change in several places.
Difference stretch_of(const std::vector<Difference>& all) {
  constexpr std::size_t most_in_one_place = 4;
  for (std::size_t size = 1; size <= most_in_one_place && 2 * size <= all.size(); ++size) {
    const Difference first = hull(all.front(), all[size - 1]);
    const std::optional<Template> own = Generaliser{first}.generalise();
    if (all.size() % size == 0 && own && own == Generaliser{hull(all[all.size() - size], all.back())}.generalise() &&
        std::ranges::count(text_of(first.was), '"') % 2 == 0 && std::ranges::count(text_of(first.is), '"') % 2 == 0)
      return first;
  }
  return hull(all.front(), all.back());
}

/// The text of `line` before a stretch of it, and after.
std::pair<std::string_view, std::string_view> around(const Tokens& line, TokenRun stretch) {
  return {text_of({line.data(), stretch.data()}),
          text_of({stretch.data() + stretch.size(), line.data() + line.size()})};
}

void add_context(Template& pattern, std::string_view left, std::string_view right) {
  for (std::string* side : {&pattern.before, &pattern.after}) *side = std::string{left}.append(*side).append(right);
}

/// The byte of punctuation next to a stretch tells which blank or comma is meant.
void add_punctuation(Template& pattern, std::string_view left, std::string_view right) {
  const auto is_punctuation = [](std::string_view text) {
    return !text.empty() && text != " " && !has_word_byte(text) && text != "%";
  };
  if (is_punctuation(right.substr(0, 1))) return add_context(pattern, "", right.substr(0, 1));
  if (!left.empty() && is_punctuation(left.substr(left.size() - 1)))
    add_context(pattern, left.substr(left.size() - 1), "");
}

std::string marks_of(std::string_view side) {
  std::string marks = literals_of(side);
  std::erase_if(marks, [](char c) { return outputs::is_word_byte(c) || semantics::contains(" ,.-\x01", {&c, 1}); });
  std::ranges::sort(marks);
  return marks;
}

/// A long word tells changes apart by itself.
bool has_rare_word(const Template& pattern) {
  constexpr std::size_t shortest = 10;
  const std::string text = literals_of(pattern.before + " " + pattern.after);
  return std::ranges::any_of(words_of(text), [](std::string_view word) {
    return word.size() >= shortest && semantics::is_letter(word.front()) && !outputs::is_constant(word);
  });
}

void propose_by_words(const Tokens& was, const Difference& stretch, bool loses_words_for_good,
                      std::vector<Proposal>& proposals) {
  Generaliser generaliser{stretch};
  std::optional<Template> pattern = generaliser.generalise();
  if (!pattern) return;
  const auto [left, right] = around(was, stretch.was);
  const auto is_number = [](std::string_view side) {
    return side.find_first_not_of("0123456789.xABCDEFabcdef+-, ") == semantics::npos &&
           side.find_first_of("0123456789") != semantics::npos;
  };
  const bool has_holes = semantics::contains(pattern->before + pattern->after, {&Hole::mark, 1});
  const bool is_layout = !generaliser.changes_words && !has_holes;
  const bool is_other_number =
      generaliser.gains_words && is_number(literals_of(pattern->after)) && is_number(literals_of(pattern->before));
  if (is_layout) add_punctuation(*pattern, left, right);
  if (is_other_number) {
    // Only a word before it, such as `align`, tells what a number means.
    const Tokens lead = words_of(left);
    const std::string_view keyword = lead.size() > 1 && lead.back() == " " ? lead[lead.size() - 2] : "";
    if (keyword.size() < 3 || !std::ranges::all_of(keyword, semantics::is_letter) ||
        !outputs::types_in(keyword).empty())
      return;
    add_context(*pattern, std::string{keyword} + " ", "");
  }
  const bool is_new_syntax = marks_of(pattern->before) != marks_of(pattern->after) ||
                             (has_holes && stretch.was.size() == 1 && stretch.is.size() == 1);
  const bool is_anywhere = !generaliser.loses_text && !is_other_number &&
                           (is_layout || is_new_syntax || loses_words_for_good || has_rare_word(*pattern));
  if (!is_anywhere) proposals.push_back({{outputs::operation_of(text_of(was)), pattern->before, pattern->after}});
  if (is_anywhere || stretch.was.empty()) proposals.push_back({*pattern, !is_anywhere});
}

/// New text may repeat the word before it, as `a = x, b = x` does of `a = x`. The stretch then takes that word in.
std::optional<Difference> with_repeated_word(const Tokens& was, const Difference& stretch) {
  if (stretch.was.data() == was.data() || !has_word_byte(*(stretch.was.data() - 1)) ||
      std::ranges::count(stretch.is, *(stretch.was.data() - 1)) == 0)
    return std::nullopt;
  return Difference{{stretch.was.data() - 1, stretch.was.size() + 1}, {stretch.is.data() - 1, stretch.is.size() + 1}};
}

/// For a change inside words, as from `i32` to `int32`, or from `icmp eq` to `icmp.eq`. Their numbers must stay.
void propose_by_pieces(const Difference& words, bool loses_words_for_good, std::vector<Proposal>& proposals) {
  constexpr std::size_t most_words = 4;
  const std::string_view old_text = text_of(words.was);
  const std::string_view new_text = text_of(words.is);
  if (words.was.empty() || words.is.empty() || words.was.size() + words.is.size() > most_words + 1) return;
  const Tokens was = pieces_of(old_text);
  const Tokens is = pieces_of(new_text);
  const std::vector<Difference> all = differences(was, is);
  const Difference stretch = hull(all.front(), all.back());
  const auto has_digit = [](std::string_view text) { return std::ranges::any_of(text, semantics::is_digit); };
  const bool is_other_value =
      is_value(old_text) && is_value(new_text) && (!has_digit(old_text) || !old_text.starts_with('%'));
  if (is_other_value || Hole::kind_of(old_text) == Kind::Float ||
      std::ranges::none_of(std::string{old_text}.append(new_text), semantics::is_letter) ||
      (stretch.was.size() == was.size() && stretch.is.size() == is.size() && all.size() == 1))
    return;
  std::optional<Template> pattern = Generaliser{stretch}.generalise();
  if (!pattern || has_digit(literals_of(pattern->before + pattern->after)) ||
      semantics::contains(pattern->before, Hole{Kind::Word, 0}.encoded().substr(0, 2)))
    return;
  if (has_word_byte(literals_of(pattern->before)) && !loses_words_for_good) return;
  const auto [left, right] = around(was, stretch.was);
  const std::string_view lead = left.empty() ? "" : pieces_of(left).back();
  add_context(*pattern, has_digit(lead) ? "" : lead, "");
  proposals.push_back({std::move(*pattern)});
}

/// How many words all the texts start with, or end with. Each must keep one, and its brackets in pairs.
std::size_t shared_words(const std::vector<Tokens>& texts, bool at_end) {
  const auto token = [&](const Tokens& text, std::size_t at) { return text[at_end ? text.size() - 1 - at : at]; };
  std::size_t shared = 0;
  for (std::size_t at = 0; at + 1 < texts.front().size(); ++at) {
    const std::string_view own = token(texts.front(), at);
    const auto differs = [&](const Tokens& text) { return at + 1 >= text.size() || token(text, at) != own; };
    if ((own != " " && !has_word_byte(own)) || std::ranges::any_of(texts, differs)) break;
    if (own == " ") shared = at + 1;
  }
  return shared;
}

/// What stands for a hole that has had these texts.
std::string narrowed_hole(Hole hole, std::vector<Tokens> texts) {
  if (std::ranges::count(texts, texts.front()) == std::ssize(texts)) return std::string{text_of(texts.front())};
  const std::size_t head = shared_words(texts, false);
  const std::string lead{text_of(TokenRun{texts.front()}.first(head))};
  for (Tokens& text : texts) text.erase(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(head));
  const std::size_t tail = shared_words(texts, true);
  const std::string trail{text_of(TokenRun{texts.front()}.last(tail))};
  const auto is_decimal = [&](const Tokens& text) {
    return text.size() == tail + 1 && Hole::kind_of(text.front()) == Kind::Decimal;
  };
  if (std::ranges::all_of(texts, is_decimal)) hole.kind = Kind::Decimal;
  return lead + hole.encoded() + trail;
}

}  // namespace

std::vector<Proposal> proposals_for(std::string_view was, std::string_view is, bool loses_words_for_good) {
  const auto is_unwritable = [](std::string_view line) { return line.find_first_of("\x01\t") != semantics::npos; };
  if (was == is || is_unwritable(was) || is_unwritable(is)) return {};
  const Tokens old_words = words_of(was);
  const Tokens new_words = words_of(is);
  const Difference stretch = stretch_of(differences(old_words, new_words));
  std::vector<Proposal> proposals;
  propose_by_words(old_words, stretch, loses_words_for_good, proposals);
  if (const std::optional<Difference> wider = with_repeated_word(old_words, stretch))
    propose_by_words(old_words, *wider, loses_words_for_good, proposals);
  propose_by_pieces(stretch, loses_words_for_good, proposals);
  return proposals;
}

Template narrowed(Template general, const std::vector<Filling>& fillings) {
  for (std::size_t index = 0; index < Hole::most; ++index) {
    for (const Kind kind : {Kind::Text, Kind::Operand, Kind::Word}) {
      const Hole hole{kind, index};
      const std::string sides = general.before + general.after;
      if (!semantics::contains(sides, hole.encoded()) ||
          semantics::contains(sides, hole.encoded() + Hole{Kind::Repeats, Hole::most - 1}.encoded()))
        continue;
      std::vector<Tokens> texts;
      texts.reserve(fillings.size());
      for (const Filling& filling : fillings) texts.push_back(words_of(filling.at(index)));
      const std::string text = narrowed_hole(hole, std::move(texts));
      for (std::string* side : {&general.before, &general.after}) boost::replace_all(*side, hole.encoded(), text);
    }
  }
  return general;
}

}  // namespace checks::causes
