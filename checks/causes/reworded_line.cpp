#include "checks/causes/reworded_line.hpp"

#include <algorithm>
#include <map>

#include "checks/causes/tokens.hpp"
#include "checks/edit/draft.hpp"
#include "outputs/instructions.hpp"

namespace checks::causes {
namespace {

std::size_t bit_of(std::string_view piece) { return std::hash<std::string_view>{}(piece) % PieceFilter{}.size(); }

PieceFilter filter_of(TokenRun pieces) {
  PieceFilter filter;
  for (const std::string_view piece : pieces) {
    if (piece.front() != Hole::mark) filter.set(bit_of(piece));
  }
  return filter;
}

std::string with(std::string_view text, const std::vector<const Rewrite*>& rewrites) {
  std::vector<semantics::Splice> splices;
  splices.reserve(rewrites.size());
  for (const Rewrite* each : rewrites)
    splices.push_back({each->span.begin.value(), each->span.end.value(), each->text});
  return semantics::spliced(text, std::move(splices));
}

bool is_apart(const Rewrite& rewrite, const std::vector<const Rewrite*>& others) {
  return std::ranges::none_of(others, [&](const Rewrite* other) {
    return other->span.begin == rewrite.span.begin ||
           (other->span.begin < rewrite.span.end && rewrite.span.begin < other->span.end);
  });
}

/// Rewrites `text` wherever most of that rewrite brings it nearer to `goal`.
std::string approach(std::string_view from, std::string_view to, std::string_view text, std::string_view goal,
                     std::vector<Filling>& fillings) {
  const std::vector<Rewrite> all = rewrites(from, to, text, goal);
  if (all.empty()) return std::string{text};
  const Tokens wanted = pieces_of(goal);
  std::size_t left = distance(text, wanted);
  std::multimap<std::size_t, const Rewrite*> by_distance;
  for (const Rewrite& each : all) {
    const std::size_t own = distance(with(text, {&each}), wanted);
    if (own < left) by_distance.emplace(own, &each);
    if (own == 0) break;
  }
  std::vector<const Rewrite*> taken;
  for (const Rewrite* each : by_distance | std::views::values) {
    if (left == 0 || !is_apart(*each, taken)) continue;
    taken.push_back(each);
    const std::size_t own = distance(with(text, taken), wanted);
    if (own > 0 && (2 * own) + distance(slice(text, each->span), pieces_of(each->text)) >= 2 * left) {
      taken.pop_back();
      continue;
    }
    left = own;
    fillings.push_back(each->filling);
  }
  return with(text, taken);
}

class OldCheck {
 public:
  explicit OldCheck(const Change& change) : draft_({"check", "CHECK:{{(" + change.regex + ")}}"}, {}) {}

  [[nodiscard]] bool matches(const std::string& line) const try {
    return draft_.is_valid() && draft_.passes(line);
  } catch (const semantics::LimitReached&) {
    return false;
  }

 private:
  Draft draft_;
};

}  // namespace

Needs::Needs(const Template& pattern) {
  const std::string before = literals_of(pattern.before);
  const std::string after = literals_of(pattern.after);
  Tokens was = pieces_of(before);
  Tokens is = pieces_of(after);
  new_pieces = filter_of(is);
  std::ranges::sort(was);
  std::ranges::sort(is);
  Tokens changed;
  std::ranges::set_symmetric_difference(was, is, std::back_inserter(changed));
  // A word tells more than the blank that comes with it.
  if (std::ranges::any_of(changed, outputs::has_word_byte)) std::erase_if(changed, std::not_fn(outputs::has_word_byte));
  // A check may cover only one end of a move, and so not see the comma at the other.
  if (pattern.operation.empty() || std::ranges::any_of(changed, outputs::has_word_byte))
    changed_pieces = filter_of(changed);
}

RewordedLine::RewordedLine(const Change& change)
    : change_(&change), was_(change.was), is_(change.is), operation_(outputs::operation_of(was_)) {
  index();
}

void RewordedLine::index() {
  const Tokens was = pieces_of(was_);
  const Tokens is = pieces_of(is_);
  new_pieces_ = filter_of(is);
  changed_pieces_.reset();
  for (const Difference& each : differences(was, is)) changed_pieces_ |= filter_of(each.was) | filter_of(each.is);
}

std::optional<RewordedLine> RewordedLine::after(const Template& pattern, const Needs& needs,
                                                std::vector<Filling>& fillings) const {
  if ((!pattern.operation.empty() && pattern.operation != operation_) || (needs.new_pieces & ~new_pieces_).any() ||
      (needs.changed_pieces.any() && (needs.changed_pieces & changed_pieces_).none() &&
       (pattern.operation.empty() || !change_->is_made_up)))
    return std::nullopt;
  RewordedLine line = *this;
  std::vector<Filling> own;
  // To apply it to a line that the check matches comes to the same as to undo it, and keeps the text that it loses.
  if (!pattern.before.empty()) line.was_ = approach(pattern.before, pattern.after, was_, is_, own);
  if (!pattern.after.empty() && own.empty()) line.is_ = approach(pattern.after, pattern.before, is_, was_, own);
  if (line.is_explained() && !OldCheck{*change_}.matches(change_->was)) return std::nullopt;
  if (!line.is_explained() && was_ == change_->was && undo_for_check(pattern, fillings)) {
    line.was_ = line.is_;
    return line;
  }
  if (own.empty()) return std::nullopt;
  std::ranges::move(own, std::back_inserter(fillings));
  line.index();
  return line;
}

/// If the check covers only part of what has changed, the old line is not known, and only the check can tell.
bool RewordedLine::undo_for_check(const Template& pattern, std::vector<Filling>& fillings) const {
  std::vector<Rewrite> all;
  if (!pattern.after.empty()) {
    all = rewrites(pattern.after, pattern.before, is_, was_);
  } else if (change_->is_made_up) {
    // The check has a regex for what is lost, so any number will do for a hole.
    const semantics::Offset at{static_cast<std::size_t>(std::ranges::mismatch(is_, was_).in1 - is_.begin())};
    Rewrite& rewrite = all.emplace_back(Rewrite{{at, at}, literals_of(pattern.before)});
    std::ranges::replace(rewrite.text, Hole::mark, '0');
    rewrite.filling.fill("0");
  }
  if (all.empty()) return false;
  const OldCheck check{*change_};
  if (check.matches(is_)) return false;
  std::vector<std::vector<const Rewrite*>> trials(1);
  for (const Rewrite& each : all) {
    if (is_apart(each, trials.front())) trials.front().push_back(&each);
    trials.push_back({&each});
  }
  const auto found = std::ranges::find_if(trials, [&](const auto& trial) { return check.matches(with(is_, trial)); });
  if (found == trials.end()) return false;
  for (const Rewrite* each : *found) fillings.push_back(each->filling);
  return true;
}

}  // namespace checks::causes
