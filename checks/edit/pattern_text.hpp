// Writes the pattern of a directive, so that text copied from a tool's output is matched as it stands.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace checks {

/// What copied text must not be mistaken for.
struct Escaping {
  bool some_keep_blanks = false;  ///< Some call has --strict-whitespace.
  /// lit's keywords, to which the test's prefixes must be added. A colon after one is escaped, or lit or FileCheck
  /// would see a directive.
  std::vector<std::string> keywords{"RUN", "XFAIL", "REQUIRES", "UNSUPPORTED", "DEFINE", "ALLOW_RETRIES"};
  bool may_be_in_block_comment = false;
};

class PatternText {
 public:
  /// `escaping` must outlive this object.
  explicit PatternText(const Escaping& escaping) : escaping_(&escaping) {}

  void add_regex(std::string_view regex);
  /// A definition, or a use if `regex` is empty.
  void add_variable(std::string_view name, std::string_view regex);
  /// Appends `text` so that it is matched literally. Anything that FileCheck, lit or the compiler would read as syntax,
  /// such as `[[` or `RUN:`, is escaped with a regex.
  void add_text(std::string_view text);
  /// Appends part of a pattern that is already in FileCheck's syntax.
  void add_written(std::string_view written);

  /// An upper bound on the regex groups that FileCheck will make for what `add_regex` and `add_variable` have added.
  [[nodiscard]] std::size_t groups() const { return groups_; }
  [[nodiscard]] std::string take() {
    groups_ = 0;
    return std::exchange(text_, {});
  }

 private:
  [[nodiscard]] bool ends_in_keyword() const;
  void add_byte(char c, std::string_view rest);

  const Escaping* escaping_;
  std::string text_;
  std::size_t groups_ = 0;
};

/// A name for the variable that captures `hint`: `ret.addr` gives `RET_ADDR`, and `0` gives `V0`.
[[nodiscard]] std::string variable_name(std::string_view hint, const Escaping& escaping);

}  // namespace checks
