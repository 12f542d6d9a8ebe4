// A randomly generated check file with its input and options, kept in parts so that it can be shrunk.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "semantics/check_file.hpp"

namespace theorems {

struct RandomCase {
  struct Row {
    std::string suffix;  ///< `-NEXT`, or nothing.
    std::vector<std::string> pieces;
  };

  std::vector<Row> rows;
  std::string input;
  semantics::Options options{.release = semantics::Release::Llvm22};

  [[nodiscard]] std::string checks() const;
  /// The options as FileCheck's flags.
  [[nodiscard]] std::vector<std::string> flags() const;
  [[nodiscard]] semantics::ParsedFile parse() const;
  [[nodiscard]] std::string canonical_input() const { return canonical(input, options.blanks()); }
};

/// Drops directives, pieces, options and input for as long as `keeps` accepts what is left. The input never gets empty.
[[nodiscard]] RandomCase shrink(RandomCase made, const std::function<bool(const RandomCase&)>& keeps);

}  // namespace theorems
