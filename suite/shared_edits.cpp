#include "suite/shared_edits.hpp"

#include <algorithm>
#include <map>

namespace suite {
namespace {

using oracle::Edit;
using semantics::Span;

std::string trimmed(std::string_view text) { return std::string{semantics::trim(text)}; }

std::string joined(std::string_view line, const std::vector<Span>& spans) {
  std::string text;
  for (const Span span : spans) {
    if (const std::string words = trimmed(slice(line, span)); !words.empty())
      text.append(text.empty() ? "" : " ... ").append(words);
  }
  return text;
}

}  // namespace

std::set<Change> changes_in(const semantics::Source& input, const oracle::Diff& diff) {
  std::set<Change> changes;
  for (const Edit& edit : diff.edits) {
    const std::string_view line = edit.op == Edit::Op::Missing ? "" : input.text_of(edit.line);
    const oracle::WordDiff& words = edit.words;
    if (words.places > 0 && words.in_expected.size() == words.in_actual.size() && edit.op == Edit::Op::Changed) {
      for (std::size_t at = 0; at < words.in_actual.size(); ++at)
        changes.insert({edit.op, joined(edit.expected, {words.in_expected[at]}), joined(line, {words.in_actual[at]})});
    } else if (!words.in_expected.empty() || !words.in_actual.empty()) {
      changes.insert({edit.op, joined(edit.expected, words.in_expected), joined(line, words.in_actual)});
    } else {
      changes.insert({edit.op, trimmed(edit.expected), trimmed(line)});
    }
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
