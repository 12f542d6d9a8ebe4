// One change in a compiler fails many tests in the same way. This sorts the edits of many failures into a few causes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/accept/changes.hpp"

namespace suite {

using checks::accept::Change;

/// What is wrong with one failing test.
struct Symptoms {
  std::string test;
  std::vector<Change> changes;  ///< One for each place that differs, so there may be repeats.
  std::string error;            ///< If a tool failed, the gist of its error.
};

/// Changes that several tests share, or an error of a tool, or else the changes of one test that no other shares.
struct Cause {
  std::size_t number = 0;
  std::vector<Change> changes;  ///< Without repeats, and the commonest first.
  std::string error;
  bool is_shared = false;          ///< If not, it stands for the remaining changes of its one test.
  std::vector<std::size_t> tests;  ///< Indices of symptoms.
  std::size_t alone = 0;           ///< How many of the tests have no other cause.
};

/// For each number that has been given out, the keys of its cause.
using Numbering = std::vector<std::vector<std::string>>;

class Causes {
 public:
  Causes() = default;
  /// The causes in `earlier` keep their numbers, so that `review --accept 2` means what `run` has printed as 2. New
  /// ones are numbered by how many tests they explain.
  Causes(const std::vector<Symptoms>& symptoms, Numbering earlier);

  /// By number.
  [[nodiscard]] const std::vector<Cause>& all() const { return causes_; }
  [[nodiscard]] const Numbering& numbering() const { return numbering_; }
  /// The number of the cause of one of the test's changes.
  [[nodiscard]] std::size_t number_of(const std::string& test, const Change& change) const;

 private:
  void number_new_causes(const std::vector<Symptoms>& symptoms);
  void add_number(std::vector<std::string> keys);

  Numbering numbering_;
  std::map<std::string, std::size_t> numbers_;  ///< By key.
  std::vector<Cause> causes_;
};

}  // namespace suite
