#include "oracle/inputs/shrink_text.hpp"

#include <algorithm>

namespace oracle {

std::string shrink_text(std::string text, const std::function<bool(const std::string&)>& keeps,
                        const std::function<bool()>& is_spent) {
  const auto cut_each = [&](const auto& end_of_cut) {
    for (std::size_t at = 0; at < text.size() && !is_spent();) {
      const std::size_t end = std::min(end_of_cut(at), text.size());
      std::string shorter = text.substr(0, at) + text.substr(end);
      if (keeps(shorter)) {
        text = std::move(shorter);
      } else {
        at = end;
      }
    }
  };
  for (std::size_t before = text.size() + 1; text.size() < before;) {
    before = text.size();
    cut_each([&](std::size_t at) { return std::min(text.find('\n', at), text.size()) + 1; });
    for (const std::size_t bytes : {4U, 2U, 1U}) cut_each([&](std::size_t at) { return at + bytes; });
  }
  return text;
}

}  // namespace oracle
