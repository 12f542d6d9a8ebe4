// A function includes what it refers to. This follows the references from functions to definitions, and gives each name
// that several parts share, such as `#0` or `!12`, one variable for the whole test.
#pragma once

#include <map>
#include <set>

#include "checks/edit/marks.hpp"
#include "checks/generate/function_checks.hpp"

namespace checks::generate {

using Parts = std::vector<outputs::Part>;

/// For each part, whether it is a root or is referred to by one, directly or not. The references of
/// a part that suits `is_end` are not followed.
[[nodiscard]] std::vector<bool> reachable_from(const Parts& parts, std::vector<bool> is_root,
                                               bool (*is_end)(const outputs::Part&) = nullptr);

/// The same, where the roots are the parts that suit `is_root`.
template <class Predicate>
[[nodiscard]] std::vector<bool> reachable_if(const Parts& parts, Predicate is_root) {
  std::vector<bool> roots;
  roots.reserve(parts.size());
  for (const outputs::Part& part : parts) roots.push_back(is_root(part));
  return reachable_from(parts, std::move(roots));
}

/// Sorts each run of unordered definitions so that every one comes after a mention of it. A DAG can then find it by its
/// name, whatever its number is.
void order_by_mention(Parts& parts);

class GlobalNames {
 public:
  /// `old_definitions` are the generated checks of definitions that the test has, whose variable names are to be kept.
  /// No name in `taken` is given out. With `needs_dollar`, the names start with `$`, as --enable-var-scope requires.
  GlobalNames(const std::vector<const Mark*>& old_definitions, std::set<std::string, std::less<>> taken,
              bool needs_dollar);

  /// Makes the shared values of one output global. A value that another output first mentions in the same place gets
  /// the same name, so that their checks can be shared.
  void bind(const std::vector<outputs::Part*>& parts, const Dialect& dialect);

  /// Those that have been given out, and those that the old definitions have.
  [[nodiscard]] const std::set<std::string, std::less<>>& all() const { return all_; }

 private:
  /// A value that needs a name, and what its definition looks like.
  struct Unnamed {
    std::string place;
    std::string hint;
    std::string shape;
  };

  void keep_names(const std::vector<Unnamed>& values);
  void give_names(const std::vector<Unnamed>& values, const Dialect& dialect);

  std::set<std::string, std::less<>> taken_;
  bool needs_dollar_;
  std::multimap<std::string, std::string> old_by_shape_;
  std::vector<std::string> old_names_;
  std::map<std::string, std::string> by_place_;
  std::set<std::string, std::less<>> all_;
};

}  // namespace checks::generate
