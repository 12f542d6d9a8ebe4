// A check file and an input, written inline.
#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "semantics/check_file.hpp"

namespace tests {

struct Sample {
  Sample(std::string_view checks, std::string_view text, const semantics::Options& options = {})
      : parsed(parse_check_file({"check", canonical(std::string{checks}, options.blanks())}, options)),
        input(canonical(std::string{text}, options.blanks())) {}

  [[nodiscard]] const semantics::CheckFile& file() const { return parsed.file; }
  [[nodiscard]] semantics::Source source() const { return {"input", input}; }
  [[nodiscard]] std::size_t line_of(semantics::DirectiveId id) const { return file().directives[id].line.value(); }

  semantics::ParsedFile parsed;
  std::string input;
};

constexpr semantics::Span span(std::size_t begin, std::size_t end) {
  return {semantics::Offset{begin}, semantics::Offset{end}};
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace tests
