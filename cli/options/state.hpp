// The state folder, as the commands that work on the list of failures see it.
#pragma once

#include "cli/options/lit.hpp"
#include "suite/state.hpp"

namespace cli {

/// The failures that a command is to work on.
struct ListedFailures {
  std::vector<suite::TestGroup> groups;  ///< None is empty.
  std::vector<suite::TestGroup> others;  ///< The rest of the list.
  std::vector<std::string> notes;
};

struct StateOptions {
  std::string folder = ".whycheck";
  std::uintmax_t megabytes = 256;

  [[nodiscard]] Options table();
  /// ` --state FOLDER`, or nothing for the default.
  [[nodiscard]] std::string flag() const;
  [[nodiscard]] suite::RunFolder start_run() const { return {std::filesystem::absolute(folder), megabytes << 20U}; }

  /// The request's paths, with the lit that was last given for their suite if there is no --lit. `notes` is told of
  /// that.
  [[nodiscard]] suite::lit::Selection selection(const CommandLine& request, const LitOptions& lit,
                                                std::vector<std::string>& notes) const;
  /// The listed failures under the request's paths, or else those that lit itself has on record there. Throws UserError
  /// if there has been no run.
  [[nodiscard]] ListedFailures listed(const CommandLine& request, const LitOptions& lit) const;
  /// Whether a listed test belongs to the tree that the user is in. It does not if the state folder is a copy.
  [[nodiscard]] bool is_here(const suite::TestName& test, const suite::lit::Selection& selection) const;
};

/// Notes a --lit that the user has given as the one for the selection's suites.
void remember_lit(const LitOptions& lit, const suite::lit::Selection& selection, suite::TestList& list);

}  // namespace cli
