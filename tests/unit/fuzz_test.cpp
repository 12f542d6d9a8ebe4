// The fuzzers start from tests/fuzz/inputs, and each input that once showed a bug is kept there.
#include <doctest/doctest.h>

#include <filesystem>

#include "os/files.hpp"
#include "tests/fuzz/targets.hpp"

TEST_CASE("no kept input upsets its fuzz target") {
  for (const fuzz::Target& target : fuzz::targets) {
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator{std::filesystem::path{"fuzz/inputs"} / target.name}) {
      CAPTURE(entry.path().native());
      CHECK_NOTHROW(target.run(os::read_file(entry.path())));
      ++count;
    }
    CHECK(count > 0);
  }
}
