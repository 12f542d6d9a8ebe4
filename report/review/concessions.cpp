#include <fmt/format.h>

#include <array>
#include <map>

#include "report/review/review.hpp"
#include "report/wording.hpp"

namespace report {
namespace {

using checks::accept::Concession;

struct ConcessionWords {
  std::string_view name;
  std::string_view deed;
};

ConcessionWords words_for(Concession concession) {
  constexpr std::array<ConcessionWords, 6> words{
      {{"allows-forbidden", "allows text that a NOT forbids"},
       {"deletes-not", "deletes a NOT"},
       {"deletes-function", "deletes the checks of a function that is gone"},
       {"deletes-check", "deletes a hand-written check"},
       {"loosens-next", "makes a NEXT a plain check"},
       {"untried-reader", "changes a check that is also read by a RUN line which could not be run"}}};
  return words.at(static_cast<std::size_t>(concession));
}

std::map<Concession, std::vector<semantics::Line>> lines_by_concession(std::span<const checks::accept::Hunk> hunks) {
  std::map<Concession, std::vector<semantics::Line>> lines;
  for (const checks::accept::Hunk& hunk : hunks) {
    for (const Concession concession : hunk.concessions) lines[concession].push_back(hunk.line);
  }
  return lines;
}

}  // namespace

std::string describe_concessions(std::span<const checks::accept::Hunk> hunks) {
  std::string text;
  for (const auto& [concession, lines] : lines_by_concession(hunks))
    text += fmt::format("{}It {} (the edit{} at {}).", text.empty() ? "" : " ", words_for(concession).deed,
                        lines.size() > 1 ? "s" : "", wording::listed(lines));
  return text;
}

json::Json json::concessions_of(std::span<const checks::accept::Hunk> hunks) {
  Json list = Json::array();
  for (const auto& [concession, lines] : lines_by_concession(hunks)) {
    for (const semantics::Line line : lines)
      list.push_back({{"kind", words_for(concession).name}, {"check_line", line.value()}});
  }
  return list;
}

}  // namespace report
