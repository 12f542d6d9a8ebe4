// Finds the templates that the changes of several tests share. Each reworded line proposes some. The one that most
// tests propose is tried on all lines, and what it leaves of a line proposes again.
#pragma once

#include <set>

#include "checks/causes/template.hpp"

namespace checks::causes {

struct Observation {
  ChangePtr change;
  std::size_t test = 0;
  bool is_settled = false;  ///< Only the templates that are known already may have a part in it.
};

/// A template, of either kind.
struct Shared {
  std::string key;
  Gist gist;
  std::set<std::pair<std::string, std::string>> numbers;  ///< If it writes numbers in a new way: each pair.
};

/// What is known of one change.
struct Account {
  std::vector<std::size_t> shared;  ///< The templates that have a part in it, by index.
  bool is_complete = false;
  /// If it is not complete, the lines with those templates taken out.
  std::string was;
  std::string is;
};

struct Learned {
  std::vector<Shared> shared;
  std::vector<Account> accounts;  ///< One for each observation.
};

/// `known` are the keys of templates that hold even if only one test has them. Other keys in it are passed over.
[[nodiscard]] Learned learn(const std::vector<Observation>& observations, const std::vector<std::string>& known);

/// Equal for equal gists.
[[nodiscard]] std::string key_of(const Gist& gist);

}  // namespace checks::causes
