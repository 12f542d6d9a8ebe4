#include "suite/shared_edits.hpp"

#include <algorithm>
#include <map>

namespace suite {
namespace {

using oracle::Edit;

std::string trimmed(std::string_view text) { return std::string{semantics::trim(text)}; }

}  // namespace

std::set<Change> changes_in(const semantics::Source& input, const oracle::Diff& diff) {
  std::set<Change> changes;
  for (const Edit& edit : diff.edits) {
    const std::string_view line = edit.op == Edit::Op::Missing ? "" : input.text_of(edit.line);
    for (const oracle::WordChange& change : edit.words)
      changes.insert({edit.op, trimmed(slice(edit.expected, change.expected)), trimmed(slice(line, change.actual))});
    if (edit.words.empty()) changes.insert({edit.op, trimmed(edit.expected), trimmed(line)});
  }
  return changes;
}

std::vector<SharedEdit> find_shared_edits(const std::vector<std::set<Change>>& failures) {
  std::map<Change, SharedEdit> by_change;
  for (std::size_t index = 0; index < failures.size(); ++index) {
    for (const Change& change : failures[index]) {
      SharedEdit& edit = by_change.try_emplace(change, SharedEdit{change}).first->second;
      edit.failures.push_back(index);
      if (failures[index].size() == 1) ++edit.alone;
    }
  }
  std::vector<SharedEdit> shared;
  for (auto& [change, edit] : by_change) {
    if (edit.failures.size() > 1) shared.push_back(std::move(edit));
  }
  std::ranges::stable_sort(shared, std::greater{}, [](const SharedEdit& edit) { return edit.failures.size(); });
  return shared;
}

}  // namespace suite
