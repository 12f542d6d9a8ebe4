#include <doctest/doctest.h>

#include <numeric>
#include <random>

#include "semantics/edit_distance.hpp"
#include "semantics/find.hpp"
#include "semantics/printable.hpp"
#include "tests/support/sample.hpp"

namespace tests {
namespace {

using namespace semantics;

std::string random_text(std::mt19937& random, std::string_view alphabet, std::size_t longest) {
  std::string text(random() % (longest + 1), ' ');
  for (char& c : text) c = alphabet[random() % alphabet.size()];
  return text;
}

std::string plainly_canonical(std::string_view text, Blanks blanks) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool folds = blanks == Blanks::Fold && is_blank(text[at]);
    if (text.substr(at).starts_with("\r\n") || (folds && at > 0 && is_blank(text[at - 1]))) continue;
    out += folds ? ' ' : text[at];
  }
  return out;
}

std::size_t plain_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : left) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t changed = std::exchange(diagonal, row[at]) + (c == right[at - 1] ? 0 : 1);
      row[at] = std::min({changed, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

TEST_CASE("the vectorised text routines agree with plain loops") {
  std::mt19937 random{1};
  for (int round = 0; round < 4000; ++round) {
    const std::string text = random_text(random, round % 2 == 0 ? "aaaaaaaaaaaaaaaAb \t\r\n" : "ab  \t\r\n@`", 150);
    const std::string needle = random_text(random, "aAb\n@", 4);
    const std::size_t from = random() % (text.size() + 2);
    CAPTURE(printable(text));
    REQUIRE(canonical(text, Blanks::Fold) == plainly_canonical(text, Blanks::Fold));
    REQUIRE(canonical(text, Blanks::Keep) == plainly_canonical(text, Blanks::Keep));
    REQUIRE(semantics::find(text, needle, from) == text.find(needle, from));
    REQUIRE(find_ignoring_case(text, needle, from) == lower_case(text).find(lower_case(needle), from));
    REQUIRE(find_either(text, '\n', '\r') == text.find_first_of("\n\r"));
    REQUIRE(std::cmp_equal(count_byte(text, 'a'), std::ranges::count(text, 'a')));
  }
}

TEST_CASE("searching and counting survive long repetitive text") {
  const std::string needle = repeated("a", 50) + "b" + repeated("a", 50);
  CHECK(semantics::find(repeated("a", 90'000) + needle, needle) == 90'000);
  CHECK(semantics::find(repeated("a", 90'000), needle) == std::string_view::npos);
  CHECK(count_byte(repeated("\n", 90'001), '\n') == 90'001);
}

TEST_CASE("the bit-parallel edit distance agrees with the usual table, across several words") {
  std::mt19937 random{2};
  for (int round = 0; round < 500; ++round) {
    const std::string pattern = random_text(random, "abc", 200);
    const std::string text = random_text(random, "abc", 200);
    REQUIRE(EditDistance{pattern}.to(text) == plain_distance(pattern, text));
  }
}

TEST_CASE("line breaks are counted as FileCheck counts them") {
  const std::vector<std::pair<std::string_view, std::size_t>> rows{
      {"a b", 0}, {"\n", 1}, {"\r", 1}, {"\n\r", 1}, {"\r\n", 1}, {"\r\r", 2}, {"\n\r\n", 2}, {"\nx\r", 2}};
  for (const auto& [gap, breaks] : rows) CHECK(line_breaks_in(gap) == breaks);
}

TEST_CASE("canonical offsets map back to the file as it was saved") {
  const Source saved{"f", "one\r\n\t\ttwo  \t three\r\n"};
  const Source folded{"f", canonical(std::string{saved.text()}, Blanks::Fold)};
  const Place place = place_in(saved, folded, Offset{folded.text().find("three")});
  CHECK(place.line == Line{2});
  CHECK(place.column == 10);
  CHECK(place.byte == saved.text().find("three"));

  const Source kept{"f", canonical(std::string{saved.text()}, Blanks::Keep)};
  for (const std::size_t column : {1U, 2U, 6U, 7U, 8U, 9U, 10U}) {
    CHECK(place_in(saved, kept, Offset{3 + column}).column == column);
  }
}

TEST_CASE("printable text hides nothing and keeps other scripts") {
  CHECK(printable("a\033[31m\t\r") == "a\\x1B[31m\\t\\r");
  CHECK(printable("caf\xE9 \xC2\xA0 \xC2\x9B \xE2\x80\xAE") == "caf\\xE9 \\u00A0 \\u009B \\u202E");
  CHECK(printable("größe 大小") == "größe 大小");
}

}  // namespace
}  // namespace tests
