// Decides under which prefixes to write each function's checks. Given RUN lines with the prefixes CHECK,FAST and
// CHECK,SLOW, a function that is the same in both outputs gets one CHECK block, and one that differs gets a FAST block
// and a SLOW block.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "outputs/function.hpp"
#include "semantics/options.hpp"

namespace checks::generate {

struct Output {
  std::string origin;  ///< For messages, as in "the RUN line on line 3".
  semantics::Options options;
  std::vector<std::string> prefixes;  ///< The call's prefixes for which checks may be generated.
  std::vector<outputs::Part> parts;
  std::size_t call = 0;
};

struct Block {
  const outputs::Part* part;
  std::string prefix;  ///< Empty for a function whose old checks stay as they are.
  std::vector<const outputs::Part*>
      versions;  ///< The part as each output has it; null for one that does not read the block.
};

/// Blocks that check each function exactly once for each output, in an order that suits all outputs. Widely shared
/// prefixes are preferred, to keep the blocks few. Throws UserError if outputs differ in a function and have no
/// prefixes to tell them apart. `stays` is true of the names of functions that get no new checks.
[[nodiscard]] std::vector<Block> share_prefixes(const std::vector<Output>& outputs,
                                                const std::function<bool(std::string_view)>& stays);

}  // namespace checks::generate
