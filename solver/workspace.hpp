// What every part of one solve shares: the model, the input, the matcher, the deadline and the Z3 context.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/search/matcher.hpp"
#include "solver/model.hpp"
#include "solver/smt/z3_solver.hpp"

namespace solver {

/// The offsets from `first` to `last`, both included.
struct OffsetRange {
  Offset first;
  Offset last;

  [[nodiscard]] bool empty() const { return last < first; }
  [[nodiscard]] bool contains(Offset offset) const { return first <= offset && offset <= last; }
};

class Workspace {
 public:
  Workspace(const semantics::CheckFile& file, std::string_view text, const Settings& chosen);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// Throws LimitReached after the deadline.
  void check_clock() const;

  /// The text of a use, given a value for each of its origins; nothing after adding to `faults` why it has none.
  [[nodiscard]] std::optional<std::string> text_of(const Use& use, std::span<const std::string> values,
                                                   std::vector<semantics::Fault>& faults);
  /// What a use matches when a definition that it reads is relaxed: anything that the definition could.
  [[nodiscard]] semantics::Operand wildcard_of(const Use& use) const;
  /// The value of a constant, or of a capture that has a placement.
  [[nodiscard]] std::optional<std::string> value_of(const Origin& origin, const Placements* placements) const;

  /// Clause 2 of Definition 12.4.3: where a match may start, if `breaks` line breaks must lie between `end` and it.
  [[nodiscard]] OffsetRange allowed_starts(Offset end, std::size_t breaks);

  /// Whether a DAG's range may start at the end of an earlier member of its group.
  [[nodiscard]] bool dags_may_restart() const {
    return settings.restrictions.sibling_anchors && !model.file.options.allow_dag_overlap;
  }
  /// The lines of the input that have over 200 bytes.
  [[nodiscard]] const std::vector<std::string_view>& long_lines();
  [[nodiscard]] Offset input_end() const { return Offset{input.size()}; }

  Settings settings;
  std::string_view input;
  Model model;
  semantics::Matcher matcher;
  smt::Z3Context z3;
  bool has_lone_cr;
  /// The time left for moving solutions closer to FileCheck's choices. It is capped so that this optional work cannot
  /// use up the time needed to find a solution at all.
  Clock::duration time_to_improve = std::chrono::milliseconds{1500};
  std::size_t matches_listed = 0;  ///< A measure of the work done so far that does not depend on the machine.
  std::map<std::string, bool> possible_shapes;  ///< What has been decided for each `shape_of`.

 private:
  semantics::Bindings scratch_;
  std::optional<std::vector<std::string_view>> long_lines_;
  std::vector<Offset> break_bytes_;  ///< Each CR and LF, then the end of the input. Built on first use.
};

}  // namespace solver
