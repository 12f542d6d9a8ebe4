// Variables along one way of aligning the checks. A value is not final: a later use can overrule it, at the price of
// editing each line that has relied on it. That is how one wrong definition costs one edit, and not one for each use.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "oracle/diff/plan.hpp"

namespace oracle::diff {

/// A definition: a step, and one of its captures.
using Key = std::pair<StepId, std::size_t>;

inline Key key_of(const solver::Origin& origin) { return {origin.step, origin.capture}; }

/// An immutable list of lines, which ways that share a past also share.
struct Lines {
  Line line;
  const Lines* rest = nullptr;
};

struct Binding {
  Key key;
  std::optional<std::string_view> value;
  const Lines* reliant = nullptr;
  StepId last_use;
};

/// Only the variables that a later step reads, sorted by key.
struct Environment {
  std::vector<Binding> bindings;
  std::size_t hash = 0;

  [[nodiscard]] const Binding* find(Key key) const;
};

/// A value that a step captures, or that it shows an earlier definition must have had.
struct Setting {
  Key key;
  std::optional<std::string_view> value;
};

class Values {
 public:
  explicit Values(solver::Workspace& workspace);

  [[nodiscard]] bool is_read(Key key) const { return last_uses_.contains(key); }
  [[nodiscard]] std::string_view keep(std::string text) { return *texts_.insert(std::move(text)).first; }

  /// Nothing if a value is unknown, or is one of `open`, or if the use cannot be evaluated.
  [[nodiscard]] std::optional<std::string> text_of(const solver::Use& use, const Environment& environment,
                                                   std::span<const Key> open = {});
  /// The value of the one open variable of `use` that gives it this text, if one can be found.
  [[nodiscard]] std::optional<Setting> solve_for(const solver::Use& use, std::string_view text,
                                                 const Environment& environment, std::span<const Key> open);

  /// Adds to `overruled` the lines that must be edited for `settings` to stand, and returns how many are new.
  std::size_t overrule(const Environment& environment, std::span<const Setting> settings, const Lines*& overruled);

  /// The environment after a step. If it has `matched` on a line, that line relies on what it reads and sets.
  [[nodiscard]] std::shared_ptr<const Environment> after(const std::shared_ptr<const Environment>& before, StepId step,
                                                         std::span<const Setting> settings,
                                                         std::optional<Line> matched);

 private:
  const Lines* push(Line line, const Lines* rest) { return &lines_.emplace_back(Lines{line, rest}); }
  void note_uses(const std::vector<solver::Use>& uses, StepId reader);

  solver::Workspace& workspace_;
  std::map<Key, StepId> last_uses_;
  std::set<std::string> texts_;
  std::deque<Lines> lines_;
};

}  // namespace oracle::diff
