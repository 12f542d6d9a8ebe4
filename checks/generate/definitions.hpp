// Where a test defines its functions, so that their checks can stand beside them.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "semantics/source.hpp"

namespace checks::generate {

class Definitions {
 public:
  /// `comment` starts the test's comments.
  Definitions(const semantics::Source& test, std::string_view comment);

  /// The first line, from `from` on, before which the checks of `symbol` can go.
  [[nodiscard]] std::optional<semantics::Line> place_for(std::string_view symbol, semantics::Line from) const;

 private:
  std::unordered_map<std::string, std::vector<semantics::Line>> places_;
};

}  // namespace checks::generate
