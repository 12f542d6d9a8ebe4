// How the author of a check file deals with names: which are captured, in what style, and what the variables are
// called.
#pragma once

#include <map>
#include <set>

#include "checks/accept/item.hpp"
#include "checks/edit/pattern_text.hpp"

namespace checks::accept {

enum class NameKind : std::uint8_t { Value, Block, Metadata, Attributes, Alias };

/// `%[[X:.*]]` has `%` before it and the regex `.*`, and `[[X:%.*]]` has nothing before it.
struct CaptureStyle {
  std::string before;
  std::string regex;  ///< Empty for a numeric variable, as in `%[[#X:]]`.

  auto operator<=>(const CaptureStyle&) const = default;
};

/// How a file leaves the registers of one bank free: `[[R:w[0-9]+]]`, or only `%rd{{[0-9]+}}`.
struct RegisterStyle {
  CaptureStyle style;
  bool captures = false;
};

class Habits {
 public:
  /// `items` are the old directives.
  Habits(const Evidence& evidence, const Items& items);

  [[nodiscard]] std::optional<NameKind> kind_of(std::string_view word, std::size_t section) const;
  /// Whether `word` is a name that the author would capture, and not write out.
  [[nodiscard]] bool captures(std::string_view word, std::size_t section) const;
  /// Whether some check spells out a label that is a number, such as `5:`.
  [[nodiscard]] bool spells_numbered_labels() const { return spells_numbered_labels_; }
  [[nodiscard]] CaptureStyle style_for(std::string_view word, std::size_t section) const;
  /// The wildcard for a value in new text, if the checks nearby leave their values open, as with `%{{.*}}`.
  [[nodiscard]] std::optional<CaptureStyle> wildcard_for(std::string_view word, const Item& item,
                                                         Segment::Replaces replaces) const;
  /// Nothing unless `word` is a register of a bank that the file never spells out.
  [[nodiscard]] std::optional<RegisterStyle> style_of_register(std::string_view word) const;
  /// A name for the variable of `word`. It may be in use already.
  [[nodiscard]] std::string name_for(std::string_view word, Offset origin, std::size_t section) const;
  [[nodiscard]] const Escaping& escaping() const { return escaping_; }
  [[nodiscard]] bool is_llvm_ir() const { return evidence_.reading().format().name == "ir"; }

 private:
  struct Tally {
    std::size_t literal = 0;
    std::size_t captured = 0;
  };

  struct CheckedValue {
    Offset at;
    std::optional<CaptureStyle> wildcard;
  };

  void count(const Item& item);
  void count_value(const Item& item, std::size_t index);
  void count_register(std::span<const Segment> segments, std::size_t index);
  void count_definition(const Variable& variable, std::size_t section);
  [[nodiscard]] std::string hint_for(std::string_view word, Offset origin, std::size_t section) const;

  const Evidence& evidence_;
  Escaping escaping_;
  std::map<std::pair<NameKind, bool>, Tally> tallies_;           ///< By kind, and by whether the name is a number.
  std::set<std::pair<std::size_t, std::string>> literal_names_;  ///< With their sections.
  std::map<NameKind, std::map<CaptureStyle, std::size_t>> styles_;
  std::map<std::pair<NameKind, CaptureStyle>, semantics::ByteSet> alphabets_;
  std::map<std::string, std::size_t> stems_;  ///< Of the variables that hold numbered values, as `TMP` is of `TMP5`.
  /// By bank. Nothing for one that the file spells out.
  std::map<std::string, std::optional<RegisterStyle>, std::less<>> registers_;
  std::vector<CheckedValue> values_;  ///< In the order of the output.
  std::size_t numbered_definitions_ = 0;
  std::ptrdiff_t lower_case_lead_ = 0;  ///< How many more variables have lower-case names than not.
  bool spells_numbered_labels_ = false;
};

}  // namespace checks::accept
