#include "checks/accept/kinds.hpp"

#include <algorithm>
#include <ranges>

namespace checks::accept {
namespace {

/// A plain check that has come to lie right above a NEXT may be in the middle of its run.
std::vector<bool> lie_in_runs(const semantics::Source& input, const Items& items) {
  std::vector<bool> is_in_run(items.size());
  std::optional<Line> chained_below;
  for (std::size_t at = items.size(); at-- > 0;) {
    const Item& item = items[at];
    if (!item.matches_output() || item.kind == Kind::Same) continue;
    const Line line = input.line_of(item.place.value_or(Span{}).begin);
    is_in_run[at] = item.is_chained() || (!item.stays && item.kind == Kind::Plain && chained_below == line + 1);
    chained_below = is_in_run[at] ? std::optional{line} : std::nullopt;
  }
  return is_in_run;
}

class KindSettler {
 public:
  KindSettler(const semantics::Source& input, Items& items) : input_(input), items_(items) {}

  void settle() {
    const std::vector<bool> is_in_run = lie_in_runs(input_, items_);
    for (std::size_t at = 0; at < items_.size(); ++at) {
      Item& item = items_[at];
      if (item.matches_output()) {
        settle(item, is_in_run[at]);
      } else if (item.is_deleted && item.kind != Kind::Not && item.kind != Kind::Same) {
        gone_ = &item;
        if (!item.is_chained()) gone_head_ = &item;
      }
    }
  }

 private:
  void settle(Item& item, bool is_in_run) {
    const Span place = item.place.value_or(Span{});
    const Line line = input_.line_of(place.begin);
    const bool is_adjacent = cursor_ && line == *cursor_ + 1;
    if (item.kind == Kind::Same && line != cursor_) {
      item.kind = gone_ != nullptr ? gone_->kind : Kind::Plain;
      item.follows = gone_ != nullptr ? gone_->source : std::nullopt;
      is_in_run = item.is_chained();
    }
    if (item.kind == Kind::Same) return;
    // Two lines that have only changed places are still a run.
    const bool takes_over = loosened_ != nullptr && is_adjacent && item.kind == Kind::Plain &&
                            (loosened_->concession || loosened_->follows == item.source);
    if (takes_over) {
      loosened_->concession.reset();
      item.follows = loosened_->source;
    }
    loosened_ = nullptr;
    if ((is_in_run || takes_over) && is_adjacent) {
      item.kind = input_.text_of(line).empty() && (!item.source || item.kind == Kind::Empty) ? Kind::Empty : Kind::Next;
    } else if (item.is_chained()) {
      loosen(item);
    }
    cursor_ = std::max(cursor_.value_or(Line{}), input_.line_of(place.end));
    if (item.stays) gone_ = gone_head_ = nullptr;
  }

  void loosen(Item& item) {
    if (item.kind == Kind::Empty) {
      item.segments = {{.kind = Segment::Kind::Regex, .text = "^$"}};
      item.is_reworded = true;
    }
    item.kind = Kind::Plain;
    if (item.stays && gone_head_ != nullptr) {
      item.follows = gone_head_->source;
      loosened_ = &item;
    } else if (item.source && !item.concession) {
      item.concession = Concession::LoosensNext;
      loosened_ = &item;
    }
  }

  const semantics::Source& input_;
  Items& items_;
  std::optional<Line> cursor_;       ///< The last line that is matched so far.
  const Item* gone_ = nullptr;       ///< The last directive that has left since the last one that stays.
  const Item* gone_head_ = nullptr;  ///< The same, among those that start a run.
  Item* loosened_ = nullptr;         ///< The item before this one, if it has just become plain.
};

}  // namespace

void settle_kinds(const semantics::Source& input, Items& items) { KindSettler{input, items}.settle(); }

}  // namespace checks::accept
