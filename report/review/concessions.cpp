#include <fmt/format.h>

#include <fmt/ranges.h>

#include <array>
#include <map>

#include "report/review/review.hpp"
#include "report/witness.hpp"
#include "report/wording.hpp"

namespace report {
namespace {

using checks::accept::Concession;

struct ConcessionWords {
  std::string_view name;
  std::string_view deed;
};

ConcessionWords words_for(Concession concession) {
  constexpr std::array<ConcessionWords, 8> words{
      {{"allows-forbidden", "allows text that a NOT forbids"},
       {"deletes-not", "deletes a NOT"},
       {"deletes-function", "deletes the checks of a function that is gone"},
       {"deletes-check", "deletes a hand-written check"},
       {"loosens-next", "makes a NEXT or a SAME a plain check"},
       {"unlike-line", "gives a hand-written check a line that may have been there all along, while its own is gone"},
       {"weaker", "lets through what the old checks caught"},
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

std::string describe_all(const std::vector<const checks::Witness*>& witnesses) {
  constexpr std::size_t most_shown = 3;
  std::string text;
  for (const checks::Witness* witness : witnesses | std::views::take(most_shown)) text += " " + describe(*witness);
  return witnesses.size() <= most_shown
             ? text
             : text +
                   fmt::format(" ({} not shown.)", wording::counted(witnesses.size() - most_shown, "more such output"));
}

/// Each only once, though several hunks or calls may have it.
std::vector<const checks::Witness*> witnesses_in(std::span<const checks::accept::Hunk> hunks) {
  std::vector<const checks::Witness*> witnesses;
  std::set<std::pair<semantics::Line, std::string>> seen;
  for (const checks::accept::Hunk& hunk : hunks) {
    for (const checks::Witness& witness : hunk.witnesses) {
      if (seen.emplace(witness.check, witness.shown).second) witnesses.push_back(&witness);
    }
  }
  return witnesses;
}

}  // namespace

std::string describe_concessions(std::span<const checks::accept::Hunk> hunks) {
  std::string text;
  for (const auto& [concession, lines] : lines_by_concession(hunks))
    text += fmt::format("{}It {} (the edit{} at {}).", text.empty() ? "" : " ", words_for(concession).deed,
                        lines.size() > 1 ? "s" : "", wording::listed(lines));
  const auto replaced = std::ranges::find_if(hunks, [](const auto& hunk) { return !hunk.instead.empty(); });
  if (replaced != hunks.end())
    text += fmt::format(" In place of the check at line {}, the output has {}.", replaced->line.value(),
                        fmt::join(replaced->instead | std::views::transform(quoted_line), ", "));
  return text + describe_all(witnesses_in(hunks));
}

json::Json json::witnesses_of(std::span<const checks::accept::Hunk> hunks) {
  Json list = Json::array();
  for (const checks::Witness* witness : witnesses_in(hunks)) list.push_back(witness_of(*witness));
  return list;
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
