// Tells whether checks that pass on an output catch a slip in it. Greedy decides. It reads only the checks and the
// lines from just above the slip to the end of its block, and only so many, so that a slip costs the same in any file.
#pragma once

#include <map>
#include <set>

#include "checks/strength/slips.hpp"
#include "oracle/greedy_run.hpp"

namespace checks {

class SlipJudge {
 public:
  /// `output` is canonical. Both must outlive this object. All members throw LimitReached.
  SlipJudge(const semantics::CheckFile& file, const semantics::Source& output, semantics::Deadline deadline);

  [[nodiscard]] bool passes() const { return passes_; }
  /// The first directive that fails on the slip, if one does.
  [[nodiscard]] std::optional<semantics::DirectiveId> catcher(const Slip& slip);
  /// The same, from a run on all of the output.
  [[nodiscard]] std::optional<semantics::DirectiveId> catcher_in_whole(const Slip& slip) const;

  struct Place {
    semantics::Span span;
    semantics::DirectiveId directive;

    auto operator<=>(const Place&) const = default;
  };
  /// The matches, and the text that each NOT was looked for in. Both are in the order of the output.
  [[nodiscard]] const std::vector<Place>& matches() const { return matches_; }
  [[nodiscard]] const std::vector<Place>& gaps() const { return gaps_; }
  struct Value {
    std::string text;
    semantics::Span captured;  ///< Empty if it is from -D.
  };
  /// The value that a directive read, or null.
  [[nodiscard]] const Value* value_read(semantics::DirectiveId id, semantics::VariableId variable) const;

 private:
  /// The checks of a part of the output, as a file of their own.
  struct Excerpt {
    semantics::Line line;  ///< Of the slips that it is for.
    semantics::Span window;
    semantics::CheckFile file;
    std::vector<semantics::DirectiveId> sources;  ///< Where each of its directives comes from.
    semantics::Bindings values;
    bool passes = false;  ///< On the window as it is.
  };

  [[nodiscard]] semantics::Span window_around(semantics::Line line, std::size_t reach) const;
  [[nodiscard]] Excerpt excerpt_around(semantics::Line line, std::size_t reach) const;
  [[nodiscard]] std::optional<semantics::DirectiveId> first_error(const semantics::CheckFile& file,
                                                                  std::string_view text,
                                                                  const semantics::Bindings& values) const;

  const semantics::CheckFile& file_;
  const semantics::Source& output_;
  semantics::Deadline deadline_;
  bool passes_ = false;
  std::vector<Place> matches_;
  std::vector<Place> gaps_;
  std::map<std::pair<semantics::DirectiveId, semantics::VariableId>, Value> values_read_;
  std::set<semantics::Span> captures_read_;
  std::map<std::size_t, Excerpt> excerpts_;  ///< The last one of each reach.
};

}  // namespace checks
