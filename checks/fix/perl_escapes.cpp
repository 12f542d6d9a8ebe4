#include "checks/fix/perl_escapes.hpp"

#include <algorithm>
#include <array>

namespace checks {
namespace {

struct PosixClass {
  char letter;
  std::string_view alone;
  std::string_view in_brackets;
};
constexpr std::array<PosixClass, 6> posix_classes{{{'d', "[0-9]", "0-9"},
                                                   {'w', "[[:alnum:]_]", "[:alnum:]_"},
                                                   {'s', "[[:space:]]", "[:space:]"},
                                                   {'D', "[^0-9]", ""},
                                                   {'W', "[^[:alnum:]_]", ""},
                                                   {'S', "[^[:space:]]", ""}}};

}  // namespace

std::string with_posix_classes(std::string_view regex) {
  std::string out;
  std::size_t depth = 0;

  for (std::size_t at = 0; at < regex.size(); ++at) {
    if (regex[at] != '\\' || at + 1 == regex.size()) {
      depth += regex[at] == '[' ? 1U : 0U;
      depth -= regex[at] == ']' && depth > 0 ? 1U : 0U;
      out += regex[at];
      continue;
    }
    const auto known = std::ranges::find(posix_classes, regex[++at], &PosixClass::letter);
    std::string_view text;
    if (known != posix_classes.end()) text = depth > 0 ? known->in_brackets : known->alone;
    if (regex[at] == 'b' && depth == 0) text = "([[:<:]]|[[:>:]])";
    out += text.empty() ? regex.substr(at - 1, 2) : text;
  }
  return out;
}

}  // namespace checks
