// Finds directives in a check file: a prefix that starts a word, a suffix, modifiers and a colon.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/directive.hpp"
#include "semantics/options.hpp"

namespace semantics::parse {

[[nodiscard]] std::vector<std::string_view> check_prefixes(const Options& options);
[[nodiscard]] std::vector<std::string_view> comment_prefixes(const Options& options);

constexpr bool is_prefix_byte(char c) { return is_word(c) || c == '-'; }

class Scanner {
 public:
  /// `options` must outlive the scanner.
  Scanner(std::string_view text, const Options& options);

  /// The next directive, without its pattern. Throws SyntaxError.
  [[nodiscard]] std::optional<Directive> next();

  /// Where scanning stopped, which is where FileCheck places the implicit end-of-input directive.
  [[nodiscard]] std::string_view position() const { return text_.substr(at_, 0); }
  [[nodiscard]] Line line();

 private:
  struct Prefix {
    std::string_view text;
    bool is_comment = false;
    std::size_t next = 0;  ///< The offset of the prefix's next occurrence, or npos.
  };

  const Prefix* find_prefix();
  void skip_word();
  std::string_view take_pattern();

  std::string_view text_;
  bool keeps_blanks_;
  std::vector<Prefix> prefixes_;  ///< Longest first.
  std::size_t at_ = 0;
  std::size_t counted_ = 0;  ///< The offset up to which `line_` has counted line breaks.
  Line line_{1};
};

}  // namespace semantics::parse
