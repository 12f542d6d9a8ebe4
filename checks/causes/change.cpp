#include "checks/causes/change.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <unordered_set>

#include "checks/causes/old_code.hpp"
#include "checks/causes/restructuring.hpp"
#include "checks/causes/tokens.hpp"
#include "outputs/instructions.hpp"

namespace checks::causes {
namespace {

using oracle::Edit;
using outputs::Token;
using semantics::Line;
using semantics::Span;
using Op = Edit::Op;

/// A name that a line has in place of another.
struct Renaming {
  Span was;
  Span is;
};

struct EditedLine {
  std::string was;
  std::string is;
  const outputs::FunctionExtent* function = nullptr;
  std::vector<Renaming> renamings;
  bool is_renumbered = false;
  bool is_rewired = false;       ///< It uses a value of a line that has come or gone.
  bool is_restructured = false;  ///< All of its text is part of a Restructuring.
};

std::string tidy(std::string_view text) {
  std::string line{semantics::trim(text)};
  line.erase(std::unique(line.begin(), line.end(), [](char one, char next) { return one == ' ' && next == ' '; }),
             line.end());
  return line;
}

/// If the lines have as many names, those in the same places. Otherwise those that only one of them has, if they are
/// as many.
std::vector<Renaming> renamings_of(std::string_view was, std::string_view is) {
  const std::vector<Token> all_old = names_in(was);
  const std::vector<Token> all_new = names_in(is);
  std::vector<Token> old_names = all_old;
  std::vector<Token> new_names = all_new;
  const auto drop_shared = [](std::vector<Token>& names, std::string_view line, const std::vector<Token>& others,
                              std::string_view other_line) {
    std::erase_if(names, [&](const Token& name) {
      return std::ranges::any_of(
          others, [&](const Token& other) { return slice(other_line, other.span) == slice(line, name.span); });
    });
  };
  constexpr std::size_t most_names = 200;
  if (old_names.size() != new_names.size() && old_names.size() < most_names) {
    drop_shared(old_names, was, all_new, is);
    drop_shared(new_names, is, all_old, was);
  }
  std::vector<Renaming> renamings;
  for (std::size_t index = 0; old_names.size() == new_names.size() && index < old_names.size(); ++index) {
    if (slice(was, old_names[index].span) != slice(is, new_names[index].span))
      renamings.push_back({old_names[index].span, new_names[index].span});
  }
  return renamings;
}

/// `%x` for `%x.12`, and `%` for `%12`.
std::string_view stem_of(std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789._") + 1); }

class ChangeFinder {
 public:
  ChangeFinder(const semantics::CheckFile& file, const semantics::Source& input, const outputs::Reading& reading,
               const std::vector<Edit>& edits)
      : file_(file), input_(input), reading_(reading), edits_(edits), groups_(edits.size()), changes_(edits.size()) {}

  std::vector<std::vector<ChangePtr>> find() && {
    std::vector<std::string> old_lines;
    old_lines.reserve(edits_.size());
    for (const Edit& edit : edits_)
      old_lines.push_back(tidy(edit.old && edit.function.empty() ? edit.old->in_new_names : edit.text.value_or("")));
    unreachable_ = find_unreachable(edits_, old_lines);
    for (std::string& line : old_lines) read(std::move(line));
    for (std::size_t index = 0; index < edits_.size(); ++index) {
      if (lines_[index].is_restructured) link_definitions(index);
      if (is_reworded(index)) follow_renamings(index);
    }
    add_restructurings();
    for (std::size_t index = 0; index < edits_.size(); ++index) add_own_changes(index);
    add_renumberings();
    return std::move(changes_);
  }

 private:
  using Name = std::pair<const outputs::FunctionExtent*, std::string>;

  [[nodiscard]] bool is_reworded(std::size_t index) const { return !edits_[index].regex.empty(); }
  [[nodiscard]] Span scope_of(const EditedLine& line) const {
    return line.function != nullptr ? line.function->text : semantics::whole(input_.text());
  }

  /// Metadata is the same in all functions.
  [[nodiscard]] static Name name_on(const EditedLine& line, std::string_view name) {
    return {name.starts_with('!') ? nullptr : line.function, bare(name)};
  }

  void read(std::string was) {
    const std::size_t index = lines_.size();
    const Edit& edit = edits_[index];
    const Span text = input_.span_of(std::clamp(edit.line, Line{1}, input_.last_line()));
    EditedLine& line =
        lines_.emplace_back(EditedLine{std::move(was), edit.op == Op::Missing ? "" : tidy(slice(input_.text(), text)),
                                       reading_.functions().holding(text.begin)});
    if (edit.op == Op::Extra) line.is = outputs::without_predecessors(line.is);
    if (edit.op == Op::Missing && !edit.similar.empty() && edit.replaced_by.empty() && !unreachable_[index])
      line.is = tidy(input_.text_of(edit.similar.front()));
    line.is_restructured = edit.op == Op::Extra || (edit.op == Op::Missing && edit.function.empty());
    const std::string_view subject = outputs::subject_of(edit.op == Op::Extra ? line.is : line.was);
    if (line.is_restructured && !subject.empty() && edit.replaced_by.empty() && !unreachable_[index])
      (edit.op == Op::Extra ? new_ : gone_)[name_on(line, subject)] = index;
    if (!is_reworded(index)) return;
    old_texts_.emplace(edit.line, line.was);
    line.renamings = renamings_of(line.was, line.is);
    const std::size_t indent = input_.text_of(edit.line).find_first_not_of(" \t");
    for (const Renaming& each : line.renamings) {
      const std::string_view old_name = slice(line.was, each.was);
      const std::string_view name = slice(line.is, each.is);
      const semantics::Offset at = text.begin + indent + each.is.begin.value();
      const bool is_definition = each.is.begin.value() <= 1 || reading_.origin_of(name, {at, at + 1}) == at;
      if (is_definition && stem_of(old_name) == stem_of(name) && !is_dangling(old_name, line))
        renumbered_.insert({{line.function, bare(old_name)}, bare(name)});
    }
  }

  /// Whether the output still uses a name, and no longer defines it.
  [[nodiscard]] bool is_dangling(std::string_view name, const EditedLine& line) const {
    const std::span<const outputs::Occurrence> all = reading_.occurrences(name, scope_of(line));
    if (all.empty() || !name.starts_with('%') || std::ranges::any_of(all, &outputs::Occurrence::is_definition))
      return false;
    const std::string_view first = semantics::trim(input_.text_of(input_.line_of(all.front().at)));
    return !first.ends_with('{') && !first.ends_with(':');
  }

  /// Joins the edit to the one whose line defines `name`. Returns false if there is none.
  bool link(std::size_t index, const std::map<Name, std::size_t>& definitions, std::string_view name) {
    const auto found = definitions.find(name_on(lines_[index], name));
    if (found != definitions.end()) groups_.union_set(index, found->second);
    return found != definitions.end();
  }

  /// Lines that come or go are one change if one uses the other's value, or if they are neighbours and one has no
  /// value.
  void link_definitions(std::size_t index) {
    const EditedLine& line = lines_[index];
    for (const Token& name : names_in(line.was)) {
      if (!unreachable_[index] || name.role == outputs::Role::Metadata) link(index, gone_, slice(line.was, name.span));
    }
    if (const std::optional<std::size_t> first = unreachable_[index]) return groups_.union_set(index, *first);
    for (const Token& name : names_in(line.is)) link(index, new_, slice(line.is, name.span));
    for (const oracle::Value& value : edits_[index].replaced_by) link(index, new_, value.text);
    if (index == 0 || !lines_[index - 1].is_restructured || unreachable_[index - 1]) return;
    const auto has_value = [](const EditedLine& each) {
      return semantics::starts_with_any(outputs::subject_of(each.was.empty() ? each.is : each.was), {"%", "!"});
    };
    const bool is_next = edits_[index].line <= edits_[index - 1].line + (edits_[index].op == Op::Extra ? 1 : 0);
    if (is_next && (!has_value(line) || !has_value(lines_[index - 1]))) groups_.union_set(index, index - 1);
  }

  [[nodiscard]] bool is_spelled_out(std::size_t index, std::string_view name) const {
    return std::ranges::any_of(edits_[index].directives, [&](semantics::DirectiveId id) {
      return semantics::contains(file_.directives[id].text, name);
    });
  }

  /// Gives the old line the new names, as far as other edits account for them.
  void follow_renamings(std::size_t index) {
    EditedLine& line = lines_[index];
    std::string was = line.was;
    for (const Renaming& each : line.renamings | std::views::reverse) {
      const std::string_view old_name = slice(line.was, each.was);
      const std::string_view name = slice(line.is, each.is);
      const bool is_metadata = semantics::starts_with_any(name, {"!", "#"}) && old_name.front() == name.front();
      // A variable follows a renumbering by itself. If its use differs, the line refers to something else.
      if ((is_metadata && is_spelled_out(index, old_name)) ||
          renumbered_.contains({{line.function, bare(old_name)}, bare(name)})) {
        line.is_renumbered = true;
      } else if (link(index, gone_, old_name) || link(index, new_, name)) {
        link(index, new_, name);
        rewired_.emplace(index, std::pair{old_name, name});
        line.is_rewired = true;
      } else {
        continue;
      }
      was.replace(each.was.begin.value(), each.was.size(), name);
    }
    const auto link_others = [&](std::string_view text, std::string_view other, const auto& definitions) {
      for (const Token& name : names_in(text)) {
        if (name.role != outputs::Role::Metadata && !semantics::contains(other, slice(text, name.span)) &&
            link(index, definitions, slice(text, name.span)))
          line.is_restructured = true;
      }
    };
    link_others(was, line.is, gone_);
    link_others(line.is, was, new_);
    line.was = std::move(was);
  }

  /// The line that defined a name in the old output.
  [[nodiscard]] std::string old_definition(const EditedLine& user, std::string_view name) const {
    if (const auto gone = gone_.find(name_on(user, name)); gone != gone_.end()) return lines_[gone->second].was;
    const std::optional<semantics::Offset> origin = reading_.origin_of(name, scope_of(user));
    if (!origin) return {};
    const Line line = input_.line_of(*origin);
    const std::string text = old_texts_.contains(line) ? old_texts_.at(line) : tidy(input_.text_of(line));
    return outputs::subject_of(text) == name ? text : "";
  }

  /// The diff writes a line that is gone with the value that its uses now take. This tells the two apart again. Returns
  /// true if that value is equal to the line's own.
  bool add_gone_line(std::size_t index, Restructuring& lines) const {
    std::string& text = lines.old_lines.emplace_back(lines_[index].was);
    const std::string subject{outputs::subject_of(text)};
    if (edits_[index].replaced_by.empty() || !subject.starts_with('%')) return false;
    const auto definition_of = [&](std::string_view name) { return old_definition(lines_[index], name); };
    const std::string name = "%" + std::string{edits_[index].replaced_by.front().name};
    lines.rewired.emplace(name, subject);
    text.replace(0, subject.size(), name);
    return compute_the_same(text, definition_of(subject), definition_of);
  }

  [[nodiscard]] Restructuring restructuring_of(const std::vector<std::size_t>& group) const {
    Restructuring lines;
    std::size_t repeats = 0;
    std::set<Line> taken;
    for (const std::size_t index : group) {
      const EditedLine& line = lines_[index];
      for (auto [each, end] = rewired_.equal_range(index); each != end; ++each) lines.rewired.insert(each->second);
      // Metadata goes with the line that has used it.
      if (!line.is_restructured || (line.was.starts_with('!') && line.is.empty() && !lines.old_lines.empty())) continue;
      if (edits_[index].op != Op::Extra && add_gone_line(index, lines)) ++repeats;
      const Edit& edit = edits_[index];
      if (edit.op != Op::Extra && line.is.empty()) continue;
      // Several lines that are gone may resemble the same new one.
      if (taken.insert(edit.op == Op::Missing ? edit.similar.front() : edit.line).second)
        lines.new_lines.push_back(line.is);
    }
    const auto is_pure = [](const std::string& line) { return outputs::effect_of(line) == outputs::Effect::None; };
    // In a run of NEXTs every line is checked, so a value that no check reads had no use.
    const auto is_in_run = [&](std::size_t index) {
      return file_.directives[edits_[index].directives.front()].kind == semantics::Kind::Next;
    };
    if (repeats == lines.rewired.size() && lines.new_lines.empty() && std::ranges::all_of(lines.old_lines, is_pure) &&
        (repeats > 0 || std::ranges::all_of(group, is_in_run)))
      lines.remark = repeats > 0 ? Gist::Remark::Repeated : Gist::Remark::Dead;
    const auto is_dead = [&](std::size_t index) {
      return unreachable_[index] || (lines_[index].was.starts_with('!') && index != group.front());
    };
    if (std::ranges::all_of(group, is_dead)) lines.remark = Gist::Remark::Unreachable;
    return lines;
  }

  void add_restructurings() {
    std::map<std::size_t, std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < edits_.size(); ++index) {
      if (lines_[index].is_restructured || lines_[index].is_rewired) groups[groups_.find_set(index)].push_back(index);
    }
    for (const std::vector<std::size_t>& group : groups | std::views::values) {
      const ChangePtr change = placed(change_of(restructuring_of(group)), group.front());
      for (const std::size_t index : group) changes_[index].push_back(change);
      restructurings_[group.front()] = change;
    }
  }

  void add_own_changes(std::size_t index) {
    const Edit& edit = edits_[index];
    const EditedLine& line = lines_[index];
    const auto add = [&](Change change) { changes_[index].push_back(placed(std::move(change), index)); };
    if (edit.op == Op::Moved) add(change_of_move(line.is));
    if (!edit.function.empty()) add({.was = tidy(edit.expected), .gist = {Op::Missing, "", edit.function}});
    if (edit.op == Op::Forbidden)
      add({.is = line.is,
           .gist = {edit.op, "", "", tidy(slice(input_.text_of(edit.line), edit.words.front().actual))}});
    if (line.is_restructured || (line.was == line.is && (line.is_renumbered || line.is_rewired))) return;
    if (line.was != line.is && outputs::is_same_phi(line.was, line.is)) {
      add({.was = line.was, .is = line.is, .gist = {.remark = Gist::Remark::PhiOrder}, .is_template = true});
    } else if (is_reworded(index) && line.was != line.is) {
      // With other names, the line is no longer what the check matches.
      const bool is_renamed = line.is_renumbered || line.is_rewired;
      add({line.was, line.is, is_renamed ? semantics::escape_regex(line.was) : edit.regex,
           edit.lacks_variable_text && !edit.old, loses_words_for_good(line)});
    } else if (changes_[index].empty()) {
      add({.was = tidy(edit.expected), .is = line.is, .gist = {Op::Changed, "", tidy(edit.expected), line.is}});
    }
  }

  bool loses_words_for_good(const EditedLine& line) {
    if (words_.empty()) std::ranges::copy(words_of(input_.text()), std::inserter(words_, words_.end()));
    const Tokens was = words_of(line.was);
    const Tokens is = words_of(line.is);
    bool has_lost = false;
    for (const Difference& difference : differences(was, is)) {
      for (const std::string_view word : difference.was | std::views::filter(outputs::has_word_byte)) {
        if (words_.contains(word)) return false;
        has_lost = true;
      }
    }
    return has_lost;
  }

  /// Names are renumbered because a line above has come or gone, or else for a reason of their own.
  void add_renumberings() {
    ChangePtr own;
    for (std::size_t index = 0; index < edits_.size(); ++index) {
      if (!lines_[index].is_renumbered) continue;
      const auto next = restructurings_.upper_bound(index);
      const auto reason = next == restructurings_.begin() ? next : std::prev(next);
      if (reason != restructurings_.end() && lines_[reason->first].function == lines_[index].function) {
        changes_[index].push_back(reason->second);
        continue;
      }
      if (!own)
        own = placed({.was = tidy(edits_[index].expected),
                      .is = lines_[index].is,
                      .gist = {.remark = Gist::Remark::Renumbered},
                      .is_template = true},
                     index);
      changes_[index].push_back(own);
    }
  }

  [[nodiscard]] ChangePtr placed(Change change, std::size_t index) const {
    if (lines_[index].function != nullptr) change.function = lines_[index].function->name;
    if (!edits_[index].directives.empty()) change.check_line = file_.directives[edits_[index].directives.front()].line;
    return std::make_shared<const Change>(std::move(change));
  }

  const semantics::CheckFile& file_;
  const semantics::Source& input_;
  const outputs::Reading& reading_;
  const std::vector<Edit>& edits_;
  std::vector<EditedLine> lines_;
  std::vector<std::optional<std::size_t>> unreachable_;
  std::map<Line, std::string> old_texts_;  ///< Of the reworded lines.
  std::map<Name, std::size_t> gone_;       ///< The edit of the line that used to define each name.
  std::map<Name, std::size_t> new_;
  std::set<std::pair<Name, std::string>> renumbered_;  ///< Where they are defined.
  std::multimap<std::size_t, std::pair<std::string, std::string>> rewired_;
  std::unordered_set<std::string_view> words_;  ///< Of the output.
  boost::disjoint_sets_with_storage<> groups_;
  std::map<std::size_t, ChangePtr> restructurings_;  ///< By their first edits.
  std::vector<std::vector<ChangePtr>> changes_;
};

}  // namespace

std::vector<std::vector<ChangePtr>> changes_of(const semantics::CheckFile& file, const semantics::Source& input,
                                               const outputs::Reading& reading, const oracle::Diff& diff) {
  return ChangeFinder{file, input, reading, diff.edits}.find();
}

}  // namespace checks::causes
