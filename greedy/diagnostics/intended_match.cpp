#include "greedy/diagnostics/intended_match.hpp"

#include <algorithm>
#include <vector>

#include "semantics/edit_distance.hpp"
#include "semantics/text.hpp"

namespace greedy {
namespace {

using semantics::EditDistance;

constexpr std::size_t positions_tried = 4096;
constexpr double worst_shown = 50;

struct Score {
  double value = worst_shown;
  std::size_t position = 0;
  std::size_t breaks = 0;

  static Score of(std::size_t distance, std::size_t position, std::size_t breaks) {
    return {static_cast<double>(distance) + (static_cast<double>(breaks) / 100.), position, breaks};
  }
  [[nodiscard]] bool beats(const Score& other) const {
    return value < other.value || (value == other.value && position < other.position);
  }
};

class Ranking {
 public:
  Ranking(std::string_view example, std::string_view range)
      : length_(example.size()), text_(range.substr(0, positions_tried + length_)), distance_(example) {}

  Score best() {
    std::size_t breaks = 0;
    for (std::size_t begin = 0; begin < std::min(text_.size(), positions_tried); ++breaks) {
      const std::size_t end = std::min(text_.find('\n', begin), text_.size());
      score_line(begin, end, breaks);
      if (end < text_.size()) offer(Score::of(length_, end, breaks + 1));
      begin = end + 1;
    }
    // Compute exact distances only where the lower bound could still beat the best score, most promising first.
    std::erase_if(bounds_, [&](const Score& bound) { return !bound.beats(best_); });
    std::ranges::sort(bounds_, [](const Score& left, const Score& right) { return left.beats(right); });
    for (const Score& bound : bounds_) {
      if (!bound.beats(best_)) break;
      offer(Score::of(distance_.to(text_.substr(bound.position, length_)), bound.position, bound.breaks));
    }
    return best_;
  }

 private:
  /// Scores the positions of one line without computing a distance for each. Within the example's length of the line's
  /// end, the compared text is a suffix of the line, so one backward pass gives all their distances. For earlier
  /// positions, a second pass gives the distance to the best prefix of any length, which is a lower bound.
  void score_line(std::size_t begin, std::size_t end, std::size_t breaks) {
    const std::size_t exact = std::min(end - begin, length_);
    if (!Score::of(length_ - exact, begin, breaks).beats(best_)) return;
    distance_.restart(EditDistance::Against::WholeText);
    for (std::size_t at = end; at-- > end - exact;) offer(Score::of(distance_.prepend(text_[at]), at, breaks));
    if (exact == end - begin) return;
    distance_.restart(EditDistance::Against::BestPrefix);
    for (std::size_t at = end; at-- > begin;) {
      const Score bound = Score::of(distance_.prepend(text_[at]), at, breaks);
      if (at < end - exact && is_tried(at) && bound.beats(best_)) bounds_.push_back(bound);
    }
  }

  [[nodiscard]] bool is_tried(std::size_t position) const {
    return position < positions_tried && !semantics::is_blank(text_[position]);
  }

  void offer(const Score& score) {
    if (score.beats(best_) && is_tried(score.position)) best_ = score;
  }

  std::size_t length_;
  std::string_view text_;
  EditDistance distance_;
  Score best_;
  std::vector<Score> bounds_;
};

}  // namespace

std::optional<std::size_t> intended_match(std::string_view example, std::string_view range) {
  const std::size_t position = Ranking{example, range}.best().position;
  return position == 0 ? std::nullopt : std::optional{position};
}

}  // namespace greedy
