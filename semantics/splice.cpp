#include "semantics/splice.hpp"

#include <algorithm>

namespace semantics {

std::string spliced(std::string_view text, std::vector<Splice> splices) {
  std::ranges::stable_sort(splices, {}, &Splice::begin);
  std::string result;
  std::size_t copied = 0;
  for (const Splice& splice : splices) {
    result.append(text.substr(copied, splice.begin - copied)).append(splice.text);
    copied = splice.end;
  }
  return result.append(text.substr(copied));
}

}  // namespace semantics
