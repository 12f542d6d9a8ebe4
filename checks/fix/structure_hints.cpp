#include "checks/fix/structure_hints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "checks/edit/comments.hpp"
#include "oracle/function_scope.hpp"
#include "outputs/tokens.hpp"

namespace checks {
namespace {

using semantics::Directive;
using semantics::DirectiveId;
using semantics::Kind;

constexpr std::size_t most_examples_shown = 4;

/// The role of `word` if it is the name of a value or of metadata.
std::optional<outputs::Role> role_of_name(std::string_view word) {
  const std::vector<outputs::Token> tokens = outputs::read_line(word);
  const bool is_name = tokens.size() == 1 &&
                       (tokens.front().role == outputs::Role::Value || tokens.front().role == outputs::Role::Metadata);
  return is_name ? std::optional{tokens.front().role} : std::nullopt;
}

using Renaming = std::map<std::string_view, std::string_view>;

/// Adds the line's differences to `renaming`, and returns false if one is no renaming or contradicts it.
bool add_names(Renaming& renaming, const oracle::Edit& edit, std::string_view line) {
  return std::ranges::all_of(edit.words, [&](const oracle::WordChange& change) {
    const std::string_view from = slice(edit.expected, change.expected);
    const std::string_view to = slice(line, change.actual);
    return role_of_name(from) && role_of_name(from) == role_of_name(to) &&
           renaming.try_emplace(from, to).first->second == to;
  });
}

/// Using another value is a real change, and can look like a renaming. It is one only if the checks see the value being
/// defined under its new name, or if the tool has stopped naming values.
bool is_plain_renaming(const Renaming& renaming, const std::set<std::string_view>& defined, std::string_view output) {
  std::set<std::string_view> targets;
  return std::ranges::all_of(renaming, [&](const auto& names) {
    const auto& [from, to] = names;
    const bool lost_its_name =
        !semantics::is_digit(from[1]) && semantics::is_digit(to[1]) && !semantics::contains(output, from);
    return targets.insert(to).second && (defined.contains(from) || lost_its_name);
  });
}

/// Adds the splices that rename the values in one directive. Those that it defines go into `defined`.
void rename_in(const Draft& draft, const Directive& directive, const Renaming& renaming, Suggestion& suggestion,
               std::set<std::string_view>& defined) {
  oracle::WordPattern pattern;
  if (!directive.implicit) pattern.add(directive, {});
  for (const oracle::Atom& atom : pattern.atoms) {
    const auto renamed = atom.kind == oracle::Atom::Kind::Literal ? renaming.find(atom.text) : renaming.end();
    if (renamed == renaming.end()) continue;
    suggestion.splices.push_back(draft.replace(atom.written, std::string{renamed->second}));
    const std::optional<outputs::Heading> heading = outputs::heading_in(directive.text);
    if (outputs::subject_of(directive.text) == atom.text ||
        (heading && heading->form == outputs::Heading::Form::Keyword))
      defined.insert(renamed->first);
  }
}

}  // namespace

std::optional<Suggestion> rename_values(const Draft& draft, const semantics::Source& input, const oracle::Diff& diff) {
  const auto& directives = draft.file().directives;
  Suggestion suggestion{{Hint::Kind::ValueNames, {}, {}}, {}};
  const auto starts_block = [&](DirectiveId id) { return directives[id].kind == Kind::Label; };
  // The names of values are local to a function, and the numbers of metadata are not.
  const bool is_of_metadata = std::ranges::all_of(diff.edits, [](const oracle::Edit& edit) {
    return std::ranges::all_of(edit.words, [&](const oracle::WordChange& change) {
      return role_of_name(slice(edit.expected, change.expected)) == outputs::Role::Metadata;
    });
  });
  for (auto edit = diff.edits.begin(); edit != diff.edits.end();) {
    DirectiveId first = is_of_metadata ? DirectiveId{} : edit->directives.front();
    DirectiveId end = is_of_metadata ? directives.end_id() : first + 1;
    while (first != DirectiveId{} && !starts_block(first)) first = first - 1;
    while (end != directives.end_id() && !starts_block(end)) ++end;
    Renaming renaming;
    for (; edit != diff.edits.end() && first <= edit->directives.front() && edit->directives.front() < end; ++edit) {
      if (edit->op != oracle::Edit::Op::Changed || !add_names(renaming, *edit, input.text_of(edit->line)))
        return std::nullopt;
      suggestion.hint.lines.push_back(directives[edit->directives.front()].line);
    }
    std::set<std::string_view> defined;
    for (const DirectiveId id : ids_between(first, end))
      rename_in(draft, directives[id], renaming, suggestion, defined);
    if (!is_plain_renaming(renaming, defined, input.text())) return std::nullopt;
    for (const auto& [from, to] : renaming) {
      if (suggestion.hint.examples.size() < most_examples_shown)
        suggestion.hint.examples.push_back(fmt::format("{} is now {}", from, to));
    }
  }
  return suggestion.splices.empty() ? std::nullopt : std::optional{std::move(suggestion)};
}

std::optional<Suggestion> end_nots(const Draft& draft, const semantics::Source& input,
                                   const oracle::Explanation& explanation) {
  const std::vector<oracle::Edit>& edits = explanation.diff.edits;
  if (edits.empty() || std::ranges::count(edits, oracle::Edit::Op::Forbidden, &oracle::Edit::op) != std::ssize(edits))
    return std::nullopt;
  const semantics::CheckFile& file = draft.file();
  const outputs::FunctionMap functions{input.text()};
  const auto subjects = oracle::checked_functions(file, functions, explanation.partial);
  std::map<DirectiveId, const outputs::FunctionExtent*> last_nots;
  for (const oracle::Edit& edit : edits) {
    DirectiveId id = edit.directives.front();
    if (file.directives[id].implicit || subjects[id] == nullptr ||
        input.span_of(edit.line).begin <= subjects[id]->text.end)
      return std::nullopt;
    while (file.directives[id + 1].kind == Kind::Not) ++id;
    last_nots[id] = subjects[id];
  }
  Suggestion suggestion{{Hint::Kind::EndOfFunction, {}, {}}, {}};
  const Editor editor = draft.editor();
  for (const auto& [id, function] : last_nots) {
    const Directive& last = file.directives[id];
    // Only LLVM IR has a last line that cannot be mistaken, so other functions end where the next one starts.
    const bool is_ir = slice(input.text(), function->text).ends_with("\n}");
    if (!is_ir && function == &functions.all().back()) return std::nullopt;
    const std::string check = fmt::format(
        "{}: {}", last.prefix, is_ir ? "{{^}}}" : semantics::trim(slice(input.text(), (function + 1)->label)));
    const std::string lead = comment_lead(editor.lead_of(draft.as_saved(last.prefix)));
    suggestion.splices.push_back(
        editor.insert_above(last.line + 1, lead + check + std::string{editor.line_end(last.line)}));
    suggestion.hint.lines.push_back(last.line);
    if (suggestion.hint.examples.size() < most_examples_shown &&
        std::ranges::count(suggestion.hint.examples, check) == 0)
      suggestion.hint.examples.push_back(check);
  }
  return suggestion;
}

std::optional<Suggestion> reorder_sames(const Draft& draft, const semantics::Source& input, const oracle::Diff& diff,
                                        semantics::Deadline deadline) {
  constexpr std::size_t most_sames = 4;
  const auto& directives = draft.file().directives;
  const auto is_same = [&](DirectiveId id) { return id != directives.end_id() && directives[id].kind == Kind::Same; };
  const auto failing =
      std::ranges::find_if(diff.edits, [&](const oracle::Edit& edit) { return is_same(edit.directives.back()); });
  if (failing == diff.edits.end()) return std::nullopt;
  DirectiveId first = failing->directives.back();
  while (is_same(first - 1)) first = first - 1;
  std::vector<DirectiveId> order;
  for (DirectiveId id = first; is_same(id); ++id) order.push_back(id);
  while (order.size() <= most_sames && std::ranges::next_permutation(order).found) {
    Suggestion suggestion{{Hint::Kind::AnyOrder, {}, {}}, {}};
    for (std::size_t at = 0; at < order.size(); ++at) {
      const Directive& directive = directives[first + at];
      if (order[at] == first + at) continue;
      suggestion.splices.push_back(draft.replace(directive.text, std::string{directives[order[at]].text}));
      suggestion.hint.lines.push_back(directive.line);
      suggestion.hint.examples.emplace_back(whole_text(directives[order[at]]));
    }
    suggestion.hint.is_within_line = true;
    if (draft.with(suggestion.splices).passes(input.text(), deadline)) return suggestion;
  }
  return std::nullopt;
}

std::optional<Suggestion> join_sames_to_dags(const Draft& draft) {
  const auto& directives = draft.file().directives;
  Suggestion suggestion{{Hint::Kind::SameEndsGroup, {}, {}}, {}};
  for (const DirectiveId id : directives.ids()) {
    if (directives[id].kind != Kind::Dag || directives[id + 1].kind != Kind::Same) continue;
    std::string more;
    for (DirectiveId same = id + 1; same != directives.end_id() && directives[same].kind == Kind::Same; ++same) {
      more.append("{{.*}}").append(directives[same].text);
      suggestion.splices.push_back(draft.replace(whole_text(directives[same]), ""));
      suggestion.hint.lines.push_back(directives[same].line);
    }
    suggestion.splices.push_back(draft.replace(directives[id].text.substr(directives[id].text.size()), more));
    if (suggestion.hint.examples.size() < most_examples_shown)
      suggestion.hint.examples.push_back(std::string{whole_text(directives[id])} + more);
  }
  return suggestion.splices.empty() ? std::nullopt : std::optional{std::move(suggestion)};
}

}  // namespace checks
