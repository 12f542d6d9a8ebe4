// The state folder, as the commands that work on the list of failures see it.
#pragma once

#include "cli/options/lit.hpp"
#include "suite/state.hpp"

namespace cli {

/// The failures that a command is to work on.
struct ListedFailures {
  suite::lit::Selection selection;
  std::vector<suite::FailedTest> tests;
  std::vector<std::string> notes;
};

struct StateOptions {
  std::string folder = ".whycheck";
  std::uintmax_t megabytes = 256;

  [[nodiscard]] Options table();
  /// ` --state FOLDER`, or nothing for the default.
  [[nodiscard]] std::string flag() const;
  [[nodiscard]] suite::RunFolder start_run() const { return {std::filesystem::absolute(folder), megabytes << 20U}; }

  /// The listed failures under the request's paths. Throws UserError if there has been no run.
  [[nodiscard]] ListedFailures listed(const CommandLine& request, const LitOptions& lit) const;
  /// Brings the list up to date after a run, and returns its new length.
  [[nodiscard]] std::size_t record(const suite::RunFolder& run, const suite::lit::Selection& selection,
                                   const std::vector<std::string>& tests_run,
                                   std::vector<suite::FailedTest> failures) const;
};

}  // namespace cli
