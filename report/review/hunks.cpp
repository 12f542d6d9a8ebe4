#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "report/pair/check_comment.hpp"
#include "report/patch.hpp"
#include "report/review/review.hpp"
#include "report/wording.hpp"
#include "semantics/lines.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

std::optional<CheckComment> comment_on(const suite::ReviewedFile& file, semantics::Line line) {
  for (const suite::ReviewedCall& call : file.calls) {
    const checks::Pair pair{file.source, call.options};
    for (const semantics::DirectiveId id : pair.file().directives.ids()) {
      if (pair.directive(id).line == line) return comment_above(pair, id);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string describe_untried(const suite::ReviewedFile& file) {
  return file.untried.empty() ? "" : fmt::format(" Not run: the RUN {}.", wording::listed(file.untried));
}

std::string render_function(const suite::ReviewedFile& file, std::size_t index, const Style& style) {
  const checks::causes::Change& change = *file.hunks[index].changes.front();
  const std::string_view line = std::string_view{change.is}.substr(0, change.is.find('\n'));
  std::string_view text;
  for (const suite::ReviewedCall& call : file.calls) {
    const outputs::FunctionMap functions{call.output};
    const auto function = std::ranges::find(functions.all(), change.function, &outputs::FunctionExtent::name);
    const std::string_view own = function != functions.all().end() ? slice(call.output, function->text) : call.output;
    // Each RUN line may print the function, and only some of them the change.
    if (text.empty() || (!semantics::contains(text, line) && semantics::contains(own, line))) text = own;
  }
  return style.paint(Colour::Cyan, change.function.empty()
                                       ? "The output:"
                                       : "The output for " + semantics::printable(change.function) + ":") +
         "\n" + printable_lines(text, "  ");
}

std::string render_hunk(const suite::ReviewedFile& file, std::size_t index, const std::string& name, const Style& style,
                        std::size_t most_lines) {
  const checks::accept::Hunk& hunk = file.hunks[index];
  std::string text =
      style.paint(Colour::Cyan, fmt::format("{}:{}", semantics::printable(name), hunk.line.value())) + "\n";
  if (const std::optional<CheckComment> comment = comment_on(file, hunk.line))
    text += style.wrap(
        fmt::format("(the test says, on line {}: {})", comment->line.value(), abridged(comment->text, 300)), 2);
  const std::string patch =
      show_patch(make_patch(name, file.source.text(), checks::accept::with_hunks(file.source.text(), {&hunk})), style);
  // The first three lines of a patch name the file and the place again.
  constexpr std::size_t header_lines = 3;
  const std::vector<std::string_view> lines = semantics::lines_of(patch);
  for (const std::string_view line :
       lines | std::views::drop(header_lines) | std::views::take(std::min(most_lines, lines.size())))
    text.append("  ").append(line).append("\n");
  if (lines.size() - std::min(lines.size(), header_lines) > most_lines)
    text += fmt::format("  ... and {}\n", wording::counted(lines.size() - header_lines - most_lines, "more line"));
  const std::string concessions =
      describe_concessions({&hunk, 1}) +
      (hunk.concessions.contains(checks::accept::Concession::UntriedReader) ? describe_untried(file) : "");
  for (const suite::Suspect& suspect : file.states[index].suspects)
    text += style.paint(Colour::Red, style.wrap("Suspect: " + describe(suspect) + ".", 2));
  return concessions.empty() ? text : text + style.paint(Colour::Yellow, style.wrap(concessions, 2));
}

}  // namespace report
