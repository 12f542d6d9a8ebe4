// The ways in which one step can extend a way.
#pragma once

#include <limits>
#include <vector>

#include "oracle/diff/partial_alignment.hpp"

namespace oracle::diff {

class Extender {
 public:
  Extender(const solver::Model& model, const semantics::Source& input, const Segment& segment, Bounds& bounds,
           Probe& probe, Values& values)
      : model_(model), input_(input), segment_(segment), bounds_(bounds), probe_(probe), values_(values) {}

  /// Adds the extensions of `way` whose estimate is at most `limit`, up to about `most` of each kind. `past` is the
  /// lasting copy of the way's last move.
  void extend(const PartialAlignment& way, const Move* past, std::size_t index, Cost limit, std::size_t most,
              std::vector<PartialAlignment>& into);

  /// The least estimate of an extension that was left out.
  Cost least_dropped = std::numeric_limits<Cost>::max();

 private:
  void on_same_line();
  void on_next_line();
  void on_any_line();
  [[nodiscard]] bool has_line_beside_not(Line first);
  void change_near_lines(Line first);
  void insert_anywhere();
  void end_input();

  std::size_t match(Line line, std::size_t skipped);
  void change(Line line, std::size_t skipped);
  void insert_after(Line line);
  void finish(PartialAlignment next, Span span, Cost cost, std::uint64_t added_penalty);
  void finish_in_group(PartialAlignment next, Span span);
  void close_gap(PartialAlignment& next, Offset end);
  void offer(PartialAlignment next);

  [[nodiscard]] bool is_affordable(Cost cost, Line line, bool edited);
  [[nodiscard]] Span open_part(Line line) const;
  [[nodiscard]] PartialAlignment begin_move(Move::Kind kind, Line line, std::size_t skipped) const;
  [[nodiscard]] bool is_pinned() const { return segment_.pinned && index_ + 1 == segment_.steps.size(); }
  [[nodiscard]] bool is_last_match() const;
  [[nodiscard]] bool is_dag() const { return model_.directive_of(step_).kind == semantics::Kind::Dag; }

  const solver::Model& model_;
  const semantics::Source& input_;
  const Segment& segment_;
  Bounds& bounds_;
  Probe& probe_;
  Values& values_;

  const PartialAlignment* way_ = nullptr;
  const Move* past_ = nullptr;
  std::size_t index_ = 0;
  StepId step_;
  Cost limit_ = 0;
  std::size_t most_ = 0;
  std::vector<PartialAlignment>* into_ = nullptr;
};

/// Whether the step after `step` cares for nothing but coming later, so that an earlier end is never worse.
[[nodiscard]] bool only_order_follows(const solver::Model& model, StepId step);

}  // namespace oracle::diff
