// Generates sample text that the patterns of a check file match. Each use of a variable repeats the text that was
// generated for its definition.
#pragma once

#include <optional>
#include <string>

#include "semantics/check_file.hpp"

namespace oracle {

/// Text that a regex or a definition matches. Different numbers give different texts, as far as the regex allows.
[[nodiscard]] std::string text_for(const semantics::Piece& piece, std::size_t number);

class SampleWriter {
 public:
  /// Successive captures get the `text_for` of `first_number`, of `first_number + 1`, and so on.
  SampleWriter(semantics::Bindings values, std::size_t first_number)
      : values_(std::move(values)), number_(first_number) {}

  /// Text that the directive matches, whose captures later directives will use. Nothing if a use has no value.
  std::optional<std::string> write(const semantics::Directive& directive);

 private:
  semantics::Bindings values_;
  std::size_t number_;
};

/// An input with one line for each match that the file asks for, in file order. NOTs are ignored, so it may not meet
/// the checks. Nothing if it would be longer than `most_bytes`.
[[nodiscard]] std::optional<std::string> plain_input(const semantics::CheckFile& file, std::size_t first_number,
                                                     std::size_t most_bytes);

}  // namespace oracle
