// A beam search over the steps, guided by lower bounds. It is exact as long as it drops no way that could have won.
#include "oracle/diff/diff.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <tuple>

#include "greedy/greedy.hpp"
#include "oracle/diff/edits.hpp"
#include "oracle/diff/moves.hpp"

namespace oracle {
namespace diff {
namespace {

struct Beam {
  Cost slack;  ///< How far above the best estimate a way may be.
  std::size_t width;
};

/// The narrow beam settles most segments. Where it cannot be sure, the wide one tries again.
constexpr Beam narrow{0, 12};
constexpr Beam wide{4, 96};
/// In ways extended, for the whole file. After that, only the narrow beam runs.
constexpr std::size_t most_wide_work = 60'000;
constexpr std::size_t most_lines_tried = 1'000'000;

auto merit(const PartialAlignment& way) { return std::tie(way.estimate, way.penalty); }

class Search {
 public:
  Search(solver::Workspace& workspace, const semantics::Source& input, const solver::Solution& solution)
      : workspace_(workspace),
        input_(input),
        plan_(make_plan(workspace, input, solution)),
        values_(workspace),
        probe_(workspace, input, plan_, values_) {}

  Diff run() {
    bool complete = true;
    try {
      for (const Segment& segment : plan_.segments) align(segment);
    } catch (const semantics::LimitReached&) {
      complete = false;
    }
    Diff diff = edits_of(workspace_, input_, ways_.front());
    diff.complete = complete && mends(diff);
    diff.smallest = complete && (smallest_ || diff.size() == 1);
    return diff;
  }

 private:
  struct Outcome {
    std::vector<PartialAlignment> ways;  ///< Best first. None if all were over the ceiling.
    Cost least_dropped;
  };

  /// The search makes up text for each edit by rules of thumb, so the result is put to the test.
  [[nodiscard]] bool mends(const Diff& diff) const try {
    if (diff.size() > most_lines_tried) return false;
    const semantics::CheckFile& file = workspace_.model.file;
    const std::string text = canonical(apply_edits(input_, diff), file.options.blanks());
    return greedy::passes(file, text, semantics::with_grace(workspace_.settings.deadline)) ||
           solver::solve(file, text, {.deadline = workspace_.settings.deadline, .wants_conflicts = false}).verdict ==
               solver::Verdict::Holds;
  } catch (const semantics::LimitReached&) {
    return false;
  }

  void align(const Segment& segment) {
    Bounds bounds{workspace_, input_, segment};
    Outcome outcome = sweep(segment, bounds, narrow, std::numeric_limits<Cost>::max());
    const Cost cost = outcome.ways.front().cost;
    // A way dropped at this very cost may have been a likelier one.
    if (outcome.least_dropped <= cost && cost > ways_.front().cost && wide_work_ < most_wide_work) {
      Outcome second = sweep(segment, bounds, wide, cost);
      outcome.least_dropped = std::max(outcome.least_dropped, second.least_dropped);
      if (!second.ways.empty() && merit(second.ways.front()) < merit(outcome.ways.front()))
        outcome.ways = std::move(second.ways);
    }
    const Cost best = outcome.ways.front().cost;
    smallest_ = smallest_ && (outcome.least_dropped >= best || best <= ways_.front().cost + 1) && !segment.forced;
    ways_ = std::move(outcome.ways);
  }

  Outcome sweep(const Segment& segment, Bounds& bounds, Beam beam, Cost ceiling) {
    Extender extender{workspace_.model, input_, segment, bounds, probe_, values_};
    std::vector<PartialAlignment> ways = ways_;
    for (PartialAlignment& way : ways) way.estimate = way.cost + bounds.from(0, way.cursor.line, way.cursor.edited);
    Cost least_dropped = std::numeric_limits<Cost>::max();
    for (std::size_t index = 0; index < segment.steps.size() && !ways.empty(); ++index) {
      wide_work_ += beam.slack > 0 ? ways.size() * (1 + (ways.front().group.size() / 4)) : 0;
      if (beam.slack > 0 && wide_work_ > most_wide_work) return {{}, 0};
      std::vector<const Move*> pasts;
      pasts.reserve(ways.size());
      for (PartialAlignment& way : ways) pasts.push_back(&moves_.emplace_back(std::move(way.last)));

      // If the bounds promised too much, the limit rises until some way can go on.
      std::vector<PartialAlignment> next;
      for (Cost limit = std::min(
               ceiling, std::ranges::min_element(ways, {}, &PartialAlignment::estimate)->estimate + beam.slack);
           next.empty() && limit <= ceiling;) {
        extender.least_dropped = std::numeric_limits<Cost>::max();
        for (std::size_t at = 0; at < ways.size(); ++at) {
          workspace_.check_clock();
          extender.extend(ways[at], pasts[at], index, limit, beam.width, next);
        }
        if (next.empty() && extender.least_dropped == std::numeric_limits<Cost>::max())
          throw semantics::LimitReached("no edit will do");
        limit = std::max(limit + 1, extender.least_dropped);
      }
      least_dropped = std::min({least_dropped, extender.least_dropped, thin(next, segment.steps[index], beam.width)});
      ways = std::move(next);
    }
    return {std::move(ways), least_dropped};
  }

  /// Keeps the best of ways with the same future, and then the best few. Returns the least estimate of the others.
  Cost thin(std::vector<PartialAlignment>& ways, StepId step, std::size_t width) const {
    const auto setting = [](const PartialAlignment& way) {
      return std::tie(way.environment->hash, way.group, way.group_lacks);
    };
    const auto price = [](const PartialAlignment& way) { return std::tie(way.cost, way.penalty); };
    std::ranges::stable_sort(ways, {}, [&](const PartialAlignment& way) {
      return std::tuple_cat(setting(way), std::tie(way.cursor), price(way));
    });
    const bool earlier_is_better = only_order_follows(workspace_.model, step);
    std::vector<PartialAlignment> kept;
    for (PartialAlignment& way : ways) {
      const bool is_beaten = !kept.empty() && setting(kept.back()) == setting(way) &&
                             price(kept.back()) <= price(way) &&
                             (kept.back().cursor == way.cursor || earlier_is_better);
      if (!is_beaten) kept.push_back(std::move(way));
    }
    std::ranges::stable_sort(kept, {}, [](const PartialAlignment& way) {
      return std::tie(way.estimate, way.penalty, way.cursor, way.group);
    });
    const Cost dropped = kept.size() > width ? kept[width].estimate : std::numeric_limits<Cost>::max();
    kept.resize(std::min(kept.size(), width));
    ways = std::move(kept);
    return dropped;
  }

  solver::Workspace& workspace_;
  const semantics::Source& input_;
  Plan plan_;
  Values values_;
  Probe probe_;
  std::deque<Move> moves_;
  std::vector<PartialAlignment> ways_{1};
  std::size_t wide_work_ = 0;
  bool smallest_ = true;
};

}  // namespace
}  // namespace diff

std::size_t Diff::size() const {
  std::size_t lines = 0;
  for (const Edit& edit : edits) lines += edit.copies;
  return lines;
}

std::string apply_edits(const semantics::Source& input, const Diff& diff) {
  std::string text;
  auto edit = diff.edits.begin();
  for (semantics::Line line; line <= input.last_line() || edit != diff.edits.end(); ++line) {
    const bool is_edited = edit != diff.edits.end() && edit->line == line && edit->op != Edit::Op::Missing;
    if (!is_edited && line != semantics::Line{}) text.append(input.text_of(line)).append("\n");
    for (; edit != diff.edits.end() && edit->line == line; ++edit) {
      for (std::size_t copy = 0; edit->text && copy < edit->copies; ++copy) text.append(*edit->text).append("\n");
    }
  }
  return text;
}

std::string_view name_of(Edit::Op op) {
  constexpr std::array<std::string_view, 4> names{"changed", "missing", "extra", "forbidden"};
  return names.at(static_cast<std::size_t>(op));
}

Diff find_diff(const semantics::CheckFile& file, const semantics::Source& input, const solver::Solution& solution,
               semantics::Deadline deadline) try {
  solver::Workspace workspace{file, input.text(), {.deadline = deadline}};
  return diff::Search{workspace, input, solution}.run();
} catch (const semantics::LimitReached&) {
  return {.smallest = false, .complete = false};
}

}  // namespace oracle
