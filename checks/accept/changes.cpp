#include "checks/accept/changes.hpp"

#include <algorithm>

#include "outputs/tokens.hpp"

namespace checks::accept {
namespace {

using oracle::Edit;
using semantics::Span;
using Op = oracle::Edit::Op;

constexpr std::string_view intrinsic = "@llvm.";

/// The text of a pattern, with a number for each regex and variable.
std::string without_blocks(std::string_view pattern) {
  std::string text = outputs::with_holes(pattern);
  std::ranges::replace(text, outputs::hole, '0');
  return text;
}

/// `@llvm.lifetime.*` for any line that mentions one of those intrinsics, and else the opcode.
std::string operation_of(std::string_view line) {
  for (const char* severity : {"error", "warning", "remark", "note"}) {
    if (semantics::contains(line, std::string{": "} + severity + ": ")) return severity;
  }
  const std::size_t at = line.find(intrinsic);
  if (at == semantics::npos) return std::string{outputs::opcode_of(line)};
  const std::string_view name = slice(line, outputs::word_at(line, semantics::Offset{at}));
  const std::size_t dot = name.find('.', intrinsic.size());
  return dot == semantics::npos ? std::string{name} : std::string{name.substr(0, dot)} + ".*";
}

/// Whether generalised text has a word that is more than a number, a name or a register.
bool says_something(std::string_view text) {
  return std::ranges::any_of(outputs::tokens_of(text), [&](Span token) {
    const std::string_view word = slice(text, token);
    return std::ranges::any_of(word, semantics::is_letter) && !word.ends_with('N') && word != "%x" &&
           !word.starts_with('$') && outputs::register_bank(word).empty();
  });
}

Change change_of_words(const std::string& operation, std::string_view expected, std::string_view line,
                       oracle::WordChange words) {
  const std::string_view was = semantics::trim(slice(expected, words.expected));
  const std::string_view is = semantics::trim(slice(line, words.actual));
  Change change{Op::Changed, operation, generalised(without_blocks(was)), generalised(is)};
  change.is_distinctive =
      change.expected != change.actual && (says_something(change.expected) || says_something(change.actual));
  if (change.expected != "N" || change.actual != "N" || words.actual.begin.value() < 2) return change;
  // If only a number differs, it is the news: `align 4` has become `align 8`.
  const std::string before{slice(line, outputs::word_at(line, words.actual.begin - 2))};
  if (!says_something(before) || line[words.actual.begin.value() - 1] != ' ') return change;
  return {Op::Changed, operation, before + " " + std::string{was}, before + " " + std::string{is}};
}

std::vector<Change> changes_without_examples(const semantics::Source& input, const Edit& edit) {
  if (edit.op == Op::Missing) {
    const std::string operation = edit.function.empty() ? operation_of(without_blocks(edit.expected)) : "";
    return {{edit.op, operation, operation, "", !operation.empty()}};
  }
  const std::string_view line = input.text_of(edit.line);
  std::string operation = operation_of(line);
  // If the opcode is among the new words, the old one is the context.
  const auto has_operation = [&](const oracle::WordChange& words) {
    return semantics::contains(slice(line, words.actual), operation);
  };
  if (edit.op != Op::Forbidden && std::ranges::any_of(edit.words, has_operation))
    operation = operation_of(without_blocks(edit.expected));
  if (edit.op == Op::Extra) return {{edit.op, operation, "", operation, !operation.empty()}};
  if (edit.op == Op::Forbidden)
    return {{edit.op, "", "", generalised(semantics::trim(slice(line, edit.words.front().actual)))}};
  std::vector<Change> changes;
  if (edit.op == Op::Moved) changes.push_back({edit.op, operation, "", operation, false});
  for (const oracle::WordChange& words : edit.words)
    changes.push_back(change_of_words(operation, edit.expected, line, words));
  return changes;
}

}  // namespace

std::string Change::key() const {
  return std::string{name_of(op)} + "\t" + operation + "\t" + expected + "\t" + actual;
}

std::vector<Change> changes_of(const semantics::Source& input, const Edit& edit) {
  std::vector<Change> changes = changes_without_examples(input, edit);
  for (Change& change : changes) {
    if (edit.op != Op::Missing) change.found = semantics::trim(input.text_of(edit.line));
    change.example = edit.expected.empty() ? change.found : semantics::trim(edit.expected);
  }
  return changes;
}

std::string generalised(std::string_view text) {
  std::string result;
  for (const Span token : oracle::tokens_of(text)) {
    const std::string_view word = slice(text, token);
    if (semantics::is_digit(word.front())) {
      if (result.ends_with('-')) result.pop_back();
      result += 'N';
    } else if (word.size() > 1 && word.front() == '%') {
      result += "%x";
    } else if (word.size() > 1 && outputs::is_sigil(word.front()) && semantics::is_digit(word[1])) {
      result += std::string{word.front(), 'N'};
    } else if (word.starts_with(intrinsic)) {
      // The types that end the name of an intrinsic start at the first part that has a digit.
      result += word.substr(0, word.rfind('.', std::min(word.find_first_of("0123456789"), word.size()) - 1) + 1);
      result += word.find_first_of("0123456789") == semantics::npos ? word.substr(word.rfind('.') + 1) : "*";
    } else {
      result += word;
    }
  }
  return result;
}

}  // namespace checks::accept
