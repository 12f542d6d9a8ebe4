// Gets the record of each test that a review needs: from the state folder where there is one, and else from lit.
#pragma once

#include "suite/neighbours.hpp"
#include "suite/review.hpp"
#include "suite/state.hpp"

namespace suite {

/// A test as lit has just run it.
struct Rerun {
  std::string verdict;
  ListedTest entry;
  TestRecord record;
};

/// Runs tests of the list, each with its own lit arguments, and keeps their records.
class TestRunner {
 public:
  /// `folder` must outlive this.
  TestRunner(RunFolder& folder, lit::Settings settings) : folder_(folder), settings_(std::move(settings)) {}

  /// With Record::Only, each test runs to its end. A test that lit did not run is missing from the result, whose keys
  /// are those of `chosen`. Throws UserError or lit::Interrupted.
  [[nodiscard]] std::map<std::size_t, Rerun> run(const std::vector<ReviewedTest>& tests,
                                                 const std::set<std::size_t>& chosen, Record mode);
  /// Runs the RUN lines of which the chosen tests have no record, and lists the records that result.
  void complete(std::vector<ReviewedTest>& tests, const std::set<std::size_t>& chosen);
  /// Brings the list up to date with these runs.
  void list(const std::vector<ReviewedTest>& tests, std::map<std::size_t, Rerun>& reruns);

  [[nodiscard]] RunFolder& folder() const { return folder_; }

 private:
  RunFolder& folder_;
  lit::Settings settings_;
};

/// The tests in `listed`, and after them the bystanders: those of `others`, and those nearby, that read the same check
/// files. `neighbours` gets to know them all. Throws UserError or lit::Interrupted.
[[nodiscard]] std::vector<ReviewedTest> gather(const std::vector<TestGroup>& listed,
                                               const std::vector<TestGroup>& others, TestRunner& runner,
                                               Neighbours& neighbours);

}  // namespace suite
