#include "oracle/diff/resemblance.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/container_hash/hash.hpp>
#include <ranges>

#include "oracle/diff/confusables.hpp"
#include "oracle/diff/word_alignment.hpp"
#include "outputs/words.hpp"

namespace oracle {
namespace {

/// Longer lines and patterns are judged by their start.
constexpr std::size_t most_words = 160;
constexpr float key_word_weight = 3;
/// The line number of a diagnostic says which one it is, however it is worded.
constexpr float line_number_weight = 5;
constexpr float use_weight = 1.3F;
constexpr float named_definition_weight = 2.5F;
/// The share of its weight that a word earns against a different one of its sort, and against a nearly equal one.
constexpr float akin_share = 0.4F;
constexpr float most_akin_share = 0.65F;

std::size_t folded_hash(std::string_view word) {
  std::uint64_t hash = 1;
  for (const char c : word) hash = (hash * 1099511628211U) + semantics::byte_of(semantics::to_lower(c));
  return static_cast<std::size_t>(hash);
}

bool has_word_byte(std::string_view token) { return std::ranges::any_of(token, outputs::is_word_byte); }

/// Whether a word that `rest` follows names a result, as in `r2 = add(r1,#4)` and `%1:vgpr_32 = COPY %0`.
bool is_result(std::string_view rest) {
  return semantics::consume(rest, " = ") && !rest.empty() && semantics::is_letter(rest.front());
}

/// `opcode` is set by the first word that can be one.
Word word_of(std::string_view text, bool may_be_opcode, std::size_t& opcode) {
  Word word{text, folded_hash(text), name_hash(text), text.size() >= 10 ? 2.0F : 1.0F};
  const bool is_opcode =
      opcode == 0 && may_be_opcode && !outputs::is_sigil(text.front()) && !semantics::is_digit(text.front());
  if (is_opcode) opcode = word.hash;
  if (is_opcode || text.front() == '@') word.weight = key_word_weight;
  return word;
}

/// The first few bytes of the fixed text that starts at an atom.
std::string text_from(std::span<const Atom> atoms, std::size_t first) {
  constexpr std::size_t most_atoms = 4;
  std::string text;
  for (const Atom& atom : atoms.subspan(first) | std::views::take(most_atoms))
    text += atom.is_fixed() ? atom.text : "?";
  return text;
}

/// Whether the word at `first` is only the end of a longer one, as `s` is in `{{.*}}.s:4:1: error`.
bool is_extension(std::span<const Atom> atoms, std::size_t first) {
  return first >= 2 && atoms[first - 1].text == "." && atoms[first - 2].kind == Atom::Kind::Wild;
}

/// Whether the word is a symbol, or a variable that holds no register such as `r7`, which many lines may set.
bool is_defined_once(const PatternWord& word) {
  if (word.text.starts_with('@')) return true;
  if (!word.hole || !word.hole->piece->is_use()) return false;
  const bool holds_any_name = word.text.empty() && word.hole->regex != nullptr && word.hole->regex->alphabet['_'];
  return holds_any_name || !semantics::is_letter((std::string{word.text} + sample_of(*word.hole, ""))[0]);
}

bool is_line_number(const Atom& atom) {
  return semantics::contains(atom.written, "@LINE") && atom.kind == Atom::Kind::Known;
}

float gain(const PatternWord& word, const Word& other, const std::optional<std::string>* value) {
  if (!word.hole) {
    if (word.hash == other.hash) return word.weight;
    const bool may_be_akin = word.text.front() == other.text.front() || word.text.back() == other.text.back() ||
                             semantics::is_digit(word.text.front());
    if (!may_be_akin || !are_akin(word.text, other.text)) return 0;
    return word.weight * std::clamp(0.8F * shared_ends(word.text, other.text), akin_share, most_akin_share);
  }
  if (!fits(word, other)) return 0;
  const bool has_other_value = value != nullptr && *value && word.value_in(other.text) != **value;
  const bool has_other_name = word.name != 0 && word.name != other.name;
  return has_other_value || has_other_name ? akin_share * std::min(word.weight, named_definition_weight) : word.weight;
}

}  // namespace

std::size_t name_hash(std::string_view word) {
  while (!word.empty() && (outputs::is_sigil(word.front()) || word.front() == '.')) word.remove_prefix(1);
  if (word.empty() || semantics::is_digit(word.front())) return 0;
  std::size_t hash = 1;
  for (const char c : word) boost::hash_combine(hash, semantics::is_word(c) ? semantics::to_lower(c) : '_');
  return hash;
}

LineWords::LineWords(std::string_view line) {
  line = line.substr(0, 32 * most_words);
  if (std::ranges::any_of(line, [](char c) { return c < ' '; }))
    line = *(as_it_looks = std::make_unique<std::string>(oracle::as_it_looks(line)));
  for (const semantics::Span token : tokens_of(line)) {
    if (words.size() == most_words || !has_word_byte(slice(line, token))) continue;
    weight +=
        words.emplace_back(word_of(slice(line, token), !is_result(line.substr(token.end.value())), opcode)).weight;
  }
}

PatternWords::PatternWords(const WordPattern& pattern,
                           const std::function<std::string_view(const semantics::Piece&)>& name_of)
    : texts(std::make_unique<std::string>()) {
  const std::vector<Atom>& atoms = pattern.atoms;
  std::size_t size = 0;
  for (const Atom& atom : atoms) size += atom.text.size();
  texts->reserve(size + 16);  // The words are views into it, so it must not move.
  const auto store = [&](auto first, auto end) {
    const std::size_t begin = texts->size();
    for (; first != end; ++first) *texts += as_it_looks(first->text);
    return std::string_view{*texts}.substr(begin);
  };
  bool defines_subject = false;
  for (std::size_t first = 0; first < atoms.size() && words.size() < most_words; first = pattern.word_end(first)) {
    const auto word = std::span{atoms}.subspan(first, pattern.word_end(first) - first);
    const auto hole = std::ranges::find(word, Atom::Kind::Hole, &Atom::kind);
    const std::string_view head = store(word.begin(), hole);
    if (hole == word.end()) {
      defines_subject = defines_subject || (head == "=" && words.size() == 1);
      add_fixed_word(pattern, first, head);
      continue;
    }
    const auto tail = std::find_if_not(word.rbegin(), word.rend(), std::mem_fn(&Atom::is_fixed)).base();
    PatternWord& added =
        words.emplace_back(PatternWord{{.text = head, .weight = 0.6F}, *hole, store(tail, word.end())});
    added.is_simple = tail == hole + 1 && hole->is_variable();
    if (const std::string start = std::string{head} + sample_of(*hole, ""); outputs::is_sigil(start[0]))
      added.sigil = start[0];
    if (added.is_simple && hole->piece->is_use()) added.weight = use_weight;
    if (added.is_simple && hole->piece->defines && name_of) added.name = name_hash(name_of(*hole->piece));
    if (added.name != 0) added.weight = named_definition_weight;
    if (head.size() + added.suffix.size() >= 4) added.weight = key_word_weight;
  }
  for (const PatternWord& word : words) weight += word.weight;
  // `@g = ...` and `[[META3]] = ...` are about one thing. The line that defines it is theirs, whatever else has
  // changed.
  if (defines_subject && is_defined_once(words.front())) {
    const float more = std::max(0.0F, (0.8F * weight) - words.front().weight);
    words.front().weight += more;
    weight += more;
  }
}

void PatternWords::add_fixed_word(const WordPattern& pattern, std::size_t first, std::string_view text) {
  const std::span<const Atom> atoms = pattern.atoms;
  const std::size_t end = pattern.word_end(first);
  const bool may_be_opcode = opcode == 0 && !is_result(text_from(atoms, end)) && !is_extension(atoms, first);
  const bool is_line = std::ranges::any_of(atoms.subspan(first, end - first), is_line_number);
  for (const semantics::Span token : tokens_of(text)) {
    if (!has_word_byte(slice(text, token))) continue;
    words.push_back({word_of(slice(text, token), may_be_opcode, opcode)});
    if (is_line) words.back().weight = line_number_weight;
  }
}

bool fits(const PatternWord& word, const Word& other) {
  if (!word.hole) return word.hash == other.hash;
  if (other.text.size() < word.text.size() + word.suffix.size() || !other.text.starts_with(word.text) ||
      !other.text.ends_with(word.suffix) || (word.sigil != 0 && other.text.front() != word.sigil))
    return false;
  const semantics::Regex* regex = word.hole->regex;
  return !word.is_simple || regex == nullptr ||
         std::ranges::all_of(word.value_in(other.text), [&](char c) { return regex->alphabet[semantics::byte_of(c)]; });
}

bool has_opcode(const PatternWords& row, const LineWords& line) {
  const auto opcode = std::ranges::find(row.words, row.opcode, &Word::hash);
  if (row.opcode == 0 || opcode == row.words.end()) return false;
  return std::ranges::any_of(line.words, [&](const Word& word) {
    const auto [shorter, longer] =
        std::ranges::minmax({stem_of(opcode->text), stem_of(word.text)}, {}, &std::string_view::size);
    return word.hash == row.opcode || (word.hash == line.opcode && shorter.size() > 3 && longer.starts_with(shorter));
  });
}

float resemblance(const PatternWords& pattern, const LineWords& line, KnownValues values,
                  std::vector<const Word*>* partners) {
  if (partners != nullptr) partners->assign(pattern.words.size(), nullptr);
  if (pattern.words.empty() || line.words.empty()) return 0;
  // The heaviest common subsequence of the words from `row` and from `column` on.
  const std::size_t width = line.words.size() + 1;
  boost::container::small_vector<float, 512> table((pattern.words.size() + 1) * width);
  for (std::size_t row = pattern.words.size(); row-- > 0;) {
    for (std::size_t column = width - 1; column-- > 0;) {
      const std::size_t cell = (row * width) + column;
      const float earned = gain(pattern.words[row], line.words[column], values.empty() ? nullptr : &values[row]);
      table[cell] = std::max({table[cell + width + 1] + earned, table[cell + width], table[cell + 1]});
    }
  }
  for (std::size_t row = 0, column = 0; partners != nullptr && row < pattern.words.size() && column + 1 < width;) {
    const std::size_t cell = (row * width) + column;
    const float earned = gain(pattern.words[row], line.words[column], values.empty() ? nullptr : &values[row]);
    if (earned > 0 && table[cell] == table[cell + width + 1] + earned) {
      if (fits(pattern.words[row], line.words[column])) (*partners)[row] = &line.words[column];
      ++row;
      ++column;
    } else {
      ++(table[cell] == table[cell + width] ? row : column);
    }
  }
  // A check may cover only part of its line, so the line's other words count for little.
  const float surplus = std::clamp(0.3F * (line.weight - table.front()), 0.0F, 0.4F * pattern.weight);
  return table.front() / (pattern.weight + surplus);
}

}  // namespace oracle
