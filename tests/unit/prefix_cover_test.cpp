#include "checks/edit/prefix_cover.hpp"

#include <doctest/doctest.h>

namespace {

TEST_CASE("a cover has prefixes of which each wanted call reads one, and no other call reads any") {
  struct Row {
    std::string why;
    std::vector<std::vector<std::string>> calls;
    checks::CallSet wanted;
    std::optional<std::string> chosen;
  };
  const std::vector<Row> rows{
      {"the shared prefix is preferred", {{"A", "C"}, {"B", "C"}}, {0, 1}, "C"},
      {"one call has its own", {{"C", "A"}, {"C", "B"}}, {1}, "B"},
      {"several make it up", {{"C", "A"}, {"C", "B"}, {"C", "D"}}, {0, 2}, "AD"},
      {"the widest leaves a call that no other covers alone",
       {{"P", "Q"}, {"P", "Q"}, {"P", "R"}, {"R"}, {"Z"}},
       {0, 1, 2, 3},
       "QR"},
      {"another call reads each prefix", {{"C"}, {"C"}}, {0}, {}},
      {"one call would read two", {{"P"}, {"P", "Q"}, {"Q"}, {"Z"}}, {0, 1, 2}, {}},
      {"nothing is wanted", {{"C"}}, {}, ""},
  };
  for (const Row& row : rows) {
    CAPTURE(row.why);
    const std::vector<checks::ReadPrefix> prefixes = checks::prefixes_by_readers(row.calls);
    std::optional<std::string> names;
    if (const auto chosen = checks::cover(prefixes, row.wanted)) {
      names = "";
      for (const checks::ReadPrefix* prefix : *chosen) *names += prefix->name;
    }
    CHECK(names == row.chosen);
  }
}

}  // namespace
