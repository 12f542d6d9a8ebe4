#include "checks/generate/placement.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "checks/generate/definitions.hpp"
#include "checks/generate/old_checks.hpp"

namespace checks::generate {
namespace {

using semantics::Line;
using semantics::trim_left;

using semantics::npos;

std::string_view prefix_of(const NewBlock& block) {
  return std::string_view{block.lines.front()}.substr(0, block.lines.front().find("-LABEL"));
}

void keep_order_with_kept_checks(const std::vector<NewBlock>& blocks, Line end, std::vector<Line>& places) {
  Line earliest{1};
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    if (blocks[index].after != nullptr) earliest = std::max(earliest, blocks[index].after->line + 1);
    places[index] = std::max(places[index], earliest);
  }
  Line latest = end;
  for (std::size_t index = blocks.size(); index-- > 0;) {
    if (blocks[index].before != nullptr) latest = std::min(latest, blocks[index].before->line);
    places[index] = std::min(places[index], latest);
  }
}

}  // namespace

Placer::Placer(const semantics::Source& test, const rules::TestFile& file, bool has_note)
    : test_(test), file_(file), has_note_(has_note), line_end_(file.editor.line_end(Line{1})) {
  const auto run = std::ranges::find(file.marks.comments, "RUN", &Mark::word);
  if (run != file.marks.comments.end()) comment_ = semantics::trim(file.editor.lead_of(run->word));
  // Use line comments even if the RUN line is in a block comment, since a closing `*/` would become part of each
  // pattern.
  if (comment_.starts_with("/*") || comment_ == "*") comment_ = "//";
}

void Placer::remove(const Mark& mark) {
  const semantics::Splice splice = file_.editor.remove_comment(mark.word);
  const std::string_view lead = semantics::trim(file_.editor.lead_of(mark.word));
  if (lead == comment_ || lead == mark.lead) {
    removed_.insert(mark.line);
  } else {
    splices_.push_back(splice);
  }
}

void Placer::remove_fences(const std::vector<OldBlock>& blocks) {
  for (const OldBlock& block : blocks) {
    const Line above = block.marks.front()->line - 1;
    if (!block.is_definitions || !is_fence_line(test_, above)) continue;
    Line below = above + 1;
    while (removes(below)) ++below;
    if (is_fence_line(test_, below)) removed_.insert({above, below});
  }
}

void Placer::remove_separators() {
  for (const Line line : ids_between(Line{1}, test_.last_line() + 1)) {
    std::string_view text = trim_left(test_.text_of(line));
    const bool is_bare = semantics::consume(text, comment_) && text.find_first_not_of(" \t\r") == npos;
    // LLVM's update scripts also put a separator after the last block.
    if (is_bare && removes(line - 1) && (removes(line + 1) || (!has_note_ && !comment_.empty()))) removed_.insert(line);
  }
}

void Placer::change(const std::vector<semantics::Splice>& splices) {
  splices_.insert(splices_.end(), splices.begin(), splices.end());
}

std::string Placer::comment_line(const std::string& text) const {
  return comment_ + (comment_.empty() || text.empty() ? "" : " ") + text + line_end_;
}

/// The checks of an IR function go below its `define`. Those of the definitions before it go above that line.
void Placer::keep_definitions_out_of_bodies(const std::vector<NewBlock>& blocks, std::vector<Line>& places) const {
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const Line above = places[index] - 1;
    if (blocks[index].is_definitions && above != Line{} && (index == 0 || places[index - 1] <= above) &&
        test_.text_of(above).starts_with("define "))
      places[index] = above;
  }
}

std::string Placer::lines_of(const NewBlock& block, bool opens, bool closes) const {
  const std::string fence = block.is_definitions ? comment_ + "." + line_end_ : "";
  std::string text = opens ? fence : "";
  for (const std::string& line : block.lines) text += comment_line(line);
  if (closes) text += fence;
  for (const std::string& line : block.repeated_nots) text += comment_line(line);
  return text;
}

/// The line above which each block goes. Blocks must stay in the order of the output. As far as that allows, each goes
/// where its old checks were, or else beside its function's definition.
std::vector<Line> Placer::places_for(const std::vector<NewBlock>& blocks) const {
  constexpr std::ptrdiff_t farthest_look = 64;
  const Definitions definitions{test_, comment_};
  std::map<Line, Line> gap_starts;
  for (const Line line : removed_) gap_starts[line] = removes(line - 1) ? gap_starts[line - 1] : line;
  const auto wish = [&](const NewBlock& block, Line from) -> std::optional<Line> {
    if (block.old_place && gap_starts[*block.old_place] >= from) return gap_starts[*block.old_place];
    std::optional<Line> line = block.function.empty() ? std::nullopt : definitions.place_for(block.function, from);
    if (line && removes(*line - 1)) line = std::max(from, gap_starts[*line - 1]);
    return line;
  };
  std::vector<Line> places;
  std::map<std::pair<std::string_view, std::string_view>, Line> last_places;
  Line cursor{1};
  for (auto block = blocks.begin(); block != blocks.end(); ++block) {
    if (block->is_definitions) {
      places.emplace_back();
      continue;
    }
    // If the output has two functions of one name, the second goes with a later definition than the first.
    Line& namesake = last_places[{block->function, prefix_of(*block)}];
    const std::optional<Line> own = wish(*block, block->old_place ? cursor : std::max(cursor, namesake + 1));
    // A function that is printed early but defined late in the test would force all later blocks below its definition.
    // Such a block gets no place of its own, and goes just above the next block that has one.
    const auto other = std::find_if(block, blocks.end(), [&](const NewBlock& each) {
      return (each.function != block->function && !each.is_definitions) || &each - &*block > farthest_look;
    });
    const std::optional<Line> next = other == blocks.end() || block->old_place ? std::nullopt : wish(*other, cursor);
    const bool is_placed = own && (!next || *own <= *next);
    if (is_placed) namesake = cursor = *own;
    places.push_back(is_placed ? cursor : Line{});
  }
  Line later = test_.last_line() + 1;
  for (Line& place : places | std::views::reverse) later = place = place == Line{} ? later : place;
  keep_definitions_out_of_bodies(blocks, places);
  keep_order_with_kept_checks(blocks, test_.last_line() + 1, places);
  return places;
}

std::string Placer::finish(const std::string& note, const std::vector<NewBlock>& blocks) const {
  const Line note_line{test_.text().starts_with("#!") ? 2U : 1U};
  std::vector<semantics::Splice> splices{file_.editor.insert_above(note_line, comment_line(note))};
  const Line last = test_.last_line();
  const std::vector<Line> places = places_for(blocks);
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const auto share_fences = [&](std::size_t upper) {
      return upper + 1 < blocks.size() && places[upper] == places[upper + 1] && blocks[upper].is_definitions &&
             blocks[upper + 1].is_definitions && blocks[upper].repeated_nots.empty();
    };
    const bool is_first_here = index == 0 || places[index - 1] != places[index];
    std::string text =
        is_first_here || blocks[index].is_definitions || blocks[index - 1].is_definitions ? "" : comment_line("");
    if (is_first_here && places[index] > last && !removes(last)) {
      if (!test_.text().ends_with('\n')) text += line_end_;
      if (test_.text_of(last).find_first_not_of(" \t\r") != npos) text += line_end_;
    }
    text += lines_of(blocks[index], index == 0 || !share_fences(index - 1), !share_fences(index));
    // Right below the block, an old NEXT would be taken for a generated one, and deleted by the next update.
    const Mark* next = blocks[index].before;
    if (next != nullptr && is_chained(*next) && !blocks[index].is_definitions &&
        std::ranges::all_of(ids_between(places[index], next->line), [&](Line line) { return removes(line); }))
      text += comment_line("");
    splices.push_back(
        file_.editor.insert_above(std::max(places[index], has_note_ ? note_line + 1 : note_line), std::move(text)));
  }
  if (has_note_) splices.push_back(file_.editor.remove(note_line));
  for (const Line line : removed_) splices.push_back(file_.editor.remove(line));
  splices.insert(splices.end(), splices_.begin(), splices_.end());
  return std::string{file_.editor.apply(std::move(splices)).text()};
}

}  // namespace checks::generate
