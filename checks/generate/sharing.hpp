// Which prefix checks each function of each RUN line's output.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "outputs/function.hpp"
#include "semantics/options.hpp"

namespace checks::generate {

struct Output {
  std::string origin;  ///< "the RUN line at line 3".
  semantics::Options options;
  std::vector<std::string> prefixes;  ///< Those that may be generated.
  std::vector<outputs::Function> functions;
};

struct Block {
  const outputs::Function* function;
  std::string prefix;
};

/// The fewest blocks that check each function once for each output, in an order that suits them all. Throws UserError
/// if outputs differ in a function and have no prefixes to tell them apart.
[[nodiscard]] std::vector<Block> share_prefixes(const std::vector<Output>& outputs);

}  // namespace checks::generate
