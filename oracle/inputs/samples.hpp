// Texts made from the patterns of a check file, with values that agree.
#pragma once

#include <optional>
#include <string>

#include "semantics/check_file.hpp"

namespace oracle {

/// Text that a regex or a definition matches. Different numbers give different texts, where it has any.
[[nodiscard]] std::string text_for(const semantics::Piece& piece, std::size_t number);

class SampleWriter {
 public:
  /// Captures get the texts numbered from `first_number` on.
  SampleWriter(semantics::Bindings values, std::size_t first_number)
      : values_(std::move(values)), number_(first_number) {}

  /// Text that the directive matches, whose captures later directives will use. Nothing if a use has no value.
  std::optional<std::string> write(const semantics::Directive& directive);

 private:
  semantics::Bindings values_;
  std::size_t number_;
};

/// One line for each match that the file asks for, in its order. It is not sure to meet the checks. Nothing if it would
/// be longer than `most_bytes`.
[[nodiscard]] std::optional<std::string> plain_input(const semantics::CheckFile& file, std::size_t first_number,
                                                     std::size_t most_bytes);

}  // namespace oracle
