#include "oracle/theorems/trial.hpp"

#include "oracle/shrink_text.hpp"
#include "semantics/option_flags.hpp"

namespace oracle {
namespace {

using semantics::Options;

using semantics::Switch;
using semantics::switches;

template <class Item>
void erase_at(std::vector<Item>& items, std::size_t index) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

/// Every trial that is one step simpler in its checks or its options.
std::vector<Trial> simpler_than(const Trial& trial) {
  std::vector<Trial> all;
  for (std::size_t row = 0; row < trial.rows.size(); ++row) erase_at(all.emplace_back(trial).rows, row);
  for (const Switch& each : switches) {
    if (trial.options.*each.option) all.emplace_back(trial).options.*each.option = false;
  }
  for (const auto list : {&Options::implicit_nots, &Options::defines}) {
    for (std::size_t index = 0; index < (trial.options.*list).size(); ++index)
      erase_at(all.emplace_back(trial).options.*list, index);
  }
  for (std::size_t row = 0; row < trial.rows.size(); ++row) {
    const std::vector<std::string>& pieces = trial.rows[row].pieces;
    if (!trial.rows[row].suffix.empty()) all.emplace_back(trial).rows[row].suffix.clear();
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
      if (pieces.size() > 1) erase_at(all.emplace_back(trial).rows[row].pieces, piece);
      if (pieces[piece].size() == 1) continue;
      for (const char* letter : {"a", "b"}) all.emplace_back(trial).rows[row].pieces[piece] = letter;
    }
  }
  return all;
}

}  // namespace

std::string Trial::checks() const {
  std::string text;
  for (const Row& row : rows) {
    text += "CHECK" + row.suffix + (row.pieces.empty() ? ":" : ": ");
    for (const std::string& piece : row.pieces) text += piece;
    text += '\n';
  }
  return text;
}

std::vector<std::string> Trial::flags() const { return as_flags(options); }

semantics::ParsedFile Trial::parse() const {
  return parse_check_file({"check", canonical(checks(), options.blanks())}, options);
}

Trial shrink(Trial trial, const std::function<bool(const Trial&)>& keeps) {
  while (true) {
    trial.input = shrink_text(trial.input, [&](const std::string& input) {
      return !input.empty() && keeps({trial.rows, input, trial.options});
    });
    std::vector<Trial> simpler = simpler_than(trial);
    const auto kept = std::ranges::find_if(simpler, keeps);
    if (kept == simpler.end()) return trial;
    trial = std::move(*kept);
  }
}

}  // namespace oracle
