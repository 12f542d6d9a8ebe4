#include "report/pair/changed_words.hpp"

#include <algorithm>

#include "checks/edit/marks.hpp"

namespace report {
namespace {

using semantics::Offset;
using semantics::Span;

/// A piece of a written pattern, and the span of the expected text that stands for it.
struct Stretch {
  ChangedWords written;
  Span expected;
  bool is_literal;
};

/// Literal text occurs in `edit.expected` as it is written. Each other piece gets all that lies between its literal
/// neighbours.
std::vector<Stretch> stretches_of(const checks::Pair& pair, const oracle::Edit& edit) {
  std::vector<Stretch> stretches;
  std::size_t at = 0;
  std::size_t first_open = 0;
  for (const semantics::DirectiveId id : edit.directives) {
    const semantics::Directive& directive = pair.directive(id);
    for (std::string_view rest = directive.text; !rest.empty();) {
      const checks::Part part =
          directive.literal ? checks::Part{checks::Part::Kind::Text, std::exchange(rest, {})} : checks::take_part(rest);
      const std::string_view text = semantics::trim(part.whole);
      if (text.empty()) continue;
      const std::size_t found =
          part.kind == checks::Part::Kind::Text ? edit.expected.find(text, at) : std::string::npos;
      if (found == std::string::npos) {
        stretches.push_back({{id, text}, {Offset{at}, Offset{edit.expected.size()}}, false});
        continue;
      }
      for (; first_open < stretches.size(); ++first_open) stretches[first_open].expected.end = Offset{found};
      at = found + text.size();
      stretches.push_back({{id, text}, {Offset{found}, Offset{at}}, true});
      first_open = stretches.size();
    }
  }
  return stretches;
}

}  // namespace

std::vector<ChangedWords> changed_words(const checks::Pair& pair, const oracle::Edit& edit) {
  std::vector<ChangedWords> found;
  if (edit.op == oracle::Edit::Op::Forbidden || edit.words.empty()) return found;
  for (const auto& [written, expected, is_literal] : stretches_of(pair, edit)) {
    for (const oracle::WordChange& change : edit.words) {
      // Words that the line has gained are an empty span here, which marks where they would go.
      const Span word = change.expected;
      if (word.empty() ? !is_literal || !expected.contains(word) : !word.overlaps(expected)) continue;
      const Offset begin = std::max(word.begin, expected.begin);
      found.push_back(
          is_literal ? ChangedWords{written.directive, written.text.substr(begin - expected.begin,
                                                                           std::min(word.end, expected.end) - begin)}
                     : written);
    }
  }
  return found;
}

}  // namespace report
