// The names in a tool's output that may change from run to run, such as `%3` and `!12`, and so are best captured.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "semantics/source.hpp"

namespace checks::accept {

enum class NameKind : std::uint8_t { Value, Block, Metadata, Attributes, Alias };

class OutputNames {
 public:
  /// `input` must outlive this object.
  explicit OutputNames(const semantics::Source& input);

  /// Nothing for any other word, such as a register, a named type or the immediate `#16`. `lines` are those of the
  /// function that has the word.
  [[nodiscard]] std::optional<NameKind> kind_of(std::string_view word, semantics::Span lines) const;
  /// The line within `lines` that starts by defining `word`.
  [[nodiscard]] std::optional<semantics::Line> definition_of(std::string_view word, semantics::Span lines) const;
  [[nodiscard]] bool is_llvm_ir() const { return is_llvm_ir_; }

 private:
  const semantics::Source& input_;
  std::map<std::string, std::set<semantics::Offset>, std::less<>> definitions_;
  std::set<std::string, std::less<>> types_;
  bool has_values_ = false;
  bool is_llvm_ir_ = false;
};

/// The `w` of `w8`, or the `%rd` of `%rd1`. Empty for a word that is no register, such as the type `i32`.
[[nodiscard]] std::string_view bank_of(std::string_view word);

/// Whether a name is only a sigil and a number.
[[nodiscard]] bool is_numbered(std::string_view word);

}  // namespace checks::accept
