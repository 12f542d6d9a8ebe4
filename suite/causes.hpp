// One change in a compiler fails many tests in the same way. This sorts the changes of many failures into a few causes,
// and picks out those that break the pattern.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/causes/suspects.hpp"

namespace suite {

/// How many diffs had the last passing output to go by, and how many only the checks.
struct DiffCounts {
  std::size_t remembered = 0;
  std::size_t guessed = 0;

  void operator+=(const DiffCounts& more) {
    remembered += more.remembered;
    guessed += more.guessed;
  }
};

using checks::causes::ChangePtr;
using checks::causes::Gist;

/// What is wrong with one failing test.
struct Symptoms {
  std::string test;
  std::vector<ChangePtr> changes;
  std::vector<std::string> errors;  ///< If a tool failed, as `errors_of` gives them.
};

struct Cause {
  enum class Kind : std::uint8_t {
    Crash,   ///< Or a time-out.
    Shared,  ///< A template, or several that the same tests have.
    Error,   ///< Of a tool.
    Own,     ///< The changes of one test that no template accounts for.
  };
  /// A template, or one of a test's own changes.
  struct Part {
    checks::causes::Shared what;
    ChangePtr example;
    std::size_t count = 0;
  };

  std::size_t number = 0;
  Kind kind = Kind::Own;
  std::vector<Part> parts;  ///< The commonest first.
  std::string error;
  std::vector<std::size_t> tests;  ///< Indices of symptoms.
  std::size_t mends = 0;           ///< Shared: how many tests have no cause but this one and those before it.
  std::size_t left = 0;            ///< Shared: how many of the tests that have changes would then still fail.
};

struct Suspect {
  std::size_t test = 0;
  ChangePtr change;
  checks::causes::Suspicion suspicion;
  std::size_t cause = 0;     ///< The number of the test's own cause.
  std::size_t excepted = 0;  ///< For an exception, that of the cause which it almost fits.
};

/// What has been made of one change.
struct Finding {
  std::set<std::size_t> causes;  ///< By number.
  std::set<std::string> keys;    ///< Of its templates, and of what they leave. Equal keys deserve the same answer.
  bool is_shared = false;        ///< Templates account for all of it.
  /// The words by which to remember that it was rejected: those that no template accounts for, if there are any.
  std::set<std::string> marks;
  std::optional<Suspect> suspect;
};

/// For each number that has been given out, the keys of its cause.
using Numbering = std::vector<std::vector<std::string>>;

struct Causes {
  /// By kind. The shared ones are in the order that mends the most tests, and a test's own have the suspects first.
  std::vector<Cause> all;
  std::vector<Suspect> suspects;  ///< At most one for each test. The one that stands out most comes first.
  std::map<ChangePtr, Finding> findings;
  Numbering numbering;
};

/// The causes in `earlier` keep their numbers and their templates, so that `review --accept 2` means what `run` has
/// printed as 2.
[[nodiscard]] Causes find_causes(const std::vector<Symptoms>& symptoms, Numbering earlier);

}  // namespace suite
