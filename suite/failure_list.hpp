// The list of failing tests, which `run --failed` and `review` work on. A test stays on it until it has run without
// failing, whichever tests are run in between.
#pragma once

#include <map>
#include <set>

#include "suite/results.hpp"

namespace suite {

struct ListedTest {
  TestName test;
  /// A test that passes is listed only if it has `reads`, so that an edit of those files can be tried on it.
  bool fails = true;
  std::set<std::filesystem::path> reads;  ///< Its check files, other than itself.
  std::filesystem::path record;           ///< The folder of its TestRecord, from the state folder. It may be gone.
};

/// Tests that were run with the same lit and the same arguments.
struct TestGroup {
  lit::Selection selection;
  std::vector<ListedTest> tests;
};

struct TestList {
  std::vector<TestGroup> groups;
  std::map<std::filesystem::path, std::filesystem::path> lits;  ///< The `--lit` last given for each suite's root.

  /// Drops GoogleTest shards. One is listed if it crashed, and once it has run its cases stand for it.
  void forget(const std::vector<std::string>& shards);
  /// Takes out any earlier entries for these tests, and adds those that fail or have `reads`. Tests whose
  /// files are gone are dropped.
  void add(TestGroup group);
};

/// The entry for a test that has run, without its record.
[[nodiscard]] ListedTest entry_for(const RanTest& test, bool fails);

/// Whether the test is one of `paths`, or is in one of them.
[[nodiscard]] bool is_under(const TestName& test, const std::vector<std::string>& paths);

}  // namespace suite
