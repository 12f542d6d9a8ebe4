#include "checks/strength/slip_judge.hpp"

#include <algorithm>

#include "greedy/greedy.hpp"

namespace checks {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Line;
using semantics::Offset;
using semantics::Span;

/// How many lines around a slip are read.
constexpr std::size_t near = 8;
constexpr std::size_t far = 64;

Offset begin_of(const SlipJudge::Place& place) { return place.span.begin; }

}  // namespace

SlipJudge::SlipJudge(const semantics::CheckFile& file, const semantics::Source& output, semantics::Deadline deadline)
    : file_(file), output_(output), deadline_(deadline) {
  semantics::Table<semantics::VariableId, Span> captured{file.variables().size()};
  const auto note = [&](const greedy::Step& step, const semantics::Bindings& values) {
    const semantics::Directive& directive = file.directives[step.directive];
    if (directive.kind == Kind::Not) {
      gaps_.push_back({step.range, step.directive});
    } else if (step.outcome == greedy::Step::Outcome::Found && !step.label_scan && directive.kind != Kind::EndOfInput) {
      matches_.push_back({step.match.span, step.directive});
    }
    auto capture = step.match.captures.begin();
    for (const semantics::Piece& piece : directive.pattern.pieces) {
      for (const semantics::VariableId variable : variables_read(piece)) {
        const std::string* value = values.find(variable);
        if (value == nullptr) continue;
        values_read_.try_emplace({step.directive, variable}, Value{*value, captured[variable]});
        captures_read_.insert(captured[variable]);
      }
      if (piece.defines && capture != step.match.captures.end()) captured[piece.variable] = *capture++;
    }
  };
  passes_ = greedy::run(file, output.text(), note, deadline);
  std::ranges::sort(matches_);
  std::ranges::sort(gaps_);
}

const SlipJudge::Value* SlipJudge::value_read(DirectiveId id, semantics::VariableId variable) const {
  const auto found = values_read_.find({id, variable});
  return found != values_read_.end() ? &found->second : nullptr;
}

Span SlipJudge::window_around(Line line, std::size_t reach) const {
  const Span own = output_.span_of(line);
  const auto next = std::ranges::lower_bound(matches_, own.begin, {}, begin_of);
  const Offset above = next == matches_.begin() ? own.begin : std::prev(next)->span.begin;
  const Line first = std::max(output_.line_of(above), line - std::min(line.value() - 1, reach));
  Line last = std::min(line + reach, output_.last_line());
  for (auto match = next; match != matches_.end() && match->span.begin <= output_.span_of(last).end; ++match) {
    if (file_.directives[match->directive].kind == Kind::Label && match->span.begin > own.end)
      last = std::min(last, output_.line_of(match->span.end));
  }
  return {output_.span_of(first).begin, std::min(output_.span_of(last).end + 1, Offset{output_.text().size()})};
}

SlipJudge::Excerpt SlipJudge::excerpt_around(Line line, std::size_t reach) const {
  Excerpt excerpt{line, window_around(line, reach), {file_.options, file_.storage}, {}, file_.defines()};
  const Span window = excerpt.window;
  std::map<DirectiveId, std::uint32_t> rounds;
  for (auto match = std::ranges::lower_bound(matches_, window.begin, {}, begin_of);
       match != matches_.end() && window.contains(match->span) &&
       (match->span.begin < window.end || window.end.value() == output_.text().size());
       ++match)
    ++rounds[match->directive];
  for (auto gap = std::ranges::partition_point(gaps_, [&](const Place& each) { return each.span.end < window.begin; });
       gap != gaps_.end() && gap->span.begin < window.end; ++gap)
    rounds[gap->directive] = 1;

  auto& directives = excerpt.file.directives;
  DirectiveId string_start;
  bool has_match = false;
  for (const auto& [id, count] : rounds) {
    semantics::Directive directive = file_.directives[id];
    directive.count = count;
    // The line that it counts from is not in the window.
    if (!has_match && directive.kind == Kind::Empty) continue;
    if (!has_match && directive.line_breaks_wanted()) directive.kind = Kind::Plain;
    has_match = has_match || directive.kind != Kind::Not;
    for (auto read = values_read_.lower_bound({id, {}}); read != values_read_.end() && read->first.first == id;
         ++read) {
      if (excerpt.values.find(read->first.second) == nullptr)
        excerpt.values.bind(read->first.second, read->second.text);
    }
    excerpt.sources.push_back(id);
    const DirectiveId own = directives.add(directive);
    if (directive.is_positive()) excerpt.file.strings.push_back({std::exchange(string_start, own + 1), own});
  }
  if (string_start != directives.end_id())
    excerpt.file.strings.push_back({string_start, directives.add({.kind = Kind::EndOfInput})});
  excerpt.passes = !first_error(excerpt.file, slice(output_.text(), window), excerpt.values);
  return excerpt;
}

std::optional<DirectiveId> SlipJudge::first_error(const semantics::CheckFile& file, std::string_view text,
                                                  const semantics::Bindings& values) const {
  std::optional<DirectiveId> first;
  const auto note = [&](const greedy::Step& step, const semantics::Bindings&) {
    if (!first && step.is_error(file.directives[step.directive].kind)) first = step.directive;
  };
  return greedy::run_from(values, file, text, note, deadline_) ? std::nullopt : first;
}

std::optional<DirectiveId> SlipJudge::catcher(const Slip& slip) {
  for (const std::size_t reach : {near, far}) {
    auto excerpt = excerpts_.find(reach);
    if (excerpt == excerpts_.end() || excerpt->second.line != slip.line)
      excerpt = excerpts_.insert_or_assign(reach, excerpt_around(slip.line, reach)).first;
    const auto& [line, window, file, sources, values, passes] = excerpt->second;
    // A match that spans lines may cross the edge of the window.
    if (!passes || !window.contains(slip.span)) return catcher_in_whole(slip);
    const std::optional<DirectiveId> own = first_error(file, slip.applied_to(output_, window), values);
    if (!own) continue;
    // A check that has lost its line may find another farther down.
    if (reach == far || slip.kind != Slip::Kind::Dropped || file.directives[*own].line_breaks_wanted())
      return sources.at(own->value());
  }
  // A variable may be used far below.
  const auto next = captures_read_.lower_bound({slip.span.end, slip.span.end});
  const bool changes_capture = next != captures_read_.begin() && std::prev(next)->overlaps(slip.span);
  return changes_capture ? catcher_in_whole(slip) : std::nullopt;
}

std::optional<DirectiveId> SlipJudge::catcher_in_whole(const Slip& slip) const {
  return first_error(file_, slip.applied_to(output_, semantics::whole(output_.text())), file_.defines());
}

}  // namespace checks
